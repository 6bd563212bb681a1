// Links, and replays from the desktop.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { ADDRESS, Tab, check, desktop, scratch } from "./game.js";

check("a link opens a challenge, or a mode at its difficulty", {}, async (profile) => {
  const challenge = await Tab.open(profile, "?challenge=over-the-edge", "Briefing");
  await challenge.finds("Over the edge");
  await challenge.page.close();
  const game = await Tab.open(profile, "index.html?mode=orbit&difficulty=hard&seed=5&gizmos=1", "Playing");
  await game.finds("System 1");
  await game.finds("hard");
  await game.finds("Hide gizmos");
});

check("a link carries a scenario, and nothing in a link becomes markup", {}, async (profile) => {
  const markup = "<img id=planted src=x>";
  writeFileSync(join(scratch, "a.toml"), `[goal]\ntitle = "${markup}"\nbrief = ["Sent & read, 100%"]\nsurvive = 9`);
  const sent = await Tab.open(profile, desktop("link", "a.toml").trim(), "Briefing");
  await sent.finds("read, 100%");
  assert.equal(await sent.page.locator("#planted").count(), 0);
  await sent.page.close();

  const bad = await Tab.open(profile, `?mode=${markup}`);
  await bad.says("This link does not work: mode=<img");
  await bad.finds("This link does not work");
  assert.equal(await bad.page.locator("#planted").count(), 0);
});

check("a replay from the desktop opens by a picker and by a drop", {}, async (profile) => {
  writeFileSync(join(scratch, "a.toml"), "seconds = 75\nwaves = true\npilot = 'auto'");
  desktop("sim", "a.toml", "--record", "a.replay");
  const tab = await Tab.open(profile);
  await tab.click("Records");
  await tab.pick(join(scratch, "a.replay"), () => tab.click("Open a file"));
  await tab.finds("/ 1:15");
  // Taking over plays its inputs again, and checks each tick against the recording.
  await tab.keys("ArrowRight", "t");
  await tab.reaches("Countdown", "Playing");

  const released = readFileSync(new URL("../fixtures/v1/games/classic-every-table.replay", import.meta.url));
  await tab.drop("old.replay", released);
  await tab.reaches("Viewer");
  assert.doesNotMatch((await tab.finds("Replay   ")).text, /1:15/);
});

check("a daily result is copied with a link to the same game", { permissions: ["clipboard-read", "clipboard-write"] }, async (profile) => {
  // It is played on a later day.
  await profile.addInitScript(() => (Date.now = () => Date.UTC(2031, 2, 9, 12) + performance.now()));
  const tab = await Tab.open(profile, "?daily=2031-03-04", "Playing");
  await tab.page.keyboard.down("ArrowUp");
  await tab.until("the end", async ({ screen }) => screen === "Debrief" || tab.keys("ArrowDown"));
  await tab.page.keyboard.up("ArrowUp");
  await tab.leaves("Debrief", () => tab.keys("Enter"));
  if ((await tab.reaches("Initials", "GameOver")) === "Initials") await tab.keys("Enter");
  await tab.click("Copy the result");
  await tab.says("Copied");
  const line = await tab.page.evaluate(() => navigator.clipboard.readText());
  assert.match(line, /^Deflection's daily game, 2031-03-04: \d+ points, wave \d+\. Play it: \S+$/);
  assert(line.endsWith(`${ADDRESS}?daily=2031-03-04`));
});

check("a link starts one game", {}, async (profile) => {
  const tab = await Tab.open(profile, "?mode=hunter&difficulty=hard&seed=5", "Playing");
  await tab.finds("hard");
  await tab.until("a plain address", () => tab.page.url() === ADDRESS);
  await tab.leaveGame();
  await tab.click("Arcade");
  await tab.click("Classic");
  await tab.reaches("Playing");
  await tab.finds("Wave 1");
  assert(!(await tab.shown()).words.some(({ text }) => text.includes("HARD")));
  await tab.page.reload();
  await tab.reaches("Title");
});

check("a daily run goes on after a reload of its link", {}, async (profile) => {
  const tab = await Tab.open(profile, "?daily=2031-03-04&mode=campaign", "Mods");
  const saved = await tab.until("the run", () => tab.stored("campaign.toml"));
  // As if it had been played on.
  const further = saved.replace("sector = 1", "sector = 3").replace(/stage = .*/, 'stage = "route"');
  await tab.page.addInitScript((text) => localStorage.setItem("deflection/campaign.toml", text), further);
  await tab.page.reload();
  await tab.reaches("Route");
  await tab.finds("Sector 3");
  assert.match(await tab.stored("campaign.toml"), new RegExp(saved.match(/id = .*/)[0]));
});
