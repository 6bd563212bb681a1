// A scenario gives the same events and the same hash here as on the desktop.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { Tab, check, desktop, scratch } from "./game.js";

const AUTO = "waves = true\nseconds = 60\n";
const FOUR = `player = [${"{ pilot = 'auto' }, ".repeat(4)}]`;
const SECTORS = ["belt", "picket", "moons", "twin-stars", "nebula", "convoy", "escort", "fortress", "serpent", "mothership", "twins", "warlord"];
const MODS = [...readFileSync(new URL("../../assets/rules/mods.toml", import.meta.url), "utf8").matchAll(/^\[mod\.(.*)\]/gm)].map(([, key]) => key);
const CHALLENGES = new URL("../../assets/challenges/", import.meta.url);

const scenarios = [
  ...["classic", "hunter", "orbit", "range", "campaign"].map((mode) => `mode = '${mode}'\n${AUTO}seed = 7\npilot = 'auto'`),
  ...["classic", "hunter", "orbit", "campaign", "versus"].map((mode) => `mode = '${mode}'\n${AUTO}seed = 8\ndifficulty = 'hard'\n${FOUR}`),
  ...SECTORS.map((kind) => `mode = 'campaign'\nwaves = true\nseconds = 20\npilot = 'auto'\nrun = { sector = 7, route = { kind = '${kind}', threat = 3 } }`),
  `mode = 'campaign'\nwaves = true\nseconds = 30\npilot = 'auto'\nrun = { sector = 12, level = 10, ship = [{ mods = ${JSON.stringify(MODS)} }] }`,
  readFileSync(new URL("../scenarios/rocks-and-rope.toml", import.meta.url), "utf8"),
  ...readdirSync(CHALLENGES).map((name) => readFileSync(new URL(name, CHALLENGES), "utf8")),
];

check("every mode, kind of sector and challenge, and a rope among spinning rocks, plays as on the desktop, byte for byte", {}, async (profile) => {
  const tab = await Tab.open(profile);
  for (const scenario of scenarios) {
    writeFileSync(join(scratch, "a.toml"), scenario);
    const theirs = desktop("sim", "a.toml").split("\n");
    const ours = (await tab.page.evaluate((text) => window.deflection.sim(text), scenario)).split("\n");
    assert.match(theirs.at(-2), /"event":"end".*"hash":"[0-9a-f]{16}"/);
    theirs.forEach((line, index) => assert.equal(ours[index], line, `${scenario}\n${ours[index]}\n${line}`));
    assert.equal(ours.length, theirs.length);
  }
});
