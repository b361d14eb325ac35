// An analysis on the replay page: the chart of winning chances, and each verdict in words.
import { shape } from "./marks.js";
import { element, language, say } from "./words.js";

const PAINTS = ["#d32f2f", "#1e66d0", "#d49b00", "#2e8b3d", "#8e3fbf", "#12a3b6", "#e8709c", "#787d86"];

const percent = (share) => share.toLocaleString(language(), { style: "percent", maximumFractionDigits: share < 0.095 ? 1 : 0 });

export function verdictInWords({ verdict, chance, loss, error }) {
  const facts = { chance: percent(chance), loss: percent(loss), error: percent(error) };
  if (verdict === "mistake") return say("A mistake: it gives up {loss} (± {error}) of the winning chance.", facts);
  if (verdict === "unclear") return say("Can't tell: it may give up {loss} (± {error}).", facts);
  return say("A sound move. Winning chance: {chance}.", facts);
}

/** A line for each seat, as that seat could judge it. `moveTo` puts the cursor at a version. */
export function chart(verdicts, names, first, last, jump) {
  const svg = shape("svg", {
    id: "chances", viewBox: `${first} 0 ${Math.max(1, last - first)} 1`, preserveAspectRatio: "none",
    role: "img", "aria-label": say("Winning chances"),
  });
  const cursor = shape("line", { class: "cursor", y1: 0, y2: 1 });
  const legend = element("p", { id: "legend", className: "faint" }, say("Winning chances"));
  for (const y of [0, 0.5, 1]) svg.append(shape("line", { class: "even", x1: first, x2: last, y1: y, y2: y }));
  for (const seat of new Set(verdicts.map((verdict) => verdict.seat).sort())) {
    const points = verdicts.filter((one) => one.seat === seat).map((one) => `${one.version},${1 - one.chance}`);
    const stroke = PAINTS[seat % PAINTS.length];
    svg.append(shape("polyline", { points: points.join(" "), stroke }));
    legend.appendChild(element("b", {}, names[seat])).style.color = stroke;
  }
  for (const { version, chance } of verdicts.filter((one) => one.verdict === "mistake")) {
    svg.append(shape("path", { class: "mistake", d: `M${version} ${1 - chance}h0.001` }));
  }
  svg.append(cursor);
  svg.onclick = ({ clientX }) => {
    const { left, width } = svg.getBoundingClientRect();
    jump(Math.round(first + (last - first) * (clientX - left) / width));
  };
  const moveTo = (version) => ["x1", "x2"].forEach((name) => cursor.setAttribute(name, version));
  return { parts: [legend, svg], moveTo };
}
