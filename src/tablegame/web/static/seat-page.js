// What a seat's page has round its board. It draws what it is told, and asks the server for nothing itself.

import { aboutPanel, titleOf } from "./about.js";
import { address, lobbyLink, rulesPage } from "./api.js";
import { Banner, talkOf } from "./banner.js";
import { Board } from "./board.js";
import { armedLater, button, copyButton, element, fill, languageSwitch } from "./elements.js";
import { recall, remember } from "./keeping.js";
import { Log } from "./log.js";
import { footer, resultSheet, scoreSheet, winnersLine } from "./sheets.js";
import { onAClock } from "./times.js";
import { language, say, together } from "./words.js";

/** @typedef {import("./news.js").Report} Report */
/** @typedef {import("./news.js").About & import("./news.js").Start & Pick<Report, "seat" | "names">} Beginning */

const PATIENCE = 20_000; // milliseconds

export class SeatPage {
  /** @type {Report | undefined} */
  news;
  #table;
  /** @type {number | null} */
  #deadline = null;
  #drawn = "";
  #patience = 0;
  #requests = 0;
  #wasRefused = false;
  #clock = element("span", { id: "clock", role: "timer" });
  #banner;
  #actions = element("div", { id: "actions", className: "row" });
  #people = element("p", { id: "people", className: "faint" });
  #log = new Log();
  #tools;

  /**
   * @param {import("./table.js").Table} table
   * @param {Beginning} start
   */
  constructor(table, start) {
    this.#table = table;
    this.start = start;
    this.#banner = new Banner(table);
    this.title = `${titleOf(start)} · ${start.names[start.seat ?? -1] ?? say("A spectator")}`;
    const board = (this.board = new Board(element("div"), {
      onMove: (offer) => table.send(offer),
      whyNot: (marks) => table.whyNot(marks),
      keptAs: this.keyFor("hand"),
    }));
    this.#tools = {
      sort: button("", () => this.#sort(), { id: "sort" }),
      scores: button(say("Scores"), () => table.showScores(), { id: "scores" }),
      recap: button(say("Recap"), () => table.redraw({ isRecap: true }), { id: "recap" }),
      takeBack: button(say("Take back"), () => table.askTakeBack(), {
        id: "take-back",
        hidden: start.seat === null || !start.take_backs,
      }),
      hint: button(say("Hint"), () => table.hint(), { id: "hint", hidden: start.seat === null || !start.hints }),
    };
    const rules = element(
      "a",
      { id: "how-to-play", className: "button", href: rulesPage(start.set_up), target: "_blank" },
      say("Rules"),
    );
    board.above.append(element("header", {}, lobbyLink(), element("h1", {}, this.title), this.#clock, rules));
    board.below.append(element("nav", { id: "tools" }, ...Object.values(this.#tools)));
    board.root.append(this.#banner.root);
    table.root.lang = language();
    table.root.classList.add("game");
    fill(
      table.root,
      element("main", {}, board.root),
      element(
        "aside",
        {},
        this.#actions,
        this.#people,
        this.#log.root,
        aboutPanel(start),
        languageSwitch(() => table.redraw()),
      ),
    );
    start.log.forEach((line) => this.note(line));
    board.show({ picture: start.picture, text: start.log.at(-1)?.text });
  }

  get isPlaying() {
    return this.start.seat !== null && !this.news?.away.includes(this.start.seat) && !this.news?.isOut;
  }

  /**
   * The name under which the browser keeps something for this seat.
   * @param {string} what
   */
  keyFor(what) {
    return `tablegame-${what}-${this.#table.id}-${this.start.seat}`;
  }

  /**
   * Take note of an event that is about to be shown. What was picked or dragged before it may not hold after it.
   * @param {import("./news.js").Line} line
   */
  note(line) {
    this.#log.add(line);
    clearTimeout(this.#patience);
    if (line.seat === this.start.seat || line.deal || line.back_to !== undefined) this.board.clear();
    if (line.deal && line.version > recall(this.keyFor("deal"))) {
      remember(this.keyFor("deal"), line.version);
      this.board.unarrange();
    }
  }

  /**
   * Draw what doesn't wait for the moves to be shown: who plays, the clock, and any request.
   * @param {Report} news
   */
  update(news) {
    this.news = news;
    this.#deadline = news.secondsLeft === null ? null : performance.now() + 1000 * news.secondsLeft;
    this.#tools.takeBack.disabled =
      !this.isPlaying || Boolean(news.outcome) || Boolean(news.take_back?.waits_for.length);
    this.#tools.hint.disabled = !news.offers.length;
    this.tick();
    this.#banner.draw(news);
    this.#noteTalk(news);
    const state = JSON.stringify([news.away, news.absent, news.bots, news.host, news.isOut, news.next, news.outcome]);
    if (state === this.#drawn) return;
    this.#drawn = state;
    this.#drawPeople(news);
    const watching = () => address(`table.html#${this.#table.id}/${this.start.watching_token}`);
    fill(
      this.#actions,
      ...(news.outcome ? this.#afterwards(news) : this.#meanwhile(news)),
      copyButton(say("Copy the spectators' link"), watching, { id: "watch" }),
    );
  }

  /** While moves are still being shown, the clock stands at its full time. */
  tick() {
    const left = Math.ceil(Math.min(this.start.clock, Math.max(0, (this.#deadline ?? 0) - performance.now()) / 1000));
    this.#clock.textContent = this.#deadline === null ? "" : `⏱ ${onAClock(left)}`;
    this.#clock.className = left <= 10 ? "urgent" : "";
    const sorting = this.board.nextSorting;
    if (sorting) this.#tools.sort.textContent = sorting === "suit" ? say("Sort by suit") : say("Sort by rank");
    this.#tools.sort.hidden = !this.#tools.sort.textContent;
  }

  /**
   * Every move has been shown, so say whose it is now.
   * @param {Report} news
   * @param {string} refusal
   */
  settle(news, refusal) {
    const { board, start } = this;
    board.root.dataset.version = String(news.version);
    clearTimeout(this.#patience);
    if (news.offers.length) {
      board.offer(news.offers, news.prompt);
      if (refusal) board.say(refusal, "problem");
      return;
    }
    board.withdraw();
    board.clear();
    if (news.outcome) return this.#showResult(news, news.outcome);
    board.say(say("Waiting for {names}", { names: together(news.to_move.map((seat) => start.names[seat])) }));
    // A person who has come gets some time to think before anybody is invited to replace them.
    const offer = (/** @type {number[]} */ seats) =>
      fill(board.buttons, ...this.#standIns(news, seats).map((control) => armedLater(control)));
    offer(news.to_move.filter((seat) => news.absent.includes(seat)));
    this.#patience = setTimeout(() => offer(news.to_move), PATIENCE);
  }

  /** @param {import("./sheets.js").Scores} scores */
  showScores(scores) {
    const sheet = scoreSheet(scores, this.start.names);
    const remove = () => {
      dialog.remove();
      this.#tools.scores.focus({ preventScroll: true });
    };
    const close = button(say("Close"), remove);
    const closeOnEscape = (/** @type {KeyboardEvent} */ event) => {
      if (dialog.isConnected && event.key !== "Escape") return;
      document.removeEventListener("keydown", closeOnEscape, true);
      if (!dialog.isConnected) return;
      event.stopPropagation();
      remove();
    };
    document.addEventListener("keydown", closeOnEscape, true);
    const dialog = element(
      "section",
      { id: "score-sheet", className: "tg-sheet", role: "dialog" },
      element("h2", {}, say("Score sheet")),
      scores.rows.length ? sheet : say("Nobody has scored yet."),
      footer(close),
    );
    document.getElementById("score-sheet")?.remove();
    this.board.root.append(dialog);
    sheet.scrollTop = sheet.scrollHeight;
    close.focus({ preventScroll: true });
  }

  #sort() {
    this.board.sortHand();
    this.tick();
  }

  /** @param {Report} news */
  #drawPeople({ away, absent, bots, names }) {
    const badges = names.map((name, seat) => {
      if (away.includes(seat) || (bots.includes(seat) && !name.startsWith("Bot "))) return say("bot");
      return absent.includes(seat) ? say("not here") : "";
    });
    this.board.setBadges(badges);
    this.#people.textContent = names
      .flatMap((name, seat) => (badges[seat] ? `${name} (${badges[seat]})` : []))
      .join(", ");
  }

  /**
   * A request that is made again after a refusal has the same version, so each gets a number.
   * @param {Report} news
   */
  #noteTalk({ take_back: request, names }) {
    const isRefused = (request?.refused_by ?? null) !== null;
    if (this.#wasRefused && !isRefused) this.#requests += 1;
    this.#wasRefused = isRefused;
    if (request)
      talkOf(request, names).forEach((text) => this.#log.addOnce(`${this.#requests} ${request.version} ${text}`, text));
  }

  /**
   * A button for each of these seats that a bot may play. The host gives it an absent person's seat at once.
   * Otherwise the person is asked first.
   * @param {Report} news
   * @param {number[]} seats
   */
  #standIns(news, seats) {
    if (!this.start.waits_for_all) return [];
    const holdsUp = (/** @type {number} */ seat) => news.absent.includes(seat) || !this.start.clock;
    const others = seats.filter(
      (seat) => this.start.seat !== null && seat !== this.start.seat && !news.seats[seat].bot,
    );
    return others.filter(holdsUp).map((seat) => {
      const [table, name] = [this.#table, news.names[seat]];
      const give = () =>
        news.isHost && news.absent.includes(seat)
          ? confirm(say("Let a bot play for {name} until they come?", { name })) && table.handOver(true, seat)
          : confirm(say("Ask {name} whether they are still there? With no answer, a bot plays for them.", { name })) &&
            table.act("replace", { seat });
      return button(say("Let a bot play for {name}", { name }), give);
    });
  }

  /** @param {Report} news */
  #meanwhile(news) {
    if (this.start.seat === null || news.isOut) return [];
    const resign = () => confirm(say("Resign, and end the game for everybody?")) && this.#table.act("resign", {});
    return [
      ...this.#standIns(news, news.absent),
      button(say("Let a bot play for me"), () => this.#table.handOver(true), { id: "bot", disabled: !this.isPlaying }),
      button(say("Resign"), resign, { id: "resign" }),
    ];
  }

  /** @param {Report} news */
  #afterwards({ next }) {
    const table = this.#table;
    const replay = address(`replay.html?table=${encodeURIComponent(table.id)}#token=${this.start.watching_token}`);
    const again = next ? say("Join the next game") : this.start.seat !== null && say("Play again");
    return [
      again && armedLater(button(again, () => table.playAgain(), { className: "primary tg-move" })),
      button(say("See the replay"), () => open(replay)),
      button(say("Save the record"), () => table.save(), { className: "save" }),
    ];
  }

  /**
   * @param {Report} news
   * @param {import("./sheets.js").Outcome} outcome
   */
  #showResult(news, outcome) {
    const { board, start } = this;
    const toTable = button(say("See the table"), () => {
      board.showSheet(null);
      fill(
        board.buttons,
        button(say("See the result"), () => this.#showResult(news, outcome)),
      );
    });
    fill(board.buttons);
    board.say(`★ ${winnersLine(outcome, start.names)}`, "notice");
    board.showSheet([...resultSheet(outcome, start.teams, start.names), footer(...this.#afterwards(news), toTable)]);
  }
}
