// One seat's place at a table: it follows the news, and sends what its player does.

import { call, insist, isPassing, newKey, problemOf, problemPanel, ready, troubleOf } from "./api.js";
import { element, fill, pause } from "./elements.js";
import { recall, remember } from "./keeping.js";
import { reports } from "./news.js";
import { Playback } from "./playback.js";
import { SeatPage } from "./seat-page.js";
import { WaitingRoom } from "./waiting-room.js";
import { say } from "./words.js";

/** @typedef {import("./news.js").Report} Report */
/**
 * @typedef {object} Listeners
 * @property {(title: string) => void} [onTitle]
 * @property {(id: string) => void} [onNext] The player goes on to the rematch.
 * @property {(token: string) => void} [onToken] An invitation has been traded for a seat, or the other way round.
 */

/**
 * Put the table with this id into an element, for the holder of a token or for the host's user.
 * @param {HTMLElement} root
 * @param {string} id
 * @param {Listeners} listeners
 */
export async function openTable(root, id, token = "", listeners = {}) {
  await ready();
  return new Table(root, id, token, listeners).follow();
}

export class Table {
  /** @type {{page: SeatPage, playback: Playback} | undefined} */
  #seat;
  /** @type {WaitingRoom | undefined} */
  #room;
  /** @type {number | null} The version up to which news has come, or `null` if the page is to be built anew. */
  #version = null;
  #following = new AbortController();
  #isRecap = false;
  #isCutOff = false;
  #isClosed = false;
  /** The version that the player's last move leads to. Nothing is offered before it. */
  #awaited = 0;
  #settled = "";
  #refusal = { version: -1, text: "" };
  #listeners;
  #path;

  /**
   * @param {HTMLElement} root
   * @param {string} id
   * @param {string} token
   * @param {Listeners} listeners
   */
  constructor(root, id, token, listeners) {
    this.root = root;
    this.id = id;
    this.token = token;
    this.#listeners = listeners;
    this.#path = `tables/${encodeURIComponent(id)}`;
  }

  // Following the game

  async follow() {
    const ticking = setInterval(() => this.#seat?.page.tick(), 250);
    // A phone may have cut the connection of a page that nobody was looking at.
    document.addEventListener("visibilitychange", () =>
      document.hidden ? this.#seat?.playback.skip() : this.#following.abort(),
    );
    while (!this.#isClosed) {
      const { signal } = (this.#following = new AbortController());
      const query = this.#version === null ? { ...(this.#isRecap && { recap: true }) } : { after: this.#version };
      try {
        for await (const news of reports({ path: this.#path, token: this.token, query, signal })) this.#take(news);
      } catch (error) {
        this.#isClosed = !isPassing(error);
        this.#isCutOff = true;
        this.#complain(troubleOf(error));
        await pause(1000);
      }
    }
    clearInterval(ticking);
  }

  /** Build the page again: at the present, or for a recap from the player's last move. */
  redraw({ isRecap = false } = {}) {
    this.#seat?.playback.stop();
    this.#seat?.page.board.withdraw();
    this.#version = null;
    this.#isRecap = isRecap;
    this.#following.abort();
  }

  /** @param {Report} news */
  #take(news) {
    const ownToken = this.isInvited && news.seat === null && recall(`tablegame-seat-${this.id}`);
    if (this.#isCutOff) this.#complain("");
    this.#isCutOff = false;
    if (!news.has_started && news.about) return this.#showRoom(news, news.about);
    if (ownToken) return this.#become(ownToken);
    const { about, start, names } = news;
    const seat = about && start ? this.#build({ ...about, ...start, seat: news.seat, names }) : this.#seat;
    if (!seat || String(names) !== String(seat.page.start.names)) return this.redraw();
    this.#version = news.version;
    this.#listeners.onTitle?.(`${news.offers.length ? `● ${say("Your move")} · ` : ""}${seat.page.title}`);
    seat.page.update(news);
    seat.playback.add(news.frames);
  }

  /** @param {import("./seat-page.js").Beginning} start */
  #build(start) {
    this.#seat?.playback.stop();
    const page = new SeatPage(this, start);
    this.#seat = { page, playback: new Playback(page, this.#isRecap, () => this.#settle()) };
    [this.#room, this.#settled, this.#awaited, this.#isRecap] = [undefined, "", 0, false];
    return this.#seat;
  }

  #settle() {
    const news = this.#seat?.page.news;
    if (!this.#seat || !news || news.more || news.version < this.#awaited || this.#seat.playback.isBusy) return;
    const state = JSON.stringify([news.version, news.next, news.offers.length || [news.absent, news.away]]);
    this.#seat.playback.isRecap = false;
    if (state !== this.#settled)
      this.#seat.page.settle(news, this.#refusal.version === news.version ? this.#refusal.text : "");
    this.#settled = state;
    this.#refusal = { version: -1, text: "" };
  }

  /** @param {string} text */
  #complain(text) {
    if (this.#room) this.#room.problem.textContent = text;
    else if (this.#seat) this.#seat.page.board.say(text, "problem");
    else if (text) fill(this.root, problemPanel(text));
    if (!text) this.#settled = "";
  }

  // Playing

  /**
   * The version makes it harmless to send a move twice.
   * @param {import("./offers.js").Offer} offer
   */
  async send({ text }) {
    const version = this.#version ?? 0;
    this.#awaited = Infinity;
    this.#seat?.page.board.say(say("Sending your move…"));
    try {
      const request = { token: this.token, body: { move: text, version } };
      this.#awaited = (
        await insist(`${this.#path}/moves`, request, (error) =>
          this.#complain(problemOf(error, say("No connection. Your move will be sent again."))),
        )
      ).version;
    } catch (error) {
      this.#refusal = { version: this.#version ?? 0, text: problemOf(error) };
      this.#awaited = 0;
    }
    this.#settled = "";
    this.#settle();
  }

  /**
   * Ask the server for something. A refusal is shown, and then there is no answer.
   * @param {string} route
   * @param {object} [body]
   */
  async act(route, body, token = this.token) {
    try {
      return await insist(`${this.#path}/${route}`, { token, body }, (error) => this.#complain(troubleOf(error)));
    } catch (error) {
      this.#complain(problemOf(error));
    }
  }

  /** @param {string[]} marks */
  whyNot(marks) {
    return call(`${this.#path}/why-not`, { token: this.token, query: { marks: marks.join(" ") } }).then(
      ({ reason }) => reason,
      problemOf,
    );
  }

  async hint() {
    const [page, version] = [this.#seat?.page, this.#version];
    const answer = await this.act("hint");
    const offer = page?.news?.offers.find(({ text }) => text === answer?.move);
    if (!page || !offer || version !== this.#version || this.#seat?.playback.isBusy) return;
    page.board.point(offer);
    page.board.say(say("Hint: {move}", { move: offer.label }), "notice");
  }

  async showScores() {
    const scores = await this.act("scores");
    if (scores) this.#seat?.page.showScores(scores);
  }

  /** @param {boolean} [agree] The answer to a request. Without one, it asks. */
  takeBack(agree) {
    return this.act("take-back", { version: this.#version ?? 0, agree });
  }

  /**
   * @param {boolean} bot
   * @param {number} [seat] Somebody else's.
   */
  handOver(bot, seat) {
    return this.act("seat", { bot, seat });
  }

  // Before the game

  get isInvited() {
    return this.token.startsWith("join-");
  }

  /**
   * @param {Report} news
   * @param {import("./news.js").About} about
   */
  #showRoom(news, about) {
    this.#room ??= new WaitingRoom(this);
    this.#room.draw(news, about);
    this.#listeners.onTitle?.(this.#room.title);
  }

  #joiningKey = newKey();

  /**
   * The token is kept, so that the invitation leads back to the seat once the game has started.
   * @param {string} name
   * @param {number} seat
   */
  async join(name, seat) {
    const answer = await this.act("join", { name, seat, key: this.#joiningKey });
    if (!answer) return;
    const { token } = answer;
    remember(`tablegame-seat-${this.id}`, token);
    this.#become(token);
  }

  /**
   * The seat's token stops working, so the page goes on with the invitation.
   * @param {string} invitation
   */
  async leave(invitation) {
    const { token } = this;
    this.#become(invitation);
    if (await this.act("leave", {}, token)) remember(`tablegame-seat-${this.id}`, null);
    else this.#become(token);
  }

  /** @param {string} token */
  #become(token) {
    this.token = token;
    this.#listeners.onToken?.(token);
    this.#complain("");
    this.redraw();
  }

  // After the game

  async playAgain() {
    const news = this.#seat?.page.news;
    const next = news?.seat === null ? news.next : (await this.act("again", {}))?.id;
    if (!next || this.#isClosed) return;
    this.#isClosed = true;
    this.#following.abort();
    if (this.#listeners.onNext) this.#listeners.onNext(next);
    else openTable(this.root, next, this.token, this.#listeners);
  }

  async save() {
    const record = await this.act("record");
    const download = `${this.#seat?.page.start.set_up.game}.txt`;
    if (record)
      element("a", { href: URL.createObjectURL(new Blob([record], { type: "text/plain" })), download }).click();
  }
}
