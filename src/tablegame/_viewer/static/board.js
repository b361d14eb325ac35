// The board: a picture, a caption and some buttons. It shows frames, and turns touches into moves.
import { following, legsOf, prospects } from "./choosing.js";
import { Picture, kindOf } from "./marks.js";
import { button, element, pause, say } from "./words.js";

const REACH = 30; // pixels by which a finger may miss a small mark
const DOUBLE_TAP = 500; // milliseconds
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class Board {
  #offers = [];
  #touched = []; // each a mark, and which of the parts that have it
  #live = [];
  #lastTap = { time: -Infinity };
  #quietUntil = 0;
  #turn = 0;
  #byKeyboard = false;
  #dragged = null;

  /** `onMove` is given the offer that the player has made. */
  constructor(root, { onMove } = {}) {
    this.onMove = onMove;
    this.root = root;
    this.holder = element("div", { className: "tg-picture" });
    this.sheet = element("section", { className: "tg-sheet", hidden: true, ariaLive: "polite" });
    this.told = element("p", { className: "tg-told", ariaLive: "polite" });
    this.prompt = element("p", { className: "tg-prompt", role: "status" });
    this.buttons = element("div", { className: "tg-buttons" });
    root.classList.add("tg-board");
    root.replaceChildren(element("div", { className: "tg-stage" }, this.holder, this.sheet),
      element("div", { className: "tg-caption" }, this.told, this.prompt), this.buttons);
    this.holder.addEventListener("click", (event) => this.#onClick(event));
    this.holder.addEventListener("pointerdown", (event) => this.#onPress(event));
    this.holder.addEventListener("pointermove", (event) => this.#onDrag(event));
    this.holder.addEventListener("pointerup", (event) => this.#onDrop(event));
    this.holder.addEventListener("pointercancel", () => this.#letGo());
    root.addEventListener("keydown", (event) => this.#onKey(event));
    root.addEventListener("pointerdown", () => { this.#byKeyboard = false; });
  }

  /** Draw a frame, and wait for its motions. `pace` stretches them; with 0 nothing moves. */
  async show({ picture, text, notice, motions = [], captures = [] }, pace = 0) {
    this.withdraw();
    this.showSheet(null);
    if (picture) this.picture = new Picture(this.holder, picture);
    this.told.textContent = text ?? "";
    this.say(notice ?? "", "notice");
    const drawn = this.picture;
    if (!picture || !this.holder.clientWidth) return;
    const still = !pace || matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (!still) await Promise.allSettled(drawn.move(motions, pace).map((motion) => motion.finished));
    if (drawn !== this.picture) return;
    for (const { mark, path } of motions) {
      if (kindOf(mark) === "pawn" && !path.some((one) => captures.includes(one) && path.length === 1)) {
        drawn.arrow([...path, mark], "tg-trail", drawn.trails);
      }
    }
    captures.forEach((mark) => drawn.burst(mark));
  }

  /** Put a line under the picture. `tone` is `notice`, `turn`, `problem` or nothing. */
  say(text, tone = "") {
    this.prompt.textContent = text;
    this.prompt.dataset.tone = text ? tone : "";
  }

  /** Cover the picture with these elements, or with `null` uncover it. */
  showSheet(children) {
    this.sheet.replaceChildren(...children ?? []);
    this.sheet.hidden = !children;
  }

  /** Draw an offer on the picture, as a suggestion. */
  point({ marks }) {
    const used = {};
    for (const mark of marks) {
      const part = this.picture.all(mark)[used[mark] = (used[mark] ?? -1) + 1];
      if (part) this.picture.light(part, "better");
    }
    const legs = legsOf(marks), toPile = !legs.length && marks.length > 1;
    for (const leg of toPile ? [marks.slice(-2)] : legs) this.picture.arrow(leg, "tg-advice");
  }

  /** Let the player make one of these moves. What was touched before is kept, if it still fits. */
  async offer(offers, prompt = "") {
    const turn = ++this.#turn;
    // The second half of a double tap must find nothing to press.
    if (performance.now() < this.#quietUntil) await pause(this.#quietUntil - performance.now());
    if (turn !== this.#turn) return;
    const drawable = (offer) => offer.marks?.every((mark) => this.picture?.all(mark).length);
    this.#offers = offers.map((offer) => (drawable(offer) ? offer : { ...offer, marks: [] }));
    if (!this.#fits(this.#touched)) this.#touched = [];
    this.asking = prompt;
    this.#refresh();
    if (this.#byKeyboard) this.#focus();
  }

  /** Take the offers away. */
  withdraw() {
    this.#turn += 1;
    this.#offers = [];
    this.#clear();
  }

  #marks(touched = this.#touched) {
    return touched.map(({ mark }) => mark);
  }

  #fits(touched) {
    return this.#offers.some((offer) => following(offer.marks, this.#marks(touched)));
  }

  #partOf({ mark, copy }) {
    return this.picture.all(mark)[copy];
  }

  #clear() {
    this.#letGo();
    this.#live = [];
    this.picture?.svg.querySelectorAll("[data-mark][class]").forEach((part) => this.picture.rest(part));
    this.picture?.overlay.replaceChildren();
    this.buttons.replaceChildren();
    this.root.classList.remove("tg-choosing");
  }

  #refresh() {
    const focused = document.activeElement, marks = this.#marks();
    this.#clear();
    if (!this.#offers.length) return;
    const { complete, next } = prospects(this.#offers, marks);
    this.root.classList.add("tg-choosing");
    this.say(this.#guidance(marks, next) ?? this.asking, "turn");
    const chosen = this.#touched.map((touch) => this.#partOf(touch));
    for (const [mark, offers] of next) {
      for (const part of this.picture.all(mark).filter((one) => !chosen.includes(one) || kindOf(mark) === "square")) {
        this.#enliven(part, "next");
        if (kindOf(mark) === "square") this.#foretell(part, marks.at(-1), offers);
      }
    }
    for (const part of chosen.filter((one) => !this.#live.includes(one))) this.#enliven(part, "chosen");
    // Another first card starts again, and another pawn takes the place of one that hasn't moved.
    const instead = kindOf(marks.at(-1) ?? "") === "pawn" ? [[], marks.slice(0, -1)] : [[]];
    for (const mark of instead.flatMap((stem) => [...prospects(this.#offers, stem).next.keys()])) {
      this.picture.all(mark).filter((part) => !this.#live.includes(part)).forEach((part) => this.#enliven(part, "other"));
    }
    for (const leg of legsOf(marks)) {
      this.picture.arrow(leg, "tg-plan");
      this.#threaten(leg[0], [...complete, ...[...next.values()].flat()]);
    }
    this.#addButtons(marks, complete, next);
    if (this.#live.includes(focused)) focused.focus({ preventScroll: true });
  }

  #guidance(marks, next) {
    const kinds = new Set([...next.keys()].map(kindOf));
    if (!marks.length) return null;
    if (kinds.has("square")) return say("Pick the square that it goes to.");
    if (kinds.has("pawn")) return legsOf(marks).length ? say("Pick the next pawn.") : say("Pick a pawn.");
    return next.size ? null : say("Which move do you mean?");
  }

  #enliven(part, state) {
    if (state === "other") part.classList.add("tg-other");
    else this.picture.light(part, state);
    part.classList.add("tg-live");
    part.setAttribute("role", "button");
    part.setAttribute("aria-hidden", false);
    part.setAttribute("aria-pressed", state === "chosen");
    part.setAttribute("tabindex", 0);
    this.#live.push(part);
  }

  /** On a square that a pawn can reach: how far it is, and whom the pawn would capture. */
  #foretell(part, pawn, offers) {
    const hints = new Set(offers.map((offer) => offer.hints?.[pawn]).filter(Boolean));
    const victims = this.#threaten(pawn, offers);
    if (hints.size && !victims.length) this.picture.write(part.dataset.mark, [...hints][0], "tg-hint");
    const steps = hints.size ? say("steps: {steps}", { steps: [...hints][0] }) : "";
    const captures = victims.map((victim) => say("captures {pawn}", { pawn: victim.getAttribute("aria-label") }));
    part.setAttribute("aria-description", [steps, ...captures].filter(Boolean).join(", "));
  }

  /** Cross out the pawns that one pawn captures in every one of these moves. */
  #threaten(pawn, offers) {
    const [first = [], ...others] = offers.map((offer) => offer.captures?.[pawn] ?? []);
    const marks = first.filter((mark) => others.every((some) => some.includes(mark)));
    marks.forEach((mark) => this.picture.write(mark, "✕", "tg-threat"));
    return marks.flatMap((mark) => this.picture.all(mark));
  }

  /** A move that needs no more touches has a button, and so has one that lacks only its pile. */
  #addButtons(marks, complete, next) {
    const atPiles = marks.length ? [...next].filter(([mark]) => kindOf(mark) === "pile") : [];
    const nearly = atPiles.flatMap(([, offers]) => offers.filter((offer) => offer.marks.length === marks.length + 1));
    const moves = [...complete, ...nearly].map((offer) =>
      button(offer.label ?? offer.text, () => this.#send(offer), { className: "tg-move" }));
    const back = marks.length ? [button(`↶ ${say("Take back")}`, () => this.#takeBack(), { className: "tg-back" })] : [];
    this.buttons.replaceChildren(...moves, ...back);
  }

  #takeBack() {
    const wasLeg = kindOf(this.#marks().at(-1) ?? "") === "square";
    this.#touched = this.#touched.slice(0, wasLeg ? -2 : -1);
    this.#refresh();
    if (this.#byKeyboard) this.#focus();
  }

  #touch(part, mayMove = true) {
    const { mark } = part.dataset, touch = { mark, copy: this.picture.all(mark).indexOf(part) };
    const before = this.#touched, place = before.findIndex((one) => this.#partOf(one) === part);
    let wishes = [[...before, touch], [...before.slice(0, -1), touch], [touch]];
    if (kindOf(mark) === "card") wishes.splice(1, 1);
    if (part.classList.contains("tg-chosen")) wishes = [before.toSpliced(place, 1), before.slice(0, place)];
    if (part.classList.contains("tg-chosen") && kindOf(mark) !== "card") wishes.shift();
    const touched = wishes.find((wish) => this.#fits(wish)) ?? [];
    const { complete, next } = prospects(this.#offers, this.#marks(touched));
    const isMove = touched.at(-1) === touch && kindOf(mark) !== "card" && complete.length === 1 && !next.size;
    if (isMove) return mayMove ? this.#send(complete[0]) : undefined;
    this.#touched = touched;
    this.#refresh();
    if (this.#byKeyboard && ![...next.keys()].some((one) => kindOf(one) === "card")) this.#focus();
  }

  #send(offer) {
    this.#touched = [];
    this.#quietUntil = performance.now() + DOUBLE_TAP;
    this.withdraw();
    this.onMove?.(offer);
  }

  #focus() {
    const first = this.holder.querySelector(".tg-next") ?? this.buttons.firstElementChild;
    first?.focus({ preventScroll: true });
  }

  /** The part under a pointer, or else the nearest that is within reach. */
  #aimedAt({ clientX: x, clientY: y }, parts = this.#live) {
    const distance = (part) => {
      const { left, right, top, bottom } = part.getBoundingClientRect();
      const outside = Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
      // A pawn that stands on a square which can be reached gives way to that square.
      return outside + Math.hypot((left + right) / 2 - x, (top + bottom) / 2 - y) / 100 + !part.matches(".tg-next");
    };
    const under = document.elementsFromPoint(x, y).map((hit) => hit.closest(".tg-live")).find((hit) => parts.includes(hit));
    if (under && kindOf(under.dataset.mark) === "card") return under;
    const near = parts.filter((part) => kindOf(part.dataset.mark) !== "card" && distance(part) < REACH);
    return near.sort((one, other) => distance(one) - distance(other))[0];
  }

  #onClick(event) {
    const { timeStamp: time, clientX: x, clientY: y } = event, last = this.#lastTap;
    // A screen reader's click has its target, and no place.
    const part = event.detail ? this.#aimedAt(event) : event.target.closest(".tg-live");
    const isDouble = event.detail && time - last.time < DOUBLE_TAP && Math.hypot(x - last.x, y - last.y) < 6;
    this.#lastTap = { time, x, y };
    if (part && !(isDouble && last.dropped)) this.#touch(part, !isDouble);
  }

  #onKey(event) {
    const part = event.target.closest(".tg-live");
    this.#byKeyboard = true;
    if (event.repeat && ["Enter", " "].includes(event.key)) return event.preventDefault();
    if (["Escape", "Backspace"].includes(event.key) && this.#touched.length) this.#takeBack();
    else if (part && ["Enter", " "].includes(event.key)) this.#touch(part);
    else if (part && event.key in ARROWS) {
      const stops = [...this.holder.querySelectorAll(".tg-next, .tg-chosen")];
      stops.at((stops.indexOf(part) + ARROWS[event.key]) % stops.length).focus({ preventScroll: true });
    } else return;
    event.preventDefault();
  }

  // Dragging a card onto a pile or a meld is touching the one and then the other.

  #onPress(event) {
    const part = event.target.closest(".tg-live");
    if (part && kindOf(part.dataset.mark) === "card") this.#dragged = { part, x: event.clientX, y: event.clientY };
  }

  #onDrag(event) {
    const drag = this.#dragged;
    if (!drag || (!drag.moving && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < 14)) return;
    if (!drag.moving) {
      if (!drag.part.matches(".tg-chosen")) this.#touch(drag.part);
      this.#dragged = Object.assign(drag, { moving: true });
      this.holder.setPointerCapture(event.pointerId);
    }
    const { a: scale } = drag.part.parentNode.getScreenCTM();
    drag.part.style.translate = `${(event.clientX - drag.x) / scale}px ${(event.clientY - drag.y) / scale}px`;
  }

  #onDrop(event) {
    const moved = this.#dragged?.moving;
    this.#letGo();
    if (!moved) return;
    this.#lastTap = { time: event.timeStamp, x: event.clientX, y: event.clientY, dropped: true };
    const target = this.#aimedAt(event, this.#live.filter((part) => part.matches(".tg-next:not([data-mark^=card])")));
    if (target) this.#touch(target);
  }

  #letGo() {
    this.#dragged?.part.style.removeProperty("translate");
    this.#dragged = null;
  }
}
