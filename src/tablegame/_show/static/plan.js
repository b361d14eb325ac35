// Drawing a choice on the picture: what can be touched, and what each touch would do.

import { outlook, threats } from "./choosing.js";
import { kindOf, legsOf, stepsLeft, sureCaptures } from "./offers.js";
import { markOf } from "./picture.js";
import { say } from "./words.js";

/** @typedef {import("./picture.js").Picture} Picture */
/** @typedef {import("./picture.js").Part} Part */
/** @typedef {import("./offers.js").Offer} Offer */

/** @param {Picture} picture */
export function wipe(picture) {
  picture.select("[data-mark][class]").forEach((part) => picture.rest(part));
  picture.overlay.replaceChildren();
}

/**
 * @param {Picture} picture
 * @param {import("./choosing.js").Choice} choice
 */
export function drawPlan(picture, choice) {
  const { marks, next, others } = outlook(choice);
  const chosen = choice.picked.flatMap(({ mark, copy }) => picture.all(mark)[copy] ?? []);
  const { sure: captures, possible } = threats(choice);
  for (const [mark, offers] of next) {
    const parts = picture.all(mark).filter((part) => !chosen.includes(part) || kindOf(mark) === "square");
    parts.forEach((part) => enliven(picture, part, "next"));
    const isLast = offers.every((offer) => offer.marks.length === marks.length + 1);
    if (kindOf(mark) === "square") foretell(picture, parts, marks.at(-1) ?? "", offers, next.size);
    else if (isLast && offers[0].short && kindOf(mark) !== "card") tag(picture, mark, offers[0].short);
  }
  chosen.forEach((part) => enliven(picture, part, "chosen"));
  others.flatMap((mark) => picture.all(mark)).forEach((part) => enliven(picture, part, "other"));
  possible.forEach((square) => picture.cross(square, "tg-threat tg-possible"));
  drawArrows(picture, marks, "tg-plan");
  captures.forEach((square) => picture.cross(square));
}

/**
 * Say what a touch will do, at the foot of a part or beside a pawn.
 * @param {Picture} picture
 * @param {string} mark
 * @param {string} words
 */
function tag(picture, mark, words) {
  const depths = kindOf(mark) === "pawn" ? [1.15, -0.15] : [0.85];
  const spots = depths.map((depth) => ({ at: mark, depth, kind: "tg-tag" }));
  picture.pin(mark, words, spots);
}

/**
 * An arrow for each leg among some marks, or else from the last card to where it goes.
 * @param {Picture} picture
 * @param {string[]} marks
 * @param {string} kind
 */
export function drawArrows(picture, marks, kind) {
  const goesToAPile = ["pile", "meld", "seat"].includes(kindOf(marks.at(-1)));
  for (const leg of goesToAPile ? [marks.slice(-2)] : legsOf(marks)) picture.arrow(leg, kind);
}

/**
 * A part takes the first state that it is given.
 * @param {Picture} picture
 * @param {Part} part
 * @param {"next" | "chosen" | "other"} state
 */
function enliven(picture, part, state) {
  if (part.matches(".tg-live")) return;
  if (state === "other") part.classList.add("tg-other");
  else picture.light(part, state);
  part.classList.add("tg-live");
  const attributes = { role: "button", "aria-hidden": false, "aria-pressed": state === "chosen", tabindex: 0 };
  for (const [name, value] of Object.entries(attributes)) part.setAttribute(name, String(value));
}

/**
 * On a square that a pawn can reach: the way there, how far it is, and whom the move would capture.
 * @param {Picture} picture
 * @param {Part[]} parts
 * @param {string} pawn
 * @param {Offer[]} offers
 * @param {number} squares How many the pawn can reach.
 */
function foretell(picture, parts, pawn, offers, squares) {
  const steps = offers.map((offer) => offer.hints?.[pawn]).find(Boolean);
  const captures = sureCaptures(offers);
  const names = captures.map(
    (square) => picture.all(square.replace("square:", "pawn:"))[0]?.getAttribute("aria-label") ?? say("a pawn"),
  );
  for (const part of parts) {
    const mark = markOf(part);
    if (squares <= 3) picture.arrow([pawn, mark], "tg-way");
    if (steps && !captures.includes(mark)) picture.write(mark, steps, "tg-hint");
    const told = [
      steps && say("steps: {steps}", { steps }),
      ...names.map((name) => say("captures {pawn}", { pawn: name })),
    ];
    part.setAttribute("aria-description", told.filter(Boolean).join(", "));
  }
}

/** @param {string} mark */
const isALyingCard = (mark) => /^pile:.+-(at\d+|(10|[2-9AJQK])[CDHS])$/.test(mark);

/**
 * What to tell a player who has picked something, or `null` for the usual prompt.
 * @param {import("./choosing.js").Choice} choice
 */
export function guidance(choice) {
  const { marks, complete, next } = outlook(choice);
  const kinds = new Set([...next.keys()].map(kindOf));
  const steps = stepsLeft([...next.values()].flat(), marks);
  const left = steps ? ` ${say("Steps left: {steps}.", { steps })}` : "";
  if (!marks.length) return null;
  const asks = new Set(
    [...next.values()].flat().map((offer) => !offer.choice && offer.marks.length === marks.length + 1 && offer.asks),
  );
  const [asked] = asks;
  if (asks.size === 1 && asked) return asked;
  if (kinds.has("square")) return say("Pick the square that it goes to.") + left;
  if (kinds.has("pawn")) return (legsOf(marks).length ? say("Pick the next pawn.") : say("Pick a pawn.")) + left;
  if (kinds.has("card"))
    return kinds.size > 1 ? say("Pick another card, or where it goes.") : say("Pick another card.");
  if (kinds.has("seat")) return say("Pick a player.");
  if ([...next.keys()].some(isALyingCard)) return say("Pick a card on the table.");
  if (next.size) return say("Pick where it goes.");
  if (!complete.length) return null;
  if (complete.length > 1) return (complete[0].choice && complete[0].asks) || say("Which move do you mean?");
  const [{ harms, warning = harms ? say("This may harm you.") : "" }] = complete;
  return warning ? `${warning} ${say("Are you sure?")}` : say("Confirm this move, or clear it.");
}

/**
 * What to tell a player who has touched a part of some move too early.
 * @param {import("./choosing.js").Choice} choice
 */
export function firstThings(choice) {
  const kinds = new Set([...outlook(choice).next.keys()].map(kindOf));
  if (kinds.size !== 1 || !(kinds.has("card") || kinds.has("pawn"))) return guidance(choice);
  return kinds.has("card") ? say("First pick a card.") : say("First pick a pawn.");
}
