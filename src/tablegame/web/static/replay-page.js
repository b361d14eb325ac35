// A served replay: of a finished table, at replay.html?table=ID#token=TOKEN, or of a record that the lobby has opened.

import { address, call, insist, lobbyLink, problemOf, problemPanel, ready, troubleOf } from "./api.js";
import { element, fill } from "./elements.js";
import { keptRecord } from "./records.js";
import { replay } from "./replay.js";
import { say } from "./words.js";

const wanted = new URLSearchParams(location.search);
const id = /^\w+/.exec(wanted.get("table") ?? "")?.[0];
const token = /token=([\w-]+)/.exec(location.hash)?.[1] ?? "";
const number = Number(wanted.get("game")) || 1;
const path = id ? `tables/${id}` : "records";
const asking = { token, body: id ? {} : keptRecord(), query: { game: number } };

/** @param {unknown} error */
function inWords(error) {
  throw new Error(problemOf(error));
}

/** @param {(share: number) => void} onProgress */
async function analyse(onProgress) {
  for (;;) {
    const { progress, verdicts } = await insist(`${path}/analysis`, asking).catch(inWords);
    if (verdicts) return verdicts;
    onProgress(progress);
  }
}

/**
 * @param {number} version
 * @param {number} seat
 */
async function playFrom(version, seat) {
  const { link } = await call(`${path}/play-on`, { ...asking, query: { game: number, version, seat } }).catch(inWords);
  location.href = address(link.slice(link.lastIndexOf("table.html#")));
}

/**
 * @param {number} version
 * @param {number} seat
 */
const advise = (version, seat) =>
  insist(`${path}/advice`, { ...asking, query: { game: number, version, seat }, patience: 120 }).catch(inWords);

/** @param {number} count */
function gameSwitch(count) {
  const games = Array.from({ length: count }, (_, place) =>
    element("option", { selected: place + 1 === number }, say("Game {number}", { number: place + 1 })),
  );
  const select = element("select", { id: "game", ariaLabel: say("Game") }, ...games);
  select.onchange = () => (location.href = `?game=${select.selectedIndex + 1}`);
  return select;
}

await ready();
const status = element("p", { role: "status", className: "panel" }, say("Making the replay…"));
fill(document.body, status);
try {
  const { game, ...served } = await insist(
    `${path}/replay`,
    { ...(id ? { token } : asking), patience: 120 },
    (error) => (status.textContent = troubleOf(error)),
  );
  await replay(document.body, game, {
    header: () => [lobbyLink(), served.games > 1 && gameSwitch(served.games)],
    link: id ? (place) => address(`replay.html?table=${id}#${place}&token=${served.watching_token}`) : null,
    analyse: served.may_analyse ? analyse : undefined,
    advise: served.may_analyse ? advise : undefined,
    playFrom: served.may_play_on ? playFrom : undefined,
  });
} catch (error) {
  fill(document.body, problemPanel(problemOf(error)));
}
