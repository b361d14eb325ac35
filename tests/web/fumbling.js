// A board that is dealt a new position after each move, and notes what it was showing when a move was sent.

import { Board } from "/board.js";

const { positions } = window;
let [dealt, shown] = [0, {}];
window.sent = [];

// Time passes only when the test says so.
let [now, timers] = [0, []];
performance.now = () => now;
window.setTimeout = (work, wait) => timers.push([now + wait, work]);
window.pass = (time) => {
  now += time;
  timers.filter(([due]) => due <= now).forEach(([, work]) => work());
  timers = timers.filter(([due]) => due > now);
};

const root = document.getElementById("board");
const all = (selector, read) => [...root.querySelectorAll(selector)].map(read);
const board = new Board(root, {
  onMove(offer) {
    window.sent.push({ offer, ...shown });
    window.deal();
  },
});

window.deal = async () => {
  const { picture, offers } = positions[dealt++ % positions.length];
  await board.show({ picture });
  board.offer(offers);
};

/** Boxes that a player would aim at: what is lit, the buttons, and anything else that is marked. */
window.boxes = () =>
  [".tg-next", ".tg-bar button", "[data-mark][aria-label]"].map((selector) =>
    all(selector, (part) => part.getBoundingClientRect().toJSON()),
  );

// Just before a click or a drop is acted on.
for (const type of ["click", "pointerup"]) {
  const note = ({ target, x, y }) => {
    const marks = (state) => all(`.tg-${state}`, (part) => part.dataset.mark);
    const boxes = Object.fromEntries(
      all(".tg-next", (part) => [part.dataset.mark, part.getBoundingClientRect().toJSON()]),
    );
    const crosses = all(".tg-threat", (cross) => cross.dataset.on);
    shown = {
      gesture: window.gesture,
      x,
      y,
      chosen: marks("chosen"),
      lit: marks("next"),
      boxes,
      crosses,
      button: target.closest("button")?.title,
    };
  };
  addEventListener(type, note, true);
}
window.deal();
