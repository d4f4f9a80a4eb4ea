// Packs a folder's Terraform files into one tar.gz, here in the browser. No other file is even read.
const BLOCK = 512;
const rules = JSON.parse(document.getElementById("folder-rules").textContent);
const encode = (text) => new TextEncoder().encode(text);
const isIgnored = (folder) => rules.ignored.includes(folder);

// A path starts with the chosen folder's own name, which the scanner drops.
function isWanted(path) {
  return rules.suffixes.some((suffix) => path.endsWith(suffix)) && !path.split("/").slice(1).some(isIgnored);
}

export function pickedMembers(files) {
  return files.map((file) => ({ path: file.webkitRelativePath, file })).filter(({ path }) => isWanted(path));
}

export async function droppedMembers(entry) {
  if (entry.isFile) {
    const path = entry.fullPath.slice(1);
    return isWanted(path) ? [{ path, file: await new Promise(entry.file.bind(entry)) }] : [];
  }
  if (isIgnored(entry.name)) return [];
  const reader = entry.createReader();
  const members = [];
  for (let batch; (batch = await new Promise(reader.readEntries.bind(reader))).length; ) {
    for (const child of batch) members.push(...(await droppedMembers(child)));
  }
  return members;
}

export async function pack(name, members) {
  const parts = members.flatMap(({ path, file }) => [
    ...record("L", new Blob([`${path}\0`])), // GNU tar's way to give a name of any length
    ...record("0", file),
  ]);
  const tar = new Blob([...parts, new Uint8Array(2 * BLOCK)]);
  const packed = await new Response(tar.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  return new File([packed], `${name}.tar.gz`);
}

function record(type, content) {
  const header = new Uint8Array(BLOCK);
  const put = (offset, text) => header.set(encode(text), offset);
  const octal = (number, digits) => number.toString(8).padStart(digits, "0");
  put(0, "././@LongLink");
  put(100, "0000644");
  put(124, octal(content.size, 11));
  put(148, " ".repeat(8)); // the checksum counts its own place as spaces
  put(156, type);
  put(257, "ustar  ");
  put(148, `${octal(header.reduce((sum, byte) => sum + byte), 6)}\0`);
  return [header, content, new Uint8Array((BLOCK - (content.size % BLOCK)) % BLOCK)];
}
