// The list of all that has happened at a table, the newest first.

import { element } from "./elements.js";
import { say } from "./words.js";

export class Log {
  root = element("ol", { id: "log", className: "log panel", ariaLabel: say("Moves") });
  /** @type {Map<number, HTMLElement>} The events that still stand, by version. */
  #standing = new Map();
  /** @type {Set<string>} */
  #said = new Set();

  /**
   * Add an event. A take-back strikes out what it undoes.
   * @param {import("./news.js").Line & Partial<import("./news.js").Frame>} line
   */
  add({ version, text, deal, captures, notice, back_to: backTo }) {
    const className = deal ? "deal" : captures ? "capture" : "";
    const item = element("li", { className }, [text, notice].filter(Boolean).join(" "));
    this.root.prepend(item);
    if (backTo === undefined) return void this.#standing.set(version, item);
    for (const [undone, old] of this.#standing) {
      if (undone <= backTo) continue;
      old.className = "taken-back";
      old.replaceChildren(element("s", {}, old.textContent));
      this.#standing.delete(undone);
    }
  }

  /**
   * Add what somebody has asked or answered, unless it has been added with this key before.
   * @param {string} key
   * @param {string} text
   */
  addOnce(key, text) {
    if (!this.#said.has(key)) this.root.prepend(element("li", { className: "talk" }, text));
    this.#said.add(key);
  }
}
