// What WebGL2 draws.

import assert from "node:assert/strict";

import { ADDRESS, Tab, check } from "./game.js";

// The shares of the picture that are not quite black, and that are bright.
async function light(tab) {
  await tab.frames(6);
  return tab.page.evaluate(async (png) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(png)]));
    const { width, height } = picture;
    const canvas = new OffscreenCanvas(width, height).getContext("2d");
    canvas.drawImage(picture, 0, 0);
    const greens = canvas.getImageData(0, 0, width, height).data.filter((_, index) => index % 4 === 1);
    const [lit, bright] = [12, 128].map((least) => greens.filter((green) => green > least).length / greens.length);
    return { lit, bright };
  }, [...(await tab.page.screenshot())]);
}

check("every mode is drawn as bright lines on black", {}, async (profile) => {
  for (const mode of ["hunter", "range", "versus", "campaign"]) {
    const tab = await Tab.open(profile, `?mode=${mode}&seed=1`, mode === "campaign" ? "Mods" : "Playing");
    const { lit, bright } = await light(tab);
    assert(bright > 0.002 && lit < 0.6, `${mode}: ${lit} is lit, and ${bright} is bright`);
    await tab.page.close();
  }
});

// A graphics card gets bloom by default, and these tests have none.
check("full effects add a glow round the lines", {}, async (profile) => {
  const tab = await Tab.open(profile, "?challenge=1", "Briefing");
  const plain = await light(tab);
  await tab.page.evaluate(() => localStorage.setItem("deflection/settings.toml", 'version = 1\neffects = "full"'));
  await tab.page.goto(`${ADDRESS}?challenge=1`);
  await tab.reaches("Briefing");
  const full = await light(tab);
  assert(full.lit > 1.2 * plain.lit && full.lit < 0.6 && full.bright > plain.bright / 2, JSON.stringify({ plain, full }));
});
