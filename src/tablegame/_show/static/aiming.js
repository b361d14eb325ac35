// What a finger meant, from where it landed. Distances are in pixels.

import { kindOf } from "./offers.js";

/** @typedef {{left: number, right: number, top: number, bottom: number}} Box */
/** @typedef {{mark: string, box: Box, state: "next" | "chosen" | "other" | "grey"}} Target */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {time: number}} Tap */

const REACH = 22; // by which a finger may miss a pawn or a square
const SLIP = 9; // by which it may land beside where it was aimed
const DOUBLE_TAP = 500; // milliseconds

/** @param {Target} target */
const isSmall = ({ mark }) => ["pawn", "square"].includes(kindOf(mark));

/**
 * @param {Box} box
 * @param {Point} point
 */
export function outside({ left, right, top, bottom }, { x, y }) {
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

/**
 * @param {Box} box
 * @param {Point} point
 */
export const fromCentre = ({ left, right, top, bottom }, { x, y }) =>
  Math.hypot((left + right) / 2 - x, (top + bottom) / 2 - y);

/**
 * Whether a part is this seat or pile, or an unlit part of it.
 * @param {Target} part
 * @param {Target} whole
 */
function isWithin(part, whole) {
  const { left, right, top, bottom } = part.box;
  const isInside = !outside(whole.box, { x: (left + right) / 2, y: (top + bottom) / 2 });
  const mayHold = kindOf(whole.mark) === "seat" || part.mark.startsWith(`${whole.mark}-`) || part.mark === "gone";
  return part === whole || (part.state === "grey" && isInside && mayHold);
}

/**
 * The target that a touch picks, and whether it can't have been meant for another.
 * A finger may miss a lit pawn or square, which are small, but not a card, a pile or a meld.
 * @template {Target} T
 * @param {T[]} targets Those that lie on top come last.
 * @param {Point} point
 * @returns {{target: T, isSure: boolean} | null}
 */
export function aim(targets, point) {
  const hit = targets.filter(({ box }) => !outside(box, point));
  // A lit seat or pile is touched through the unlit cards that lie on it.
  const holder = hit.find((one) => one.state === "next" && hit.every((other) => isWithin(other, one)));
  const under = holder ?? hit.at(-1);
  // A pawn that stands on a lit square gives way to the square.
  const rank = (/** @type {T} */ { box, state }) => fromCentre(box, point) + (state === "next" ? 0 : 3);
  const [nearest] = targets
    .filter((one) => isSmall(one) && one.state !== "grey" && outside(one.box, point) < REACH)
    .sort((one, other) => rank(one) - rank(other));
  const target = nearest && (!under || isSmall(under)) ? nearest : under;
  if (!target) return null;
  const isRival = (/** @type {T} */ one) =>
    isSmall(target)
      ? one.state === "next"
      : !isSmall(one) && !isWithin(one, target) && !target.mark.startsWith(`${one.mark}-`);
  const isClear = !targets.some((one) => one.mark !== target.mark && isRival(one) && outside(one.box, point) < SLIP);
  // A card on a pile may have been meant, so that move waits for its button.
  if (holder && kindOf(holder.mark) === "pile" && hit.length > 1) return { target, isSure: false };
  return { target, isSure: outside(target.box, point) < SLIP && (isClear || kindOf(target.mark) === "card") };
}

/**
 * Whether a tap came so soon after the last, and so near it, that it may be a stutter.
 * @param {Tap} tap
 * @param {Tap} last
 * @param {number} distance
 */
export const isHasty = (tap, last, distance) =>
  tap.time - last.time < DOUBLE_TAP && Math.hypot(tap.x - last.x, tap.y - last.y) < distance;
