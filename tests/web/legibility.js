// Measures the words on a page, as they are rendered. It gives the smallest size, and what can't be read.
() => {
  const faults = [];
  const words = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const common = (one, other) => ({
    left: Math.max(one.left, other.left),
    right: Math.min(one.right, other.right),
    top: Math.max(one.top, other.top),
    bottom: Math.min(one.bottom, other.bottom),
  });
  const hasArea = (box) => box.right - box.left > 1 && box.bottom - box.top > 1;

  /** What a holder's ancestors leave of a line. One that hides part of it must scroll, or end it with an ellipsis. */
  function clipped(box, holder, text) {
    for (let parent = holder; parent !== document.body && hasArea(box); parent = parent.parentElement) {
      const style = getComputedStyle(parent);
      const isPicture = parent.matches(".tg-picture > svg") && !parent.closest(".tg-wide");
      if (!isPicture && (style.overflow === "visible" || parent instanceof SVGElement)) continue;
      const left = common(box, parent.getBoundingClientRect());
      const isCutAcross = box.right - box.left - (left.right - left.left) > 1.5;
      const isCutDown = box.bottom - box.top - (left.bottom - left.top) > 1.5;
      const hasASign = style.overflowX === "auto" || style.textOverflow === "ellipsis";
      if ((isCutAcross && !hasASign) || (isCutDown && style.overflowY !== "auto")) faults.push(`cut off: ${text}`);
      box = left;
    }
    return box;
  }

  while (walker.nextNode()) {
    const [holder, text] = [walker.currentNode.parentElement, walker.currentNode.data.trim()];
    if (!text || holder.closest("script, style, noscript, option")) continue;
    const range = document.createRange();
    range.selectNode(walker.currentNode);
    const isDrawn = holder instanceof SVGElement;
    const { c, d } = (isDrawn && holder.getScreenCTM()) || { c: 0, d: 1 };
    const size = parseFloat(getComputedStyle(holder).fontSize) * Math.hypot(c, d);
    for (const { left, right, top, bottom, height } of isDrawn
      ? [holder.getBoundingClientRect()]
      : range.getClientRects()) {
      // A font leaves a blank above and below its letters.
      const box = clipped({ left, right, top: top + 0.2 * height, bottom: bottom - 0.2 * height }, holder, text);
      if (hasArea(box)) words.push({ holder, text, size, box });
    }
  }

  // The large sign of a card repeats its corner, and the card under a pile's top is covered by it.
  const mayBeCovered = ({ holder }) => holder.closest('[data-repeat], [data-mark="under"]');
  const layerOf = ({ holder }) => holder.closest(".tg-sheet footer, .tg-scores th, .tg-sheet, #banner");
  words.forEach((one, place) => {
    if (one.box.right > document.documentElement.clientWidth + 1) faults.push(`off the page: ${one.text}`);
    if (mayBeCovered(one)) return;
    for (const other of words.slice(place + 1)) {
      if (one.holder === other.holder) continue; // a line with an ellipsis has two boxes
      if (hasArea(common(one.box, other.box)) && layerOf(one) === layerOf(other) && !mayBeCovered(other))
        faults.push(`overlap: ${one.text} | ${other.text}`);
    }
  });
  const { size, text } = words.reduce((least, one) => (one.size < least.size ? one : least));
  return { size, text, faults };
};
