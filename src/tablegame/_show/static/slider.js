// The slider of a replay, and over it a button for each stretch of the game in which something happens.

import { button, element, fill } from "./elements.js";
import { say } from "./words.js";

/** The most important first. */
const SIGNS = { winning: "★", mistake: "?", capture: "✸", deal: "|" };
const NARROWEST_BUTTON = 28; // pixels

/**
 * Marks that are too near to be touched apart share a button. It counts those of the most important kind. It goes to
 * each of those in turn, and then to the others.
 * @param {string[][]} kinds For each version, what happens there.
 * @param {(version: number, isMistake: boolean) => void} jump
 */
export function slider(kinds, jump) {
  const last = kinds.length - 1;
  const ticks = element("div", { id: "ticks" });
  const scrub = element("input", {
    id: "scrub",
    type: "range",
    min: Math.min(1, last),
    max: last,
    ariaLabel: say("Move"),
  });
  scrub.oninput = () => jump(Number(scrub.value), false);

  /** @param {number[]} marked */
  function tick(marked) {
    const having = (/** @type {string} */ kind) => marked.filter((version) => kinds[version].includes(kind));
    const [kind, sign] = Object.entries(SIGNS).find(([one]) => having(one).length) ?? [];
    if (!kind || !sign) return element("span");
    const versions = having(kind);
    const stops = [...new Set([...versions, ...marked])];
    const goOn = () => {
      const version = stops[(stops.indexOf(Number(scrub.value)) + 1) % stops.length];
      jump(version, kinds[version].includes("mistake"));
    };
    const made = button(sign, goOn, { className: kind, ariaLabel: `${say("Move")} ${versions.join(", ")}` });
    if (versions.length > 1) made.append(element("small", {}, versions.length));
    return made;
  }

  new ResizeObserver(() => {
    const count = Math.max(1, Math.floor(ticks.clientWidth / NARROWEST_BUTTON));
    const marked = [...kinds.keys()].filter((version) => kinds[version].length);
    const placeOf = (/** @type {number} */ version) =>
      Math.min(count - 1, Math.floor((count * (version - 1)) / Math.max(1, last - 1)));
    fill(
      ticks,
      ...Array.from({ length: count }, (_, place) => tick(marked.filter((version) => placeOf(version) === place))),
    );
  }).observe(ticks);
  return { root: element("div", { className: "slider" }, ticks, scrub), scrub };
}
