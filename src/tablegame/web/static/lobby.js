// Choosing a game, its house rules and its players. The server says what a choice comes to.
import { address, insist, ready, sentence } from "./api.js";
import { button, capital, copyButton, element, language, languageSwitch, recall, remember, say, together } from "./words.js";

const KEPT = `tablegame-tables-${address(".")}`;
const CLOCKS = [0, 20, 30, 60, 120, 300];

const wish = { game: null, variants: [], seats: 0, names: [], options: {}, clock: 0 };
let plugins, preview, key, asked = 0, creating = false;
const parts = {};

const named = (name) => plugins.find((plugin) => plugin.name === name);
const nameAt = (seat) => wish.names[seat]?.trim() || `Bot ${seat}`;

/** Redraw a part, and leave the keyboard on the control that had it. */
function fill(part, ...children) {
  const focused = document.activeElement?.id;
  part.replaceChildren(...children.filter(Boolean));
  if (focused) document.getElementById(focused)?.focus();
}

function choice(type, plugin, checked, onchange, barredBy = []) {
  const note = barredBy.length ? say("Not with {variants}", { variants: together(barredBy) }) : plugin.summary;
  return element("label", { className: "choice" },
    element("input", { id: `rule-${plugin.name}`, type, name: type, checked, onchange, disabled: barredBy.length > 0 }),
    element("span", {}, element("b", {}, plugin.name), element("small", {}, note)));
}

function drawRules() {
  const pick = (name) => () => change({ game: name, variants: [], options: {}, seats: 0 });
  fill(parts.games, ...plugins.filter((one) => !one.of).map((one) => choice("radio", one, one.name === wish.game, pick(one.name))));
  const variants = plugins.filter((one) => one.of === wish.game);
  parts.variants.parentNode.hidden = !variants.length;
  fill(parts.variants, ...variants.map(({ name, conflicts }) => {
    const others = wish.variants.filter((other) => other !== name), isOn = wish.variants.includes(name);
    const toggle = () => change({ variants: isOn ? others : [...others, name] });
    return choice("checkbox", named(name), isOn, toggle, conflicts.filter((other) => others.includes(other)));
  }));
}

function optionField({ key: name, kind, choices, optional, min = "", max = "", step, default: usual }) {
  const value = name in wish.options ? wish.options[name] : usual, id = `option-${name}`;
  const set = (to) => change({ options: { ...wish.options, [name]: to } });
  if (kind === "switch") return element("input", { id, type: "checkbox", checked: value, onchange: ({ target }) => set(target.checked) });
  if (kind === "choice") {
    const all = [...optional ? [[null, "–"]] : [], ...choices];
    return element("select", { id, onchange: ({ target }) => set(all[target.selectedIndex][0]) },
      ...all.map(([one, label]) => element("option", { selected: one === value }, label)));
  }
  const read = (text) => {
    try {
      return kind === "text" ? text : text === "" && optional ? null : JSON.parse(text);
    } catch {
      return text; // the server says what is wrong with it
    }
  };
  const limits = kind === "number" ? { type: "number", min, max, step, required: !optional } : { type: "text" };
  const shown = kind === "json" ? JSON.stringify(value) : value ?? "";
  return element("input", { id, ...limits, value: shown, oninput: ({ target }) => set(read(target.value)) });
}

function drawOptions() {
  const shape = JSON.stringify([language(), preview.options]);
  if (parts.options.dataset.shape === shape) return;
  parts.options.dataset.shape = shape;
  parts.options.parentNode.hidden = !preview.options.length;
  fill(parts.options, ...preview.options.map((option) => element("label", { className: "field" },
    element("span", {}, capital(option.summary || option.key), option.plugin !== wish.game && element("small", {}, ` (${option.plugin})`)),
    optionField(option))));
}

function drawSeats(sizes) {
  fill(parts.size, ...sizes.map((count) => element("option", { selected: count === wish.seats }, count)));
  if (parts.seats.children.length === wish.seats) return;
  fill(parts.seats, ...Array.from({ length: wish.seats }, (_, seat) => element("div", { className: "seat" },
    element("input", {
      id: `name-${seat}`, type: "text", maxLength: 200, value: wish.names[seat] ?? "", placeholder: say("A bot"),
      ariaLabel: say("Player {number}", { number: seat + 1 }), autocomplete: "off",
      oninput: ({ target }) => {
        wish.names[seat] = target.value;
        key = null;
        drawTeams();
      },
    }), element("small"))));
}

function drawTeams() {
  const folded = (seat) => nameAt(seat).normalize("NFKC").toLowerCase().replace(/\s+/g, " ");
  [...parts.seats.children].forEach(({ children: [input, note] }, seat) => {
    const partners = preview?.teams.find((team) => team.includes(seat))?.filter((other) => other !== seat) ?? [];
    const twice = input.value.trim() && wish.names.slice(0, seat).some((name, other) => name?.trim() && folded(other) === folded(seat));
    input.setCustomValidity(twice ? sentence(say("two players are called {name}", { name: nameAt(seat) })) : "");
    note.className = twice ? "problem" : "";
    note.textContent = input.validationMessage || (partners.length ? say("with {partners}", { partners: together(partners.map(nameAt)) }) : "");
  });
}

async function change(changes) {
  Object.assign(wish, changes);
  key = null;
  const game = named(wish.game);
  const sizes = [...wish.variants.toSorted().map(named), game].find((one) => one.seats.length).seats;
  if (!sizes.includes(wish.seats)) wish.seats = sizes.includes(game.seats[0]) ? game.seats[0] : sizes[0];
  drawRules();
  drawSeats(sizes);
  const asking = ++asked;
  parts.form.ariaBusy = true;
  try {
    const answer = await insist("preview", { body: { ...wish, names: [] } }, () => complain(say("No connection. Trying again.")));
    if (asking !== asked) return;
    preview = answer;
    drawOptions();
    drawTeams();
    complain(preview.problem ? say("These rules can't be played: {problem}", preview) : "");
  } catch (error) {
    complain(error.message);
  }
  parts.form.ariaBusy = false;
}

function complain(text) {
  parts.problem.textContent = text && sentence(text);
}

/** Until something is changed the key stays, so a second click gets the same table again. */
async function create(event) {
  event.preventDefault();
  if (creating) return;
  creating = true;
  key ??= [...crypto.getRandomValues(new Uint32Array(6))].join("-");
  const names = Array.from({ length: wish.seats }, (_, seat) => wish.names[seat]?.trim() ?? "");
  const options = Object.fromEntries(Object.entries(wish.options).filter(([name]) => preview.options.some((one) => one.key === name)));
  try {
    const body = { game: wish.game, variants: wish.variants, names, options, clock: wish.clock, key };
    const made = await insist("tables", { body }, () => complain(say("No connection. Trying again.")));
    const links = made.links.map((link) => link && link.slice(link.lastIndexOf("table.html#")));
    const table = { title: [wish.game, ...wish.variants].join(" + "), names: made.names, links };
    keep([table, ...tables.filter((old) => String(old.links) !== String(links))]);
    complain("");
    parts.tables.querySelector("a").focus();
  } catch (error) {
    complain(error.message);
  }
  creating = false;
}

let tables = recall(KEPT) ?? [];

function keep(some) {
  remember(KEPT, tables = some.slice(0, 20));
  parts.tables.hidden = !tables.length;
  fill(parts.tables, element("h2", {}, say("Your tables")),
    element("p", { className: "faint" }, say("Give each player their own link. Whoever has it plays that seat.")),
    ...tables.map((table) => element("div", { className: "table" },
      element("div", { className: "row" }, element("b", {}, table.title),
        button(say("Forget"), () => confirm(say("Forget these links? The table itself stays.")) && keep(tables.filter((one) => one !== table)))),
      ...table.links.map((link, seat) => link && element("div", { className: "row" },
        element("span", {}, table.names[seat]),
        element("a", { href: address(link), target: "_blank", className: "button primary" }, say("Sit down")),
        copyButton(say("Copy the link"), () => address(link)))))));
}

async function build() {
  plugins = await insist("games");
  const section = (title, name) => element("fieldset", { className: "panel" }, element("legend", {}, title), parts[name] = element("div", { id: name }));
  const clocks = CLOCKS.map((seconds) => element("option", { selected: seconds === wish.clock }, seconds ? `${seconds} s` : say("None")));
  document.documentElement.lang = language();
  document.title = say("A new table");
  document.body.className = "lobby";
  document.body.replaceChildren(
    element("header", {}, element("h1", {}, document.title), languageSwitch(build)),
    parts.tables = element("section", { id: "links", className: "panel" }),
    parts.form = element("form", { onsubmit: create },
      element("div", {}, section(say("Game"), "games"), section(say("House rules"), "variants")),
      element("div", {}, section(say("Options"), "options"),
        element("fieldset", { className: "panel" }, element("legend", {}, say("Players")),
          element("label", { className: "field" }, say("Seats"),
            parts.size = element("select", { id: "size", onchange: () => change({ seats: Number(parts.size.value) }) })),
          element("p", { className: "faint" }, say("Name the people. A bot takes each seat that you leave empty.")),
          parts.seats = element("div", { id: "seats" }),
          element("label", { className: "field" }, say("Time for a move, after which a bot makes it"),
            element("select", { id: "clock", onchange: ({ target }) => change({ clock: CLOCKS[target.selectedIndex] }) }, ...clocks))),
        parts.problem = element("p", { id: "problem", role: "alert", className: "problem" }),
        element("button", { id: "create", className: "primary" }, say("Create the table")))));
  keep(tables);
  await change({ game: wish.game ?? plugins.find((one) => !one.of).name });
}

await ready();
await build();
