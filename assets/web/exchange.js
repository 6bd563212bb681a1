// What passes between the game and other programs: files, and the clipboard.

import { post } from "./inbox.js";
import { checkStorage } from "./storage.js";

// `Arrival::MOST_BYTES`.
const MOST_BYTES = 256 << 20;

async function receive(files) {
  const chosen = [...files];
  await checkStorage();
  for (const file of chosen) {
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

// It stays in the page, since iOS may collect one that is not before it has answered. It names no kinds of
// file, since a phone would then grey out those that it does not know.
export function pickFiles() {
  const input = document.querySelector("input[type=file]");
  input.onchange = () => receive(input.files);
  input.value = "";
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
