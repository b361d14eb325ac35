// Following a table. The server pushes its reports, unless something between us holds them back.

import { call, respond } from "./api.js";
import { pause } from "./elements.js";
import { mayListen, onLosingTurn } from "./tabs.js";

// The OpenAPI document at api/openapi.json describes these types.
/**
 * @typedef {object} About
 * @property {number[][]} teams
 * @property {{game: string}} set_up
 * @property {{title: string, summary: string}[]} rules
 * @property {{summary: string, value: string}[]} options
 * @property {number} clock
 * @property {"bot" | "forfeit"} on_timeout
 * @property {boolean} waits_for_all
 * @property {boolean} hints
 * @property {boolean} take_backs
 * @property {string} watching_token
 * @property {string | null} inviting_token
 */
/** @typedef {{version: number, seat: number | null, text: string, deal?: true, back_to?: number}} Line */
/** @typedef {{version: number, picture: string, log: Line[]}} Start */
/**
 * @typedef {object} TakeBack
 * @property {number} seat
 * @property {number} version
 * @property {string[]} moves
 * @property {number[]} agreed
 * @property {number[]} waits_for
 * @property {number | null} refused_by
 */
/**
 * @typedef {object} Seat
 * @property {string | null} name
 * @property {boolean} is_person
 * @property {string | null} bot
 * @property {boolean} is_absent
 * @property {boolean} is_out
 * @property {number | null} seconds_left
 * @property {{by: number, seconds_left: number} | null} replacing
 */
/** @typedef {import("./board.js").Frame & Line & {summary?: import("./sheets.js").Summary}} Frame */
/**
 * @typedef {object} News
 * @property {"open" | "playing" | "over"} status
 * @property {boolean} has_started
 * @property {number} version
 * @property {number} revision
 * @property {boolean} more
 * @property {number | null} seat
 * @property {Seat[]} seats
 * @property {number[]} to_move
 * @property {import("./sheets.js").Outcome | null} outcome
 * @property {TakeBack | null} take_back
 * @property {number | null} host
 * @property {number[]} invited
 * @property {string | null} next
 * @property {About} [about]
 * @property {Start} [start]
 * @property {Frame[]} frames
 * @property {import("./offers.js").Offer[]} offers
 * @property {string} [prompt]
 */
/** @typedef {ReturnType<typeof reportOf>} Report */
/** @typedef {{path: string, token: string, query: object, signal: AbortSignal}} Asking */

const PARTS = "frames,offers";
// In milliseconds:
const FIRST_REPORT = 4000;
const NEXT_REPORT = 40_000;
const BETWEEN_LOOKS = 1500;
let isHeldBack = false;

/**
 * The news, with what a page asks of it most. Nothing is offered to a player for whom a bot plays.
 * @param {News} news
 */
function reportOf(news) {
  const where = (/** @type {(seat: Seat) => unknown} */ test) => news.seats.flatMap((one, n) => (test(one) ? [n] : []));
  const own = news.seat === null ? undefined : news.seats[news.seat];
  const clocks = news.seats.flatMap((one) => one.seconds_left ?? []);
  return {
    ...news,
    names: news.seats.map((one) => one.name ?? ""),
    open: where((one) => one.name === null),
    away: where((one) => one.bot && one.is_person),
    bots: where((one) => one.bot && !one.is_person),
    absent: where((one) => one.is_absent),
    isHost: news.seat !== null && [null, news.seat].includes(news.host),
    isOut: Boolean(own?.is_out),
    offers: own?.bot ? [] : news.offers,
    /** The player's own clock, or else the first that will run out. */
    secondsLeft: own?.seconds_left ?? (clocks.length ? Math.min(...clocks) : null),
  };
}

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
    const query = { ...asking.query, parts: PARTS };
    for await (const news of source({ ...asking, query, signal: stopping.signal })) {
      if (asking.signal.aborted) return;
      clearTimeout(timer);
      [isFirst, timer] = [false, setTimeout(giveUp, NEXT_REPORT)];
      yield reportOf(news);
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
  /** @type {object} */
  let asked = { ...query, wait: false };
  do {
    /** @type {News} */
    const news = await call(path, { ...request, query: asked });
    yield news;
    if (!mayListen() && !news.more) await pause(BETWEEN_LOOKS);
    const after = news.has_started ? { after: news.version } : {};
    asked = { ...after, parts: PARTS, revision: news.revision, wait: mayListen() };
  } while (isHeldBack || !mayListen());
}
