// A recorded game, move by move. It knows no rules: the frames are made by `film.py`.

import { account } from "./account.js";
import { adviceSheet } from "./advice.js";
import { Board } from "./board.js";
import { verdictInWords } from "./chances.js";
import { button, copyButton, element, fill, languageSwitch, pause } from "./elements.js";
import { Film } from "./film.js";
import { panels } from "./replay-panels.js";
import { footer, summarySheet, winnersLine } from "./sheets.js";
import { slider } from "./slider.js";
import { language, say, speak } from "./words.js";

/** @typedef {import("./film.js").Verdict} Verdict */
/**
 * What a replay can do when a server is behind it. Each function may throw an error with a message for the reader.
 * @typedef {object} Server
 * @property {() => import("./elements.js").Child[]} [header]
 * @property {((place: string) => string) | null} [link] The whole link for what follows `#`, or `null` if it has none.
 * @property {(onProgress: (share: number) => void) => Promise<Verdict[]>} [analyse]
 * @property {(version: number, seat: number) => Promise<{moves: import("./advice.js").Advice[]}>} [advise]
 * @property {(version: number, seat: number) => Promise<unknown>} [playFrom]
 */

/**
 * @param {HTMLElement} root
 * @param {import("./film.js").Recorded} game
 * @param {Server} server
 */
export async function replay(root, game, server = {}) {
  speak(game.language, game.wanted_language);
  new Replay(root, game, await Film.of(game), server).followLink();
}

export class Replay {
  /** @type {import("./film.js").Viewpoint} */
  viewpoint = null;
  /** @type {string[]} */
  names = [];
  /** @type {import("./film.js").Scene[]} */
  scenes = [];
  /** @type {string[][]} For each version, what marks it out. */
  kinds = [];
  /** @type {Map<number, Verdict>} */
  verdicts = new Map();
  #root;
  #server;
  #board = new Board(element("div"));
  #version = 0;
  #isComparing = false;
  /** @type {object | null} It is set while the replay plays by itself. */
  #run = null;
  /** @type {number | null} How far an analysis has come, while it is being made. */
  #progress = null;
  /** @type {Record<string, HTMLButtonElement>} */
  #buttons = {};
  /** @type {((version: number) => void)[]} */
  #followers = [];

  /**
   * @param {HTMLElement} root
   * @param {import("./film.js").Recorded} game
   * @param {Film} film
   * @param {Server} server
   */
  constructor(root, game, film, server) {
    this.game = game;
    this.film = film;
    this.#root = root;
    this.#server = server;
    root.classList.add("game", "replay");
    addEventListener("keydown", (event) => this.#onKey(event), true); // before a list can take the key
    addEventListener("hashchange", () => this.followLink());
  }

  /** A link that names a seat wrongly gets the spectator's view, and never all hands. */
  followLink() {
    const wanted = new URLSearchParams(location.hash.slice(1));
    const seat = wanted.has("seat") ? Number(/^\d+\s*$/.exec(wanted.get("seat") ?? "")?.[0]) : "all";
    const { viewpoints } = this.game;
    this.viewpoint = viewpoints.includes(seat) ? seat : viewpoints[viewpoints.length - 1];
    this.#build();
    const version = parseInt(wanted.get("move") ?? "");
    this.jump(version || (this.#marked("deal")[0] ?? 0), { isComparing: wanted.has("compare") });
    if (!version) this.#showAccount();
    const isComparing = wanted.has("compare");
    if (
      (isComparing || wanted.has("analysed")) &&
      !this.film.verdicts &&
      this.#server.analyse &&
      this.#progress === null
    )
      this.#analyse({ version: this.#version, isComparing });
  }

  // The page, which is built anew for another viewpoint, another language or an analysis

  #build() {
    const { game, film, viewpoint } = this;
    const verdicts = (film.verdicts ?? []).filter(({ seat }) => viewpoint === "all" || seat === viewpoint);
    this.verdicts = new Map(verdicts.map((verdict) => [verdict.version, verdict]));
    this.names = game.names[language()];
    this.scenes = film.scenes(game.viewpoints.indexOf(viewpoint));
    this.kinds = this.scenes.map(({ deal, captures }, version) => {
      const isWinning = version === film.last && game.outcome?.reason === "finished";
      const kinds = {
        deal,
        capture: captures,
        winning: isWinning,
        mistake: this.verdicts.get(version)?.verdict === "mistake",
      };
      return Object.entries(kinds).flatMap(([kind, is]) => (is ? kind : []));
    });
    const board = (this.#board = new Board(element("div")));
    const { root: sliding, scrub } = slider(this.kinds, (version, isComparing) => this.jump(version, { isComparing }));
    const { parts, moveTo } = panels(this);
    const { link = (place) => new URL(`#${place}`, location.href).href } = this.#server;
    this.#followers = [moveTo, (version) => (scrub.value = String(version))];
    [board.holder.id, board.told.id] = ["picture", "now"];
    document.documentElement.lang = language();
    document.title = game.titles[language()];
    this.#root.classList.toggle("judged", verdicts.length > 0);
    board.above.append(
      element(
        "header",
        {},
        ...(this.#server.header?.() ?? []),
        element("h1", { id: "title" }, document.title),
        this.#viewpointSwitch(),
      ),
    );
    board.below.append(sliding, ...this.#controls());
    const linking = link && copyButton(say("Link to this move"), () => link(this.#place()), { id: "link" });
    fill(
      this.#root,
      element("main", {}, board.root),
      element(
        "aside",
        {},
        element(
          "div",
          { className: "row" },
          linking,
          languageSwitch(() => this.#rebuild("language")),
        ),
        ...parts,
        element("small", { id: "keys" }, say("Keys: arrows, Space, Home, End, Page Up and Page Down")),
      ),
    );
  }

  /** @param {string} focused */
  #rebuild(focused) {
    this.#build();
    this.jump(this.#version, { isComparing: this.#isComparing });
    document.getElementById(focused)?.focus({ preventScroll: true });
  }

  #viewpointSwitch() {
    const { viewpoints } = this.game;
    const nameOf = (/** @type {typeof this.viewpoint} */ one) =>
      one === "all" ? say("All hands open") : one === null ? say("A spectator") : this.names[one];
    const choices = viewpoints.map((one) => element("option", { selected: one === this.viewpoint }, nameOf(one)));
    const select = element(
      "select",
      { id: "viewpoint", ariaLabel: say("Seen by"), disabled: choices.length < 2 },
      ...choices,
    );
    select.onchange = () => {
      this.viewpoint = viewpoints[select.selectedIndex];
      this.#rebuild("viewpoint");
    };
    return select;
  }

  #controls() {
    const [hasDeals, isJudged, { analyse, advise, playFrom }] = [
      this.#marked("deal").length > 0,
      this.verdicts.size > 0,
      this.#server,
    ];
    const control = (id = "", sign = "", act = () => {}, { label = "", shown = true } = {}) => {
      const naming = label ? { title: label, ariaLabel: label } : {};
      return (this.#buttons[id] = button(sign, act, {
        id,
        hidden: !shown,
        className: id === "play" ? "primary" : "",
        ...naming,
      }));
    };
    const toMistake = (way = 1) => this.jump(this.#nearest("mistake", way) ?? this.#version, { isComparing: true });
    return [
      element(
        "nav",
        {},
        control("first", "|‹", () => this.jump(0), { label: say("To the start") }),
        control("previous-deal", "‹‹", () => this.jump(this.#nearest("deal", -1) ?? 0), {
          label: say("Previous deal"),
          shown: hasDeals,
        }),
        control("previous", "‹", () => this.jump(this.#version - 1), { label: say("Previous move") }),
        control("play", say("Play"), () => this.#playOrPause()),
        control("next", "›", () => this.jump(this.#version + 1, { pace: 0.6 }), { label: say("Next move") }),
        control("next-deal", "››", () => this.jump(this.#nearest("deal", 1) ?? Infinity), {
          label: say("Next deal"),
          shown: hasDeals,
        }),
        control("last", "›|", () => this.jump(Infinity), { label: say("To the end") }),
      ),
      element(
        "nav",
        { id: "judging" },
        control("account", say("In short"), () => this.#showAccount()),
        control("analyse", say("Analyse"), () => this.#analyse(), { shown: Boolean(analyse) && !this.film.verdicts }),
        control("previous-mistake", `‹ ${say("Mistake")}`, () => toMistake(-1), { shown: isJudged }),
        control("better", say("Better move"), () => this.jump(this.#version, { isComparing: !this.#isComparing }), {
          shown: isJudged,
        }),
        control("next-mistake", `${say("Mistake")} ›`, () => toMistake(1), { shown: isJudged }),
        control("advise", say("Advice"), () => this.#advise(), { shown: Boolean(advise) }),
        control("play-on", say("Play from here"), () => this.#playFromHere(), { shown: Boolean(playFrom) }),
      ),
    ];
  }

  #showAccount() {
    const facts = {
      outcome: this.game.outcome,
      names: this.names,
      rows: this.film.scores.rows,
      verdicts: [...this.verdicts.values()],
    };
    const linkTo = (version = 0, text = "", isComparing = false) => {
      const onclick = (/** @type {MouseEvent} */ event) => {
        event.preventDefault();
        this.jump(version, { isComparing });
      };
      return element("a", { href: `#${this.#place(version, isComparing)}`, onclick }, text);
    };
    const mayAnalyse = !this.#buttons.analyse.hidden && this.#progress === null;
    this.#stop();
    this.#board.showSheet([
      element("div", { id: "in-short" }, ...account(facts, linkTo)),
      footer(
        button(say("See the game"), () => this.#board.showSheet(null), { className: "tg-move" }),
        mayAnalyse && button(say("Find the mistakes"), () => this.#analyse()),
      ),
    ]);
  }

  // Going to a move

  /** @param {string} kind */
  #marked(kind) {
    return [...this.kinds.keys()].filter((version) => this.kinds[version].includes(kind));
  }

  /**
   * @param {string} kind
   * @param {number} way 1 for the next version with such a mark, and -1 for the last.
   */
  #nearest(kind, way) {
    return this.#marked(kind)
      .filter((version) => way * (version - this.#version) > 0)
      .at(way > 0 ? 0 : -1);
  }

  #place(version = this.#version, isComparing = this.#isComparing) {
    const seat = this.viewpoint === "all" ? "" : `&seat=${this.viewpoint ?? "none"}`;
    const isAnalysed = this.#server.analyse && (this.film.verdicts || this.#progress !== null);
    return `move=${version}${seat}${isComparing ? "&compare" : isAnalysed ? "&analysed" : ""}`;
  }

  /** @param {number} version */
  jump(version, { pace = 0, isComparing = false } = {}) {
    const [from, { last }] = [this.#version, this.film];
    this.#stop();
    this.#version = Math.min(last, Math.max(1, version));
    this.#isComparing = isComparing && Boolean(this.verdicts.get(this.#version)?.compared);
    this.#draw(this.#version === from ? 0 : pace);
  }

  /** @param {number} pace */
  async #draw(pace) {
    const [version, board, { outcome, viewpoints }] = [this.#version, this.#board, this.game];
    const [scene, verdict] = [this.scenes[version], this.verdicts.get(version)];
    const compared = this.#isComparing && verdict?.compared?.[language()];
    const picture = this.film.picture(viewpoints.indexOf(this.viewpoint), compared ? version - 1 : version);
    const shown = board.show(
      { ...(compared ? {} : scene), picture, text: version ? `${version}. ${scene.text}` : "" },
      pace,
    );
    const winners = version === this.film.last && outcome && winnersLine(outcome, this.names);
    if (verdict && (!winners || verdict.verdict === "mistake"))
      board.say(verdictInWords(verdict), verdict.verdict === "mistake" ? "problem" : "");
    else if (winners) board.say(`★ ${winners}`, "notice");
    const reason = verdict?.verdict === "mistake" && verdict.compared?.[language()].reason;
    if (reason && !compared) board.told.append(element("span", {}, reason));
    this.#root.classList.toggle("explaining", Boolean(compared || reason));
    if (compared && verdict) {
      board.picture?.takeAsHand(verdict.seat);
      board.point(compared.played, "played");
      board.point(compared.best, "better");
      fill(
        board.told,
        element("span", { className: "played" }, say("Played: {move}", { move: compared.played.label })),
        element(
          "span",
          { className: "better" },
          verdict.verdict === "mistake"
            ? say("Better: {move}", { move: compared.best.label })
            : say("Perhaps better: {move}", { move: compared.best.label }),
        ),
        element("span", {}, compared.reason),
      );
    }
    this.#follow();
    await shown;
    if (!scene.summary || version !== this.#version || board !== this.#board || this.#isComparing) return;
    board.showSheet([
      ...summarySheet(scene.summary, this.names),
      winners && element("h2", {}, winners),
      footer(button(say("See the table"), () => board.showSheet(null))),
    ]);
  }

  /** Bring all that is round the board in step with it. */
  #follow() {
    const buttons = this.#buttons;
    this.#followers.forEach((moveTo) => moveTo(this.#version));
    buttons["previous-mistake"].disabled = !this.#nearest("mistake", -1);
    buttons["next-mistake"].disabled = !this.#nearest("mistake", 1);
    buttons["play-on"].disabled = this.#version - Number(this.#isComparing) >= this.film.last;
    buttons.advise.disabled = !this.#nextChoice();
    buttons.better.disabled = !this.verdicts.get(this.#version)?.compared;
    buttons.better.setAttribute("aria-pressed", String(this.#isComparing));
    buttons.analyse.disabled = this.#progress !== null;
    buttons.analyse.textContent =
      this.#progress === null
        ? say("Analyse")
        : say("Analysing: {percent}%", { percent: Math.floor(100 * this.#progress) });
    try {
      history.replaceState(null, "", this.#server.link?.(this.#place()) ?? `#${this.#place()}`);
    } catch {
      // Some browsers limit how often the address may change. The link is still right.
    }
  }

  #stop() {
    this.#run = null;
    this.#buttons.play.textContent = say("Play");
  }

  async #playOrPause() {
    if (this.#run) return this.#stop();
    this.jump(this.#version === this.film.last ? 0 : this.#version);
    const run = (this.#run = {});
    this.#buttons.play.textContent = say("Pause");
    while (this.#run === run && this.#version < this.film.last) {
      this.#version += 1;
      await this.#draw(0.7);
      await pause(this.scenes[this.#version].summary ? 4000 : 600);
    }
    if (this.#run === run) this.#stop();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const ids = {
      Home: "first",
      PageUp: "previous-deal",
      ArrowLeft: "previous",
      " ": "play",
      ArrowRight: "next",
      PageDown: "next-deal",
      End: "last",
    };
    if (event.key === "Escape") this.#board.showSheet(null);
    const id = new Map(Object.entries(ids)).get(event.key);
    const isAPress = event.key === " " && /** @type {Element} */ (event.target).closest("button, select");
    if (!id || isAPress || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#buttons[id].click();
  }

  // With a server

  /** @param {{version: number, isComparing: boolean}} [linked] The move that a link has asked for. */
  async #analyse(linked) {
    const onProgress = (/** @type {number | null} */ share) => {
      this.#progress = share;
      this.#follow();
    };
    this.#board.showSheet(null);
    onProgress(0);
    await this.#trying(async () => {
      this.film.verdicts = (await this.#server.analyse?.(onProgress)) ?? null;
      if (linked?.version === this.#version) this.#isComparing = linked.isComparing;
      this.#rebuild("account");
      if (!linked) this.#showAccount();
    });
    onProgress(null);
  }

  /** Where the next move is due from the picture on: any seat's, or that of the seat whose view this is. */
  #nextChoice() {
    const { film, viewpoint } = this;
    const from = this.#version - Number(this.#isComparing);
    const version = film.movers.findIndex(
      (seat, at) => at >= from && seat !== null && (viewpoint === "all" || seat === viewpoint),
    );
    return version < 0 ? null : { version, seat: Number(film.movers[version]) };
  }

  async #advise() {
    const [choice, board] = [this.#nextChoice(), this.#board];
    if (!choice) return;
    if (!this.#isComparing || choice.version >= this.#version) this.jump(choice.version);
    const { picture } = board;
    board.say(say("Thinking…"));
    await this.#trying(async () => {
      const answer = await this.#server.advise?.(choice.version, choice.seat);
      if (!answer || picture !== this.#board.picture) return;
      const draw = (/** @type {import("./offers.js").Offer} */ offer) => {
        board.showSheet(null);
        board.withdraw();
        picture?.takeAsHand(choice.seat);
        board.point(offer);
        board.say(offer.label ?? offer.text, "notice");
      };
      board.say("");
      board.showSheet([
        adviceSheet(this.names[choice.seat], answer.moves, draw),
        footer(button(say("See the table"), () => board.showSheet(null))),
      ]);
    });
  }

  /** The reader takes the seat whose view this is, or else the one that made the next move. */
  #playFromHere() {
    const version = this.#version - Number(this.#isComparing);
    const seat =
      typeof this.viewpoint === "number" ? this.viewpoint : this.film.movers.slice(version).find((one) => one !== null);
    this.#trying(async () => this.#server.playFrom?.(version, seat ?? 0));
  }

  /** @param {() => Promise<unknown>} work */
  #trying(work) {
    return work().catch((error) => this.#board.say(error.message, "problem"));
  }
}
