// Shows what the scan is doing, and loads the result when there is one.
const stage = document.getElementById("stage");
const LONGEST_PAUSE_MS = 2000;

async function poll(pause) {
  try {
    const response = await fetch(stage.dataset.scan);
    if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
    const scan = await response.json();
    if (!["queued", "running"].includes(scan.status)) return location.reload();
    show(scan.stage ?? (scan.status === "queued" ? "Waiting for a worker" : "Starting"));
  } catch {
    show("The server does not answer. Still trying.");
  }
  setTimeout(poll, pause, Math.min(pause * 1.3, LONGEST_PAUSE_MS));
}

function show(text) {
  // A screen reader would announce the same text again.
  if (stage.textContent !== text) stage.textContent = text;
}

poll(150);
