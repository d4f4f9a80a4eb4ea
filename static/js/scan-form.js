// Adds folders, dropping, a list of the chosen files and an early size check to a form that works without them.
import { droppedMembers, pack, pickedMembers } from "./folder.js";

const form = document.getElementById("scan-form");
const input = form.elements.file;
const problem = form.querySelector(".problem");
const submit = form.querySelector(".primary");
const folderInput = document.getElementById("folder");
const folderButton = document.getElementById("choose-folder");
const packedFiles = new WeakMap(); // how many are in each archive that was made here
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

async function addFolder(name, listing) {
  submit.disabled = true;
  try {
    const members = await listing;
    if (!members.length) return refuse(`${name} holds no Terraform files.`);
    const archive = await pack(name, members);
    packedFiles.set(archive, members.length);
    add([archive]);
  } catch (error) {
    refuse(`${name} could not be read: ${error.message}`);
  } finally {
    submit.disabled = false;
  }
}

function isSame(a, b) {
  if (a.name !== b.name) return false;
  return (packedFiles.has(a) && packedFiles.has(b)) || (a.size === b.size && a.lastModified === b.lastModified);
}

function removableItem(file) {
  const count = packedFiles.get(file);
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: "button",
    textContent: `${file.name}${count ? ` (${count} Terraform file${count > 1 ? "s" : ""})` : ""} ×`,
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

folderButton.hidden = false;
folderButton.addEventListener("click", () => folderInput.click());
folderInput.addEventListener("change", () => {
  const files = [...folderInput.files];
  addFolder(files[0]?.webkitRelativePath.split("/")[0] ?? "The folder", pickedMembers(files));
  folderInput.value = "";
});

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
  for (const item of [...event.dataTransfer.items].filter(({ kind }) => kind === "file")) {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) addFolder(entry.name, droppedMembers(entry));
    else add([item.getAsFile()]);
  }
});

form.elements.text.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
});

form.addEventListener("submit", (event) => {
  const limit = form.dataset.maxMb;
  if (chosen.reduce((sum, file) => sum + file.size, 0) > limit * 2 ** 20) {
    event.preventDefault();
    refuse(`The upload is larger than the limit of ${limit} MB (EKS_PITFALLS_MAX_UPLOAD_MB). Leave out .terraform and .git.`);
  } else {
    Object.assign(submit, { disabled: true, textContent: "Sending…" });
  }
});
// The back button restores the page as it was left.
addEventListener("pageshow", () => Object.assign(submit, { disabled: false, textContent: "Scan" }));
