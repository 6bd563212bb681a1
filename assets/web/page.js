// The page round the canvas: its keys, its address, and the cover that hides it.

import { post } from "./inbox.js";

const canvas = document.querySelector("canvas");
let shown = { screen: "Starting", words: [] };
let hasStopped = false;
let isTouched = false;
const firstPress = new Promise((pressed) => {
  for (const kind of ["pointerup", "keydown"]) addEventListener(kind, pressed, { once: true });
}).then(({ pointerType }) => (isTouched = pointerType === "touch"));

// A phone waits for a tap, so that a link's game does not begin before its controls are shown.
export async function waitForPlayer() {
  if (!matchMedia("(pointer: coarse)").matches) return;
  const isUpright = matchMedia("(orientation: portrait)").matches;
  document.querySelector("#message").textContent = isUpright ? "Turn the screen sideways, and tap to play." : "Tap to play.";
  await firstPress;
  document.querySelector("#message").textContent = "Starting";
}

export function wasTouched() {
  return isTouched;
}

// Puts a sentence in place of the game. It is only ever text.
export function say(sentence) {
  hasStopped = true;
  document.querySelector("#cover").hidden = false;
  document.querySelector("progress").hidden = true;
  document.querySelector("#message").textContent = sentence;
}

export function fail(cause) {
  console.error(cause);
  if (!hasStopped) say(`The game has stopped: ${cause}. Reload the page to go on.`);
}

// A fragment is not sent to the server, which may refuse a long query.
export function ownQuery() {
  return `${location.search.slice(1)}&${location.hash.slice(1)}`;
}

export function forgetLink() {
  try {
    history.replaceState(null, "", location.pathname);
  } catch {
    // A page in a sandboxed frame may not change its address.
  }
}

export function canFillScreen() {
  return Boolean(document.fullscreenEnabled);
}

// An error that nothing catches has stopped the game's loop. A promise that fails has not.
export function watchForErrors() {
  const isOurs = (file) => !file || file.startsWith(location.origin) || file.startsWith("wasm:");
  addEventListener("error", ({ error, filename }) => error && isOurs(filename) && fail(error.message ?? error));
  addEventListener("unhandledrejection", ({ reason }) => {
    post("trouble", `The browser has refused something: ${reason?.message ?? reason}`);
  });
}

export function ownAddress() {
  return location.origin + location.pathname;
}

// The screen's name, and each text on it with the middle of its place in the canvas.
export function onScreen() {
  return shown;
}

export function describe(json) {
  const isFirst = shown.screen === "Starting";
  shown = JSON.parse(json);
  const label = shown.words.map(({ text }) => text).join(". ");
  if (canvas.ariaLabel !== label) canvas.ariaLabel = label;
  if (isFirst && shown.screen !== "Starting" && !hasStopped) {
    document.querySelector("#cover").hidden = true;
    canvas.focus();
  }
}

// The browser keeps its shortcuts, its tools, and reloading unless a cheat needs that key.
function isTheBrowsers({ code, ctrlKey, metaKey, altKey }) {
  return ctrlKey || metaKey || altKey || code === "F12" || (code === "F5" && !shown.cheats);
}

export function watchPage(saveAll) {
  canvas.addEventListener("keydown", (event) => isTheBrowsers(event) || event.preventDefault());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("webglcontextlost", () => {
    saveAll();
    say("The browser has taken the graphics away. Your game is saved. Reload the page to go on.");
  });
  addEventListener("focus", () => canvas.focus());
  // Firefox can send this in the middle of a frame, and the engine would panic if it heard it then.
  addEventListener("pagehide", (event) => (event.stopImmediatePropagation(), saveAll()), true);
  // A page that comes back from the history has finished its game, and a new fragment is a new link.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  addEventListener("hashchange", () => location.reload());
  for (const change of ["fullscreenchange", "fullscreenerror"]) {
    document.addEventListener(change, () => document.fullscreenElement || post("windowed"));
  }
}
