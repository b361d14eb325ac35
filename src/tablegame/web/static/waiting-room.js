// A table whose game hasn't started: who sits there, the invitation, and taking or accepting a seat.

import { aboutPanel, titleOf } from "./about.js";
import { address, lobbyLink, rulesPage } from "./api.js";
import { button, copyButton, element, fill, languageSwitch } from "./elements.js";
import { language, say, together } from "./words.js";

/** @typedef {import("./news.js").Report} Report */
/** @typedef {import("./news.js").About} About */

export class WaitingRoom {
  title = "";
  problem = element("p", { id: "problem", role: "alert", className: "problem" });
  /** It outlasts a redrawing, and so does what has been typed in it. */
  #name = element("input", { id: "name", type: "text", maxLength: 200, required: true, autocomplete: "nickname" });
  #drawn = "";
  #table;

  /** @param {import("./table.js").Table} table */
  constructor(table) {
    this.#table = table;
  }

  /**
   * @param {Report} news
   * @param {About} about
   */
  draw(news, about) {
    const table = this.#table;
    const state = JSON.stringify([news.revision, news.seat, language()]);
    if (state === this.#drawn) return;
    this.#drawn = state;
    this.title = titleOf(about);
    const hasOpenSeat = news.open.length > 0;
    const mayJoin = table.isInvited && news.seat === null && hasOpenSeat;
    const waitsFor = hasOpenSeat
      ? say("The game starts once every seat is taken.")
      : say("The game starts once everybody has accepted.");
    const hadFocus = document.activeElement === this.#name;
    const invitation = () => address(`table.html#${table.id}/${about.inviting_token}`);
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      table.join(this.#name.value, Number(event.submitter?.getAttribute("value") ?? news.open[0]));
    };
    const form = element(
      "form",
      { id: "room", className: "panel", onsubmit },
      element("p", { role: "status" }, mayJoin ? say("You are invited. Give your name, and take a seat.") : waitsFor),
      mayJoin && element("label", { className: "field" }, say("Your name"), this.#name),
      element("div", { className: "table" }, ...news.names.map((_, seat) => this.#row(news, about, seat, mayJoin))),
      hasOpenSeat &&
        about.inviting_token &&
        copyButton(say("Copy the invitation"), invitation, { id: "invite", className: "primary" }),
      this.problem,
    );
    const closed = element(
      "p",
      { id: "room", className: "panel", role: "status" },
      say("This table was closed before its game began."),
    );
    const header = element(
      "header",
      {},
      lobbyLink(),
      element("h1", {}, this.title),
      languageSwitch(() => table.redraw()),
    );
    const rules = element(
      "a",
      { className: "button", href: rulesPage(about.set_up), target: "_blank" },
      say("How to play"),
    );
    fill(
      table.root,
      element(
        "div",
        { className: "lobby reading", lang: language() },
        header,
        news.status === "over" ? closed : form,
        aboutPanel({ ...about, teams: [], names: news.names }),
        element("p", {}, rules),
      ),
    );
    if (hadFocus) this.#name.focus();
  }

  /**
   * @param {Report} news
   * @param {About} about
   * @param {number} seat
   * @param {boolean} mayJoin
   */
  #row({ seat: own, names, open, invited, isHost }, about, seat, mayJoin) {
    const isOpen = open.includes(seat);
    const isAwaited = invited.includes(seat);
    const partners =
      about.teams.find((team) => team.includes(seat))?.filter((other) => other !== seat && !open.includes(other)) ?? [];
    const note = partners.length
      ? say("with {partners}", { partners: together(partners.map((other) => names[other])) })
      : "";
    return element(
      "div",
      { className: "row" },
      element(
        "span",
        {},
        isOpen ? element("i", {}, say("An open seat")) : element("b", {}, names[seat]),
        " ",
        element("small", {}, [note, isAwaited && say("hasn't accepted yet")].filter(Boolean).join(", ")),
      ),
      isOpen && mayJoin && element("button", { className: "primary", value: seat }, say("Sit here")),
      isAwaited && seat === own && button(say("Accept"), () => this.#table.act("accept", {}), { className: "primary" }),
      (isOpen || isAwaited) &&
        isHost &&
        seat !== own &&
        button(
          say("Give it to a bot"),
          () => confirm(say("Give this seat to a bot for the whole game?")) && this.#table.handOver(true, seat),
        ),
      seat === own && button(say("Leave"), () => this.#table.leave(about.inviting_token ?? "")),
    );
  }
}
