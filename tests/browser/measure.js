// The time to the title, and the time of a frame. `cargo speed web` runs this.

import { readFileSync } from "node:fs";

import { Tab, close, newProfile } from "./game.js";

const ROUNDS = 5;
const BUSY = `seed = 1\nwaves = true\npilot = 'auto'\nreserve = 1000
rules = { wave.asteroids = [11], saucer = { interval = 2, small.first_wave = 1, ace.first_wave = 1 } }`;
const DENSEST = readFileSync(new URL("../../benches/densest.toml", import.meta.url), "utf8");
const viewport = { width: 1280, height: 720 };

const at = (times, percent) => [...times].sort((a, b) => a - b)[Math.floor((times.length * percent) / 100)].toFixed(1);

const starts = [];
for (let round = 0; round < ROUNDS; round++) {
  const profile = await newProfile({ viewport });
  const tab = await Tab.open(profile);
  await tab.frames(2);
  starts.push((await tab.page.evaluate(() => performance.now())) / 1000);
  await profile.close();
}
console.log(`To the title, with nothing cached: ${at(starts, 50)} s (${at(starts, 0)} to ${at(starts, 99)})`);

const profile = await newProfile({ viewport });
// The game's own share of a frame is the time that its callbacks take.
await profile.addInitScript(() => {
  const request = requestAnimationFrame;
  window.work = [];
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      const start = performance.now();
      callback(now);
      window.work.push([now, performance.now() - start]);
    });
});
for (const [name, scenario] of [
  ["a busy wave", BUSY],
  ["the densest fight", DENSEST],
]) {
  const tab = await Tab.open(profile, `#scenario=${encodeURIComponent(scenario)}`, "Playing");
  await tab.page.waitForTimeout(5000);
  await tab.page.evaluate(() => (window.work.length = 0));
  await tab.page.waitForTimeout(20_000);
  const work = await tab.page.evaluate(() => window.work);
  await tab.page.close();
  const frames = work.slice(1).map(([now], index) => now - work[index][0]).filter((time) => time > 0);
  const own = work.map(([, time]) => time);
  console.log(`A frame of ${name}: median ${at(frames, 50)} ms, 95th percentile ${at(frames, 95)} ms`);
  console.log(`The game's own work in it: median ${at(own, 50)} ms, 95th percentile ${at(own, 95)} ms`);
}
await close();
