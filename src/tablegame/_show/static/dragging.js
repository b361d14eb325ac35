// Dragging a card: along the hand to arrange it, or out of it on to a pile or a meld.
//
// While there is no move to make, a finger that sets off up or down scrolls the page.

import { fromCentre, outside } from "./aiming.js";

/** @typedef {import("./picture.js").Part} Part */

const START = 12; // pixels

/**
 * @param {HTMLElement} area
 * @param {object} board
 * @param {() => Part[]} board.hand The cards from left to right.
 * @param {(from: number, to: number) => void} board.reorder
 * @param {() => boolean} board.mayLift
 * @param {(card: Part) => void} board.lift A card has left the hand.
 * @param {(event: PointerEvent, isLifted: boolean) => void} board.drop
 */
export function allowDragging(area, { hand, reorder, mayLift, lift, drop }) {
  /** @type {{card: Part, from: number, x: number, y: number, boxes: DOMRect[], isMoving?: true, isLifted?: true} | null} */
  let drag = null;

  const letGo = () => {
    drag?.card.style.removeProperty("translate");
    drag = null;
  };
  const isInHand = (/** @type {PointerEvent} */ event) => drag?.boxes.some((box) => outside(box, event) < 2 * START);

  area.addEventListener("pointerdown", (event) => {
    letGo();
    const boxes = hand().map((card) => card.getBoundingClientRect());
    const from = boxes.map((box) => outside(box, event)).lastIndexOf(0);
    if (from >= 0) drag = { card: hand()[from], from, x: event.x, y: event.y, boxes };
  });

  area.addEventListener("pointermove", (event) => {
    if (!drag?.card.isConnected || !event.buttons) return letGo();
    const [dx, dy] = [event.x - drag.x, event.y - drag.y];
    if (!drag.isMoving && Math.hypot(dx, dy) < START) return;
    if (!drag.isMoving && event.pointerType !== "mouse" && !mayLift() && Math.abs(dy) > Math.abs(dx)) return letGo();
    if (!drag.isMoving) area.setPointerCapture(event.pointerId);
    drag.isMoving = true;
    if (!drag.isLifted && !isInHand(event)) {
      drag.isLifted = true;
      lift(drag.card);
    }
    const scale = /** @type {Part} */ (drag.card.parentNode).getScreenCTM()?.a ?? 1;
    drag.card.style.translate = `${dx / scale}px ${dy / scale}px`;
  });

  area.addEventListener("pointerup", (event) => {
    const [ended, isArranging] = [drag, isInHand(event)];
    letGo();
    if (!ended?.isMoving || !ended.card.isConnected) return;
    const { left, right, top, bottom } = ended.boxes[ended.from];
    const centre = { x: (left + right) / 2 + event.x - ended.x, y: (top + bottom) / 2 + event.y - ended.y };
    const distances = ended.boxes.map((box) => fromCentre(box, centre));
    if (isArranging) reorder(ended.from, distances.indexOf(Math.min(...distances)));
    drop(event, !isArranging);
  });

  // Safari ignores `touch-action` on a part of a picture, and Chrome a listener on an area that has no box.
  const holdStill = (/** @type {Event} */ event) => drag && mayLift() && event.cancelable && event.preventDefault();
  for (const part of area.children) part.addEventListener("touchmove", holdStill, { passive: false });

  area.addEventListener("pointercancel", letGo);
}
