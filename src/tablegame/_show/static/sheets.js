// A round's summary, a game's result, and the score sheet.

import { element } from "./elements.js";
import { capital, say, together } from "./words.js";

/** @typedef {import("./elements.js").Child} Child */
/** @typedef {{winners: number[], scores: number[], ranks: number[], reason: string}} Outcome */
/** @typedef {{seat: number, cards: string[], sum?: number, points: number, total: number, notes: string[]}} SeatSummary */
/** @typedef {{title: string, lines: string[], seats: SeatSummary[]}} Summary */
/** @typedef {{version: number, title: string, totals: number[], lines: {text: string, points: number}[][]}} ScoreRow */
/** @typedef {{label: string, rows: ScoreRow[]}} Scores */

/**
 * @param {string[]} headings
 * @param {(Child | Child[])[][]} rows
 */
function table(headings, rows) {
  const cells = (/** @type {"th" | "td"} */ tag, /** @type {(Child | Child[])[]} */ row) =>
    element("tr", {}, ...row.map((cell) => element(tag, {}, ...[cell].flat())));
  return element(
    "table",
    { className: "tg-table" },
    element("thead", {}, cells("th", headings)),
    element("tbody", {}, ...rows.map((row) => cells("td", row))),
  );
}

/** @param {number} points */
const signed = (points) => (points > 0 ? `+${points}` : String(points).replace("-", "−"));

/** @param {string} card */
const face = (card) => element("span", { className: /[♥♦]/.test(card) ? "tg-face tg-red" : "tg-face" }, card);

/**
 * Buttons that stay in view at the foot of a sheet.
 * @param {Child[]} buttons
 */
export const footer = (...buttons) => element("footer", {}, ...buttons);

/**
 * @param {Summary} summary
 * @param {string[]} names
 */
export function summarySheet({ title, lines, seats }, names) {
  const hasSums = seats.some(({ sum }) => sum !== undefined);
  const rows = seats.map(({ seat, cards, sum, points, total, notes }) => {
    const noted = notes.map((note) => element("small", {}, note.startsWith(names[seat]) ? note : capital(note)));
    return [
      [element("b", {}, names[seat]), " ", ...cards.map(face), ...noted],
      ...(hasSums ? [sum] : []),
      signed(points),
      element("b", {}, total),
    ];
  });
  return [
    element("h2", {}, title),
    ...lines.map((line) => element("p", {}, line)),
    table([...(hasSums ? [say("Cards left"), say("Sum")] : [say("Player")]), say("Points"), say("Total")], rows),
  ];
}

/**
 * @param {Outcome} outcome
 * @param {string[]} names
 */
export function winnersLine(outcome, names) {
  const winners = together(outcome.winners.map((seat) => names[seat]));
  return winners ? say("Won by {winners}", { winners }) : say("Won by nobody");
}

/**
 * @param {Outcome} outcome
 * @param {number[][]} teams
 * @param {string[]} names
 */
export function resultSheet(outcome, teams, names) {
  const ranked = [...teams].sort((one, other) => outcome.ranks[one[0]] - outcome.ranks[other[0]]);
  const rows = ranked.map((team) => [
    ...[names, outcome.scores].map((values) => team.map((seat) => element("div", {}, values[seat]))),
    outcome.ranks[team[0]],
  ]);
  const who = teams.length < names.length ? say("Team") : say("Player");
  return [element("h2", {}, winnersLine(outcome, names)), table([who, say("Score"), say("Rank")], rows)];
}

/** @param {ScoreRow["lines"][number]} lines */
const scoreLines = (lines = []) =>
  lines.map(({ text, points }) => element("small", {}, [text, signed(points)].filter(Boolean).join(": ")));

/**
 * A column for each of two players. Each total stands under the lines that led to it from the one before.
 * @param {ScoreRow[]} rows
 * @param {string[]} names
 */
function inColumns(rows, names) {
  const cells = rows.map(({ title, totals, lines }) => [
    title,
    ...totals.map((total, seat) => [...scoreLines(lines[seat]), element("b", {}, total)]),
  ]);
  return table(["", ...names], cells);
}

/**
 * More players' columns would be too narrow for their lines, so each round has a row for each player.
 * @param {ScoreRow[]} rows
 * @param {string[]} names
 */
function inBlocks(rows, names) {
  const blocks = rows.map(({ title, totals, lines }) =>
    element(
      "tbody",
      {},
      element("tr", {}, element("th", { colSpan: 2 }, title), element("th", {}, say("Total"))),
      ...totals.map((total, seat) =>
        element(
          "tr",
          {},
          element("td", {}, names[seat]),
          element("td", {}, ...scoreLines(lines[seat])),
          element("td", {}, element("b", {}, total)),
        ),
      ),
    ),
  );
  return element("table", { className: "tg-table tg-blocks" }, ...blocks);
}

/**
 * @param {Scores} scores
 * @param {string[]} names
 */
export function scoreSheet({ label, rows }, names) {
  return element(
    "div",
    { className: "tg-scores", tabIndex: 0 },
    label && element("small", {}, label),
    (names.length > 2 ? inBlocks : inColumns)(rows, names),
  );
}
