// Showing a table's frames one after another. A player who isn't looking, or is far behind, goes to the present.

import { armedLater, button, fill, pause } from "./elements.js";
import { recall, remember } from "./keeping.js";
import { footer, summarySheet } from "./sheets.js";
import { say } from "./words.js";

/** @typedef {import("./news.js").Frame} Frame */

const FAR_BEHIND = 20; // frames
const LONGEST_SUMMARY = 8000; // milliseconds

export class Playback {
  /** @type {Frame[]} */
  #backlog = [];
  #isNew = true;
  #isShowing = false;
  #isSkipping = false;
  #isStopped = false;
  #cutShort = () => {};

  /**
   * @param {import("./seat-page.js").SeatPage} page
   * @param {boolean} isRecap Then every frame is shown, however many there are.
   * @param {() => void} onDone
   */
  constructor(page, isRecap, onDone) {
    this.page = page;
    this.isRecap = isRecap;
    this.onDone = onDone;
  }

  get isBusy() {
    return this.#isShowing;
  }

  /** @param {Frame[]} frames */
  async add(frames) {
    this.#backlog.push(...frames);
    if (document.hidden || (this.#backlog.length > FAR_BEHIND && !this.isRecap)) this.skip();
    if (this.#isShowing) return;
    this.#isShowing = true;
    try {
      await this.#resumeSummary();
      while (this.#backlog.length && !this.#isStopped) await (this.#isSkipping ? this.#jump() : this.#perform());
    } finally {
      this.#isShowing = this.#isSkipping = false;
    }
    if (!this.#isStopped) this.onDone();
  }

  skip() {
    this.#isSkipping = true;
    this.isRecap = false;
    this.#cutShort();
  }

  stop() {
    this.#isStopped = true;
    this.#cutShort();
  }

  async #jump() {
    const frames = this.#backlog.splice(0);
    frames.forEach((frame) => this.page.note(frame));
    await this.page.board.show({ ...frames.at(-1), picture: frames.filter(({ picture }) => picture).at(-1)?.picture });
  }

  async #perform() {
    const { page } = this;
    const [frame] = this.#backlog.splice(0, 1);
    const pace = this.#backlog.length > 8 ? 0.6 : 1;
    page.note(frame);
    const shown = page.board.show(frame, pace);
    page.board.buttons.dataset.side = "left";
    if (this.#backlog.length > 2)
      fill(
        page.board.buttons,
        button(say("Skip to now"), () => this.skip(), { id: "skip" }),
      );
    await this.#unlessCutShort(shown);
    if (frame.summary) return this.#summarise(frame.summary, frame.version);
    const isOwn = frame.seat === page.start.seat;
    const rest = frame.notice ? 3000 : frame.captures || frame.lingers ? 1200 : isOwn ? 200 : 600;
    if (this.#backlog.length || !page.news?.offers.length || frame.notice)
      await this.#unlessCutShort(pause(pace * rest));
  }

  /** A summary that was still open when the page was left is shown again, unless the seat has moved since. */
  async #resumeSummary() {
    const { start } = this.page;
    const unread = this.#isNew && recall(this.page.keyFor("summary"));
    this.#isNew = false;
    const isLater = (/** @type {import("./news.js").Line} */ line) => line.version > unread.version;
    if (unread && !this.isRecap && !start.log.filter(isLater).some(({ seat }) => seat !== null && seat === start.seat))
      await this.#summarise(unread.summary, unread.version);
  }

  /**
   * It waits for the player, unless others would then have to wait too.
   * @param {import("./sheets.js").Summary} summary
   * @param {number} version
   */
  async #summarise(summary, version) {
    const { board, start, isPlaying } = this.page;
    remember(this.page.keyFor("summary"), { summary, version });
    const read = new Promise((done) => {
      board.showSheet([
        ...summarySheet(summary, start.names),
        footer(armedLater(button(say("Continue"), done, { className: "tg-move" }))),
      ]);
      if (start.clock || !isPlaying) setTimeout(done, Math.min(LONGEST_SUMMARY, 250 * start.clock || Infinity));
    });
    await this.#unlessCutShort(read.then(() => remember(this.page.keyFor("summary"), null)));
    board.showSheet(null);
  }

  /** @param {Promise<unknown>} waiting */
  async #unlessCutShort(waiting) {
    if (this.#isSkipping || this.#isStopped) return;
    await Promise.race([waiting, new Promise((done) => (this.#cutShort = () => done(null)))]);
  }
}
