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
// Each of these is missing where the browser forbids it.
const otherTabs = attempt(() => new BroadcastChannel(PREFIX));
const local = attempt(() => localStorage);
let database;
// How many replays the database has yet to answer for.
let moving = 0;

function attempt(work) {
  try {
    return work() ?? undefined;
  } catch {
    return undefined;
  }
}

const isReplay = (path) => path.startsWith("replays/");

// Each byte is one character, so a text reads as itself.
function toText(bytes) {
  let text = "";
  for (let from = 0; from < bytes.length; from += 8192) {
    text += String.fromCharCode(...bytes.subarray(from, from + 8192));
  }
  return text;
}

// The browser closes the database when the site's data is cleared, so it is opened again when need be.
function openDatabase() {
  return (database ??= new Promise((done, failed) => {
    const request = indexedDB.open("deflection", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    request.onerror = () => failed(request.error);
    request.onsuccess = () => {
      request.result.onclose = request.result.onversionchange = () => {
        request.result.close();
        database = undefined;
        replays.clear();
      };
      done(request.result);
    };
  }));
}

async function transact(mode, work) {
  const transaction = (await openDatabase()).transaction("files", mode);
  const result = work(transaction.objectStore("files"));
  return new Promise((done, failed) => {
    transaction.oncomplete = () => done(result);
    transaction.onabort = () => failed(transaction.error);
  });
}

// Makes memory hold just what the database does, and has any want of room told again.
export async function checkStorage() {
  toldOf.clear();
  try {
    const [keys, files] = await transact("readonly", (store) => [store.getAllKeys(), store.getAll()]);
    replays.clear();
    keys.result.forEach((path, index) => replays.set(path, files.result[index]));
  } catch {
    database = undefined;
  }
}

export async function openStorage() {
  if (!local) {
    post("trouble", `This browser does not allow saving, so progress lasts until the tab closes. ${ADVICE}`);
  }
  await checkStorage();
  for (const path of localPaths().filter(isReplay)) moveToDatabase(path, read(path));
  otherTabs?.addEventListener("message", ({ data: { path, bytes } }) => (bytes ? replays.set(path, bytes) : replays.delete(path)));
  addEventListener("storage", ({ key }) => {
    if (!key?.startsWith(PREFIX) || !key.endsWith(".toml")) return;
    // What this tab could not save is now out of date. The game adds what the new file lacks.
    unsaved.delete(key.slice(PREFIX.length));
    post("saves");
  });
  addEventListener("pagehide", saveAgain, true);
}

function localPaths() {
  const keys = attempt(() => Object.keys(local)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}

function removeLocally(path) {
  attempt(() => local.removeItem(PREFIX + path));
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
  moving++;
  try {
    await transact("readwrite", (store) => store.put(bytes, path));
    // It may have been removed meanwhile.
    if (read(path)) {
      replays.set(path, bytes);
      otherTabs?.postMessage({ path, bytes });
    }
    unsaved.delete(path);
    removeLocally(path);
  } catch {
    tellIfUnsaved(path);
  } finally {
    moving--;
  }
}

function saveAgain() {
  for (const [path, bytes] of unsaved) {
    if (!isReplay(path)) saveLocally(path, bytes);
  }
  const waiting = moving ? [] : [...unsaved].filter(([path]) => isReplay(path));
  for (const [path, bytes] of waiting) moveToDatabase(path, bytes);
}

export function allIsStored() {
  return moving === 0;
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
  const text = attempt(() => local.getItem(PREFIX + path));
  return text === undefined ? replays.get(path) : Uint8Array.from(text, (letter) => letter.charCodeAt(0));
}

export function write(path, view) {
  // It is a view of the game's own memory.
  const bytes = view.slice();
  unsaved.delete(path);
  saveAgain();
  saveLocally(path, bytes);
  if (isReplay(path)) moveToDatabase(path, bytes);
  else tellIfUnsaved(path);
}

export function remove(path) {
  unsaved.delete(path);
  removeLocally(path);
  if (isReplay(path)) {
    replays.delete(path);
    otherTabs?.postMessage({ path });
    transact("readwrite", (store) => store.delete(path)).catch(() => {});
  }
}
