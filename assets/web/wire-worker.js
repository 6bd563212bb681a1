// Runs the connections of online play, for `wire.js`.

import start, { Wire } from "./deflection_wire_iroh.js";
import { downloadModule } from "./module.js";

/** @type {Promise<Wire>} */
let opened;

/**
 * @param {Uint8Array} plan
 * @returns {Promise<Wire>}
 */
async function open(plan) {
  await start({ module_or_path: await downloadModule("wire.wasm.lz") });
  return new Wire(plan);
}

/** @param {MessageEvent<{ plan?: Uint8Array, orders?: Uint8Array, isAnswer: boolean }>} message */
onmessage = async ({ data: { plan, orders, isAnswer } }) => {
  if (plan) opened = open(plan);
  const wire = await opened;
  if (orders) wire.give(orders, isAnswer);
  else if (!plan) wire.free();
};

// The page hears of an error, but not of a promise that has failed.
onunhandledrejection = (failure) => {
  failure.preventDefault();
  reportError(failure.reason);
  close();
};
