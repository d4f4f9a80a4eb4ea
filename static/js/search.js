// The box is a textarea, but should behave like a search field.
const box = document.querySelector(".search textarea");

box.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    box.form.requestSubmit();
  }
});
