// Following a table. The server pushes its reports, unless something between us holds them back.

import { call, respond } from "./api.js";
import { pause } from "./elements.js";
import { mayListen, onLosingTurn } from "./tabs.js";

/**
 * What stays the same at a table.
 * @typedef {object} About
 * @property {number | null} seat
 * @property {string[]} names
 * @property {number[][]} teams
 * @property {{game: string}} set_up
 * @property {{title: string, summary: string}[]} rules
 * @property {{summary: string, value: string}[]} options
 * @property {number} clock
 * @property {"bot" | "forfeit"} on_timeout
 * @property {boolean} hints
 * @property {boolean} take_backs
 * @property {string} watching_token
 * @property {string | null} inviting_token
 */
/** @typedef {About & {version: number, picture: string, log: string[]}} Start */
/**
 * @typedef {import("./board.js").Frame & {
 *   version: number, seat: number | null, deal?: true, summary?: import("./sheets.js").Summary
 * }} Frame
 */
/**
 * A table whose game hasn't started has only `waiting`, and what comes before it here.
 * @typedef {object} Report
 * @property {number} revision
 * @property {number | null} seat
 * @property {string[]} names
 * @property {number[]} open
 * @property {number[]} invited The people who have yet to accept this rematch.
 * @property {About} [waiting]
 * @property {boolean} [is_closed] With `waiting`: the host has ended the game before it began.
 * @property {Start} [start]
 * @property {Frame[]} frames
 * @property {number} version
 * @property {boolean} more
 * @property {number[]} to_move
 * @property {import("./offers.js").Offer[]} offers
 * @property {string} [prompt]
 * @property {number[]} away The people for whom a bot plays.
 * @property {number[]} absent The people who haven't come.
 * @property {number[]} bots
 * @property {{seat: number, agreed: number[]} | null} asking
 * @property {boolean} is_out
 * @property {number | null} seconds_left
 * @property {import("./sheets.js").Outcome | null} outcome
 * @property {string | null} next
 */
/** @typedef {{path: string, token: string, query: object, signal: AbortSignal}} Asking */

// In milliseconds:
const FIRST_REPORT = 4000;
const NEXT_REPORT = 40_000;
const BETWEEN_LOOKS = 1500;
let isHeldBack = false;

/**
 * A table's reports, of which the first comes at once. They end after a while, or at the signal.
 * @param {Asking} asking
 * @returns {AsyncGenerator<Report>}
 */
export async function* reports(asking) {
  const stopping = new AbortController();
  const source = isHeldBack || !mayListen() ? polled : pushed;
  let [isFirst, isLate] = [true, false];
  const stop = () => stopping.abort();
  const giveUp = () => {
    isLate = true;
    stop();
  };
  let timer = setTimeout(giveUp, source === pushed ? FIRST_REPORT : NEXT_REPORT);
  asking.signal.addEventListener("abort", stop);
  onLosingTurn.add(stop);
  try {
    for await (const report of source({ ...asking, signal: stopping.signal })) {
      if (asking.signal.aborted) return;
      clearTimeout(timer);
      [isFirst, timer] = [false, setTimeout(giveUp, NEXT_REPORT)];
      yield report;
    }
  } catch (error) {
    if (isLate && isFirst && source === pushed) isHeldBack = true;
    else if (isLate || !stopping.signal.aborted) throw error;
  } finally {
    clearTimeout(timer);
    onLosingTurn.delete(stop);
    stop();
  }
}

/** @param {Asking} asking */
async function* pushed({ path, ...request }) {
  const { body } = await respond(`${path}/stream`, request);
  const reader = /** @type {ReadableStream} */ (body).pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const events = (unread + part.value).split("\n\n");
    unread = events.pop() ?? "";
    for (const event of events) yield JSON.parse(event.slice("data:".length));
  }
}

/** @param {Asking} asking */
async function* polled({ path, query, ...request }) {
  query = { ...query, at_once: 1 };
  do {
    /** @type {Report} */
    const report = await call(`${path}/news`, { ...request, query });
    yield report;
    if (!mayListen() && !report.more) await pause(BETWEEN_LOOKS);
    query = {
      revision: report.revision,
      ...(report.waiting ? {} : { since: report.version }),
      ...(mayListen() ? {} : { at_once: 1 }),
    };
  } while (isHeldBack || !mayListen());
}
