// What a player must see at once, over the board: a take-back, and who plays their seat.

import { armedLater, button, element, fill } from "./elements.js";
import { say, together } from "./words.js";

/** @typedef {import("./news.js").Report} Report */
/** @typedef {import("./news.js").TakeBack} TakeBack */
/** @typedef {import("./elements.js").Child} Child */

/**
 * A request for a take-back and its answers so far, a sentence for each.
 * @param {TakeBack} request
 * @param {string[]} names
 */
export function talkOf({ seat, moves, agreed, refused_by: refusedBy }, names) {
  const facts = { name: names[seat], count: moves.length };
  const asking =
    moves.length === 1
      ? say("{name} asks to take back one move.", facts)
      : say("{name} asks to take back {count} moves.", facts);
  const answers = agreed.slice(1).map((one) => say("{name} agrees to the take-back.", { name: names[one] }));
  if (refusedBy === seat) answers.push(say("{name} no longer asks for the take-back.", facts));
  else if (refusedBy !== null) answers.push(say("{name} refuses the take-back.", { name: names[refusedBy] }));
  return [asking, ...answers];
}

const control = (label = "", act = () => {}, properties = {}) => armedLater(button(label, act, properties), 700);
const line = (text = "") => element("p", {}, text);

export class Banner {
  root = element("div", { id: "banner", role: "alert", hidden: true });
  #table;
  #drawn = "";
  /** The refusal that the player has read, as the revision at which it came. */
  #read = -1;
  #refusedAt = -1;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
  }

  /** @param {Report} news */
  draw(news) {
    const isRefused = (news.take_back?.refused_by ?? null) !== null;
    this.#refusedAt = !isRefused ? -1 : this.#refusedAt < 0 ? news.revision : this.#refusedAt;
    const replacing = news.seats.map((seat) => seat.replacing?.by);
    const state = JSON.stringify([news.away, news.take_back, replacing, news.outcome, this.#read]);
    if (state === this.#drawn) return;
    this.#drawn = state;
    const children = news.outcome ? [] : this.#content(news);
    fill(this.root, ...children).hidden = !children.length;
    if (children.length) this.root.scrollIntoView({ block: "nearest" });
  }

  /**
   * What needs the player's answer comes first.
   * @param {Report} news
   * @returns {Child[]}
   */
  #content(news) {
    const { take_back: request, names, seats } = news;
    const seat = news.seat ?? -1;
    const stay = (label = "") => control(label, () => this.#table.handOver(false), { className: "tg-move" });
    const notice = seats[seat]?.replacing;
    if (notice) {
      const facts = { name: names[notice.by], seconds: Math.round(notice.seconds_left) };
      return [line(say("{name} asks for a bot to play for you, in {seconds} seconds.", facts)), stay(say("I'm here"))];
    }
    if (request?.waits_for.includes(seat)) return this.#pending(request, news);
    if (news.away.includes(seat)) return [line(say("A bot is playing for you.")), stay(say("Take my seat back"))];
    if (request?.waits_for.length) return this.#pending(request, news);
    if (request && ![null, seat].includes(request.refused_by) && this.#read !== this.#refusedAt) {
      const close = () => {
        this.#read = this.#refusedAt;
        this.draw(news);
      };
      return [line(talkOf(request, names).at(-1)), control(say("Close"), close)];
    }
    const replaced = names.filter((_, other) => seats[other].replacing);
    return replaced.map((name) => line(say("Unless {name} answers soon, a bot takes over.", { name })));
  }

  /**
   * @param {TakeBack} request
   * @param {Report} news
   */
  #pending(request, { seat, names }) {
    const [asking, ...answers] = talkOf(request, names);
    const waiting = say("Waiting for {names}", { names: together(request.waits_for.map((one) => names[one])) });
    const answer = (label = "", agrees = false) => control(label, () => this.#table.takeBack(agrees, request.version));
    const isAsked = request.waits_for.includes(seat ?? -1);
    const buttons = isAsked ? [answer(say("Agree"), true), answer(say("Refuse"))] : [];
    return [
      line(asking),
      element("ol", { tabIndex: 0 }, ...request.moves.map((text) => element("li", {}, text))),
      element("small", {}, [...answers, `${waiting}.`].join(" ")),
      ...(seat === request.seat ? [answer(say("Never mind"))] : buttons),
    ];
  }
}
