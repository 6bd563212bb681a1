// The game's files, under the paths that they have on a desktop.
//
// A file is written to `localStorage`, which takes it at once, even as the tab closes. That holds only
// about 5 MB, so a replay then moves on to IndexedDB. Since that cannot be read at once, the replays
// are all in memory too. A file that neither will take stays in memory, and is tried again.

import { post } from "./inbox.js";

const PREFIX = "deflection/";
const ADVICE = "Export it from Records to keep it.";
const replays = new Map();
const unsaved = new Map();
const toldOf = new Set();
const otherTabs = new BroadcastChannel(PREFIX);
let local;
let database;

const isReplay = (path) => path.startsWith("replays/");

// Each byte is one character, so a text reads as itself.
function toText(bytes) {
  let text = "";
  for (let from = 0; from < bytes.length; from += 8192) {
    text += String.fromCharCode(...bytes.subarray(from, from + 8192));
  }
  return text;
}

function transact(mode, work) {
  return new Promise((done, failed) => {
    const transaction = database.transaction("files", mode);
    const result = work(transaction.objectStore("files"));
    transaction.oncomplete = () => done(result);
    transaction.onabort = () => failed(transaction.error);
  });
}

async function openDatabase() {
  const request = indexedDB.open("deflection", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("files");
  database = await new Promise((done, failed) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => failed(request.error);
  });
  const [keys, files] = await transact("readonly", (store) => [store.getAllKeys(), store.getAll()]);
  keys.result.forEach((path, index) => replays.set(path, files.result[index]));
}

export async function openStorage() {
  try {
    local = localStorage;
  } catch {
    // The browser forbids it.
  }
  if (!local) {
    post("trouble", `This browser does not allow saving, so progress lasts until the tab closes. ${ADVICE}`);
  }
  await openDatabase().catch(() => (database = undefined));
  for (const path of localPaths().filter(isReplay)) moveToDatabase(path, read(path));
  otherTabs.onmessage = ({ data: { path, bytes } }) => (bytes ? replays.set(path, bytes) : replays.delete(path));
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && key.endsWith(".toml") && post("saves"));
}

function localPaths() {
  const keys = Object.keys(local ?? {}).filter((key) => key.startsWith(PREFIX));
  return keys.map((key) => key.slice(PREFIX.length));
}

function saveLocally(path, bytes) {
  try {
    local.setItem(PREFIX + path, toText(bytes));
    unsaved.delete(path);
  } catch {
    unsaved.set(path, bytes);
  }
}

async function moveToDatabase(path, bytes) {
  try {
    replays.set(path, bytes);
    await transact("readwrite", (store) => store.put(bytes, path));
    if (replays.has(path)) otherTabs.postMessage({ path, bytes });
    unsaved.delete(path);
    local?.removeItem(PREFIX + path);
  } catch {
    tellIfUnsaved(path);
  }
}

// It is said once for each kind of file.
function tellIfUnsaved(path) {
  const kind = path.split("/")[0];
  if (local && unsaved.has(path) && !toldOf.has(kind)) {
    toldOf.add(kind);
    post("trouble", `The browser's storage is full, so new progress lasts until the tab closes. ${ADVICE}`);
  }
}

export function paths() {
  return [...new Set([...unsaved.keys(), ...localPaths(), ...replays.keys()])];
}

export function read(path) {
  if (unsaved.has(path)) return unsaved.get(path);
  const text = local?.getItem(PREFIX + path) ?? undefined;
  return text === undefined ? replays.get(path) : Uint8Array.from(text, (letter) => letter.charCodeAt(0));
}

export function write(path, view) {
  // It is a view of the game's own memory.
  const bytes = view.slice();
  unsaved.delete(path);
  for (const [other, waiting] of unsaved) isReplay(other) || saveLocally(other, waiting);
  saveLocally(path, bytes);
  if (isReplay(path)) moveToDatabase(path, bytes);
  else tellIfUnsaved(path);
}

export function remove(path) {
  unsaved.delete(path);
  local?.removeItem(PREFIX + path);
  if (replays.delete(path)) {
    otherTabs.postMessage({ path });
    transact("readwrite", (store) => store.delete(path)).catch(() => {});
  }
}
