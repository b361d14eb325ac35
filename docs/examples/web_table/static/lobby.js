import { byId, call, element } from "./page.js";

const plugins = await (await call("games")).json();
const inputs = (id) => [...byId(id).querySelectorAll("input")];
const variants = () => inputs("variants").filter((box) => box.checked).map((box) => box.value);

function offerVariants() {
  byId("variants").replaceChildren(...plugins.filter((p) => p.of === byId("game").value).map(
    (p) => element("label", {}, element("input", { type: "checkbox", value: p.name }), `${p.name} `)));
  offerSeats();
}

function offerSeats() {
  const chosen = [...variants(), byId("game").value].map((name) => plugins.find((p) => p.name === name));
  const { seats } = chosen.find((p) => p.seats.length), before = Number(byId("seats").value);
  byId("seats").replaceChildren(...seats.map((n) => element("option", { selected: n === before }, n)));
  offerNames();
}

function offerNames() {
  const typed = inputs("names");
  byId("names").replaceChildren(...Array.from({ length: byId("seats").value }, (_, seat) =>
    typed[seat] ?? element("input", { placeholder: "a bot", ariaLabel: `Seat ${seat}` })));
}

async function create(event) {
  event.preventDefault();
  const names = inputs("names").map((input) => input.value.trim());
  try {
    const body = { game: byId("game").value, variants: variants(), names };
    const table = await (await call("tables", { body })).json();
    byId("links").replaceChildren(...table.links.flatMap((href, seat) => href ? element(
      "li", {}, `Only for ${table.names[seat]}: `, element("a", { href, target: "_blank" }, origin + href)) : []));
    byId("problem").textContent = "";
  } catch (error) {
    byId("problem").textContent = error.message;
  }
}

byId("game").append(...plugins.filter((p) => !p.of).map((p) => element("option", {}, p.name)));
byId("game").onchange = offerVariants;
byId("variants").onchange = offerSeats;
byId("seats").onchange = offerNames;
byId("form").onsubmit = create;
offerVariants();
