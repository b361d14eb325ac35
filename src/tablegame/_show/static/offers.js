// From the marks touched so far to the moves that they may become. It knows no game.

/**
 * A legal move, as `game.offers` gives it.
 * @typedef {object} Offer
 * @property {string} text
 * @property {string[]} marks
 * @property {string} [label]
 * @property {string} [short] A word or two for it.
 * @property {string[][]} [also] Other marks that make the same move.
 * @property {string} [choice] What tells it from other moves with the same marks, such as a suit or a bid.
 * @property {string} [asks] The prompt for that choice, or else for its last touch.
 * @property {boolean} [harms] Whether it harms the player's own side.
 * @property {string} [warning] A sentence to confirm before it is made.
 * @property {boolean} [picks_several] Whether any cards may now be picked together.
 * @property {Record<string, string[]>} [captures]
 * @property {Record<string, string>} [hints]
 */

export const kindOf = (mark = "") => mark.split(":")[0];

/** @param {string} mark */
export const squareUnder = (mark) => mark.replace(/^pawn:(?!nest)/, "square:");

/**
 * A square belongs to the pawn before it, and neighbours of one kind may come in any order.
 * @param {string[]} marks
 */
function stagesOf(marks) {
  /** @type {string[][][]} */
  const stages = [];
  marks.forEach((mark, place) => {
    const stage = stages.at(-1);
    if (kindOf(mark) === "square" && kindOf(marks[place - 1]) === "pawn") stage?.at(-1)?.push(mark);
    else if (stage && kindOf(stage[0][0]) === kindOf(mark)) stage.push([mark]);
    else stages.push([[mark]]);
  });
  return stages;
}

/**
 * The marks that may follow those touched in a move: none if it is complete, `null` if they aren't its.
 * @param {string[]} marks
 * @param {string[]} touched
 */
export function following(marks, touched) {
  const stages = stagesOf(marks);
  /** @type {string[]} */
  let begun = [];
  for (const mark of touched) {
    if (!begun.length) {
      const place = stages[0]?.findIndex((part) => part[0] === mark) ?? -1;
      if (place < 0) return null;
      [begun] = stages[0].splice(place, 1);
      if (!stages[0].length) stages.shift();
    }
    if (begun.shift() !== mark) return null;
  }
  return begun.length ? [begun[0]] : (stages[0] ?? []).map((part) => part[0]);
}

/**
 * What is open after some touches: the offers that are `complete`, and those behind each `next` mark.
 * @param {Offer[]} offers
 * @param {string[]} touched
 */
export function prospects(offers, touched) {
  /** @type {{complete: Offer[], next: Map<string, Offer[]>}} */
  const { complete, next } = { complete: [], next: new Map() };
  for (const offer of offers) {
    const marks = following(offer.marks, touched);
    if (marks?.length === 0) complete.push(offer);
    for (const mark of new Set(marks)) {
      if (!next.get(mark)?.push(offer)) next.set(mark, [offer]);
    }
  }
  return { complete, next };
}

/**
 * Each pawn among some marks, with the square that it goes to.
 * @param {string[]} marks
 */
export const legsOf = (marks) =>
  stagesOf(marks)
    .flat()
    .filter((part) => part.length === 2);

/**
 * The squares on which a move captures.
 * @param {Offer} offer
 */
export const capturesOf = (offer) =>
  Object.values(offer.captures ?? {})
    .flat()
    .map(squareUnder);

/**
 * The squares on which every one of these moves captures.
 * @param {Offer[]} offers
 */
export function sureCaptures(offers) {
  const [first = [], ...others] = offers.map(capturesOf);
  return first.filter((square) => others.every((some) => some.includes(square)));
}

/**
 * How many steps of a split are left after these marks, if all of its moves agree.
 * @param {Offer[]} offers
 * @param {string[]} touched
 */
export function stepsLeft(offers, touched) {
  const moved = legsOf(touched).map(([pawn]) => pawn);
  const counts = offers.map(({ hints = {} }) =>
    Object.keys(hints).reduce((sum, pawn) => sum + (moved.includes(pawn) ? 0 : Number(hints[pawn])), 0),
  );
  return moved.length && new Set(counts).size === 1 ? counts[0] : 0;
}

/**
 * An offer for each way to make a move.
 * @param {Offer} offer
 * @returns {Offer[]}
 */
export const waysOf = (offer) => [offer, ...(offer.also ?? []).map((marks) => ({ ...offer, marks }))];

/**
 * Which of these moves get a small button: three or more of one kind that differ only in their `choice`.
 * @param {Offer[]} offers
 */
export function choicesAmong(offers) {
  const verbOf = (/** @type {Offer} */ { text }) => text.split(" ")[0];
  const chosen = offers.filter(({ choice }) => choice);
  const areDistinct = new Set(chosen.map(({ choice }) => choice)).size === chosen.length;
  return chosen.length > 2 && areDistinct && new Set(chosen.map(verbOf)).size === 1 ? chosen : [];
}

/**
 * A name for each of these moves that tells it from the others, and is short if it can be.
 * @param {Offer[]} offers
 */
export function namesOf(offers) {
  const full = offers.map(({ label, text }) => label ?? text);
  const brief = offers.map(({ short }, place) => (full[place].length > 34 && short) || full[place]);
  return new Set(brief).size === offers.length ? brief : full;
}
