// The browser's storage: shared between tabs, full, forbidden, exported and imported.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";

import { FIREFOX, Tab, check, desktop, scratch } from "./game.js";

const GAME = "?mode=classic&seed=1";
const entries = (text) => (text?.match(/\[\[entry\]\]/g) ?? []).length;

async function exportAll(tab) {
  await tab.click("Records");
  const archive = await tab.download(() => tab.click("Export"));
  const folder = join(scratch, `unpacked-${Date.now()}`);
  execFileSync("python3", ["-m", "zipfile", "--extract", archive, folder]);
  return { archive, folder, scores: readFileSync(join(folder, "scores.toml"), "utf8") };
}

async function clearSiteData(page) {
  if (FIREFOX) {
    return page.evaluate(async () => {
      localStorage.clear();
      for (const { name } of await indexedDB.databases()) indexedDB.deleteDatabase(name);
    });
  }
  const browser = await page.context().newCDPSession(page);
  await browser.send("Storage.clearDataForOrigin", { origin: new URL(page.url()).origin, storageTypes: "all" });
}

check("two tabs lose no score, whether a game is left or its tab is closed", {}, async (profile) => {
  const first = await Tab.open(profile, GAME, "Playing");
  await first.score();
  await first.keys("Escape");
  await first.until("a journal", () => first.page.evaluate(() => Object.keys(localStorage).join().includes(".journal")));
  const second = await Tab.open(profile, GAME, "Playing");
  await second.score();
  assert.equal(entries(await second.stored("scores.toml")), 0, "the first tab's game is not taken for a crashed one");
  await second.page.goto("about:blank");
  await first.click("Main menu");
  await first.until("both scores", async () => entries(await first.stored("scores.toml")) === 2);

  // As if another tab had saved at the same instant, and had not seen them.
  await second.page.goto(new URL("index.html", first.page.url()).href);
  await second.page.evaluate(() => localStorage.setItem("deflection/scores.toml", "version = 3\nentries = 0\nchallenges = []"));
  await first.until("the scores again", async () => entries(await second.stored("scores.toml")) === 2);
  await second.page.close();

  const { folder } = await exportAll(first);
  const replays = readdirSync(join(folder, "replays"));
  assert.equal(replays.length, 2);
  for (const replay of replays) desktop("replay", join(folder, "replays", replay), "--verify");
});

check("the game of a tab that was killed is recovered", {}, async (profile) => {
  // A tab that is killed hears of nothing.
  await profile.addInitScript(() => addEventListener("pagehide", (event) => event.stopImmediatePropagation(), true));
  // The journal is written by the only timer that is as slow as this.
  await profile.addInitScript(() => {
    const repeat = setInterval;
    window.setInterval = (work, period) => repeat(() => (work(), (window.hasWritten ||= period >= 1000)), period);
  });
  const killed = await Tab.open(profile, GAME, "Playing");
  await killed.score();
  await killed.keys("Escape");
  await killed.reaches("Pause");
  await killed.page.evaluate(() => (window.hasWritten = false));
  await killed.until("the journal's next write", () => killed.page.evaluate(() => window.hasWritten));
  await killed.page.close();
  const next = await Tab.open(profile);
  assert.match(await next.says("Recovered an unfinished game"), /classic, [1-9]\d* points$/);
  assert.equal(entries(await next.stored("scores.toml")), 1);
});

check("with storage forbidden it says so and plays on, and its export opens in another browser", {}, async (profile) => {
  await profile.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    if (location.search) for (const name of ["localStorage", "indexedDB", "BroadcastChannel"]) Object.defineProperty(window, name, { get });
  });
  const tab = await Tab.open(profile, GAME, "Playing");
  await tab.says("does not allow saving");
  await tab.score();
  await tab.leaveGame();
  const { archive, scores } = await exportAll(tab);
  await tab.page.close();

  const other = await Tab.open(profile);
  await other.click("Records");
  await other.pick(archive, () => other.click("Import"));
  await other.says("Imported: scores, 1 replay");
  assert.equal(entries(scores), 1);
  assert.equal((await other.stored("scores.toml")).replace(/^counted.*\n/m, ""), scores.replace(/^counted.*\n/m, ""));
});

check("with storage full it says so and plays on, and saves once there is room", {}, async (profile) => {
  const tab = await Tab.open(profile, GAME, "Playing");
  await tab.page.evaluate(() => {
    for (let size = 1 << 22, index = 0; size > 0; index++) {
      try {
        localStorage.setItem(`filler${index}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await tab.score();
  await tab.leaveGame();
  await tab.says("storage is full");
  await tab.page.evaluate(() => localStorage.removeItem("filler0"));
  await tab.click("Settings");
  await tab.reaches("Settings");
  await tab.keys("ArrowDown", "Enter");
  await tab.until("the score", async () => entries(await tab.stored("scores.toml")) === 1);
});

check("a setting and a run are still there after a reload", {}, async (profile) => {
  const tab = await Tab.open(profile);
  await tab.click("Campaign");
  await tab.click("Skip the lesson");
  await tab.reaches("Campaign");
  await tab.keys("ArrowUp", "ArrowRight");
  await tab.finds("A thinner hull");
  await tab.click("New run");
  await tab.leaves("NewRun", () => tab.keys("Enter"));
  await tab.reaches("Mods");
  await tab.leaves("Mods", () => tab.keys("Enter"));
  await tab.reaches("Playing");

  await tab.page.reload();
  await tab.reaches("Title");
  await tab.click("Campaign");
  await tab.finds("A thinner hull");
  await tab.finds("Sector 1 of 15");
  await tab.click("Continue");
  await tab.reaches("Pause");
});

check("two tabs share one run, and the one that is behind offers the later save", {}, async (profile) => {
  const saved = readFileSync(new URL("../fixtures/campaign-v2/campaign.toml", import.meta.url));
  const first = await Tab.open(profile);
  await first.drop("campaign - Copy.TOML", saved);
  await first.says("Imported: the campaign");
  await first.click("Campaign");
  await first.click("Continue");
  await first.reaches("Route");

  const second = await Tab.open(profile, "?mode=campaign", "Route");
  await second.keys("Enter");
  await second.reaches("Mods");
  const later = await second.until("the save", async () => {
    const text = await second.stored("campaign.toml");
    return text.includes("stock") && text;
  });
  await second.page.close();

  await first.reaches("Overtaken");
  await first.click("Use the other copy's save");
  await first.reaches("Mods");
  assert.equal(await first.stored("campaign.toml"), later);
});

check("what is imported after the site's data is cleared is still there after a reload", {}, async (profile) => {
  const tab = await Tab.open(profile, GAME, "Playing");
  await tab.score();
  await tab.leaveGame();
  const { archive } = await exportAll(tab);
  await clearSiteData(tab.page);
  const [picker] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.click("Import")]);
  assert(await picker.element().evaluate((input) => input.isConnected), "iOS may collect a picker that is not in the page");
  await picker.setFiles(archive);
  await tab.says("1 replay");

  await tab.page.reload();
  await tab.reaches("Title");
  const { folder, scores } = await exportAll(tab);
  assert.deepEqual([entries(scores), readdirSync(join(folder, "replays")).length], [1, 1]);
});

check("a run whose tab was killed in mid-sector goes on paused, from its last second", {}, async (profile) => {
  await profile.addInitScript(() => addEventListener("pagehide", (event) => event.stopImmediatePropagation(), true));
  await profile.addInitScript(() => {
    const repeat = setInterval;
    window.setInterval = (work, period) => repeat(() => (work(), (window.hasWritten ||= period >= 1000)), period);
  });
  const killed = await Tab.open(profile, "?mode=campaign&seed=1&level=2&closed=victory,hoard", "Mods");
  await killed.leaves("Mods", () => killed.keys("Enter"));
  await killed.reaches("Playing");
  await killed.frames(20);
  await killed.keys("Escape");
  await killed.reaches("Pause");
  await killed.page.evaluate(() => (window.hasWritten = false));
  await killed.until("the journal's next write", () => killed.page.evaluate(() => window.hasWritten));
  assert.match(await killed.stored("campaign.toml"), /level = 2\n[^]*closed = \["victory", "hoard"\]/);
  await killed.page.close();
  const next = await Tab.open(profile, "?mode=campaign", "Pause");
  await next.finds("Sector 1 of 15");
});
