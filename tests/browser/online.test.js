// Browsers and desktops in one game, through a relay that runs on this machine.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { after } from "node:test";
import { gunzipSync } from "node:zlib";

import { Tab, check, desktop, newProfile, scratch } from "./game.js";

// Small, so that two can be drawn in software at once.
const SMALL = { viewport: { width: 480, height: 320 } };
const children = [];
after(() => children.forEach((child) => child.kill("SIGKILL")));

function run(program, ...words) {
  const child = spawn(program, words, { cwd: scratch });
  Object.assign(child, { out: "", err: "", ended: once(child, "close") });
  child.stdout.on("data", (bytes) => (child.out += bytes));
  child.stderr.on("data", (bytes) => (child.err += bytes));
  children.push(child);
  return child;
}

async function until(ask) {
  for (let tries = 0; tries < 2400; tries++) {
    const answer = await ask();
    if (answer) return answer;
    await new Promise((done) => setTimeout(done, 100));
  }
  assert.fail(`it never came: ${ask}`);
}

const spare = createServer().listen(0, "127.0.0.1");
await once(spare, "listening");
const place = `127.0.0.1:${spare.address().port}`;
await once(spare.close(), "close");
const RELAY = `http://${place}`;
writeFileSync(join(scratch, "relay.toml"), `http_bind_addr = "${place}"\nenable_metrics = false`);
run(process.env.DEFLECTION_RELAY, "--config-path", "relay.toml");
await until(() => fetch(RELAY).catch(() => false));

// A desktop with no window.
function peer(...words) {
  const folder = mkdtempSync(join(scratch, "peer-"));
  const replay = join(folder, "own.replay");
  const flags = ["--relay", RELAY, "--headless", "--config-dir", folder, "--record", replay];
  return Object.assign(run(process.env.DEFLECTION_BINARY, ...words, ...flags), { replay });
}

async function hostOnDesktop(seconds) {
  const host = peer("host", "--bind", "127.0.0.1", "--port", "0", "--mode", "classic", "--seconds", seconds);
  return [host, await until(() => host.err.match(/#join=\S+(?=\n)/)?.[0])];
}

async function agree(tab) {
  await tab.finds(`This calls the relay at`);
  tab.page.context().allowed.push(RELAY);
  await tab.keys("Enter");
}

async function follow(profile, link) {
  const tab = await Tab.open(profile, link, "Invitation");
  await agree(tab);
  return tab;
}

// Opens a lobby for co-op Classic, and gives the tab and the link that it copies.
async function hostInBrowser(profile) {
  await profile.addInitScript(() => navigator.clipboard && (navigator.clipboard.writeText = async (text) => (window.copied = text)));
  const tab = await follow(profile, `#relay=${RELAY}`);
  for (const row of ["Host online", "Co-op classic", "Open the lobby"]) await choose(tab, row);
  await tab.finds("Waiting for one more");
  await choose(tab, "Copy the invitation");
  const copied = await until(() => tab.page.evaluate(() => window.copied));
  return [tab, copied.match(/http\S+(#join=\S+)/)[1]];
}

// Scrolls down to a row, and clicks it.
async function choose(tab, row) {
  await tab.ready();
  await tab.until(row, async ({ words }) => {
    if (words.some(({ text }) => text.trim() === row.toUpperCase())) return true;
    await tab.page.mouse.wheel(0, 60);
    await tab.frames(6);
  });
  await tab.click(row);
}

async function replayOf(tab) {
  const bytes = await until(() =>
    tab.page.evaluate(async () => {
      const { paths, read } = await import(new URL("storage.js", document.querySelector("script").src));
      const newest = paths().filter((path) => path.endsWith(".replay")).sort((a, b) => read(a).length - read(b).length).pop();
      return newest && [...read(newest)];
    }),
  );
  const path = join(mkdtempSync(join(scratch, "tab-")), "own.replay");
  writeFileSync(path, new Uint8Array(bytes));
  return path;
}

// Checks that each verifies, and that all have the same events for as long as all lasted, and shots by both players.
function sameEvents(...replays) {
  const ends = replays.map((path) => JSON.parse(desktop("replay", "--verify", path)).tick);
  const lists = replays.map((path) => eventsOf(path).filter(({ tick }) => tick < Math.min(...ends)));
  for (const list of lists) assert.deepEqual(list, lists[0]);
  for (const path of replays) assert.deepEqual(shooters(path), [0, 1]);
}

function eventsOf(path) {
  return JSON.parse(gunzipSync(readFileSync(path))).track.events;
}

// The players who pressed a button.
function shooters(path) {
  const ticks = JSON.parse(gunzipSync(readFileSync(path))).inputs.map(([, { players }]) => players ?? []);
  return [0, 1].filter((player) => ticks.some((controls) => controls[player]?.buttons));
}

check("a browser joins a desktop from a link, and fetches nothing for that until it is told to", SMALL, async (profile) => {
  const fetched = [];
  profile.on("request", (request) => fetched.push(request.url()));
  const [host, link] = await hostOnDesktop("12");
  const tab = await Tab.open(profile, link, "Invitation");
  await tab.ready();
  assert(!fetched.some((url) => /wire[-_.](worker|iroh|wasm)/.test(url)), String(fetched));
  await agree(tab);
  await tab.reaches("Playing");
  await tab.until("the end", async ({ screen }) => screen !== "Playing" || void (await tab.keys("Space")));
  assert.deepEqual(await host.ended, [0, null], host.err);
  const replay = await replayOf(tab);
  assert(host.out.endsWith(desktop("replay", "--verify", replay)));
  sameEvents(host.replay, replay);
});

check("a desktop joins a browser's game", SMALL, async (profile) => {
  const [tab, link] = await hostInBrowser(profile);
  const guest = peer("join", link.match(/join=([^&]+)/)[1], "--seconds", "8");
  await tab.finds("Everyone is here");
  await choose(tab, "Start with 2 players");
  await tab.until("the guest's goodbye", async () => guest.exitCode !== null || void (await tab.keys("Space")));
  assert.equal(guest.exitCode, 0, guest.err);
  await tab.keys("Escape");
  await choose(tab, "Leave");
  sameEvents(guest.replay, await replayOf(tab));
});

check("two browsers play each other, wait for a hidden tab, and one comes back after a reload", SMALL, async (profile) => {
  const [host, link] = await hostInBrowser(profile);
  const other = await newProfile(SMALL);
  // A hidden tab gets no frames, and a headless one is never hidden.
  await other.addInitScript(() => {
    const ask = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => ask((time) => (window.isHidden ? requestAnimationFrame(draw) : draw(time)));
  });
  const guest = await follow(other, link);
  await choose(host, "Start with 2 players");
  const fire = async () => {
    for (const tab of [host, guest]) await tab.until("play", ({ words }) => words.some(({ text }) => text.startsWith("PING")) && !words.some(({ text }) => /CONNECTING|WAITING|CATCHING/.test(text)));
    for (let shot = 0; shot < 4; shot++) await Promise.all([host, guest].map((tab) => tab.keys("Space").then(() => tab.frames(8))));
  };
  await fire();
  await guest.page.evaluate(() => (window.isHidden = true));
  await host.finds("Waiting for player 2 (5");
  await guest.page.evaluate(() => (window.isHidden = false));
  await fire();

  await guest.page.reload();
  await guest.reaches("Invitation");
  await agree(guest);
  await guest.reaches("Playing");
  await fire();
  await fire();
  await host.keys("Escape");
  await choose(host, "Leave");
  await guest.reaches("Initials", "GameOver");
  sameEvents(await replayOf(host), await replayOf(guest));
  await other.close();
  assert.deepEqual(other.faults, []);
});
