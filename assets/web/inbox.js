// What waits for the game's next frame.

const waiting = [];

// The kinds are those of `Arrival`: "file", "trouble", "saves" and "windowed".
export function post(kind, text = "", bytes = new Uint8Array()) {
  waiting.push({ kind, text, bytes });
}

export function takeNext() {
  return waiting.shift();
}
