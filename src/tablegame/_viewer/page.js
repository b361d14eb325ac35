"use strict";
const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("data").textContent);
let frames, stops, version = 0, eyes = 0, timer = null;

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return JSON.parse(await new Response(stream).text());
}

// A version at which chance is due has no picture of its own: it shows the one that follows.
const stopFrom = (wanted) => stops.find((stop) => stop >= wanted) ?? stops.at(-1);

function draw() {
  const runs = frames.pictures[eyes][stopFrom(version)], lines = [];
  for (let i = 0; i < runs.length; i += 2) {
    lines.push(...frames.lines.slice(runs[i], runs[i] + runs[i + 1]));
  }
  byId("picture").innerHTML = lines.join("\n");
  const { status, scores } = frames.facts[stopFrom(version)];
  byId("status").textContent = status;
  byId("scores").replaceChildren(...game.players.map((name, seat) => {
    const row = element("tr", "");
    row.append(element("td", name), element("td", scores?.[seat] ?? ""));
    return row;
  }));
  byId("now").textContent = version ? `${version}. ${frames.moves[eyes][version - 1]}` : "Start";
  byId("scrub").value = version;

  const list = byId("moves"), current = list.children[version - 1];
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "step");
  list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
  const seat = game.eyes[eyes];
  byId("link").href = `#move=${version}${seat === null ? "" : `&seat=${seat}`}`;
}

function listMoves() {
  const items = document.createDocumentFragment();
  frames.moves[eyes].forEach((text, index) => {
    const item = element("li", text, game.deals.includes(index + 1) ? "deal" : "");
    if (index + 1 in game.notes) item.append(element("span", game.notes[index + 1], "note"));
    item.onclick = () => jump(index + 1);
    items.append(item);
  });
  byId("moves").replaceChildren(items);
}

function go(wanted) {
  version = Math.max(Math.min(1, stops[0]), Math.min(stops.at(-1), wanted));
  draw();
  try {
    history.replaceState(null, "", byId("link").href);
  } catch {
    // Some browsers limit how often the address may change. The link is still right.
  }
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function jump(wanted) {
  pause();
  go(wanted);
}

function playOrPause() {
  if (timer) return pause();
  if (version === stops.at(-1)) go(stops[0]);
  byId("play").textContent = "Pause";
  timer = setInterval(() => (version < stops.at(-1) ? go(version + 1) : pause()), 700);
}

function followLink() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  eyes = Math.max(0, game.eyes.indexOf(parseInt(wanted.get("seat"))));
  byId("eyes").selectedIndex = eyes;
  listMoves();
  jump(parseInt(wanted.get("move")) || stops[0]);
}

const controls = [
  ["first", "Home", () => jump(stops[0])],
  ["previous-deal", "PageUp", () => jump(game.deals.findLast((v) => v < version) ?? stops[0])],
  ["previous", "ArrowLeft", () => jump(version - 1)],
  ["play", " ", playOrPause],
  ["next", "ArrowRight", () => jump(version + 1)],
  ["next-deal", "PageDown", () => jump(game.deals.find((v) => v > version) ?? stops.at(-1))],
  ["last", "End", () => jump(stops.at(-1))],
];

function onKey(event) {
  const control = controls.find(([, key]) => key === event.key);
  const taken = event.target.tagName === "SELECT" || (event.key === " " && event.target.tagName === "BUTTON");
  if (!control || taken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  control[2]();
}

async function start() {
  frames = await unpack(game.frames);
  stops = frames.facts.flatMap((facts, at) => (facts ? [at] : []));
  document.title = byId("title").textContent = game.title;
  byId("meta").textContent = Object.entries(game.meta).map((pair) => pair.join(": ")).join(" · ");
  byId("eyes").append(...game.eyes.map((seat) => element("option", game.players[seat] ?? "a spectator")));
  byId("eyes").onchange = () => {
    eyes = byId("eyes").selectedIndex;
    listMoves();
    go(version);
  };
  byId("scrub").max = stops.at(-1);
  byId("scrub").oninput = () => jump(Number(byId("scrub").value));
  for (const [id, , action] of controls) byId(id).onclick = action;
  byId("previous-deal").hidden = byId("next-deal").hidden = !game.deals.length;
  addEventListener("keydown", onKey);
  addEventListener("hashchange", followLink);
  followLink();
}

start();
