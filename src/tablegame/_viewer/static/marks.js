// Finding a picture's marked parts, and drawing and moving on top of them.

const SVG = "http://www.w3.org/2000/svg";

export const kindOf = (mark) => mark.split(":")[0];

export class Picture {
  /** `markup` is a picture of the engine's, in which every name is escaped. */
  constructor(holder, markup) {
    holder.innerHTML = markup;
    this.svg = holder.querySelector("svg");
    this.svg.removeAttribute("width");
    this.svg.removeAttribute("style");
    this.svg.setAttribute("aria-label", this.svg.querySelector("title")?.textContent ?? "");
    this.svg.querySelector("title")?.remove();
    this.parts = new Map();
    for (const part of this.svg.querySelectorAll("[data-mark]")) {
      this.parts.set(part.dataset.mark, [...this.all(part.dataset.mark), part]);
      this.rest(part);
    }
    if (this.parts.size) this.svg.setAttribute("role", "group");
    this.trails = this.svg.appendChild(shape("g", { class: "tg-trails" }));
    this.overlay = this.svg.appendChild(shape("g", { class: "tg-overlay" }));
  }

  all(mark) {
    return this.parts.get(mark) ?? [];
  }

  /** A part that can't be touched. A screen reader hears of it, unless it is a square. */
  rest(part) {
    const silent = kindOf(part.dataset.mark) === "square" || !part.hasAttribute("aria-label");
    for (const name of ["class", "tabindex", "aria-pressed", "aria-description"]) part.removeAttribute(name);
    part.setAttribute("role", "img");
    part.setAttribute("aria-hidden", silent);
    part.querySelector(":scope > .tg-halo")?.remove();
  }

  /** Outline a part: `state` is `next`, `chosen`, `threatened` or `better`. */
  light(part, state) {
    part.querySelector(":scope > .tg-halo")?.remove();
    const { x, y, width, height } = part.getBBox();
    const round = ["pawn", "square"].includes(kindOf(part.dataset.mark)), gap = round ? 3.5 : 0.5;
    part.append(shape("rect", {
      class: "tg-halo", x: x - gap, y: y - gap, width: width + 2 * gap, height: height + 2 * gap,
      rx: round ? width : 6,
    }));
    part.classList.add(`tg-${state}`);
  }

  /** Where a part rests, in the units of `within`. */
  centre(part, within = this.svg) {
    const { x, y, width, height } = part.getBBox();
    const own = part.transform.baseVal.consolidate()?.matrix ?? this.svg.createSVGMatrix();
    const matrix = within.getScreenCTM().inverse().multiply(part.parentNode.getScreenCTM()).multiply(own);
    return new DOMPoint(x + width / 2, y + height / 2).matrixTransform(matrix);
  }

  centres(marks, within) {
    return marks.flatMap((mark) => this.all(mark).slice(0, 1)).map((part) => this.centre(part, within));
  }

  /** A line through some marks, with a head unless it is a trail. */
  arrow(marks, kind, layer = this.overlay) {
    const points = this.centres(marks);
    if (points.length < 2) return;
    const [from, to] = points.slice(-2), angle = Math.atan2(to.y - from.y, to.x - from.x);
    const end = { x: to.x - 14 * Math.cos(angle), y: to.y - 14 * Math.sin(angle) };
    const line = [...points.slice(0, -1), end].map(({ x, y }) => `${x},${y}`).join(" ");
    layer.append(shape("polyline", { class: `tg-line ${kind}`, points: line }));
    const transform = `translate(${end.x} ${end.y}) rotate(${angle * 180 / Math.PI})`;
    if (kind !== "tg-trail") layer.append(shape("path", { class: `tg-head ${kind}`, d: "M-11-8L4 0-11 8z", transform }));
  }

  /** A short text on a mark. */
  write(mark, text, kind) {
    for (const { x, y } of this.centres([mark])) {
      this.overlay.appendChild(shape("text", { class: kind, x, y })).textContent = text;
    }
  }

  /** A burst round the square where a pawn was captured. */
  burst(mark) {
    for (const { x, y } of this.centres([mark])) {
      const points = Array.from({ length: 20 }, (_, n) => {
        const radius = n % 2 ? 18 : 29, angle = n * Math.PI / 10;
        return `${x + radius * Math.cos(angle)},${y + radius * Math.sin(angle)}`;
      });
      this.trails.append(shape("polygon", { class: "tg-capture", points: points.join(" ") }));
    }
  }

  /** Bring each motion's part to where it now is, one after another. Each waits at its origin. */
  move(motions, pace) {
    let delay = 0;
    return motions.flatMap(({ mark, path }) => {
      const part = this.all(mark).at(-1), way = part && this.centres(path, part.parentNode);
      if (!way?.length) return [];
      const end = this.centre(part, part.parentNode);
      const frames = [...way, end].map(({ x, y }) => ({ translate: `${x - end.x}px ${y - end.y}px` }));
      const duration = pace * Math.min(900, 280 + 50 * way.length);
      if (kindOf(mark) !== "card") part.parentNode.append(part);
      if (kindOf(mark) !== "pawn") Object.assign(frames[0], { opacity: 0 });
      delay += duration;
      return part.animate(frames, { duration, delay: delay - duration, fill: "backwards", easing: "ease-in-out" });
    });
  }
}

export function shape(tag, attributes) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}
