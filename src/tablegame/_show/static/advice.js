// A position's moves, best first, as a sheet over the replay's board.

import { withError } from "./chances.js";
import { element } from "./elements.js";
import { language, say } from "./words.js";

/** @typedef {import("./offers.js").Offer} Offer */
/**
 * @typedef {object} Advice
 * @property {number} chance
 * @property {number} error
 * @property {number} loss
 * @property {number} loss_error
 * @property {boolean} was_played
 * @property {Record<string, {offer: Offer, reason: string}>} shown By language.
 */

/**
 * @param {string} name The player's.
 * @param {Advice[]} moves
 * @param {(offer: Offer) => void} onPick
 */
export function adviceSheet(name, moves, onPick) {
  const items = moves.map(({ chance, error, loss, loss_error: lossError, was_played: wasPlayed, shown }, place) => {
    const { offer, reason } = shown[language()];
    const figures = [
      say("Winning chance: {chance}.", { chance: withError(chance, error) }),
      place > 0 && say("Gives up {loss}.", { loss: withError(loss, lossError) }),
    ];
    const label = `${place + 1}. ${offer.label}${wasPlayed ? ` (${say("played")})` : ""}`;
    const onclick = (/** @type {MouseEvent} */ event) => {
      event.preventDefault();
      onPick(offer);
    };
    return element(
      "li",
      {},
      element("a", { href: "#", onclick }, label),
      element("b", {}, figures.filter(Boolean).join(" ")),
      element("small", {}, reason),
    );
  });
  return element(
    "div",
    { id: "advice" },
    element("h2", {}, say("Advice for {name}", { name })),
    element("ul", {}, ...items),
  );
}
