// A game in short: who won, where it turned, and each seat's costliest mistakes.

import { withError } from "./chances.js";
import { element } from "./elements.js";
import { winnersLine } from "./sheets.js";
import { language, say, together } from "./words.js";

/** @typedef {import("./film.js").Verdict} Verdict */
/** @typedef {{version: number, text: string}} Moment */

const MOST_TURNS = 3;
const MOST_MISTAKES = 2; // for each seat
const LEAST_SWING = 0.1;

/**
 * The largest changes in a seat's chance from one of its choices to the next, at different times of the game.
 * A change counts only if the two chances' intervals don't even touch, since a game has hundreds of changes.
 * @param {Verdict[]} verdicts
 * @param {string[]} names
 * @returns {Moment[]}
 */
function swings(verdicts, names) {
  const all = names.flatMap((name, seat) => {
    const own = verdicts.filter((one) => one.seat === seat);
    return own
      .slice(1)
      .map((to, place) => ({ name, from: own[place], to, size: Math.abs(to.chance - own[place].chance) }));
  });
  /** @type {typeof all} */
  const kept = [];
  for (const swing of all.sort((one, other) => other.size - one.size)) {
    const isApart = kept.every(({ from, to }) => swing.to.version < from.version || swing.from.version > to.version);
    const least = Math.max(LEAST_SWING, swing.from.chance_error + swing.to.chance_error);
    if (isApart && swing.size > least && kept.length < MOST_TURNS) kept.push(swing);
  }
  return kept.map(({ name, from, to }) => ({
    version: to.version,
    text: say("{name}: the winning chance has gone from {before} at move {version} to {after}.", {
      name,
      version: from.version,
      before: withError(from.chance, from.chance_error),
      after: withError(to.chance, to.chance_error),
    }),
  }));
}

/**
 * Without an analysis: the row of the score sheet that changed most, and where the winners went ahead for good.
 * @param {import("./sheets.js").ScoreRow[]} rows
 * @param {import("./sheets.js").Outcome | null} outcome
 * @param {string[]} names
 * @returns {Moment[]}
 */
function byTheScores(rows, outcome, names) {
  const spread = (/** @type {number[]} */ numbers) => Math.max(...numbers) - Math.min(...numbers);
  const spreads = rows.map(({ totals }, row) =>
    spread(totals.map((total, seat) => total - (rows[row - 1]?.totals[seat] ?? 0))),
  );
  const widest = rows.length > 1 && rows[spreads.indexOf(Math.max(...spreads))];
  const moments = widest
    ? [{ version: widest.version, text: say("{round}: the scores change most.", { round: widest.title }) }]
    : [];
  const winners = outcome?.winners ?? [];
  const mean = (/** @type {number[]} */ totals, isWinner = true) => {
    const some = totals.filter((_, seat) => winners.includes(seat) === isWinner);
    return some.reduce((sum, total) => sum + total, 0) / some.length;
  };
  const highIsGood = outcome && Math.sign(mean(outcome.scores) - mean(outcome.scores, false));
  if (!highIsGood || outcome.reason !== "finished") return moments;
  const isAhead = rows.map(({ totals }) =>
    names.length === 2 * winners.length
      ? highIsGood * (mean(totals) - mean(totals, false)) > 0
      : totals.every((total, seat) => winners.includes(seat) || highIsGood * (mean(totals) - total) > 0),
  );
  const lead = rows[isAhead.lastIndexOf(false) + 1];
  const facts = { round: lead?.title, names: together(winners.map((seat) => names[seat])) };
  return lead
    ? [...moments, { version: lead.version, text: say("{round}: the lead goes to {names} for good.", facts) }]
    : moments;
}

/**
 * @param {object} game
 * @param {import("./sheets.js").Outcome | null} game.outcome
 * @param {string[]} game.names
 * @param {import("./sheets.js").ScoreRow[]} game.rows
 * @param {Verdict[]} game.verdicts
 * @param {(version: number, text: string, isMistake: boolean) => HTMLElement} linkTo
 */
export function account({ outcome, names, rows, verdicts }, linkTo) {
  const list = (title = "", /** @type {HTMLElement[]} */ items = []) =>
    items.length ? [element("h3", {}, title), element("ul", {}, ...items)] : [];
  const swung = swings(verdicts, names);
  const turns = (swung.length ? swung : byTheScores(rows, outcome, names)).sort(
    (one, other) => one.version - other.version,
  );
  const mistakes = [...new Set(verdicts.map(({ seat }) => seat))].sort().flatMap((seat) => {
    const own = verdicts
      .filter((one) => one.seat === seat && one.verdict === "mistake")
      .sort((one, other) => other.loss - one.loss);
    if (!own.length) return element("li", {}, say("{name} made no clear mistake.", { name: names[seat] }));
    return own.slice(0, MOST_MISTAKES).map(({ version, loss, error, compared }) => {
      const text = say("{name} gives up {loss} at move {version}.", {
        name: names[seat],
        loss: withError(loss, error),
        version,
      });
      return element("li", {}, linkTo(version, text, true), element("small", {}, compared?.[language()].reason));
    });
  });
  return [
    element("h2", {}, outcome ? winnersLine(outcome, names) : say("This game isn't finished")),
    outcome && element("p", {}, outcome.scores.map((score, seat) => `${names[seat]}:\u00a0${score}`).join(" · ")),
    ...list(
      say("Turning points"),
      turns.map(({ version, text }) => element("li", {}, linkTo(version, `${version}. ${text}`, false))),
    ),
    ...list(say("Costliest mistakes"), mistakes),
  ];
}
