// This page knows no rules. It shows a picture, and the moves that the server lists.
import { byId, call, element } from "./page.js";

const [gameId, token] = location.hash.slice(1).split("/");
const table = `tables/${encodeURIComponent(gameId)}`;
let seen = null, picked = null;

function draw() {
  const { view, moves, feed, picture } = seen, names = (seats) => seats.map((s) => view.players[s]).join(", ");
  const hand = Array.isArray(view.hand) ? view.hand : [];
  const cardsOf = (move) => (move.cards ?? []).filter((card) => hand.includes(card));
  document.title = `${view.players[view.seat]} at ${view.game}`;
  byId("picture").innerHTML = picture; // the engine has escaped every name in it
  byId("status").textContent = view.outcome ? `Won by ${names(view.outcome.winners) || "nobody"}`
    : !moves.length ? `Waiting for ${names(view.to_move)}`
    : moves.some((move) => cardsOf(move).length) ? "Your move: pick a card" : "Your move";
  byId("hand").replaceChildren(...hand.map((card, place) => element("button", {
    disabled: !moves.some((move) => cardsOf(move).includes(card)),
    ariaPressed: place === picked,
    onclick() { picked = place; draw(); byId("hand").children[place].focus(); },
  }, card)));
  byId("moves").replaceChildren(...moves
    .filter((move) => !cardsOf(move).length || cardsOf(move).includes(hand[picked]))
    .map((move) => element("button", { onclick: () => play(move.text, view.version) }, move.text)));
  if (view.outcome) byId("moves").append(element("button", { onclick: download }, "Save the record"));
  byId("feed").replaceChildren(...feed.toReversed().map((entry) => element("li", {}, [
    entry.kind === "move" ? `${names([entry.seat])}: ${entry.move}` : entry.name ?? entry.reason,
    ...entry.effects.flatMap((effect) => effect.text ?? []),
  ].join(", "))));
}

async function play(move, version) {
  try {
    await call(`${table}/moves`, { token, body: { move, version } });
  } catch (error) {
    byId("problem").textContent = error.message;
  }
}

async function download() {
  const href = URL.createObjectURL(await (await call(`${table}/record`, { token })).blob());
  element("a", { href, download: `${seen.view.game}.txt` }).click();
}

onhashchange = () => location.reload();
let after = "";
while (!seen?.view.outcome) {
  try {
    const before = seen;
    seen = await (await call(`${table}?after=${after}`, { token })).json();
    after = seen.view.version;
    if (JSON.stringify(seen.view.hand) !== JSON.stringify(before?.view.hand)) picked = null;
    byId("problem").textContent = "";
    draw();
  } catch (error) {
    byId("problem").textContent = error.status ? error.message : "No connection. Trying again.";
    if (error.status < 500) break;
    after = "";
    await new Promise((done) => setTimeout(done, 1000));
  }
}
