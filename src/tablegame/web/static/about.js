// The rules at a table, its clock and its teams.

import { element } from "./elements.js";
import { inWords } from "./times.js";
import { capital, say, together } from "./words.js";

/** @param {import("./news.js").About} about */
export const titleOf = ({ rules }) => rules.map(({ title }) => title).join(" + ");

/** @param {import("./news.js").About & {names: string[]}} about */
export function aboutPanel({ names, rules, options, teams, clock, on_timeout: onTimeout }) {
  const line = (name = "", text = "") => element("li", {}, element("b", {}, name), " ", text);
  const time = inWords(clock);
  const lines = [
    ...rules.map(({ title, summary }) => line(title, summary)),
    ...options.map(({ summary, value }) => line("", say("{summary}: {value}", { summary: capital(summary), value }))),
    clock > 0 &&
      line(
        "",
        onTimeout === "bot"
          ? say("A bot plays your turn after {time}.", { time })
          : say("You forfeit if a turn takes over {time}.", { time }),
      ),
    ...teams
      .filter((team) => team.length > 1)
      .map((team) => line(say("Team"), together(team.map((seat) => names[seat])))),
  ];
  return element(
    "section",
    { className: "panel" },
    element("h2", {}, say("The rules at this table")),
    element("ul", { id: "rules" }, ...lines),
  );
}
