// A round's summary, a game's result, and the score sheet.
import { capital, element, say, together } from "./words.js";

function table(headings, rows) {
  const cells = (tag, row) => element("tr", {}, ...row.map((cell) => element(tag, {}, ...[cell].flat())));
  return element("table", {},
    element("thead", {}, cells("th", headings)), element("tbody", {}, ...rows.map((row) => cells("td", row))));
}

const signed = (points) => (points > 0 ? `+${points}` : String(points).replace("-", "−"));

export function summarySheet({ title, lines, seats }, names) {
  const face = (card) => element("span", { className: /[♥♦]/.test(card) ? "tg-face tg-red" : "tg-face" }, card);
  const rows = seats.map(({ seat, cards, sum, points, total, notes }) => [
    [element("b", {}, names[seat]), element("div", {}, ...cards.map(face)),
      ...notes.map((note) => element("small", {}, note.startsWith(names[seat]) ? note : capital(note)))],
    sum, signed(points), element("b", {}, total),
  ]);
  return [element("h2", {}, title), ...lines.map((line) => element("p", {}, line)),
    table([say("Cards left"), say("Sum"), say("Points"), say("Total")], rows)];
}

export function winnersLine(outcome, names) {
  const winners = together(outcome.winners.map((seat) => names[seat]));
  return winners ? say("Won by {winners}", { winners }) : say("Won by nobody");
}

export function resultSheet(outcome, teams, names) {
  const ranked = teams.toSorted((one, other) => outcome.ranks[one[0]] - outcome.ranks[other[0]]);
  const lines = (team, of) => team.map((seat) => element("div", {}, of[seat]));
  const rows = ranked.map((team) => [lines(team, names), lines(team, outcome.scores), outcome.ranks[team[0]]]);
  const who = teams.length < names.length ? say("Team") : say("Player");
  return [element("h2", {}, winnersLine(outcome, names)), table([who, say("Score"), say("Rank")], rows)];
}

/** Each row has a `title`, the `totals` after it, and perhaps its own `points`. */
export function scoreSheet(rows, names) {
  return table(["", ...names], rows.map(({ title, points, totals }) => [title, ...names.map((_, seat) =>
    [element("b", {}, totals[seat]), points ? element("small", {}, signed(points[seat])) : ""])]));
}
