// Whole games, from the title to a score that is still there after a reload.

import assert from "node:assert/strict";

import { PHONE, Tab, check, desktop } from "./game.js";

// A ship at full thrust that keeps jumping soon loses all of its lives.
const LINK = "?seed=1";

check("a game by keys is saved, and its replay verifies on the desktop", {}, async (profile) => {
  const tab = await Tab.open(profile, LINK);
  await tab.keys("ArrowDown", "Enter");
  await tab.finds("Skip the lesson");
  await tab.keys("Enter");
  await tab.reaches("Games");
  await tab.until("the game", async ({ screen }) => screen === "Playing" || (await tab.keys("Enter"), await tab.frames(12)));
  await tab.page.keyboard.down("ArrowUp");
  await tab.score();
  await tab.until("the end", async ({ screen }) => screen === "Debrief" || tab.keys("ArrowDown"));
  await tab.page.keyboard.up("ArrowUp");
  await tab.leaves("Debrief", () => tab.keys("Enter"));
  await tab.reaches("Initials");
  const points = (await tab.finds("points")).text.split(" ")[0];
  await tab.keys("K", "Y", "Z", "Enter");
  await tab.reaches("GameOver");
  assert.equal(await tab.page.evaluate(() => scrollX + scrollY), 0);

  await tab.page.reload();
  await tab.reaches("Title");
  await tab.keys("ArrowUp", "ArrowUp", "Enter", "Enter");
  await tab.reaches("Scores");
  await tab.finds("KYZ");
  await tab.finds(points);
  await tab.keys("Escape", "ArrowDown", "Enter", "Enter");
  await tab.reaches("Viewer");
  const end = JSON.parse(desktop("replay", await tab.download(() => tab.keys("v")), "--verify"));
  assert.equal(end.score, Number(points));
});

check("a game by touch on a phone is saved", PHONE, async (profile) => {
  const tab = await Tab.open(profile, LINK, "Starting");
  await tab.page.getByText("Tap to play").tap();
  await tab.reaches("Title");
  assert(!(await tab.shown()).words.some(({ text }) => text.includes("ENTER")), "a phone is not told of keys");
  await tab.tap("Arcade");
  await tab.tap("Skip the lesson");
  await tab.reaches("Games");
  await tab.leaves("Games", () => tab.tap("Classic"));

  await tab.reaches("Playing");
  const [stick, fire, jump] = [await tab.finds("Thrust"), await tab.finds("Fire"), await tab.finds("Hyper")];
  const screen = await profile.newCDPSession(tab.page);
  const touch = (type, ...points) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(({ x, y }, id) => ({ x, y, id })) });
  await touch("touchStart", stick, fire);
  await tab.until("a score", ({ words }) => words.some(({ text }) => /^[1-9]\d+$/.test(text)));
  await touch("touchEnd");
  await tab.until("the end", async ({ screen }) => {
    await touch("touchStart", stick, jump);
    await tab.frames(4);
    await touch("touchEnd");
    return screen === "Debrief";
  });
  await tab.leaves("Debrief", () => tab.tap("Results"));
  await tab.reaches("Initials");
  const points = (await tab.finds("points")).text.split(" ")[0];
  for (const words of ["T", "O", "U", "Done"]) await tab.tap(words);
  await tab.reaches("GameOver");

  await tab.page.reload();
  await tab.page.getByText("Tap to play").tap();
  await tab.reaches("Title");
  await tab.tap("Records");
  await tab.leaves("Records", () => tab.tap("Scores"));
  await tab.finds("TOU");
  await tab.finds(points);
});

check("the debrief gives the advice for the aimer that hit", {}, async (profile) => {
  const tab = await Tab.open(profile);
  const duel = "reserve = 0\nship.position = [600, 300]\nsaucer = [{ position = [400, 300], aimer = 'direct' }]";
  await tab.drop("duel.toml", Buffer.from(duel));
  await tab.reaches("Debrief");
  await tab.finds("Keep moving");
});
