// Adds dropping, a list of the chosen files and an early size check to a form that works without them.
const form = document.getElementById("scan-form");
const input = form.elements.file;
const problem = form.querySelector(".problem");
const submit = form.querySelector(".primary");
let chosen = [...input.files];

function choose(files) {
  chosen = files;
  const transfer = new DataTransfer();
  files.forEach((file) => transfer.items.add(file));
  input.files = transfer.files;
  form.querySelector(".chosen").replaceChildren(...files.map(removableItem));
}

// Files add up, so a repository and its plan can come from different folders.
function add(files) {
  problem.hidden = true;
  choose([...chosen.filter((old) => !files.some((file) => isSame(file, old))), ...files]);
}

function isSame(a, b) {
  return a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;
}

function removableItem(file) {
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "button",
    textContent: `${file.name} ×`,
    ariaLabel: `Remove ${file.name}`,
  });
  button.addEventListener("click", () => {
    choose(chosen.filter((other) => other !== file));
    input.focus();
  });
  const item = document.createElement("li");
  item.append(button);
  return item;
}

function refuse(message) {
  problem.textContent = message;
  problem.hidden = false;
}

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");

input.addEventListener("change", () => add([...input.files]));

document.addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  form.classList.add("dragging");
});
document.addEventListener("dragleave", () => form.classList.remove("dragging"));
document.addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  form.classList.remove("dragging");
  if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    refuse("A folder cannot be dropped. Zip it first, or run: git archive -o repo.zip HEAD");
  } else {
    add([...event.dataTransfer.files]);
  }
});

form.elements.text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});

form.addEventListener("submit", (event) => {
  const limit = form.dataset.maxMb;
  if (chosen.reduce((sum, file) => sum + file.size, 0) > limit * 2 ** 20) {
    event.preventDefault();
    refuse(`The upload is larger than the limit of ${limit} MB. Leave out .terraform and .git.`);
  } else {
    Object.assign(submit, { disabled: true, textContent: "Sending…" });
  }
});
// The back button restores the page as it was left.
addEventListener("pageshow", () => Object.assign(submit, { disabled: false, textContent: "Scan" }));
