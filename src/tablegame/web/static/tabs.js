// A browser has six connections to a server for all of its tabs. So only the three tables that were used last keep
// one open for news, which leaves the others for moves.

const MOST_LISTENERS = 3;
const channel = new BroadcastChannel("tablegame-tabs");
const own = Math.random();
/** @type {Set<number>} The tabs that have been used since this one was. */
const later = new Set();
/** @type {Set<() => void>} */
export const onLosingTurn = new Set();

export const mayListen = () => later.size < MOST_LISTENERS;

function claim() {
  later.clear();
  channel.postMessage({ tab: own, isOpen: true });
}

channel.onmessage = (/** @type {MessageEvent} */ event) => {
  const { tab, isOpen } = event.data;
  const did = mayListen();
  if (isOpen) later.add(tab);
  else later.delete(tab);
  if (did && !mayListen()) onLosingTurn.forEach((stop) => stop());
};
for (const event of ["focus", "pointerdown", "pageshow"]) addEventListener(event, claim);
addEventListener("pagehide", () => channel.postMessage({ tab: own, isOpen: false }));
claim();
