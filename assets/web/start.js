// Loads the game, and starts it.

import start, { finish, sim } from "./deflection.js";
import { acceptDrops } from "./exchange.js";
import { downloadModule } from "./module.js";
import { fail, onScreen, say, waitForPlayer, watchForErrors, watchPage } from "./page.js";
import { mendPixelSizes } from "./pixels.js";
import { openStorage } from "./storage.js";
import { findTabs } from "./tabs.js";

function hasWebGl2() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
}

async function load() {
  if (!hasWebGl2()) {
    return say("Deflection needs WebGL2, which this browser lacks or has switched off.");
  }
  if (!window.WebAssembly) {
    return say("Deflection needs a newer browser, with WebAssembly.");
  }
  let module;
  try {
    module = await downloadModule("deflection.wasm.lz", (bytes) => (document.querySelector("progress").value += bytes));
  } catch (error) {
    return say(`The game could not be downloaded: ${error.message}. Reload the page to try again.`);
  }
  const [compiled] = await Promise.all([WebAssembly.compile(module), waitForPlayer()]);
  await Promise.all([openStorage(), findTabs()]);
  mendPixelSizes();
  await start({ module_or_path: compiled });
  watchPage(finish);
  acceptDrops();
  window.deflection = { sim, onScreen };
}

watchForErrors();
load().catch((error) => fail(error.message));
