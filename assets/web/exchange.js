// What passes between the game and other programs: files, and the clipboard.

import { post } from "./inbox.js";

// `Arrival::MOST_BYTES`.
const MOST_BYTES = 256 << 20;

async function receive(files) {
  for (const file of [...files]) {
    try {
      post("file", file.name, new Uint8Array(await file.slice(0, MOST_BYTES + 1).arrayBuffer()));
    } catch (error) {
      post("trouble", `Cannot read ${file.name}: ${error.message}`);
    }
  }
}

export function acceptDrops() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    receive(event.dataTransfer.files);
    document.querySelector("canvas").focus();
  });
}

export function pickFiles() {
  // It names no kinds of file, since a phone would then grey out those that it does not know.
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.addEventListener("change", () => receive(input.files));
  input.click();
}

export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    prompt("Copy this line:", text);
  }
}
