// Turning taps, drags and keys on a board into a choice, and the choice into a move.

import { aim, isHasty } from "./aiming.js";
import { begin, clear, fits, marksOf, outlook, picksSeveral, touch, withPawnInstead } from "./choosing.js";
import { armedLater, button, element, fill } from "./elements.js";
import { choicesAmong, kindOf, namesOf, squareUnder, waysOf } from "./offers.js";
import { markOf } from "./picture.js";
import { drawPlan, firstThings, guidance, wipe } from "./plan.js";
import { say } from "./words.js";

/** @typedef {import("./picture.js").Part} Part */
/** @typedef {import("./offers.js").Offer} Offer */
/** @typedef {import("./choosing.js").Choice} Choice */

const LOOKING = 450; // milliseconds for which new offers are on show before a touch can send one
/** A tap within so many pixels of the last is hasty: on a button, on the picture, and so near that it is ignored. */
const NEAR = { button: 40, picture: 12, double: 6 };
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

// The last two presses anywhere on the page: a double tap may begin on something that covers the board.
let lastPress = { time: -Infinity, x: 0, y: 0 };
let pressBefore = lastPress;

/** @param {MouseEvent} event */
function notePress({ x, y }) {
  pressBefore = lastPress;
  lastPress = { x, y, time: performance.now() };
}

export class Chooser {
  #board;
  #choice = begin([]);
  /** @type {import("./choosing.js").Pick[]} What was picked when the offers were last taken away. */
  #interrupted = [];
  #prompt = "";
  #offeredAt = 0;
  #isByKeyboard = false;
  clearButton = button("", () => this.#change(clear(this.#choice)), { className: "tg-clear", disabled: true });

  /** @param {import("./board.js").Board} board */
  constructor(board) {
    this.#board = board;
    fill(this.clearButton, element("b", { ariaHidden: true }, "✕"), say("Clear"));
    board.stage.addEventListener("click", (event) => this.#onTap(event));
    board.root.addEventListener("keydown", (event) => this.#onKey(event));
    board.root.addEventListener("pointerdown", () => (this.#isByKeyboard = false));
    // Not at a click, since a tap that only stops the page's scrolling makes none.
    document.addEventListener("pointerdown", notePress, true);
  }

  /**
   * @param {Offer[]} offers
   * @param {string} prompt
   */
  offer(offers, prompt) {
    const isDrawn = (/** @type {Offer} */ offer) => offer.marks?.every((mark) => this.#board.picture?.all(mark).length);
    const usable = offers.flatMap(waysOf).map((offer) => (isDrawn(offer) ? offer : { ...offer, marks: [] }));
    this.#prompt = prompt;
    this.#offeredAt = performance.now();
    this.#change(begin(usable, this.#choice.offers.length ? this.#choice.picked : this.#interrupted));
  }

  withdraw() {
    if (this.#choice.offers.length) this.#interrupted = this.#choice.picked;
    this.#change(begin([]));
  }

  /** Put back all that is picked. */
  forget() {
    this.#interrupted = [];
    if (this.#choice.picked.length) this.#change(begin(this.#choice.offers));
  }

  get isChoosing() {
    return this.#choice.offers.length > 0;
  }

  /** Draw the choice again, on a picture whose parts have moved. */
  redraw() {
    const { picture } = this.#board;
    if (picture) wipe(picture);
    if (picture && this.#choice.offers.length) drawPlan(picture, this.#choice);
  }

  /** @param {Part} card */
  lift(card) {
    if (card.matches(".tg-next, .tg-other") || (!card.matches(".tg-chosen") && picksSeveral(this.#choice.offers)))
      this.#touch(card, false);
  }

  /**
   * A card dropped by a finger waits for its button, since the finger hides where it lands.
   * @param {PointerEvent} event
   * @param {boolean} isLifted
   */
  drop(event, isLifted) {
    const aimed =
      isLifted &&
      aim(
        this.#targets().filter(({ mark }) => kindOf(mark) !== "card"),
        event,
      );
    notePress(event);
    pressBefore = lastPress; // so the click that ends a drag is ignored
    if (aimed && aimed.target.state === "next")
      this.#touch(aimed.target.part, aimed.isSure && event.pointerType === "mouse");
    else if (aimed && this.#choice.picked.length) this.#explain([...marksOf(this.#choice.picked), aimed.target.mark]);
  }

  /** @param {Choice} choice */
  #change(choice) {
    const board = this.#board;
    const focused = /** @type {Part} */ (document.activeElement);
    this.#choice = choice;
    this.redraw();
    this.clearButton.disabled = !choice.picked.length;
    board.root.classList.toggle("tg-choosing", choice.offers.length > 0);
    board.root.classList.toggle(
      "tg-by-card",
      choice.offers.some(({ marks }) => kindOf(marks[0]) === "card"),
    );
    fill(board.buttons, ...this.#buttons());
    board.buttons.dataset.side = choice.picked.length ? "right" : "left";
    if (!choice.offers.length) return;
    const { complete, next } = outlook(choice);
    board.say(
      guidance(choice) ?? this.#prompt,
      complete.some(({ harms, warning }) => harms || warning) && choice.picked.length ? "reason" : "turn",
    );
    if (!fits(choice.offers, choice.picked)) this.#explain(marksOf(choice.picked));
    const staysOnCards =
      focused?.matches?.(".tg-live") &&
      (!this.#isByKeyboard || [...next.keys()].some((mark) => kindOf(mark) === "card"));
    const first =
      board.picture?.select(".tg-next")[0] ?? /** @type {HTMLElement | null} */ (board.buttons.firstElementChild);
    if (staysOnCards || this.#isByKeyboard) (staysOnCards ? focused : first)?.focus({ preventScroll: true });
  }

  #buttons() {
    const offers = outlook(this.#choice).buttons;
    const wait = this.#offeredAt + LOOKING - performance.now();
    const choices = choicesAmong(offers);
    const buttons = namesOf(offers).map((name, place) => {
      const { harms, choice = name, label = name } = offers[place];
      const press = (/** @type {MouseEvent} */ event) => this.#isHasty(event, NEAR.button) || this.#send(offers[place]);
      const control = button(name, press, { className: harms ? "tg-move tg-harm" : "tg-move", title: label });
      if (choices.includes(offers[place])) {
        fill(control, choice).classList.add("tg-choice", ...(/[♥♦]/.test(choice) ? ["tg-red"] : []));
        control.setAttribute("aria-label", label);
      }
      return wait > 0 && !this.#isByKeyboard ? armedLater(control, wait) : control;
    });
    const instead = withPawnInstead(this.#choice);
    return [instead && button(say("Choose this pawn"), () => this.#change(instead)), ...buttons];
  }

  /**
   * @param {Part} part
   * @param {boolean} isSure
   */
  #touch(part, isSure) {
    const pick = { mark: markOf(part), copy: this.#board.picture?.all(markOf(part)).indexOf(part) ?? 0 };
    const { choice, move, replaced } = touch(this.#choice, pick, isSure);
    if (move) return this.#send(move);
    this.#change(choice);
    const goesToAPile = [...outlook(choice).next.keys()].every((mark) => kindOf(mark) !== "pawn");
    if (replaced && goesToAPile) this.#board.say(`${say("One card at a time.")} ${guidance(choice) ?? ""}`, "turn");
  }

  /** @param {Offer} offer */
  #send(offer) {
    this.#change(begin([]));
    this.#interrupted = [];
    this.#board.onMove?.(offer);
  }

  /**
   * @param {string[]} marks
   * @param {string | null} [otherwise] What to say if they are part of a legal move.
   */
  async #explain(marks, otherwise) {
    const choice = this.#choice;
    const reason = (await this.#board.whyNot?.(marks)) || otherwise;
    if (choice === this.#choice && reason) this.#board.say(reason, "reason");
  }

  #targets() {
    const selector = '[data-mark][aria-label]:not([data-mark^="seat:"]), [data-mark].tg-live';
    return (this.#board.picture?.select(selector) ?? []).map((part) => {
      const state = /** @type {const} */ (["next", "chosen", "other"]).find((one) => part.matches(`.tg-${one}`));
      return {
        part,
        mark: markOf(part),
        box: part.getBoundingClientRect(),
        state: state ?? /** @type {const} */ ("grey"),
      };
    });
  }

  /**
   * A click from a keyboard or a screen reader has no place, and is never hasty.
   * @param {MouseEvent} event
   * @param {number} distance
   */
  #isHasty({ detail }, distance) {
    return detail > 0 && isHasty(lastPress, pressBefore, distance);
  }

  /** @param {MouseEvent} event */
  #onTap(event) {
    const clicked = /** @type {Element} */ (event.target);
    if (!clicked.isConnected || clicked.closest(".tg-sheet, button")) return;
    if (this.#isHasty(event, NEAR.double)) return;
    const named = /** @type {Part | null} */ (clicked.closest(".tg-live"));
    if (!event.detail) return named && this.#touch(named, true);
    // A phone moves a click on to whatever nearby can be clicked, so it is the press that says where the finger was.
    const aimed = aim(this.#targets(), lastPress);
    const wasSeen = lastPress.time - this.#offeredAt >= LOOKING || this.#choice.picked.length > 0;
    if (!aimed) return;
    const [marks, { mark, part, state }] = [marksOf(this.#choice.picked), aimed.target];
    if (state !== "grey") return this.#touch(part, aimed.isSure && wasSeen && !this.#isHasty(event, NEAR.picture));
    if (kindOf(mark) === "card" && picksSeveral(this.#choice.offers)) return this.#touch(part, false);
    // After a pawn comes a square, even if another pawn stands on it.
    const meant = kindOf(marks.at(-1)) === "pawn" ? squareUnder(mark) : mark;
    this.#explain(kindOf(mark) === "card" ? [mark] : [...marks, meant], firstThings(this.#choice));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const part = /** @type {Part | null} */ (/** @type {Element} */ (event.target).closest(".tg-live"));
    const isPress = ["Enter", " "].includes(event.key);
    this.#isByKeyboard = true;
    if (event.repeat && isPress) return event.preventDefault();
    if (["Escape", "Backspace"].includes(event.key) && this.#choice.picked.length) this.#change(clear(this.#choice));
    else if (part && isPress) this.#touch(part, true);
    else if (part && event.key in ARROWS) {
      const stops = this.#board.picture?.select(".tg-next, .tg-chosen") ?? [];
      stops.at((stops.indexOf(part) + ARROWS[event.key]) % stops.length)?.focus({ preventScroll: true });
    } else return;
    event.preventDefault();
  }
}
