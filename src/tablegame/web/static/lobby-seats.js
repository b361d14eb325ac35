// Who is to sit at a new table: a person with a name, a bot, or a friend who is invited.

import { element, fill } from "./elements.js";
import { say, sentence, together } from "./words.js";

/** @typedef {{teams: number[][], bots: string[], usual_bot: string | null, is_identified: boolean}} Seating */

const OPEN = "";

/** @param {string} bot */
const titleOf = (bot) =>
  ({
    random: say("A bot: at random"),
    casual: say("A bot: easy"),
    greedy: say("A bot: good"),
    search: say("A bot: strong"),
  })[bot] ?? bot;

/** @param {string} name */
const folded = (name) => name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");

export class Seats {
  root = element("div", { id: "seats" });
  /** @type {{name: HTMLInputElement, taker: HTMLSelectElement, note: HTMLElement}[]} */
  #rows = [];
  /** @type {string[]} For each seat, the bot that the visitor has chosen, or OPEN. */
  #takers = [];
  #count = 0;
  /** @type {Seating} */
  #seating = { teams: [], bots: [], usual_bot: null, is_identified: false };

  /** @param {number} count */
  draw(count, seating = this.#seating) {
    while (this.#rows.length < count) this.#rows.push(this.#newRow(this.#rows.length));
    const rows = this.#rows.slice(0, count);
    if (count !== this.#count)
      fill(this.root, ...rows.map(({ name, taker, note }) => element("div", { className: "seat" }, name, taker, note)));
    this.#count = count;
    this.#seating = seating;
    const choices = [...seating.bots.map((bot) => [bot, titleOf(bot)]), [OPEN, say("A friend")]];
    rows.forEach(({ name, taker }, seat) => {
      name.placeholder = !seat && seating.is_identified ? say("Your name") : say("A name");
      name.setAttribute("aria-label", say("Player {number}", { number: seat + 1 }));
      taker.setAttribute("aria-label", say("Who takes seat {number}", { number: seat + 1 }));
      const chosen = choices.some(([value]) => value === this.#takers[seat]) ? this.#takers[seat] : seating.usual_bot;
      fill(taker, ...choices.map(([value, label]) => element("option", { value, selected: value === chosen }, label)));
    });
    this.#drawNotes();
  }

  /** The seats' part of a request for a table. */
  wish() {
    const names = this.#names();
    const takers = names.map((name, seat) => (name ? null : this.#rows[seat].taker.value));
    const open = [...names.keys()].filter((seat) => takers[seat] === OPEN);
    return {
      names,
      open,
      bots: takers.map((taker) => taker || null),
      ...(this.#seating.is_identified && names[0] ? { me: 0 } : {}),
    };
  }

  #names() {
    return this.#rows.slice(0, this.#count).map(({ name }) => name.value.trim());
  }

  /** @param {number} seat */
  #newRow(seat) {
    const name = element("input", {
      id: `name-${seat}`,
      type: "text",
      maxLength: 200,
      autocomplete: "off",
      oninput: () => this.#drawNotes(),
    });
    const taker = element("select", { id: `taker-${seat}` });
    taker.onchange = () => {
      this.#takers[seat] = taker.value;
      this.#drawNotes();
    };
    return { name, taker, note: element("small") };
  }

  #drawNotes() {
    const names = this.#names();
    const called = (/** @type {number} */ seat) =>
      names[seat] || (this.#takers[seat] === OPEN ? say("a friend") : `Bot ${seat}`);
    names.forEach((own, seat) => {
      const { name, taker, note } = this.#rows[seat];
      const partners = this.#seating.teams.find((team) => team.includes(seat))?.filter((other) => other !== seat) ?? [];
      const isTaken = own !== "" && names.slice(0, seat).map(folded).includes(folded(own));
      taker.hidden = own !== "";
      name.setCustomValidity(isTaken ? sentence(say("two players are called {name}", { name: own })) : "");
      note.className = isTaken ? "problem" : "";
      note.textContent =
        name.validationMessage ||
        (partners.length ? say("with {partners}", { partners: together(partners.map(called)) }) : "");
    });
  }
}
