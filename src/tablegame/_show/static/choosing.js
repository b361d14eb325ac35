// Choosing a move, as a state with no DOM in it.
//
// A touch sends a move only if the board was already showing that very move and its captures for that touch, the
// touch was sure, and the move has no warning. Any other move waits for its button.

import { capturesOf, following, kindOf, prospects, squareUnder, sureCaptures } from "./offers.js";

/** @typedef {import("./offers.js").Offer} Offer */
/** @typedef {{mark: string, copy: number}} Pick A mark, and which of the parts that have it. */
/** @typedef {{offers: Offer[], picked: Pick[]}} Choice */

/** @param {Pick[]} picked */
export const marksOf = (picked) => picked.map(({ mark }) => mark);

/** @param {Pick} pick */
const isCard = ({ mark }) => kindOf(mark) === "card";

/**
 * Whether some move begins with these picks.
 * @param {Offer[]} offers
 * @param {Pick[]} picked
 */
export const fits = (offers, picked) => offers.some((offer) => following(offer.marks, marksOf(picked)));

/**
 * A choice among new offers. What was picked before is kept, if it still fits.
 * @param {Offer[]} offers
 * @param {Pick[]} picked
 * @returns {Choice}
 */
export const begin = (offers, picked = []) => ({ offers, picked: fits(offers, picked) ? picked : [] });

/**
 * The choice after a touch, with the `move` to send or the card that was `replaced`, if any.
 * @param {Choice} choice
 * @param {Pick} pick
 * @param {boolean} isSure
 * @returns {{choice: Choice, move?: Offer, replaced?: Pick}}
 */
export function touch(choice, pick, isSure) {
  const { offers, picked } = choice;
  const place = picked.findIndex(({ mark, copy }) => mark === pick.mark && copy === pick.copy);
  const longer = { offers, picked: [...picked, pick] };
  if ((place < 0 || kindOf(pick.mark) === "square") && fits(offers, longer.picked)) {
    const move = isSure && obviousMove(longer);
    const isShown = move && capturesOf(move).every((square) => threats(choice).sure.has(square));
    return isShown ? { choice: begin([]), move } : { choice: longer };
  }
  if (isCard(pick)) return withOtherCards(choice, pick, place);
  if (place >= 0) return { choice: { offers, picked: picked.slice(0, place) } };
  const instead = stems(picked).find((stem) => fits(offers, [...stem, pick]));
  return { choice: instead ? { offers, picked: [...instead, pick] } : choice };
}

/**
 * Whether cards are picked together, so that a player may try any of them, and be told why they make no move.
 * @param {Offer[]} offers
 */
export const picksSeveral = (offers) =>
  offers.some((offer) => offer.picks_several || offer.marks.filter((mark) => kindOf(mark) === "card").length > 1);

/**
 * Where a move may take several cards, one that doesn't go with the others is picked beside them all the same.
 * @param {Choice} choice
 * @param {Pick} pick
 * @param {number} place Where it is among the picks, or -1.
 */
function withOtherCards({ offers, picked }, pick, place) {
  const cards = picked.filter((one, index) => isCard(one) && index !== place);
  if (place >= 0) return { choice: { offers, picked: cards } };
  return picksSeveral(offers)
    ? { choice: { offers, picked: [...cards, pick] } }
    : { choice: { offers, picked: [pick] }, replaced: cards[0] };
}

/**
 * The picks that are kept when a player changes their mind, the most first.
 * @param {Pick[]} picked
 */
function stems(picked) {
  const last = picked.at(-1);
  if (!last || isCard(last)) return [[]];
  return [picked.slice(0, -1), ...(kindOf(last.mark) === "square" ? [picked.slice(0, -2)] : []), []];
}

/** @param {Choice} choice */
function obviousMove(choice) {
  const { complete, next } = prospects(choice.offers, marksOf(choice.picked));
  const endsOnOneOfSeveralCards = choice.picked.length > 1 && choice.picked.slice(-1).some(isCard);
  const isObvious = complete.length === 1 && !next.size && !endsOnOneOfSeveralCards && !withPawnInstead(choice);
  return isObvious && !complete[0].harms && !complete[0].warning ? complete[0] : null;
}

/**
 * If the last square has a pawn that could have been chosen, the choice in which it was.
 * @param {Choice} choice
 * @returns {Choice | null}
 */
export function withPawnInstead({ offers, picked }) {
  const [pawn, square = ""] = marksOf(picked.slice(-2));
  const other = { mark: square.replace("square:", "pawn:"), copy: 0 };
  const instead = [...picked.slice(0, -2), other];
  return kindOf(square) === "square" && other.mark !== pawn && fits(offers, instead)
    ? { offers, picked: instead }
    : null;
}

/**
 * The choice without its last leg, or else without all that is picked.
 * @param {Choice} choice
 * @returns {Choice}
 */
export function clear({ offers, picked }) {
  const count = { square: 2, pawn: 1 }[kindOf(picked.at(-1)?.mark)];
  return { offers, picked: count ? picked.slice(0, -count) : [] };
}

/**
 * What the board shows of a choice.
 * @param {Choice} choice
 */
export function outlook({ offers, picked }) {
  const marks = marksOf(picked);
  const { complete, next } = prospects(offers, marks);
  const atPiles = marks.length ? [...next].flatMap(([mark, behind]) => (kindOf(mark) === "pile" ? behind : [])) : [];
  return {
    marks,
    complete,
    next,
    /** The marks that take the place of a pick. */
    others: stems(picked).flatMap((stem) => [...prospects(offers, marksOf(stem)).next.keys()]),
    /** A move that needs no more touches has a button, and so has one that lacks only its pile. */
    buttons: [...complete, ...atPiles.filter((offer) => offer.marks.length === marks.length + 1)],
  };
}

/**
 * The squares that the board marks with a capture: `sure`, or only `possible` as it depends on a later choice.
 * A capture that only one of several squares leads to is marked if it is on that very square.
 * @param {Choice} choice
 */
export function threats({ offers, picked }) {
  const marks = marksOf(picked);
  const { complete, next } = prospects(offers, marks);
  const open = [...complete, ...[...next.values()].flat()];
  const sure = new Set(marks.length ? sureCaptures(open) : []);
  const possible = new Set(next.size || !marks.length ? [] : complete.flatMap(capturesOf));
  for (const [mark, behind] of next) {
    const isLast = behind.every((offer) => offer.marks.length === marks.length + 1);
    const square = squareUnder(mark);
    if (!isLast && kindOf(mark) !== "square") continue;
    if (sureCaptures(behind).includes(square)) sure.add(square);
    else if (behind.flatMap(capturesOf).includes(square)) possible.add(square);
  }
  return { sure, possible: [...possible].filter((square) => !sure.has(square)) };
}
