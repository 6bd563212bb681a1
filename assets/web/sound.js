// Plays the game's one stream of sound, in short pieces that are queued a little ahead.

import { post } from "./inbox.js";
import { wasTouched } from "./page.js";

const PIECE = 512;
// The seconds that are queued at least, and at most. The queue grows if frames keep it waiting.
const AHEAD = [0.06, 0.25];
const firstGamepad = new Promise((pressed) => addEventListener("gamepadconnected", pressed, { once: true }));

export function playSound(make) {
  let context;
  let next = 0;
  let ahead = AHEAD[0];

  function queue() {
    if (context.state !== "running") return;
    const { currentTime: now, sampleRate: rate } = context;
    const hasRunDry = next / rate < now;
    ahead = Math.min(Math.max(hasRunDry ? ahead + 0.02 : ahead - 0.0001, AHEAD[0]), AHEAD[1]);
    if (hasRunDry) next = Math.ceil((now + 0.01) * rate);
    for (; next / rate < now + ahead; next += PIECE) {
      const samples = make(PIECE, rate);
      const buffer = context.createBuffer(2, PIECE, rate);
      for (const side of [0, 1]) {
        const channel = buffer.getChannelData(side);
        for (let frame = 0; frame < PIECE; frame++) channel[frame] = samples[2 * frame + side];
      }
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(next / rate);
    }
  }

  // A browser that has no sound to give throws, or refuses. The game plays on in silence.
  async function start() {
    try {
      if (!context) {
        context = new AudioContext();
        setInterval(queue, 15);
      }
      await (document.hidden ? context.suspend() : context.resume());
    } catch (error) {
      console.warn(`There is no sound: ${error.message}`);
    }
  }

  // A browser allows sound only after a press, and Escape does not count as one.
  function begin() {
    if (navigator.userActivation?.hasBeenActive !== false && context?.state !== "running") start();
  }

  // A page hears of a gamepad at its first press, which only some browsers count.
  function beginByGamepad() {
    start();
    const ask = () => context?.state === "suspended" && post("trouble", "Press a key, or click, to turn the sound on.");
    setTimeout(ask, 1000);
  }

  for (const press of ["keydown", "pointerdown", "pointerup"]) addEventListener(press, begin, true);
  if (wasTouched()) begin();
  firstGamepad.then(beginByGamepad);
  document.addEventListener("visibilitychange", () => context && start());
}
