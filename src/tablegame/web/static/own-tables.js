// The links of the tables that were made in this browser. All of its tabs share the list.

import { address } from "./api.js";
import { button, copyButton, element, fill } from "./elements.js";
import { recall, remember } from "./keeping.js";
import { say } from "./words.js";

/** @typedef {{title: string, names: string[], links: (string | null)[], invitation?: string | null}} OwnTable */

const KEPT = `tablegame-tables-${address(".")}`;
export const ownTables = element("section", { id: "links", className: "panel" });

/** @type {OwnTable[]} As last drawn, for a browser that keeps nothing. */
let drawn = [];

/** @param {OwnTable} [unwanted] */
function kept(unwanted) {
  return /** @type {OwnTable[]} */ (recall(KEPT) ?? drawn).filter(
    ({ links }) => String(links) !== String(unwanted?.links),
  );
}

/** @param {OwnTable[]} tables */
function keep(tables) {
  remember(KEPT, tables);
  drawOwnTables(tables);
}

/** @param {OwnTable} table */
export const addOwnTable = (table) => keep([table, ...kept(table)]);

export function drawOwnTables(tables = kept()) {
  drawn = tables;
  ownTables.hidden = !tables.length;
  fill(
    ownTables,
    element("h2", {}, say("Your tables")),
    element("p", { className: "faint" }, say("Give each player their own link. Whoever has it plays that seat.")),
    ...tables.map(entry),
  );
}

/** @param {OwnTable} table */
function entry(table) {
  const { title, names, links, invitation } = table;
  const row = (/** @type {import("./elements.js").Child[]} */ ...children) =>
    element("div", { className: "row" }, ...children);
  const forget = () => confirm(say("Forget these links? The table itself stays.")) && keep(kept(table));
  return element(
    "div",
    { className: "table" },
    row(element("b", {}, title), button(say("Forget"), forget)),
    ...links.map(
      (link, seat) =>
        link &&
        row(
          element("span", {}, names[seat]),
          element("a", { href: address(link), target: "_blank", className: "button primary" }, say("Sit down")),
          copyButton(say("Copy the link"), () => address(link)),
        ),
    ),
    invitation &&
      row(
        element("span", {}, say("For the open seats")),
        copyButton(say("Copy the invitation"), () => address(invitation)),
      ),
  );
}

addEventListener("storage", ({ key }) => key === KEPT && drawOwnTables());
