// What a seat's page has round its board. It draws what it is told, and asks the server for nothing itself.

import { aboutPanel, titleOf } from "./about.js";
import { address, lobbyLink, rulesPage } from "./api.js";
import { Board } from "./board.js";
import { armedLater, button, copyButton, element, fill, languageSwitch } from "./elements.js";
import { footer, resultSheet, scoreSheet, winnersLine } from "./sheets.js";
import { onAClock } from "./times.js";
import { language, say, together } from "./words.js";

/** @typedef {import("./news.js").Report} Report */
/** @typedef {import("./news.js").About & import("./news.js").Start & Pick<Report, "seat" | "names">} Beginning */

export class SeatPage {
  /** @type {Report | undefined} */
  news;
  #table;
  /** @type {number | null} */
  #deadline = null;
  #drawn = "";
  #clock = element("span", { id: "clock", role: "timer" });
  #banner = element("div", { id: "banner", role: "alert", hidden: true });
  #actions = element("div", { id: "actions", className: "row" });
  #people = element("p", { id: "people", className: "faint" });
  #log = element("ol", { id: "log", className: "log panel", ariaLabel: say("Moves") });
  #tools;

  /**
   * @param {import("./table.js").Table} table
   * @param {Beginning} start
   */
  constructor(table, start) {
    this.#table = table;
    this.start = start;
    this.title = `${titleOf(start)} · ${start.names[start.seat ?? -1] ?? say("A spectator")}`;
    const board = (this.board = new Board(element("div"), {
      onMove: (offer) => table.send(offer),
      whyNot: (marks) => table.whyNot(marks),
      keptAs: `tablegame-hand-${table.id}-${start.seat}`,
    }));
    this.#tools = {
      sort: button("", () => this.#sort(), { id: "sort" }),
      scores: button(say("Scores"), () => table.showScores(), { id: "scores" }),
      recap: button(say("Recap"), () => table.redraw({ isRecap: true }), { id: "recap" }),
      takeBack: button(say("Take back"), () => confirm(say("Ask to take back your last move?")) && table.takeBack(), {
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
    board.root.append(this.#banner);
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
        this.#log,
        aboutPanel(start),
        languageSwitch(() => table.redraw()),
      ),
    );
    start.log.forEach((text) => this.note({ text }));
    board.show({ picture: start.picture, text: start.log.at(-1) });
  }

  get isPlaying() {
    return this.start.seat !== null && !this.news?.away.includes(this.start.seat) && !this.news?.isOut;
  }

  /** @param {Partial<import("./news.js").Frame>} frame */
  note({ text, deal, captures, notice }) {
    const className = deal ? "deal" : captures ? "capture" : "";
    this.#log.prepend(element("li", { className }, [text, notice].filter(Boolean).join(" ")));
  }

  /**
   * Draw what doesn't wait for the moves to be shown: who plays, the clock, and any request.
   * @param {Report} news
   */
  update(news) {
    this.news = news;
    this.#deadline = news.secondsLeft === null ? null : performance.now() + 1000 * news.secondsLeft;
    this.#tools.takeBack.disabled = !this.isPlaying || Boolean(news.outcome) || news.asking !== null;
    this.#tools.hint.disabled = !news.offers.length;
    this.tick();
    const state = JSON.stringify([
      news.away,
      news.absent,
      news.bots,
      news.asking,
      news.agreed,
      news.isOut,
      news.next,
      news.outcome,
    ]);
    if (state === this.#drawn) return;
    this.#drawn = state;
    this.#drawPeople(news);
    this.#drawBanner(news);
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
    if (news.offers.length) {
      board.offer(news.offers, news.prompt);
      if (refusal) board.say(refusal, "problem");
      return;
    }
    board.withdraw();
    if (news.outcome) return this.#showResult(news, news.outcome);
    board.say(say("Waiting for {names}", { names: together(news.to_move.map((seat) => start.names[seat])) }));
    fill(board.buttons, ...this.#standIns(news, news.to_move).map((control) => armedLater(control)));
  }

  /** @param {import("./sheets.js").Scores} scores */
  showScores(scores) {
    const sheet = scoreSheet(scores, this.start.names);
    const close = button(say("Close"), () => dialog.remove());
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

  /** @param {Report} news */
  #drawBanner({ away, asking, agreed, outcome, names }) {
    const [table, seat] = [this.#table, this.start.seat ?? -1];
    const control = (label = "", act = () => {}, properties = {}) => armedLater(button(label, act, properties), 700);
    const show = (/** @type {import("./elements.js").Child[]} */ ...children) =>
      (fill(this.#banner, ...children).hidden = !children.length);
    const isAsked = seat >= 0 && asking !== null && !agreed.includes(seat);
    if (outcome) show();
    else if (away.includes(seat) && !isAsked)
      show(
        element("p", {}, say("A bot is playing for you.")),
        control(say("Take my seat back"), () => table.handOver(false), { className: "tg-move" }),
      );
    else if (asking === null) show();
    else if (asking === seat)
      show(
        element("p", {}, say("You have asked to take back your last move.")),
        control(say("Never mind"), () => table.takeBack(false)),
      );
    else {
      const answers = isAsked
        ? [control(say("Agree"), () => table.takeBack(true)), control(say("Refuse"), () => table.takeBack(false))]
        : [];
      show(element("p", {}, say("{name} asks to take back their last move.", { name: names[asking] })), ...answers);
    }
  }

  /**
   * A button for each of these seats whose person hasn't come.
   * @param {Report} news
   * @param {number[]} seats
   */
  #standIns({ absent, names }, seats) {
    const mayBeFilled = seats.filter((seat) => absent.includes(seat) && this.start.seat !== null);
    return mayBeFilled.map((seat) =>
      button(say("Let a bot play for {name}", { name: names[seat] }), () => this.#table.handOver(true, seat)),
    );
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
      button(say("Save the record"), () => table.save()),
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
