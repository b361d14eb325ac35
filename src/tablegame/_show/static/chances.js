// An analysis on the replay page: the chart of winning chances, and each verdict in words.

import { element, shape } from "./elements.js";
import { language, say } from "./words.js";

/** @typedef {import("./film.js").Verdict} Verdict */

const PAINTS = ["#d32f2f", "#1e66d0", "#d49b00", "#2e8b3d", "#8e3fbf", "#12a3b6", "#e8709c", "#787d86"];

/** @param {number} share */
export const percent = (share) =>
  share.toLocaleString(language(), { style: "percent", maximumFractionDigits: share < 0.095 ? 1 : 0 });

/**
 * A share and its error, which is rounded up so that it still holds.
 * @param {number} share
 * @param {number} error
 */
export function withError(share, error) {
  const unit = share < 0.095 && error < 0.095 ? 1000 : 100;
  return `${percent(share)}\u00a0±\u00a0${percent(Math.ceil(error * unit - 1e-6) / unit)}`;
}

/** @param {Verdict} judged */
export function verdictInWords({ verdict, chance, chance_error: chanceError, loss, error }) {
  const facts = {
    before: percent(Math.min(1, chance + loss)),
    chance: withError(chance, chanceError),
    loss: withError(loss, error),
    error: percent(error),
  };
  if (verdict === "mistake")
    return say("A mistake: the winning chance falls from about {before} to {chance}, a loss of {loss}.", facts);
  const doubt = loss
    ? say("Can't tell: it may give up {loss}.", facts)
    : say("Can't tell: another move may be up to {error} better.", facts);
  return `${verdict === "sound" ? say("A sound move.") : doubt} ${say("Winning chance: {chance}.", facts)}`;
}

/**
 * A line for each seat, as that seat could judge it, in the band of its error. `moveTo` puts the cursor at a version.
 * @param {Verdict[]} verdicts
 * @param {string[]} names
 * @param {number} last
 * @param {(version: number) => void} jump
 */
export function chart(verdicts, names, last, jump) {
  const svg = shape("svg", {
    id: "chances",
    viewBox: `0 0 ${last} 1`,
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": say("Winning chances"),
  });
  const cursor = shape("line", { class: "cursor", y1: 0, y2: 1 });
  const legend = element("p", { id: "legend", className: "faint" }, say("Winning chances, with their errors"));
  const scale = element(
    "div",
    { id: "scale", className: "faint" },
    ...[1, 0.5, 0].map((share) => element("span", {}, percent(share))),
  );
  for (const y of [0, 0.5, 1]) svg.append(shape("line", { class: "even", x1: 0, x2: last, y1: y, y2: y }));
  for (const seat of new Set(verdicts.map((verdict) => verdict.seat).sort())) {
    const own = verdicts.filter((one) => one.seat === seat);
    const points = (errors = 0) =>
      own.map((one) => `${one.version},${1 - Math.min(1, Math.max(0, one.chance + errors * one.chance_error))}`);
    const stroke = PAINTS[seat % PAINTS.length];
    svg.prepend(shape("polygon", { points: [...points(1), ...points(-1).reverse()].join(" "), fill: stroke }));
    svg.append(shape("polyline", { points: points().join(" "), stroke }));
    legend.appendChild(element("b", {}, names[seat])).style.color = stroke;
  }
  for (const { version, chance } of verdicts.filter((one) => one.verdict === "mistake")) {
    svg.append(shape("path", { class: "mistake", d: `M${version} ${1 - chance}h0.001` }));
  }
  svg.append(cursor);
  svg.onclick = ({ clientX }) => {
    const { left, width } = svg.getBoundingClientRect();
    jump(Math.round((last * (clientX - left)) / width));
  };
  const moveTo = (/** @type {number} */ version) =>
    ["x1", "x2"].forEach((name) => cursor.setAttribute(name, String(version)));
  return { root: element("section", { id: "chart", className: "panel" }, legend, scale, svg), moveTo };
}
