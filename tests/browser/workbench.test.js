// The workbench, by touch alone.

import assert from "node:assert/strict";

import { ADDRESS, PHONE, Tab, check } from "./game.js";

const options = { ...PHONE, permissions: ["clipboard-read", "clipboard-write"] };

check("a ship is dragged until three passes miss, and the link opens that scene", options, async (profile) => {
  const tab = await Tab.open(profile, "", "Starting");
  await tab.page.getByText("Tap to play").tap();
  await tab.reaches("Title");
  await tab.tap("Learn");
  await tab.reaches("Learn");
  await tab.tap("Workbench");
  await tab.finds("It hits in");

  // The label begins just to the right of the ship.
  const label = await tab.placeOf("Drag the ship");
  const devtools = await profile.newCDPSession(tab.page);
  const touch = (type, ...touchPoints) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  const finger = { x: label.x - 72, y: label.y };
  await touch("touchStart", finger);
  await tab.until("a miss", async ({ words }) => {
    if (words.some(({ text }) => text.startsWith("IT MISSES BY"))) return true;
    finger.y -= 4;
    await touch("touchMove", finger);
    await tab.frames(4);
  });
  await touch("touchEnd");

  const step = async (arrow, passes) => {
    const { y } = await tab.placeOf("Passes: ");
    const { words } = await tab.shown();
    const at = words.find((word) => word.text === arrow && Math.abs(word.y - y) < 12);
    await tab.page.touchscreen.tap(at.x, at.y);
    await tab.finds(`Passes: ${passes}`);
  };
  for (const passes of [2, 1, 0]) await step("<", passes);
  for (const passes of [1, 2, 3]) await step(">", passes);
  const numbers = async (tab) => {
    await tab.finds("3: 120");
    return (await tab.shown()).words.map(({ text }) => text).filter((text) => /AHEAD|IT MISSES|SPEED:/.test(text));
  };
  const before = await numbers(tab);

  await tab.tap("Copy link");
  await tab.says("Copied");
  const link = await tab.page.evaluate(() => navigator.clipboard.readText());
  assert(link.startsWith(`${ADDRESS}#scenario=`));
  await tab.page.close();
  const again = await Tab.open(profile, link.slice(ADDRESS.length), "Starting");
  await again.page.getByText("Tap to play").tap();
  assert.deepEqual(await numbers(again), before);
});
