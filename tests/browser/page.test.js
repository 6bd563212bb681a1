// The page round the game.

import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ADDRESS, SITE, Tab, check, launch, newProfile } from "./game.js";

test("the download is under 6 MB, but for the module of online play", () => {
  const names = readdirSync(SITE, { recursive: true }).filter((name) => !name.endsWith("wire.wasm.lz"));
  const files = names.map((name) => statSync(join(SITE, name)));
  const bytes = files.filter((file) => file.isFile()).reduce((sum, file) => sum + file.size, 0);
  assert(bytes > 1e6 && bytes < 6e6, `${bytes} bytes`);
});

check("without WebGL2 it says so", {}, async (profile) => {
  await profile.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const page = await profile.newPage();
  await page.goto(ADDRESS);
  await page.getByText("needs WebGL2").waitFor();
});

check("a bar shows while it loads, and a download that is cut short is explained", {}, async (profile) => {
  const page = await profile.newPage();
  let release;
  const held = new Promise((done) => (release = done));
  await page.route("**/*.wasm.lz", async (route) => route.fulfill({ body: await held }));
  await page.goto(ADDRESS, { waitUntil: "commit" });
  await page.getByRole("progressbar").waitFor();
  release(Buffer.from("LZIP\x01\x17\x00"));
  await page.getByText("Reload the page").waitFor();
  profile.faults.length = 0;
});

for (const [ratio, flags] of Object.entries({ real: ["--force-device-scale-factor=1.5"], emulated: [] })) {
  test(`the canvas fills the page, with a pixel for each of the screen's, where their ratio is ${ratio}`, async (context) => {
    const browser = await launch(...flags);
    context.after(() => browser.close());
    const tab = await Tab.open(await newProfile({ deviceScaleFactor: 1.5 }, browser));
    const size = () => tab.page.$eval("canvas", (it) => [it.clientWidth, it.clientHeight, it.width, it.height].join());
    for (const [width, height] of [[640, 400], [400, 300]]) {
      await tab.page.setViewportSize({ width, height });
      const wanted = [width, height, 1.5 * width, 1.5 * height].join();
      await tab.until(wanted, async () => wanted === (await size()));
    }
  });
}

check("sound starts at the first press, the keys do not scroll, and a hidden page pauses", {}, async (profile) => {
  await profile.addInitScript(() => {
    window.heard = { contexts: 0, loudest: 0, scrolls: 0 };
    window.AudioContext = class extends AudioContext {
      constructor(options) {
        super(options);
        heard.contexts++;
      }
    };
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (time) {
      heard.loudest = Math.max(heard.loudest, ...this.buffer.getChannelData(0));
      start.call(this, time);
    };
    addEventListener("keydown", (event) => (heard.scrolls += !event.defaultPrevented));
  });
  const tab = await Tab.open(profile, "?mode=classic&seed=1", "Playing");
  const heard = () => tab.page.evaluate(() => heard);
  assert.equal((await heard()).contexts, 0);
  await tab.until("a sound", async () => (await tab.keys("Space", "ArrowUp"), (await heard()).loudest > 0.01));
  assert.deepEqual({ ...(await heard()), loudest: 0 }, { contexts: 1, loudest: 0, scrolls: 0 });

  // A browser with no screen hides no tab, so the page is only told that it is hidden.
  await tab.page.evaluate(() => {
    Object.defineProperty(document, "visibilityState", { value: "hidden" });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await tab.reaches("Pause");
});

check("a browser with no full screen is not offered it", {}, async (profile) => {
  await profile.addInitScript(() => {
    delete Element.prototype.requestFullscreen;
    delete Element.prototype.webkitRequestFullscreen;
    delete Document.prototype.fullscreenEnabled;
  });
  const tab = await Tab.open(profile);
  await tab.keys("F11");
  await tab.click("Settings");
  await tab.reaches("Settings");
  const seen = new Set();
  await tab.until("the last setting", async ({ words }) => {
    words.forEach(({ text }) => seen.add(text));
    return seen.has("CHEATS") || (await tab.keys("ArrowDown"), await tab.frames(2));
  });
  assert(seen.has("EFFECTS") && !seen.has("FULL SCREEN"), [...seen].join());
});

check("leaving full screen pauses, since the browser keeps its Esc", {}, async (profile) => {
  const tab = await Tab.open(profile, "?mode=range", "Playing");
  await tab.keys("F11");
  await tab.until("full screen", () => tab.page.evaluate(() => Boolean(document.fullscreenElement)));
  await tab.frames(6);
  assert.equal((await tab.shown()).screen, "Playing");
  await tab.page.evaluate(() => document.exitFullscreen());
  await tab.reaches("Pause");
});

check("an error that nothing catches is shown", {}, async (profile) => {
  const tab = await Tab.open(profile);
  await tab.page.evaluate(() => dispatchEvent(new ErrorEvent("error", { error: new TypeError("it is not a function") })));
  await tab.page.getByText("The game has stopped: it is not a function").waitFor();
  profile.faults.length = 0;
});

check("a gamepad's first press tries for sound, and asks for a key if the browser refuses", {}, async (profile) => {
  await profile.addInitScript(() => {
    window.AudioContext = class {
      state = "suspended";
      async resume() {
        window.hasTried = true;
      }
    };
    // The engine would ask this event for its pad, and it has none.
    const listen = addEventListener;
    window.addEventListener = (kind, heed, options) => (kind !== "gamepadconnected" || options?.once) && listen(kind, heed, options);
  });
  const tab = await Tab.open(profile);
  await tab.page.evaluate(() => dispatchEvent(new Event("gamepadconnected")));
  await tab.says("to turn the sound on");
  assert(await tab.page.evaluate(() => window.hasTried));
});
