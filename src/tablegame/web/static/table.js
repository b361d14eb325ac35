// One seat's place at a table: the board, the moves so far, and what else a player can do.
import { address, call, insist, isPassing, ready, sentence } from "./api.js";
import { Board } from "./board.js";
import { resultSheet, summarySheet, winnersLine } from "./sheets.js";
import { button, copyButton, element, language, languageSwitch, pause, recall, remember, say, together } from "./words.js";

/** Put the table with this id into an element, for the holder of a seat's or a spectator's token. */
export async function openTable(root, id, token, { onTitle, onNext } = {}) {
  await ready();
  return new Table(root, id, token, onTitle, onNext).run();
}

class Table {
  backlog = []; // frames that have yet to be shown
  first = true;
  sending = false;
  answered = 0; // the version that the last move sent led to
  offered = null;
  hurry = false;

  constructor(root, id, token, onTitle, onNext) {
    Object.assign(this, { root, id, token, onTitle, path: `tables/${encodeURIComponent(id)}` });
    this.onNext = onNext ?? ((next) => openTable(root, next, token, { onTitle }));
    this.kept = `tablegame-seen-${id}-${token.slice(0, 8)}`;
    this.shown = this.fetched = recall(this.kept);
    root.classList.add("game");
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
    this.ticking = setInterval(() => this.tick(), 250);
  }

  // Following the game

  async run() {
    while (!this.closed) {
      this.waking = new AbortController();
      try {
        await this.catchUp();
        if (this.news?.outcome && !this.first && !this.news.more) await this.rest(4000);
        const { first } = this, since = this.fetched === null ? {} : { since: this.fetched };
        const atOnce = first || this.lost || this.waking.signal.aborted || this.news.outcome;
        this.waking = new AbortController();
        const signal = AbortSignal.any([this.waking.signal, AbortSignal.timeout(40_000)]);
        const news = await call(`${this.path}/news`, { token: this.token, signal, query: { ...since, ...atOnce && { first: 1 } } });
        this.take(news, first);
      } catch (error) {
        if (this.waking.signal.aborted) {
          this.lost = true;
        } else if (isPassing(error)) {
          this.complain(say("No connection. Trying again."));
          this.lost = this.troubled = true;
          await pause(1000);
        } else return this.complain(sentence(error.message));
      }
    }
  }

  take(news, first) {
    // The server goes back to an earlier version only if its database has been restored.
    if (news.start && (first || news.start.version !== this.fetched)) this.build(news.start);
    if (this.troubled) this.offered = null;
    this.lost = this.troubled = false;
    this.backlog.push(...news.frames);
    this.news = news;
    this.fetched = news.version;
    this.deadline = news.seconds_left === null ? null : performance.now() + 1000 * news.seconds_left;
    this.onTitle?.(`${news.offers.length ? `● ${say("Your move")} · ` : ""}${this.title}`);
    this.showActions();
  }

  /** Stop waiting for news, and ask again at once. */
  wake() {
    this.waking.abort();
  }

  rest(milliseconds) {
    const { signal } = this.waking;
    return Promise.race([pause(milliseconds), new Promise((done) => signal.addEventListener("abort", done))]);
  }

  /** Show each frame in turn. While nobody is looking they are kept for later. */
  async catchUp() {
    if (this.first) return;
    while (this.backlog.length && !document.hidden && !this.first) await this.perform(this.backlog.shift());
    if (this.backlog.length && this.news.away.includes(this.start.seat)) await this.rest(3000);
    if (!this.backlog.length && !this.news.more && !this.first) this.settle();
  }

  async perform(frame) {
    const { board, news } = this, isOwn = frame.seat === this.start.seat;
    const pace = this.hurry ? 0.15 : this.backlog.length > 8 || news.more ? 0.6 : 1;
    this.offered = null;
    this.note(frame);
    const shown = board.show(frame, pace);
    if (this.backlog.length > 3 && !this.hurry) board.buttons.append(button(say("Faster"), ({ target }) => {
      this.hurry = true;
      target.remove();
    }));
    await shown;
    remember(this.kept, this.shown = frame.version);
    if (frame.summary) await this.showSummary(frame.summary);
    else if (this.backlog.length || news.more || !news.offers.length || frame.notice) {
      await pause(pace * (frame.notice ? 3000 : frame.captures ? 1200 : isOwn ? 200 : 600));
    }
  }

  /** It waits for the player, unless others would then have to wait too. */
  async showSummary(summary) {
    const { seat, clock, names } = this.start;
    const isPlaying = seat !== null && !this.news.away.includes(seat);
    await new Promise((done) => {
      const goOn = button(say("Continue"), done, { className: "tg-move" });
      this.board.showSheet([...summarySheet(summary, names), goOn]);
      goOn.focus({ preventScroll: true });
      this.dismiss = done;
      if (clock || !isPlaying) setTimeout(done, Math.min(8000, 250 * clock || 8000));
    });
    this.board.showSheet(null);
  }

  /** All is shown, so say whose move it is. */
  settle() {
    const { board, news, start } = this, state = JSON.stringify([news.version, news.away, news.next]);
    this.hurry = false;
    if (this.offered === state || this.sending || news.version < this.answered) return;
    this.offered = state;
    board.withdraw();
    if (news.outcome) return this.showResult();
    if (news.offers.length) return board.offer(news.offers, [this.refusal, news.prompt].filter(Boolean).join(" "));
    const names = together(news.to_move.map((seat) => start.names[seat]));
    board.say(news.away.includes(start.seat) ? say("A bot is playing for you.") : say("Waiting for {names}", { names }));
  }

  tick() {
    const left = this.deadline && Math.max(0, Math.ceil((this.deadline - performance.now()) / 1000));
    const two = (number) => String(number).padStart(2, "0");
    if (!this.clock) return;
    this.clock.textContent = this.deadline ? `⏱ ${Math.floor(left / 60)}:${two(left % 60)}` : "";
    this.clock.className = left <= 10 ? "urgent" : "";
  }

  // Acting

  /** The version makes it harmless to send a move twice. */
  async send({ text }) {
    const { board } = this, body = { move: text, version: this.news.version };
    this.sending = true;
    this.refusal = "";
    board.say(say("Sending your move…"));
    try {
      const trouble = () => board.say(say("No connection. Your move will be sent again."), "problem");
      this.answered = (await insist(`${this.path}/moves`, { token: this.token, body }, trouble)).version;
    } catch (error) {
      this.refusal = sentence(error.message);
    }
    this.sending = false;
    this.offered = null;
    if (this.shown === this.fetched && !this.news.more) this.settle();
  }

  async act(route, body) {
    try {
      const answer = await insist(`${this.path}/${route}`, { token: this.token, body }, () => this.complain(say("No connection. Trying again.")));
      this.dismiss?.();
      this.wake();
      return answer;
    } catch (error) {
      this.complain(sentence(error.message));
    }
  }

  async playAgain() {
    const next = this.news.next ?? (await this.act("again", {}))?.id;
    if (!next || this.closed) return;
    this.closed = true;
    clearInterval(this.ticking);
    this.wake();
    this.onNext(next);
  }

  async save() {
    try {
      const record = new Blob([await call(`${this.path}/record`, { token: this.token })], { type: "text/plain" });
      element("a", { href: URL.createObjectURL(record), download: `${this.start.rules[0].name}.txt` }).click();
    } catch (error) {
      this.complain(error.status ? sentence(error.message) : say("No connection. Try again."));
    }
  }

  // The page

  complain(text) {
    if (this.board) this.board.say(text, "problem");
    else this.root.replaceChildren(element("p", { role: "alert", className: "panel problem" }, text));
  }

  build(start) {
    const { names, seat, rules, options, teams, clock } = start;
    Object.assign(this, { start, first: false, backlog: [], offered: null, answered: 0, shown: start.version });
    this.title = `${rules.map((rule) => rule.name).join(" + ")} · ${names[seat] ?? say("A spectator")}`;
    this.board = new Board(element("div"), { onMove: (offer) => this.send(offer) });
    this.log = element("ol", { id: "log", className: "log panel", ariaLabel: say("Moves") });
    const switched = () => {
      Object.assign(this, { first: true, fetched: this.shown });
      this.dismiss?.();
      this.wake();
    };
    const line = (name, text) => element("li", {}, element("b", {}, name), " ", text);
    const about = [
      ...rules.map(({ name, summary }) => line(name, summary)),
      ...options.map(({ summary, value }) => line("", say("{summary}: {value}", { summary: sentence(summary).slice(0, -1), value }))),
      clock ? line("", say("A bot moves after {seconds} seconds.", { seconds: clock })) : "",
      ...teams.filter((team) => team.length > 1).map((team) => line(say("Team"), together(team.map((one) => names[one])))),
    ];
    this.root.lang = language();
    this.root.replaceChildren(
      element("main", {},
        element("header", {}, element("h1", {}, this.title), this.clock = element("span", { id: "clock", role: "timer" }), languageSwitch(switched)),
        this.board.root),
      element("aside", {},
        element("section", { className: "panel" }, element("h2", {}, say("The rules at this table")), element("ul", { id: "rules" }, ...about)),
        this.log,
        this.actions = element("div", { id: "actions", className: "row" })));
    this.drawnActions = null;
    start.log.forEach((text) => this.note({ text }));
    this.board.show({ picture: start.picture, text: start.log.at(-1) });
  }

  note({ text, deal, captures, notice }) {
    const className = deal ? "deal" : captures ? "capture" : "";
    this.log.prepend(element("li", { className }, [text, notice].filter(Boolean).join(" ")));
  }

  showActions() {
    const { news, start } = this, isAway = news.away.includes(start.seat);
    const state = JSON.stringify([isAway, Boolean(news.outcome), news.next]);
    if (state === this.drawnActions) return;
    this.drawnActions = state;
    const resign = () => confirm(say("Resign, and end the game for everybody?")) && this.act("resign", {});
    const playing = start.seat === null ? [] : [
      button(isAway ? say("Take my seat back") : say("Let a bot play for me"), () => this.act("seat", { bot: !isAway }), { id: "bot" }),
      button(say("Resign"), resign, { id: "resign" }),
    ];
    this.actions.replaceChildren(...news.outcome ? this.afterwards() : playing,
      copyButton(say("Copy the spectators' link"), () => address(`table.html#${this.id}/${start.watching_token}`), { id: "watch" }));
  }

  afterwards() {
    const { news, start } = this;
    const replay = address(`replay.html?table=${encodeURIComponent(this.id)}#token=${this.token}`);
    const again = news.next ? say("Join the next game") : start.seat === null ? null : say("Play again");
    return [
      again && button(again, () => this.playAgain(), { className: "primary tg-move" }),
      button(say("See the replay"), () => open(replay)),
      button(say("Save the record"), () => this.save()),
    ].filter(Boolean);
  }

  showResult() {
    const { board, news: { outcome }, start: { teams, names } } = this;
    const toTable = button(say("See the table"), () => {
      board.showSheet(null);
      board.buttons.replaceChildren(button(say("See the result"), () => this.showResult()));
    });
    board.buttons.replaceChildren();
    board.say(`★ ${winnersLine(outcome, names)}`, "notice");
    board.showSheet([...resultSheet(outcome, teams, names), ...this.afterwards(), toTable]);
  }
}
