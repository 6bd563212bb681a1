// A module is served packed, so that its download is small from a server that compresses nothing.

import start, { unpack } from "./deflection_unpack.js";

/**
 * Downloads a module of this site, and unpacks it.
 * @param {string} name
 * @param {(bytes: number) => void} [hasCome] Told the size of each piece.
 * @returns {Promise<BufferSource>}
 */
export async function downloadModule(name, hasCome) {
  const unpacker = download("deflection_unpack_bg.wasm").then((bytes) => start({ module_or_path: bytes }));
  const [file] = await Promise.all([download(name, hasCome), unpacker]);
  return /** @type {BufferSource} */ (unpack(new Uint8Array(file)));
}

/**
 * @param {string} name
 * @param {(bytes: number) => void} [hasCome]
 * @returns {Promise<ArrayBuffer>}
 */
async function download(name, hasCome) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const reader = response.body.getReader();
  const pieces = [];
  for (let piece; !(piece = await reader.read()).done; ) {
    pieces.push(piece.value);
    hasCome?.(piece.value.length);
  }
  return new Blob(pieces).arrayBuffer();
}
