// The site on a plain file server, under a path of its own, and a tab with the game in it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, extname, join } from "node:path";
import { after, test } from "node:test";

import { chromium, firefox } from "playwright-core";

export const SITE = process.env.DEFLECTION_SITE_FOLDER;
export const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };
const PATH = "/some/where/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
// Software rendering on a busy machine can take a second a frame, so nothing here waits for a time.
const PATIENCE = 240_000;

const server = createServer((request, response) => {
  const { pathname } = new URL(request.url, "http://localhost");
  const file = join(SITE, pathname.slice(PATH.length) || "index.html");
  if (!pathname.startsWith(PATH) || !existsSync(file)) return response.writeHead(404).end();
  response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" });
  response.end(readFileSync(file));
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
export const ADDRESS = `http://127.0.0.1:${server.address().port}${PATH}`;

export const scratch = mkdtempSync(join(tmpdir(), "deflection-"));
const downloads = mkdtempSync(join(scratch, "downloads-"));

// Firefox draws only on a display, which may be Xvfb's.
export const FIREFOX = process.env.FIREFOX;
const launchFirefox = () => firefox.launch({
  channel: "moz-firefox",
  executablePath: FIREFOX,
  headless: false,
  downloadsPath: downloads,
  firefoxUserPrefs: { "webgl.force-enabled": true },
});

export const launch = (...args) => FIREFOX ? launchFirefox() : chromium.launch({
  executablePath:
    process.env.CHROMIUM ??
    process.env.PATH.split(delimiter)
      .map((folder) => join(folder, "chromium"))
      .find(existsSync),
  args: ["--enable-unsafe-swiftshader", "--disable-quic", ...args],
});
const browser = await launch();

export async function close() {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
}

// What the desktop's build prints. It must succeed.
export function desktop(...words) {
  return execFileSync(process.env.DEFLECTION_BINARY, words, { cwd: scratch, encoding: "utf8", maxBuffer: 1 << 28 });
}

// A profile of its own, with a list of all that must not happen in it.
export async function newProfile(options, within = browser) {
  const profile = await within.newContext({ viewport: { width: 640, height: 400 }, ...options });
  profile.setDefaultTimeout(PATIENCE);
  profile.faults = [];
  profile.allowed = [ADDRESS, "blob:"];
  profile.on("weberror", (error) => profile.faults.push(String(error.error())));
  profile.on("console", (message) => {
    if (message.type() === "error" || message.text().startsWith("ERROR")) profile.faults.push(message.text());
  });
  profile.on("request", (request) => {
    if (!profile.allowed.some((start) => request.url().startsWith(start))) profile.faults.push(request.url());
  });
  return profile;
}

let isClosedAfterwards = false;

// A test that fails too if the console has an error, or a request goes anywhere else.
export function check(name, options, body) {
  if (!isClosedAfterwards) after(close);
  isClosedAfterwards = true;
  test(name, { skip: FIREFOX && options.hasTouch && "Firefox cannot be given simulated fingers" }, async () => {
    const profile = await newProfile(options);
    try {
      await body(profile);
    } finally {
      await profile.close();
      assert.deepEqual(profile.faults, []);
    }
  });
}

export class Tab {
  static async open(profile, link = "", screen = "Title") {
    const tab = new Tab();
    tab.page = await profile.newPage();
    // The game writes each notice to the console as it shows it.
    tab.notices = [];
    tab.page.on("console", (message) => tab.notices.push(message.text()));
    await tab.page.goto(ADDRESS + link);
    await tab.reaches(screen);
    return tab;
  }

  // The tests look for words whatever their case.
  async shown() {
    const shown = await this.page.evaluate(() => window.deflection?.onScreen() ?? { screen: "Starting", words: [] });
    return { ...shown, words: shown.words.map((word) => ({ ...word, text: word.text.toUpperCase() })) };
  }

  // Asks about what is shown until the answer is yes, and gives that answer.
  async until(what, ask) {
    for (const end = Date.now() + PATIENCE; ; await new Promise((done) => setTimeout(done, 100))) {
      const shown = await this.shown();
      const answer = await ask(shown);
      if (answer) return answer;
      const isHopeless = Date.now() > end || this.page.context().faults.length > 0;
      assert(!isHopeless, `${what} never came on ${shown.screen}: ${shown.words.map(({ text }) => text).join(" | ")}`);
    }
  }

  reaches(...screens) {
    return this.until(screens.join(" or "), ({ screen }) => screens.includes(screen) && screen);
  }

  // The last text that is just these words, or else the first that has them.
  finds(wanted) {
    const upper = wanted.toUpperCase();
    return this.until(
      wanted,
      ({ words }) => words.findLast(({ text }) => text.trim() === upper) ?? words.find(({ text }) => text.includes(upper)),
    );
  }

  says(words) {
    return this.until(words, () => this.notices.find((notice) => notice.includes(words)));
  }

  frames(count) {
    return this.page.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    }, count);
  }

  // The game takes a press in its turn, however slow the frames are.
  async keys(...keys) {
    for (const key of keys) {
      if (["Enter", "Escape", "t", "v"].includes(key)) await this.ready();
      await this.page.keyboard.press(key);
    }
  }

  // Waits until the last press has been taken, and the page has been shown for long enough to take a choice.
  async ready() {
    await this.frames(6);
    await this.until("time to read the page", ({ ready }) => ready);
  }

  // Presses again until the screen changes, since a press that comes too soon after play is ignored.
  async leaves(screen, press) {
    await this.reaches(screen);
    await this.until(`the way out of ${screen}`, async (shown) => {
      if (shown.screen !== screen) return true;
      await press();
      await this.frames(12);
    });
  }

  async placeOf(words) {
    await this.finds(words);
    await this.ready();
    return this.finds(words);
  }

  async tap(words) {
    const { x, y } = await this.placeOf(words);
    await this.page.touchscreen.tap(x, y);
  }

  async click(words) {
    const { x, y } = await this.placeOf(words);
    await this.page.mouse.click(x, y);
  }

  async drop(name, bytes) {
    await this.page.evaluate(([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.querySelector("canvas").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, [name, [...bytes]]);
  }

  // Leaves the game for the title, which saves it.
  async leaveGame() {
    await this.keys("Escape");
    await this.reaches("Pause");
    await this.click("Main menu");
    await this.reaches("Title");
  }

  // Fires until there are points, and gives them.
  score() {
    return this.until("a score", async ({ words }) => {
      await this.keys("ArrowLeft", "Space");
      return Number(words.find(({ text }) => /^\d\d+$/.test(text))?.text);
    });
  }

  async download(press) {
    // Firefox saves the file, but its driver does not always say so.
    if (FIREFOX) {
      const files = () => readdirSync(downloads).map((name) => join(downloads, name));
      const before = files();
      await press();
      return this.until("a download", () => files().find((file) => !before.includes(file) && !file.endsWith(".part") && statSync(file).size));
    }
    const [download] = await Promise.all([this.page.waitForEvent("download"), press()]);
    const path = join(scratch, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  async pick(path, press) {
    const [picker] = await Promise.all([this.page.waitForEvent("filechooser"), press()]);
    await picker.setFiles(path);
  }

  stored(path) {
    return this.page.evaluate((path) => localStorage.getItem(`deflection/${path}`), path);
  }
}
