// The order in which a player holds their cards. Cards are marks, such as `card:7H`.

/** @typedef {"suit" | "rank" | string[]} Order How the hand is sorted, or the cards as they were dragged. */

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SUITS = ["S", "H", "C", "D"]; // black and red in turn

/**
 * A card's place among the suits and among the ranks. A joker comes last.
 * @param {string} card
 */
function suitAndRank(card, ranks = RANKS) {
  const [, rank, suit] = /^card:(.+)([SHCD])$/.exec(card) ?? [];
  return suit ? [SUITS.indexOf(suit), ranks.indexOf(rank)] : [SUITS.length, ranks.length];
}

/** @param {string[]} cards */
export const hasSuits = (cards) => cards.some((card) => suitAndRank(card)[0] < SUITS.length);

/**
 * The indexes of some cards, from left to right. Cards that have come since the last drag go last.
 * @param {string[]} cards
 * @param {Order} order
 * @param {string[]} [ranks] From low to high, if the game has an order of its own.
 */
export function arranged(cards, order, ranks) {
  const unused = Array.isArray(order) ? [...order] : [];
  const keys = cards.map((card) => {
    const [suit, rank] = suitAndRank(card, ranks);
    if (!Array.isArray(order)) return order === "suit" ? 100 * suit + rank : 100 * rank + suit;
    const place = unused.indexOf(card);
    if (place < 0) return order.length;
    unused[place] = "";
    return place;
  });
  return [...cards.keys()].sort((one, other) => keys[one] - keys[other]);
}

/**
 * The cards once one of them has been dragged to another's place.
 * @param {string[]} cards
 * @param {number} from
 * @param {number} to
 */
export function dragged(cards, from, to) {
  const others = cards.filter((_, place) => place !== from);
  return [...others.slice(0, to), cards[from], ...others.slice(to)];
}
