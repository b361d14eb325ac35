// A recorded game, move by move. It knows no rules: the frames are made by `film.py`.
import { Board } from "./board.js";
import { chart, verdictInWords } from "./chances.js";
import { resultSheet, scoreSheet, summarySheet, winnersLine } from "./sheets.js";
import { LANGUAGES, button, copyButton, element, language, languageSwitch, pause, say, speak } from "./words.js";

export async function replay(root, game) {
  const bytes = Uint8Array.from(atob(game.packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  speak(game.language);
  new Replay(root, game, JSON.parse(await new Response(stream).text()));
}

class Replay {
  eyes = 0;
  version = 0;
  run = null; // set while it plays by itself
  showsBetter = false;

  constructor(root, game, film) {
    Object.assign(this, { root, game, film, last: film.reels[0].scenes.length });
    this.first = Math.min(1, this.last);
    root.classList.add("game", "replay");
    // Before any button or list can take the key for itself.
    addEventListener("keydown", (event) => this.onKey(event), true);
    addEventListener("keyup", (event) => event.key === " " && event.preventDefault(), true);
    addEventListener("hashchange", () => this.followLink());
    this.followLink();
  }

  // The film

  text(number) {
    const spellings = this.film.texts[number];
    return spellings[Object.keys(LANGUAGES).indexOf(language())] ?? spellings[0];
  }

  picture(eyes, version) {
    const reel = this.film.reels[eyes];
    if (!reel.lines) {
      let old = [];
      reel.lines = reel.pictures.map((changes) => {
        let at = 0;
        return old = changes.flatMap((change) =>
          (Array.isArray(change) ? old.slice(at += change[0], at += change[1]) : change));
      });
    }
    const lines = reel.lines[version].length ? reel.lines[version] : reel.lines.find((some) => some.length);
    return lines?.map((line) => this.text(line)).join("\n");
  }

  /** The versions at which the eyes in use see something that `test` looks for. */
  where(test) {
    return this.scenes.flatMap((scene, version) => (test(scene, version) ? [version] : []));
  }

  kindsAt(version) {
    const { deal, captures } = this.scenes[version], { outcome } = this.game;
    const isWinning = version === this.last && outcome?.reason === "finished";
    return [deal && "deal", captures && "capture", isWinning && "winning",
      this.verdicts.get(version)?.verdict === "mistake" && "mistake"].filter(Boolean);
  }

  // The page, which is built anew for other eyes or another language

  build() {
    const { game, film } = this, who = game.eyes[this.eyes];
    this.names = game.names[language()];
    this.scenes = [{}, ...film.reels[this.eyes].scenes.map(
      (parts) => Object.assign({}, ...parts.map((part) => JSON.parse(this.text(part)))))];
    const verdicts = (film.verdicts ?? []).filter(({ seat }) => who === "all" || seat === who);
    this.verdicts = new Map(verdicts.map((verdict) => [verdict.version, verdict]));
    this.chart = verdicts.length ? chart(verdicts, this.names, this.first, this.last, (to) => this.jump(to)) : null;
    this.board = new Board(element("div"));
    Object.assign(this.board.holder, { id: "picture" });
    Object.assign(this.board.told, { id: "now" });
    document.documentElement.lang = language();
    document.title = game.title;
    const rebuild = (id) => {
      this.build();
      this.jump(this.version);
      document.getElementById(id).focus();
    };
    const seers = game.eyes.map((one, place) => element("option", { selected: place === this.eyes },
      one === "all" ? say("All hands open") : this.names[one] ?? say("A spectator")));
    const eyes = element("select", { id: "eyes", ariaLabel: say("Seen by"), disabled: seers.length < 2, onchange: () => {
      this.eyes = eyes.selectedIndex;
      rebuild("eyes");
    } }, ...seers);
    const meta = who === "all" ? Object.entries(game.meta).map((pair) => pair.join(": ")).join(" · ") : "";
    this.root.replaceChildren(
      element("main", {},
        element("header", {}, element("h1", { id: "title" }, game.title), eyes, languageSwitch(() => rebuild("language"))),
        this.board.root, ...this.chart?.parts ?? [], this.slider(), this.controls(), this.chart && this.judging()),
      element("aside", {},
        this.sheet = element("section", { id: "sheet", className: "panel", ariaLabel: say("Score sheet") }),
        this.list = this.moves(who === "all" ? game.notes : {}),
        element("p", { id: "meta", className: "faint" }, meta),
        film.verdicts && element("small", { id: "analysis" }, this.tally(verdicts)),
        copyButton(say("Link to this move"), () => new URL(this.link(), location.href).href, { id: "link" }),
        element("small", { id: "keys" }, say("Keys: arrows, Space, Home, End, Page Up and Page Down"))));
  }

  tally(verdicts) {
    const count = (kind) => verdicts.filter(({ verdict }) => verdict === kind).length;
    const facts = { choices: verdicts.length, mistakes: count("mistake"), unclear: count("unclear") };
    return say("Choices judged: {choices}. Clear mistakes: {mistakes}. Too close to tell: {unclear}.", facts);
  }

  slider() {
    const signs = { deal: "|", capture: "✸", winning: "★", mistake: "?" };
    const ticks = this.scenes.flatMap((_, version) => this.kindsAt(version).slice(-1).map((kind) => {
      const tick = element("i", { className: kind }, signs[kind]);
      tick.style.left = `${100 * (version - this.first) / Math.max(1, this.last - this.first)}%`;
      return tick;
    }));
    this.scrub = element("input", {
      id: "scrub", type: "range", min: this.first, max: this.last, ariaLabel: say("Move"),
      oninput: () => this.jump(Number(this.scrub.value)),
    });
    return element("div", { className: "slider" }, element("div", { id: "ticks", ariaHidden: true }, ...ticks), this.scrub);
  }

  controls() {
    const deals = this.where((scene) => scene.deal);
    this.actions = [
      ["first", "Home", "|‹", say("To the start"), () => this.jump(this.first)],
      ["previous-deal", "PageUp", "‹‹", say("Previous deal"), () => this.jump(deals.findLast((v) => v < this.version) ?? 0)],
      ["previous", "ArrowLeft", "‹", say("Previous move"), () => this.jump(this.version - 1)],
      ["play", " ", say("Play"), "", () => this.playOrPause()],
      ["next", "ArrowRight", "›", say("Next move"), () => this.jump(this.version + 1, 0.6)],
      ["next-deal", "PageDown", "››", say("Next deal"), () => this.jump(deals.find((v) => v > this.version) ?? this.last)],
      ["last", "End", "›|", say("To the end"), () => this.jump(this.last)],
    ];
    const buttons = this.actions.map(([id, , sign, label, action]) => button(sign, action, {
      id, title: label, ariaLabel: label || null, hidden: id.endsWith("deal") && !deals.length,
      className: id === "play" ? "primary" : "",
    }));
    this.playButton = buttons[3];
    return element("nav", {}, ...buttons);
  }

  judging() {
    const mistakes = this.where((_, version) => this.kindsAt(version).includes("mistake"));
    const to = (version) => version && this.jump(version);
    this.judges = [
      button(`‹ ${say("Mistake")}`, () => to(mistakes.findLast((v) => v < this.version)), { id: "previous-mistake" }),
      button(say("Better move"), () => this.jump(this.version, 0, !this.showsBetter), { id: "better" }),
      button(`${say("Mistake")} ›`, () => to(mistakes.find((v) => v > this.version)), { id: "next-mistake" }),
    ];
    this.mistakes = mistakes;
    return element("nav", { id: "judging" }, ...this.judges);
  }

  moves(notes) {
    const items = this.scenes.slice(1).map(({ text }, index) => {
      const version = index + 1, verdict = this.verdicts.get(version);
      return element("li", { className: this.kindsAt(version).join(" "), onclick: () => this.jump(version) },
        element("b", {}, `${version}.`), text,
        verdict?.verdict === "mistake" && element("small", {}, verdictInWords(verdict)),
        version in notes && element("span", { className: "note" }, notes[version]));
    });
    const list = element("ol", { id: "moves", className: "log panel", ariaLabel: say("Moves") });
    items.forEach((item) => list.append(item));
    return list;
  }

  /** The rounds that are over, or for a game that has no summaries its scores after each deal. */
  scoreRows() {
    const scoresAt = (version) => this.film.scores.findLast(([from]) => from <= version)?.[1];
    const rounds = this.where((scene) => scene.summary), sofar = (version) => version <= this.version;
    const rows = rounds.length
      ? rounds.filter(sofar).map((version) => {
        const { title, seats } = this.scenes[version].summary;
        return { title, points: seats.map((row) => row.points), totals: seats.map((row) => row.total) };
      })
      : this.where((scene) => scene.deal).filter(sofar).slice(1).map(
        (version, index) => ({ title: say("Deal {number}", { number: index + 1 }), totals: scoresAt(version - 1) }));
    const now = rounds.length && rows.length ? [] : [{ title: say("Now"), totals: scoresAt(this.version) }];
    return [...rows, ...now].filter(({ totals }) => Array.isArray(totals));
  }

  // Going to a move

  async draw(pace) {
    const { version, board, game } = this, scene = this.scenes[version], verdict = this.verdicts.get(version);
    const hasBetter = Boolean(verdict && verdict.best !== verdict.move);
    this.showsBetter &&= hasBetter;
    const frame = this.showsBetter
      ? { picture: this.picture(game.eyes.indexOf(verdict.seat), version - 1) }
      : { ...scene, picture: this.picture(this.eyes, version) };
    const shown = board.show({ ...frame, text: version ? `${version}. ${scene.text}` : "" }, pace);
    const isOver = version === this.last && game.outcome;
    if (this.showsBetter) {
      const offer = JSON.parse(this.text(verdict.offer));
      board.point(offer);
      board.say(say("Better: {move}", { move: offer.label }), "notice");
    } else if (verdict && (!isOver || verdict.verdict === "mistake")) {
      board.say(verdictInWords(verdict), verdict.verdict === "mistake" ? "problem" : "");
    } else if (isOver) board.say(`★ ${winnersLine(game.outcome, this.names)}`, "notice");
    this.follow(hasBetter);
    await shown;
    if (version !== this.version || board !== this.board || this.showsBetter) return;
    const sheets = [...scene.summary ? summarySheet(scene.summary, this.names) : [],
      ...isOver && scene.summary ? resultSheet(game.outcome, game.teams, this.names).slice(0, 1) : []];
    if (sheets.length) board.showSheet([...sheets, button(say("See the table"), () => board.showSheet(null))]);
  }

  /** Bring all that is round the board in step with it. */
  follow(hasBetter) {
    const { version, list } = this, current = list.children[version - 1], rows = this.scoreRows();
    this.scrub.value = version;
    this.chart?.moveTo(version);
    if (this.chart) {
      const [previous, better, next] = this.judges;
      [previous.disabled, next.disabled] = [!(this.mistakes[0] < version), !(this.mistakes.at(-1) > version)];
      Object.assign(better, { disabled: !hasBetter, ariaPressed: this.showsBetter });
    }
    this.sheet.hidden = !this.film.scores.length;
    this.sheet.replaceChildren(scoreSheet(rows, this.names));
    this.sheet.scrollTop = this.sheet.scrollHeight;
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "step");
    const top = (current?.offsetTop ?? 0) - list.scrollTop;
    const inView = top > -current?.offsetHeight && top < list.clientHeight;
    const whole = top >= 0 && top + current?.offsetHeight <= list.clientHeight;
    if (!(list.matches(":hover") ? inView : whole)) list.scrollTop += top - (list.clientHeight - (current?.offsetHeight ?? 0)) / 2;
    try {
      history.replaceState(null, "", this.link());
    } catch {
      // Some browsers limit how often the address may change. The link is still right.
    }
  }

  link() {
    const who = this.game.eyes[this.eyes];
    return `#move=${this.version}${who === "all" ? "" : `&seat=${who ?? "none"}`}`;
  }

  followLink() {
    const wanted = new URLSearchParams(location.hash.slice(1));
    const seat = wanted.get("seat") === "none" ? null : parseInt(wanted.get("seat"));
    this.eyes = Math.max(0, this.game.eyes.indexOf(seat));
    this.build();
    this.jump(parseInt(wanted.get("move")) || (this.where((scene) => scene.deal)[0] ?? 0));
  }

  jump(version, pace = 0, better = false) {
    this.stop();
    this.showsBetter = better;
    const to = Math.max(this.first, Math.min(this.last, version)), moves = to !== this.version;
    this.version = to;
    this.draw(moves ? pace : 0);
  }

  stop() {
    this.run = null;
    this.playButton.textContent = say("Play");
  }

  async playOrPause() {
    if (this.run) return this.stop();
    this.jump(this.version === this.last ? this.first : this.version);
    const run = this.run = {};
    this.playButton.textContent = say("Pause");
    while (this.run === run && this.version < this.last) {
      this.version += 1;
      await this.draw(0.7);
      await pause(this.scenes[this.version].summary ? 4000 : 600);
    }
    if (this.run === run) this.stop();
  }

  onKey(event) {
    const action = this.actions.find(([, key]) => key === event.key);
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action[4]();
  }
}
