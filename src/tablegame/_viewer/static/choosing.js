// From the marks touched so far to the moves that they may become. It knows no game.
import { kindOf } from "./marks.js";

/** A square belongs to the pawn before it, and neighbours of one kind may come in any order. */
function stagesOf(marks) {
  const stages = [];
  marks.forEach((mark, place) => {
    const stage = stages.at(-1);
    if (kindOf(mark) === "square" && kindOf(marks[place - 1] ?? "") === "pawn") stage.at(-1).push(mark);
    else if (stage && kindOf(stage[0][0]) === kindOf(mark)) stage.push([mark]);
    else stages.push([[mark]]);
  });
  return stages;
}

/** The marks that may follow these in a move: none if it is complete, `null` if they aren't its. */
export function following(marks, touched) {
  const stages = stagesOf(marks);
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

/** What is open after some touches: the offers that are `complete`, and those behind each `next` mark. */
export function prospects(offers, touched) {
  const complete = [], next = new Map();
  for (const offer of offers) {
    const marks = following(offer.marks, touched);
    if (marks?.length === 0) complete.push(offer);
    for (const mark of new Set(marks)) next.has(mark) ? next.get(mark).push(offer) : next.set(mark, [offer]);
  }
  return { complete, next };
}

/** Each pawn among some marks, with the square that it goes to. */
export function legsOf(marks) {
  return stagesOf(marks).flat().filter((part) => part.length === 2);
}
