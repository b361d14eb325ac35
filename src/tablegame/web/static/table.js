// One seat's place at a table: it follows the news, and sends what its player does.

import { titleOf } from "./about.js";
import { call, insist, isPassing, newKey, problemOf, problemPanel, ready, troubleOf } from "./api.js";
import { element, fill, pause } from "./elements.js";
import { reports } from "./news.js";
import { keepSeatToken, seatToken } from "./own-tables.js";
import { Playback } from "./playback.js";
import { SeatPage } from "./seat-page.js";
import { WaitingRoom } from "./waiting-room.js";
import { say } from "./words.js";

/** @typedef {import("./news.js").Report} Report */
/**
 * @typedef {object} Listeners
 * @property {(title: string) => void} [onTitle]
 * @property {(id: string) => void} [onNext] The player goes on to the rematch.
 * @property {(table: import("./own-tables.js").Visit) => void} [onVisit] The token has been accepted.
 * @property {(token: string) => void} [onToken] An invitation has been traded for a seat, or the other way round.
 */

const MOST_LISTED = 10;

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
  /** The invitation, once the page has gone on from it to a seat that the browser remembers, or has left one. */
  #invitation = "";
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
        if (this.#invitation && this.token !== this.#invitation && !isPassing(error)) {
          keepSeatToken(this.id, null); // the seat has been given up since
          this.#become(this.#invitation);
          continue;
        }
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
    if (this.#isCutOff) this.#complain("");
    this.#isCutOff = false;
    if (this.#returnsToItsSeat(news)) return;
    if (news.about) this.#noteVisit(news, news.about);
    if (!news.has_started && news.about) return this.#showRoom(news, news.about);
    const { about, start, names } = news;
    const seat = about && start ? this.#build({ ...about, ...start, seat: news.seat, names }) : this.#seat;
    if (!seat || String(names) !== String(seat.page.start.names)) return this.redraw();
    this.#version = news.version;
    this.#listeners.onTitle?.(`${news.offers.length ? `● ${say("Your move")} · ` : ""}${seat.page.title}`);
    seat.page.update(news);
    seat.playback.add(news.frames);
  }

  /**
   * An invitation leads a browser that has a seat here back to that seat.
   * @param {Report} news
   */
  #returnsToItsSeat({ seat }) {
    const own = this.isInvited && seat === null && !this.#invitation && seatToken(this.id);
    if (!own) return false;
    this.#invitation = this.token;
    this.#become(own);
    return true;
  }

  /**
   * @param {Report} news
   * @param {import("./news.js").About} about
   */
  #noteVisit({ seat, names }, about) {
    if (seat !== null && this.token && !this.isInvited) keepSeatToken(this.id, this.token);
    const name = seat === null ? "" : names[seat];
    this.#listeners.onVisit?.({ id: this.id, token: this.token, title: titleOf(about), name });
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
    const { page, playback } = this.#seat ?? {};
    if (!page?.news || page.news.version < this.#awaited) return null;
    if (playback?.isBusy) return page.news.offers.length ? say("One moment: the last moves are being shown.") : null;
    if (page.news.away.includes(page.start.seat ?? -1)) return say("A bot is playing for you.");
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
    page.board.clear();
    page.board.point(offer);
    page.board.say(say("Hint: {move}", { move: offer.label }), "notice");
  }

  async showScores() {
    const scores = await this.act("scores");
    if (scores) this.#seat?.page.showScores(scores);
  }

  /** The player is first shown all that would go. */
  async askTakeBack() {
    const version = this.#version ?? 0;
    const { moves } = (await this.act("take-back")) ?? {};
    const listed = moves?.length > MOST_LISTED ? [...moves.slice(0, MOST_LISTED - 1), "…", moves.at(-1)] : moves;
    const question =
      moves?.length === 1
        ? say("Ask to take back this move?")
        : say("Ask to take back these {count} moves?", { count: moves?.length });
    if (moves && confirm([question, ...listed].join("\n\n"))) await this.act("take-back", { version });
  }

  /**
   * @param {boolean} agree
   * @param {number} version That of the request.
   */
  takeBack(agree, version) {
    return this.act("take-back", { version, agree });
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
    keepSeatToken(this.id, token);
    this.#become(token);
  }

  /**
   * The seat's token stops working, so the page goes on with the invitation.
   * @param {string} invitation
   */
  async leave(invitation) {
    const { token } = this;
    this.#become((this.#invitation = invitation));
    if (await this.act("leave", {}, token)) keepSeatToken(this.id, null);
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
