// The links of the tables that were made or visited in this browser. All of its tabs share the list.

import { address } from "./api.js";
import { button, copyButton, element, fill } from "./elements.js";
import { recall, remember } from "./keeping.js";
import { say } from "./words.js";

/** @typedef {{title: string, names: string[], links: (string | null)[], invitation?: string | null, isVisited?: true}} OwnTable */
/** @typedef {{id: string, token: string, title: string, name: string}} Visit A blank name is that of no player. */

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

/** @param {string} id */
export const seatToken = (id) => recall(`tablegame-seat-${id}`);

/**
 * Remember which seat is this browser's, so that the table's invitation leads back to it.
 * @param {string} id
 * @param {string | null} token
 */
export const keepSeatToken = (id, token) => remember(`tablegame-seat-${id}`, token);

/** @param {OwnTable} table */
export const addOwnTable = (table) => keep([table, ...kept(table)]);

/**
 * List a table that was made elsewhere, with the link that was last used for it.
 * @param {Visit} visit
 */
export function noteVisit({ id, token, title, name }) {
  const link = `table.html#${id}${token && `/${token}`}`;
  const listed = kept().find(({ links }) => links.some((one) => one?.startsWith(`table.html#${id}`)));
  const isBetter =
    listed?.isVisited && listed.links[0] !== link && (name || !seatToken(id) || token.startsWith("join-"));
  if (!listed || isBetter) keep([{ title, names: [name], links: [link], isVisited: true }, ...kept(listed)]);
}

export function drawOwnTables(tables = kept()) {
  drawn = tables;
  ownTables.hidden = !tables.length;
  fill(
    ownTables,
    element("h2", {}, say("Your tables")),
    tables.some(({ isVisited }) => !isVisited) &&
      element("p", { className: "faint" }, say("Give each player their own link. Whoever has it plays that seat.")),
    ...tables.map(entry),
  );
}

/** @param {OwnTable} table */
function entry(table) {
  const { title, names, links, invitation, isVisited } = table;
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
          element(
            "a",
            { href: address(link), target: isVisited ? "" : "_blank", className: "button primary" },
            isVisited ? say("Back to the table") : say("Sit down"),
          ),
          !isVisited && copyButton(say("Copy the link"), () => address(link)),
        ),
    ),
    invitation &&
      row(
        element("span", {}, say("For the open seats")),
        element("a", { href: address(invitation), target: "_blank", className: "button" }, say("Open")),
        copyButton(say("Copy the invitation"), () => address(invitation)),
      ),
  );
}

addEventListener("storage", ({ key }) => key === KEPT && drawOwnTables());
