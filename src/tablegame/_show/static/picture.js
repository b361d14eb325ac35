// A picture's marked parts: finding them, placing the hand, and drawing and moving on top of them.

import { shape } from "./elements.js";
import { arranged } from "./hand.js";
import { kindOf } from "./offers.js";

/** @typedef {SVGGraphicsElement} Part */
/** @typedef {{mark: string, path: string[]}} Motion */

/** @param {Part} part */
export const markOf = (part) => part.dataset.mark ?? "";

/** @param {Element} part */
const toScreen = (part) => {
  const { a, b, c, d, e, f } = /** @type {Part} */ (part).getScreenCTM() ?? new DOMMatrix();
  return new DOMMatrix([a, b, c, d, e, f]);
};

/** The smallest font size in a picture, as a share of its width. `svg.least_size` has the same. */
export const LEAST_SIZE = 13 / 420;

/**
 * The box of a text's letters, without the blank that its font has above and below them.
 * @param {Element} text
 */
function inkOf(text) {
  const { left, right, top, bottom, height } = text.getBoundingClientRect();
  return { left, right, top: top + 0.2 * height, bottom: bottom - 0.2 * height };
}

export class Picture {
  /** @type {Map<string, Part[]>} */
  #parts = new Map();

  /**
   * @param {HTMLElement} holder
   * @param {string} markup A picture of the engine's, in which every name is escaped.
   */
  constructor(holder, markup) {
    holder.innerHTML = markup;
    this.svg = /** @type {SVGSVGElement} */ (holder.querySelector("svg"));
    for (const name of ["width", "height", "style"]) this.svg.removeAttribute(name);
    this.svg.setAttribute("aria-label", this.svg.querySelector("title")?.textContent ?? "");
    this.svg.querySelectorAll("title").forEach((title) => title.remove());
    for (const part of this.select("[data-mark]")) {
      this.#parts.set(markOf(part), [...this.all(markOf(part)), part]);
      this.rest(part);
    }
    if (this.#parts.size)
      this.select("svg")
        .concat(this.svg)
        .forEach((svg) => svg.setAttribute("role", "group"));
    /** The viewer's cards, from left to right. */
    this.hand = this.select('[data-mark^="card:"][transform]');
    this.places = this.hand.map((card) => card.getAttribute("transform") ?? "");
    this.size = { width: this.svg.viewBox.baseVal.width, height: this.svg.viewBox.baseVal.height };
    this.svg.style.setProperty("--tg-least-size", `${LEAST_SIZE * this.size.width}px`);
    /** The height at which the picture may be cut in two. */
    this.fold = Math.min(this.size.height, ...this.select("[data-fold]").map((group) => Number(group.dataset.fold)));
    this.trails = this.svg.appendChild(shape("g", { class: "tg-trails" }));
    this.badges = this.svg.appendChild(shape("g", { class: "tg-badges" }));
    this.overlay = this.svg.appendChild(shape("g", { class: "tg-overlay" }));
  }

  /** @param {string} selector */
  select(selector) {
    return /** @type {Part[]} */ ([...this.svg.querySelectorAll(selector)]);
  }

  /** @param {string} mark */
  all(mark) {
    return this.#parts.get(mark) ?? [];
  }

  /**
   * The part that a move means by a mark: the first copy of a card, or the pawn that leaves a nest next.
   * @param {string} mark
   */
  meant(mark, copy = 0) {
    return this.all(mark).at(kindOf(mark) === "pawn" ? -1 : copy);
  }

  /**
   * Where all hands are open, let the marks of cards mean those of this seat.
   * @param {number} seat
   */
  takeAsHand(seat) {
    for (const card of this.select(`[data-seat="${seat}"][data-card]`)) {
      const mark = `card:${card.dataset.card}`;
      this.#parts.set(mark, [...this.all(mark), card]);
    }
  }

  /** @param {import("./hand.js").Order} order */
  arrange(order) {
    const { hand } = this;
    const ranks = this.select("[data-ranks]")[0]?.dataset.ranks?.split(" ");
    this.hand = arranged(hand.map(markOf), order, ranks).map((index) => hand[index]);
    if (this.hand.every((card, place) => card === hand[place])) return;
    this.hand.forEach((card, place) => {
      card.setAttribute("transform", this.places[place]);
      card.parentNode?.append(card);
    });
  }

  /**
   * Show what lies under the fold in this element, or with `null` show the picture whole.
   * @param {HTMLElement | null} beside
   */
  cut(beside) {
    const { width, height } = this.size;
    const shown = beside ? this.fold : height;
    if (this.fold === height) return;
    this.svg.setAttribute("viewBox", `0 0 ${width} ${shown}`);
    const [ground] = this.select("rect");
    ground.dataset.height ??= ground.getAttribute("height") ?? "";
    ground.setAttribute("height", String(Math.min(shown, Number(ground.dataset.height))));
    const groups = this.select("[data-fold]");
    this.select(".tg-ground").forEach((old) => old.remove());
    groups.forEach((group) => group.removeAttribute("transform"));
    if (!beside) return;
    const room = beside.getBoundingClientRect();
    const scale = Math.min(room.width / width, room.height / (height - shown));
    const [x, y] = [
      room.left + (room.width - scale * width) / 2,
      room.top + (room.height - scale * (height - shown)) / 2,
    ];
    const { a, b, c, d, e, f } = toScreen(this.svg).inverse().translate(x, y).scale(scale).translate(0, -shown);
    groups.forEach((group) => group.setAttribute("transform", `matrix(${[a, b, c, d, e, f]})`));
    groups[0].prepend(
      shape("rect", {
        class: "tg-ground",
        y: shown,
        width,
        height: height - shown,
        rx: 12,
        fill: ground.getAttribute("fill") ?? "none",
      }),
    );
  }

  /**
   * Make a part one that can't be touched. A screen reader hears of it, unless it is a square.
   * @param {Part} part
   */
  rest(part) {
    const isSilent = kindOf(markOf(part)) === "square" || !part.hasAttribute("aria-label");
    for (const name of ["class", "tabindex", "aria-pressed", "aria-description"]) part.removeAttribute(name);
    part.setAttribute("role", "img");
    part.setAttribute("aria-hidden", String(isSilent));
    part.querySelector(":scope > .tg-halo")?.remove();
  }

  /**
   * Outline a part.
   * @param {Part} part
   * @param {"next" | "chosen" | "better" | "played"} state
   */
  light(part, state) {
    part.querySelector(":scope > .tg-halo")?.remove();
    const { x, y, width, height } = part.getBBox();
    const isRound = ["pawn", "square"].includes(kindOf(markOf(part)));
    const gap = isRound ? 3.5 : 0.5;
    part.append(
      shape("rect", {
        class: "tg-halo",
        x: x - gap,
        y: y - gap,
        width: width + 2 * gap,
        height: height + 2 * gap,
        rx: isRound ? width : 6,
      }),
    );
    part.classList.add(`tg-${state}`);
  }

  /**
   * Where a part rests, in the units of `within`: its middle, or at another `depth` its top or its bottom.
   * @param {Part} part
   * @param {Element} within
   */
  #centre(part, within = this.svg, depth = 0.5) {
    const { x, y, width, height } = part.getBBox();
    const own = part.transform.baseVal.numberOfItems ? part.transform.baseVal.consolidate()?.matrix : undefined;
    const placing = own ? new DOMMatrix([own.a, own.b, own.c, own.d, own.e, own.f]) : new DOMMatrix();
    const matrix = toScreen(within)
      .inverse()
      .multiply(toScreen(/** @type {Part} */ (part.parentNode)))
      .multiply(placing);
    return matrix.transformPoint({ x: x + width / 2, y: y + height * depth });
  }

  /**
   * @param {string[]} marks
   * @param {Element} [within]
   * @param {number} [depth]
   */
  #centres(marks, within, depth) {
    return marks.flatMap((mark) => this.meant(mark) ?? []).map((part) => this.#centre(part, within, depth));
  }

  /**
   * A line through some marks, with a head unless it is a trail.
   * @param {string[]} marks
   * @param {string} kind
   */
  arrow(marks, kind, layer = this.overlay) {
    const points = this.#centres(marks);
    if (points.length < 2) return;
    const [from, to] = points.slice(-2);
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    const end = { x: to.x - 14 * Math.cos(angle), y: to.y - 14 * Math.sin(angle) };
    layer.append(
      shape("polyline", {
        class: `tg-line ${kind}`,
        points: [...points.slice(0, -1), end].map(({ x, y }) => `${x},${y}`).join(" "),
      }),
    );
    const transform = `translate(${end.x} ${end.y}) rotate(${(angle * 180) / Math.PI})`;
    if (kind !== "tg-trail")
      layer.append(shape("path", { class: `tg-head ${kind}`, d: "M-11-8L4 0-11 8z", transform }));
  }

  /**
   * A short text on a mark.
   * @param {string} mark
   * @param {string} text
   * @param {string} kind
   */
  write(mark, text, kind) {
    for (const { x, y } of this.#centres([mark])) {
      this.overlay.appendChild(shape("text", { class: kind, x, y, "data-on": mark })).textContent = text;
    }
  }

  /**
   * Put a word about a mark on a slip, at the first spot where it hides no other words. With no such spot it is left out.
   * @param {string} mark
   * @param {string} text
   * @param {{at: string, depth: number, kind: string}[]} spots
   */
  pin(mark, text, spots, layer = this.overlay) {
    const words = this.select("text:not([data-repeat])").map(inkOf);
    for (const { at, depth, kind } of spots) {
      for (const { x, y } of this.#centres([at], this.svg, depth)) {
        const group = layer.appendChild(shape("g", { class: kind, "data-on": mark }));
        const written = group.appendChild(shape("text", { x, y }));
        written.textContent = text;
        const box = written.getBBox();
        const slip = shape("rect", { x: box.x - 3, y: box.y, width: box.width + 6, height: box.height, rx: 6 });
        group.prepend(slip);
        const { left, right, top, bottom } = slip.getBoundingClientRect();
        if (!words.some((ink) => ink.left < right && left < ink.right && ink.top < bottom && top < ink.bottom)) return;
        group.remove();
      }
    }
  }

  /**
   * A cross over a pawn that would be captured. Its middle is open, so the pawn's colour and letter show.
   * @param {string} mark
   */
  cross(mark, kind = "tg-threat") {
    for (const { x, y } of this.#centres([mark])) {
      const d = "M12 12l9 9M-12 12l-9 9M12-12l9-9M-12-12l-9-9M17 0a17 17 0 0 0-34 0a17 17 0 0 0 34 0";
      const cross = shape("g", { class: kind, transform: `translate(${x} ${y})`, "data-on": mark });
      cross.append(shape("path", { d }), shape("path", { d }));
      this.overlay.append(cross);
    }
  }

  /**
   * A burst round the square where a pawn was captured.
   * @param {string} mark
   */
  burst(mark) {
    for (const { x, y } of this.#centres([mark])) {
      const points = Array.from({ length: 20 }, (_, n) => {
        const [radius, angle] = [n % 2 ? 18 : 29, (n * Math.PI) / 10];
        return `${x + radius * Math.cos(angle)},${y + radius * Math.sin(angle)}`;
      });
      this.trails.append(shape("polygon", { class: "tg-capture", points: points.join(" ") }));
    }
  }

  /**
   * Bring each motion's part to where it now is, one after another. Each waits at its origin.
   * @param {Motion[]} motions
   * @param {number} pace
   */
  move(motions, pace) {
    let delay = 0;
    return motions.flatMap(({ mark, path }) => {
      const part = this.all(mark).at(-1);
      const parent = /** @type {Part} */ (part?.parentNode);
      const way = part ? this.#centres(path, parent) : [];
      if (!part || !way.length) return [];
      const end = this.#centre(part, parent);
      const frames = [...way, end].map(({ x, y }) => ({ translate: `${x - end.x}px ${y - end.y}px` }));
      const duration = pace * Math.min(900, 280 + 50 * way.length);
      if (kindOf(mark) !== "card") parent.append(part);
      if (kindOf(mark) !== "pawn") Object.assign(frames[0], { opacity: 0 });
      delay += duration;
      return part.animate(frames, { duration, delay: delay - duration, fill: "backwards", easing: "ease-in-out" });
    });
  }
}
