// Loads the game, and starts it.

import start, { finish, sim } from "./deflection.js";
import { acceptDrops } from "./exchange.js";
import { fail, onScreen, say, waitForPlayer, watchForErrors, watchPage } from "./page.js";
import { mendPixelSizes } from "./pixels.js";
import { openStorage } from "./storage.js";
import { findTabs } from "./tabs.js";

function hasWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
}

// The file is gzipped already, so that the download is small from a server that compresses nothing.
async function download() {
  const response = await fetch(new URL("deflection.wasm.gz", import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const bar = document.querySelector("progress");
  const reader = response.body.getReader();
  const pieces = [];
  for (let piece; !(piece = await reader.read()).done; ) {
    pieces.push(piece.value);
    bar.value += piece.value.length;
  }
  const file = new Blob(pieces);
  // Some servers have the browser unpack it on the way.
  const [first] = new Uint8Array(await file.slice(0, 1).arrayBuffer());
  const bytes = first === 0x1f ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file;
  return new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
}

async function load() {
  if (!hasWebGl2()) {
    return say("Deflection needs WebGL2, which this browser lacks or has switched off.");
  }
  if (!window.WebAssembly || !window.DecompressionStream) {
    return say("Deflection needs a newer browser, with WebAssembly.");
  }
  let module;
  try {
    module = await download();
  } catch (error) {
    return say(`The game could not be downloaded: ${error.message}. Reload the page to try again.`);
  }
  const [compiled] = await Promise.all([WebAssembly.compileStreaming(module), waitForPlayer()]);
  await Promise.all([openStorage(), findTabs()]);
  mendPixelSizes();
  await start({ module_or_path: compiled });
  watchPage(finish);
  acceptDrops();
  window.deflection = { sim, onScreen };
}

watchForErrors();
load().catch((error) => fail(error.message));
