// What stands beside a replay's board: the chart, the score sheet and the list of moves.

import { chart, verdictInWords } from "./chances.js";
import { element, fill } from "./elements.js";
import { scoreSheet } from "./sheets.js";
import { language, say } from "./words.js";

/** @param {import("./replay.js").Replay} replay */
export function panels(replay) {
  const { game, film, names, scenes, kinds, verdicts } = replay;
  const isHost = replay.viewpoint === "all";
  const chances = verdicts.size
    ? chart([...verdicts.values()], names, film.last, (version) => replay.jump(version))
    : null;
  const sheet = element("section", {
    id: "sheet",
    className: "panel",
    ariaLabel: say("Score sheet"),
    hidden: !film.scores.rows.length,
  });
  const list = element("ol", { id: "moves", className: "log panel", ariaLabel: say("Moves") });
  for (let version = 1; version <= film.last; version += 1) {
    const verdict = verdicts.get(version);
    const isMistake = verdict?.verdict === "mistake";
    const className = film.takenBack.has(version) ? "taken-back" : kinds[version].join(" ");
    list.append(
      element(
        "li",
        { className, onclick: () => replay.jump(version, { isComparing: isMistake }) },
        element("b", {}, `${version}.`),
        scenes[version].text,
        isMistake && element("small", {}, `${verdictInWords(verdict)} ${verdict.compared?.[language()].reason}`),
        isHost && version in game.notes && element("span", { className: "note" }, game.notes[version]),
      ),
    );
  }
  const count = (kind = "") => [...verdicts.values()].filter(({ verdict }) => verdict === kind).length;
  const tally = { choices: verdicts.size, mistakes: count("mistake"), unclear: count("unclear") };
  const meta = isHost ? Object.entries(game.meta).map((pair) => pair.join(": ")) : [];
  let rowsShown = -1;

  /** @param {number} version */
  function moveTo(version) {
    const rows = film.scores.rows.filter((row) => row.version <= version);
    chances?.moveTo(version);
    if (rows.length !== rowsShown) {
      const scores = scoreSheet({ ...film.scores, rows }, names);
      fill(sheet, scores);
      [scores.scrollTop, rowsShown] = [scores.scrollHeight, rows.length];
    }
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = /** @type {HTMLElement | undefined} */ (list.children[version - 1]);
    if (!current) return;
    current.setAttribute("aria-current", "step");
    // The list doesn't move under the pointer, as long as any of the current line shows.
    const [top, height] = [current.offsetTop - list.scrollTop, current.offsetHeight];
    const slack = list.matches(":hover") ? height - 1 : 0;
    if (top < -slack || top + height > list.clientHeight + slack)
      list.scrollTop += top - (list.clientHeight - height) / 2;
  }

  const parts = [
    chances?.root,
    sheet,
    list,
    element("p", { id: "meta", className: "faint" }, meta.join(" · ")),
    film.verdicts &&
      element(
        "small",
        { id: "analysis" },
        say("Choices judged: {choices}. Clear mistakes: {mistakes}. Too close to tell: {unclear}.", tally),
      ),
  ];
  return { parts, moveTo };
}
