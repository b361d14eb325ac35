// The board: a picture, a caption and a bar of buttons. It shows frames, and is told the legal moves.

import { Chooser } from "./chooser.js";
import { allowDragging } from "./dragging.js";
import { element, fill } from "./elements.js";
import { dragged, hasSuits } from "./hand.js";
import { recall, remember } from "./keeping.js";
import { kindOf, sureCaptures } from "./offers.js";
import { LEAST_SIZE, Picture, markOf } from "./picture.js";
import { drawArrows } from "./plan.js";

/** @typedef {import("./offers.js").Offer} Offer */
/**
 * @typedef {object} Frame
 * @property {string | null} [picture]
 * @property {string} [text]
 * @property {string} [notice]
 * @property {import("./picture.js").Motion[]} [motions]
 * @property {string[]} [captures]
 * @property {boolean} [lingers] Whether its picture has a trick that has just been taken.
 */

const TALLEST_WIDE_BOARD = 560; // pixels
const NARROWEST_PICTURE = 11.05 / LEAST_SIZE; // pixels, at which its smallest words have 11

export class Board {
  /** @type {Picture | undefined} */
  picture;
  holder = element("div", { className: "tg-picture" });
  sheet = element("section", { className: "tg-sheet", hidden: true, ariaLive: "polite" });
  told = element("p", { className: "tg-told", ariaLive: "polite" });
  prompt = element("p", { className: "tg-prompt", role: "status" });
  buttons = element("div", { className: "tg-buttons" });
  /** A page's own controls. On a phone held sideways both are beside the picture. */
  above = element("div", { className: "tg-above" });
  below = element("div", { className: "tg-below" });
  /** The picture, and where a wide board puts the hand. */
  stage = element("div", { className: "tg-stage" });
  #beside = element("div", { className: "tg-beside" });
  #chooser;
  #keptAs;
  /** @type {import("./hand.js").Order} */
  #order;
  /** @type {Frame} */
  #frame = {};
  /** @type {Record<number, string>} */
  #badges = {};
  /** @type {[Offer, "better" | "played"][]} */
  #pointed = [];
  #lastHeight = 0;

  /**
   * @param {HTMLElement} root
   * @param {object} [how]
   * @param {(offer: Offer) => unknown} [how.onMove] It is given the move that the player has made.
   * @param {(marks: string[]) => Promise<string | null> | string | null} [how.whyNot] Why some marks make no move.
   * @param {string} [how.keptAs] The name under which the browser keeps the order of the hand.
   */
  constructor(root, { onMove, whyNot, keptAs } = {}) {
    this.root = root;
    this.onMove = onMove;
    this.whyNot = whyNot;
    this.#keptAs = keptAs;
    this.#order = (keptAs && recall(keptAs)) || [];
    const chooser = (this.#chooser = new Chooser(this));
    root.classList.add("tg-board");
    fill(
      root,
      this.above,
      fill(this.stage, this.#beside, this.holder),
      element("div", { className: "tg-caption" }, this.told, this.prompt),
      element("div", { className: "tg-bar" }, chooser.clearButton, this.buttons),
      this.below,
      this.sheet,
    );
    allowDragging(this.stage, {
      hand: () => this.picture?.hand ?? [],
      reorder: (from, to) => this.#arrange(dragged(this.#cards(), from, to)),
      mayLift: () => chooser.isChoosing,
      lift: (card) => chooser.lift(card),
      drop: (event, isLifted) => chooser.drop(event, isLifted),
    });
    new ResizeObserver(() => requestAnimationFrame(() => this.#redraw())).observe(root);
  }

  /**
   * Draw a frame, and wait for its motions. `pace` stretches them; with 0 nothing moves.
   * @param {Frame} frame
   */
  async show(frame, pace = 0) {
    this.withdraw();
    this.showSheet(null);
    this.told.textContent = frame.text ?? "";
    this.say(frame.notice ?? "", "notice");
    if (!frame.picture) return;
    const picture = (this.picture = new Picture(this.holder, frame.picture));
    picture.arrange(this.#order);
    if (Array.isArray(this.#order) && this.#order.length && picture.hand.length) this.#order = this.#cards();
    this.#frame = {};
    this.#redraw();
    const isStill = !pace || !this.holder.clientWidth || matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (!isStill) await Promise.allSettled(picture.move(frame.motions ?? [], pace).map((motion) => motion.finished));
    if (picture !== this.picture) return;
    this.#frame = frame;
    this.#drawTrails(picture);
  }

  /**
   * Put a line under the picture.
   * @param {string} text
   * @param {"notice" | "turn" | "reason" | "problem" | ""} tone
   */
  say(text, tone = "") {
    this.prompt.textContent = text;
    this.prompt.dataset.tone = text ? tone : "";
  }

  /**
   * Cover the picture with these elements, or with `null` uncover it.
   * @param {import("./elements.js").Child[] | null} children
   */
  showSheet(children) {
    fill(this.sheet, ...(children ?? [])).hidden = !children;
    this.sheet.scrollTop = 0;
  }

  /**
   * Let the player make one of these moves. What was touched before is kept, if it still fits.
   * @param {Offer[]} offers
   */
  async offer(offers, prompt = "") {
    this.#chooser.offer(offers, prompt);
  }

  /** Take the offers away. */
  withdraw() {
    this.#pointed = [];
    this.#chooser.withdraw();
  }

  /** Put back all that is picked, and wipe any move that was pointed out. */
  clear() {
    this.#pointed = [];
    this.#chooser.forget();
    this.#chooser.redraw();
  }

  /**
   * Draw a move on the picture, as a suggestion or as the one that was played.
   * @param {Offer} offer
   * @param {"better" | "played"} state
   */
  point(offer, state = "better") {
    this.#pointed.push([offer, state]);
    this.#redraw();
  }

  /**
   * Write a word or two on some seats.
   * @param {Record<number, string>} badges
   */
  setBadges(badges) {
    this.#badges = badges;
    if (this.picture) this.#drawBadges(this.picture);
  }

  /** What `sortHand` would sort by, if the cards have suits. */
  get nextSorting() {
    if (!hasSuits(this.#cards())) return null;
    return this.#order === "suit" ? "rank" : "suit";
  }

  sortHand() {
    this.#arrange(this.nextSorting ?? []);
  }

  /** Forget how the hand was dragged, as it is a new one. A sorting stays. */
  unarrange() {
    if (!Array.isArray(this.#order)) return;
    this.#order = [];
    if (this.#keptAs) remember(this.#keptAs, []);
  }

  #cards() {
    return this.picture?.hand.map(markOf) ?? [];
  }

  /** @param {import("./hand.js").Order} order */
  #arrange(order) {
    this.#order = order;
    if (this.#keptAs) remember(this.#keptAs, order);
    this.picture?.arrange(order);
    this.#redraw();
  }

  /** Fit the picture to the board's shape, and draw all that lies on it. */
  #redraw() {
    const { picture, root } = this;
    if (!root.clientWidth) return;
    const isWide = root.clientWidth > 1.4 * root.clientHeight && root.clientHeight < TALLEST_WIDE_BOARD;
    root.classList.toggle("tg-wide", isWide);
    if (!picture) return;
    const { width, height } = picture.size;
    root.style.setProperty("--tg-beside", `${((height - picture.fold) / width) * this.#beside.clientWidth}px`);
    const narrowest = Math.min(root.clientWidth, NARROWEST_PICTURE);
    root.style.setProperty("--tg-least-height", `${(narrowest * height) / width}px`);
    this.#bringHandIntoView();
    picture.cut(isWide ? this.#beside : null);
    this.#chooser.redraw();
    this.#drawBadges(picture);
    this.#drawTrails(picture);
    for (const [offer, state] of this.#pointed) {
      offer.marks.forEach((mark, place) => {
        const part = picture.meant(mark, offer.marks.slice(0, place).filter((other) => other === mark).length);
        if (part) picture.light(part, state);
      });
      drawArrows(picture, offer.marks, `tg-${state}-way`);
      if (state === "played") sureCaptures([offer]).forEach((square) => picture.cross(square));
    }
  }

  /** A page may let the board outgrow the screen. It then scrolls to the hand and the buttons, once for each height. */
  #bringHandIntoView() {
    const { height, bottom } = this.root.getBoundingClientRect();
    if (Math.round(height) === this.#lastHeight) return;
    this.#lastHeight = Math.round(height);
    const mayGrow = parseFloat(getComputedStyle(this.holder).minHeight) > 0;
    if (mayGrow && bottom > innerHeight) scrollBy(0, Math.ceil(bottom - innerHeight) + 2);
  }

  /** @param {Picture} picture */
  #drawBadges(picture) {
    picture.badges.replaceChildren();
    for (const [seat, words] of Object.entries(this.#badges).filter(([, words]) => words)) {
      const edges = [1, 0, 0.1].map((depth) => ({ at: `seat:${seat}`, depth, kind: "tg-badge" }));
      const spots = [{ at: `badge:${seat}`, depth: 0.5, kind: "tg-badge tg-inset" }, ...edges];
      picture.pin(`seat:${seat}`, words, spots, picture.badges);
    }
  }

  /** @param {Picture} picture */
  #drawTrails(picture) {
    const { motions = [], captures = [] } = this.#frame;
    picture.trails.replaceChildren();
    for (const { mark, path } of motions) {
      const isSentHome = path.length === 1 && captures.includes(path[0]);
      if (kindOf(mark) === "pawn" && !isSentHome) picture.arrow([...path, mark], "tg-trail", picture.trails);
    }
    captures.forEach((mark) => picture.burst(mark));
  }
}
