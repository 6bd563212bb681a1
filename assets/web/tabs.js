// Tells a game that another tab is playing from one that a crash has left unfinished.

const PREFIX = "deflection/tab/";
const DAY = 86_400_000;
const id = String(crypto.getRandomValues(new Uint32Array(1))[0]);
// The ids of the tabs that were open when this one started, if the browser says.
let open;

export function ownId() {
  return id;
}

// Each tab holds a lock for as long as it lives. Only a page from HTTPS or loopback has locks.
export async function findTabs() {
  try {
    await new Promise((taken, refused) =>
      navigator.locks.request(PREFIX + id, () => new Promise(() => taken())).catch(refused),
    );
    const { held } = await navigator.locks.query();
    open = held.map(({ name }) => name.slice(PREFIX.length));
  } catch {
    open = undefined;
  }
}

// A journal's name begins with the microsecond at which its game began, and then its tab's id.
export function isOfAnOpenTab(name) {
  const [began, tab] = name.split(/[-.]/);
  return open ? open.includes(tab) : Date.now() - began / 1000 < DAY;
}
