// A module is served gzipped, so that its download is small from a server that compresses nothing.

/**
 * Downloads a module of this site, ready to be compiled as it is unpacked.
 * @param {string} name
 * @param {(bytes: number) => void} [hasCome] Told the size of each piece.
 * @returns {Promise<Response>}
 */
export async function downloadModule(name, hasCome) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  const reader = response.body.getReader();
  const pieces = [];
  for (let piece; !(piece = await reader.read()).done; ) {
    pieces.push(piece.value);
    hasCome?.(piece.value.length);
  }
  const file = new Blob(pieces);
  // Some servers have the browser unpack it on the way.
  const [first] = new Uint8Array(await file.slice(0, 1).arrayBuffer());
  const bytes = first === 0x1f ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file;
  return new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
}
