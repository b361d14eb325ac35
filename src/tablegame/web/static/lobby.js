// Choosing a game, its house rules and its players. The server says what a choice comes to.

import { insist, newKey, problemOf, ready, rulesPage, troubleOf } from "./api.js";
import { element, fill, languageSwitch } from "./elements.js";
import { Seats } from "./lobby-seats.js";
import { optionField } from "./option-field.js";
import { addOwnTable, drawOwnTables, keepSeatToken, ownTables } from "./own-tables.js";
import { recordOpener } from "./records.js";
import { inWords } from "./times.js";
import { capital, language, say, sentence, together } from "./words.js";

/** @typedef {{name: string, of: string | null, title: string, summary: string, seats: number[], standalone: boolean, conflicts: string[]}} Plugin */

const CLOCKS = [0, 20, 30, 60, 120, 300, 3600, 86_400, 3 * 86_400];
const DOUBLE_CLICK = 2000; // milliseconds for which a click on Create gives the same table again

const wish = { game: "", variants: /** @type {string[]} */ ([]), seats: 0, clock: 0, hints: false };
/** @type {Record<string, Record<string, unknown>>} The options that the visitor has set, by the plugin that has them. */
let options = {};
/** @type {Plugin[]} */
let plugins = [];
let lastRequest = { text: "", key: "", until: 0 };
let previews = 0;

const seats = new Seats();
const form = element("form", { onsubmit: create });
const [games, variants, optionFields] = ["games", "variants", "options"].map((id) => element("div", { id }));
const size = element("select", { id: "size", onchange: () => change({ seats: Number(size.value) }) });
const rules = element("a", { id: "how-to-play", className: "button", target: "_blank" });
const problem = element("p", { id: "problem", role: "alert", className: "problem" });

/** @param {string} name */
const named = (name) => /** @type {Plugin} */ (plugins.find((plugin) => plugin.name === name));
/** @param {string[]} names */
const titlesOf = (names) => names.map((name) => named(name).title);
const ruleset = () => named(wish.game).of ?? wish.game;
const setUp = () => ({
  game: wish.game,
  variants: wish.variants,
  options: Object.assign({}, ...Object.values(options)),
});
const complainOfTrouble = (/** @type {unknown} */ error) => (problem.textContent = troubleOf(error));

/**
 * Redraw a part, hide its panel if it is empty, and leave the keyboard on the control that had it.
 * @param {HTMLElement} part
 * @param {HTMLElement[]} children
 */
function refill(part, children) {
  const focused = document.activeElement?.id;
  Object.assign(fill(part, ...children).parentElement ?? {}, { hidden: !children.length });
  if (focused) document.getElementById(focused)?.focus();
}

/**
 * @param {"radio" | "checkbox"} type
 * @param {Plugin} plugin
 * @param {() => unknown} onchange
 */
function choice(type, { name, title, summary, conflicts }, onchange) {
  const barredBy = type === "radio" ? [] : conflicts.filter((other) => wish.variants.includes(other));
  const note = barredBy.length ? say("Not with {variants}", { variants: together(titlesOf(barredBy)) }) : summary;
  const checked = name === wish.game || wish.variants.includes(name);
  return element(
    "label",
    { className: "choice" },
    element("input", { id: `rule-${name}`, type, name: type, checked, onchange, disabled: barredBy.length > 0 }),
    element("span", {}, element("b", {}, title), element("small", {}, note)),
  );
}

function drawRules() {
  const pick = (/** @type {string} */ game) => {
    options = {};
    change({ game, variants: [], seats: 0 });
  };
  const toggle = (/** @type {string} */ name) => {
    delete options[name];
    change({
      variants: wish.variants.includes(name)
        ? wish.variants.filter((other) => other !== name)
        : [...wish.variants, name],
    });
  };
  const offered = plugins
    .filter((one) => !one.of)
    .flatMap((game) => [game, ...plugins.filter((one) => one.standalone && one.of === game.name)]);
  refill(
    games,
    offered.map((one) => choice("radio", one, () => pick(one.name))),
  );
  const houseRules = plugins.filter(
    (one) => one.of === ruleset() && !one.standalone && !one.conflicts.includes(wish.game),
  );
  refill(
    variants,
    houseRules.map((one) => choice("checkbox", one, () => toggle(one.name))),
  );
}

/** @param {import("./option-field.js").Option[]} offered */
function drawOptions(offered) {
  const shape = JSON.stringify([language(), wish.game, offered]);
  if (optionFields.dataset.shape === shape) return;
  optionFields.dataset.shape = shape;
  const fields = offered.map((option) => {
    const { key, plugin, summary } = option;
    const value = key in (options[plugin] ?? {}) ? options[plugin][key] : option.default;
    const field = optionField(option, value, (chosen) => {
      options[plugin] = { ...options[plugin], [key]: chosen };
      change({});
    });
    const owner = wish.variants.includes(plugin) && element("small", {}, ` (${named(plugin).title})`);
    return element("label", { className: "field" }, element("span", {}, capital(summary || key), owner), field);
  });
  refill(optionFields, fields);
}

function drawSizes() {
  const usual = named(ruleset()).seats;
  const chosen = [...(named(wish.game).of ? [wish.game] : []), ...wish.variants].sort();
  const [first = usual, ...others] = chosen.map((name) => named(name).seats).filter((some) => some.length);
  const shared = first.filter((count) => others.every((some) => some.includes(count)));
  const sizes = shared.length ? shared : first;
  if (!sizes.includes(wish.seats)) wish.seats = sizes.includes(usual[0]) ? usual[0] : sizes[0];
  fill(size, ...sizes.map((count) => element("option", { selected: count === wish.seats }, count)));
  seats.draw(wish.seats);
}

/** @param {Partial<typeof wish>} changes */
async function change(changes) {
  Object.assign(wish, changes);
  drawRules();
  drawSizes();
  const [number, body] = [++previews, { ...setUp(), seats: wish.seats }];
  form.setAttribute("aria-busy", "true");
  try {
    const preview = await insist("preview", { body }, complainOfTrouble);
    if (number !== previews) return;
    rules.href = rulesPage(body);
    drawOptions(preview.options);
    seats.draw(wish.seats, preview);
    problem.textContent = preview.problem ? sentence(say("These rules can't be played: {problem}", preview)) : "";
  } catch (error) {
    problem.textContent = problemOf(error);
  }
  form.setAttribute("aria-busy", "false");
}

/** @param {SubmitEvent} event */
async function create(event) {
  event.preventDefault();
  const body = { ...setUp(), ...seats.wish(), clock: wish.clock, hints: wish.hints };
  const isRepeated = JSON.stringify(body) === lastRequest.text && performance.now() < lastRequest.until;
  const request = (lastRequest = {
    text: JSON.stringify(body),
    key: isRepeated ? lastRequest.key : newKey(),
    until: Infinity,
  });
  try {
    const made = await insist("tables", { body: { ...body, key: request.key } }, complainOfTrouble);
    const [invitation, ...links] = [made.invitation, ...made.links].map(
      (link) => link && link.slice(link.lastIndexOf("table.html#")),
    );
    keepSeatToken(
      made.id,
      made.tokens.find((/** @type {string | null} */ token) => token !== null),
    );
    addOwnTable({ title: titlesOf([wish.game, ...wish.variants]).join(" + "), names: made.names, links, invitation });
    problem.textContent = "";
    ownTables.querySelector("a")?.focus();
  } catch (error) {
    problem.textContent = problemOf(error);
  }
  request.until = performance.now() + DOUBLE_CLICK;
}

async function build() {
  plugins = await insist("games");
  const panel = (title = "", /** @type {HTMLElement[]} */ ...parts) =>
    element("fieldset", { className: "panel" }, element("legend", {}, title), ...parts);
  const field = (label = "", /** @type {HTMLElement} */ control) =>
    element("label", { className: "field" }, label, control);
  const clocks = CLOCKS.map((seconds) =>
    element("option", { selected: seconds === wish.clock }, seconds ? inWords(seconds) : say("None")),
  );
  const clock = element(
    "select",
    { id: "clock", onchange: () => (wish.clock = CLOCKS[clock.selectedIndex]) },
    ...clocks,
  );
  const hints = element("input", {
    id: "hints",
    type: "checkbox",
    checked: wish.hints,
    onchange: () => (wish.hints = hints.checked),
  });
  const players = panel(
    say("Players"),
    field(say("Seats"), size),
    element(
      "p",
      { className: "faint" },
      say("Name yourself. Each other seat is for a person that you name, a bot, or a friend that you invite."),
    ),
    seats.root,
    field(say("Time for a turn, after which a bot plays it"), clock),
    field(say("Players may ask for hints"), hints),
  );
  fill(
    form,
    element(
      "div",
      {},
      panel(say("Game"), games),
      element("p", {}, fill(rules, say("How to play"))),
      panel(say("House rules"), variants),
    ),
    element(
      "div",
      {},
      panel(say("Options"), optionFields),
      players,
      problem,
      element("button", { id: "create", className: "primary" }, say("Create the table")),
    ),
  );
  delete optionFields.dataset.shape;
  document.documentElement.lang = language();
  document.title = say("A new table");
  document.body.className = "lobby";
  fill(
    document.body,
    element("header", {}, element("h1", {}, document.title), languageSwitch(build)),
    ownTables,
    form,
    recordOpener(),
  );
  drawOwnTables();
  await change({ game: wish.game || plugins.find((one) => !one.of)?.name });
}

await ready();
await build();
