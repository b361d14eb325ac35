// What a finger meant, from where it landed. Distances are in pixels.

import { kindOf } from "./offers.js";

/** @typedef {{left: number, right: number, top: number, bottom: number}} Box */
/** @typedef {{mark: string, box: Box, state: "next" | "chosen" | "other" | "grey"}} Target */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {time: number}} Tap */

const REACH = 22; // by which a finger may miss a pawn or a square
const SLIP = 9; // by which it may land beside where it was aimed
const SAME_PLACE = 4; // between the centres of a pawn and of its square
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

/** @param {Box} box */
const centreOf = ({ left, right, top, bottom }) => ({ x: (left + right) / 2, y: (top + bottom) / 2 });

/**
 * @param {Box} box
 * @param {Point} point
 */
export const fromCentre = (box, { x, y }) => Math.hypot(centreOf(box).x - x, centreOf(box).y - y);

/**
 * Whether a part is this seat or pile, or an unlit part of it.
 * @param {Target} part
 * @param {Target} whole
 */
function isWithin(part, whole) {
  const isInside = !outside(whole.box, centreOf(part.box));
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
  if (!under || isSmall(under)) return aimAmongSmall(targets.filter(isSmall), point);
  // A card on a pile may have been meant, so that move waits for its button.
  if (holder && kindOf(holder.mark) === "pile" && hit.length > 1) return { target: under, isSure: false };
  const isRival = (/** @type {T} */ one) =>
    one.mark !== under.mark && !isSmall(one) && !isWithin(one, under) && !under.mark.startsWith(`${one.mark}-`);
  const isClear = !targets.some((one) => isRival(one) && outside(one.box, point) < SLIP);
  return { target: under, isSure: isClear || kindOf(under.mark) === "card" };
}

/**
 * `aim`, among pawns and squares. An unlit one is a rival too: a touch near its centre is meant for it.
 * @template {Target} T
 * @param {T[]} targets
 * @param {Point} point
 */
function aimAmongSmall(targets, point) {
  const distance = (/** @type {T} */ { box }) => fromCentre(box, point);
  const near = targets.filter(({ box }) => outside(box, point) < REACH).reverse();
  // A pawn that stands on a lit square gives way to the square, and an unlit square to its pawn.
  const rank = (/** @type {T} */ one) =>
    distance(one) + (one.state === "next" ? 0 : 3) - (one.state === "grey" && kindOf(one.mark) === "pawn" ? 2 : 0);
  near.sort((one, other) => rank(one) - rank(other));
  const lit = near.find(({ state }) => state !== "grey");
  if (!lit) return near[0] && !outside(near[0].box, point) ? { target: near[0], isSure: false } : null;
  const rivals = near.filter((one) => one.mark !== lit.mark && fromCentre(one.box, centreOf(lit.box)) > SAME_PLACE);
  const [rival] = rivals;
  if (rival && !outside(rival.box, point) && 2 * distance(rival) < distance(lit))
    return { target: rival, isSure: false };
  const isClear = rivals.every((one) =>
    one.state === "next" ? outside(one.box, point) >= SLIP : distance(lit) < 0.7 * distance(one),
  );
  return { target: lit, isSure: isClear && outside(lit.box, point) < SLIP };
}

/**
 * Whether a tap came so soon after the last, and so near it, that it may be a stutter.
 * @param {Tap} tap
 * @param {Tap} last
 * @param {number} distance
 */
export const isHasty = (tap, last, distance) =>
  tap.time - last.time < DOUBLE_TAP && Math.hypot(tap.x - last.x, tap.y - last.y) < distance;
