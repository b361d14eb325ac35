import { Board } from "./board.js";
import { loadPyodide } from "./pyodide/pyodide.mjs";

const [choice, file, replay] = ["game", "record", "replay"].map((id) => document.getElementById(id));
const board = new Board(document.getElementById("board"), { onMove: ({ text }) => show(python.play(text)) });
board.say("Loading Python…");

const pyodide = await loadPyodide();
const fetched = async (name) => (await fetch(name)).arrayBuffer();
pyodide.unpackArchive(await fetched("libraries.zip"), "zip");
pyodide.unpackArchive(await fetched("tablegame.whl"), "zip");
pyodide.FS.writeFile("play.py", new Uint8Array(await fetched("play.py")));
const python = pyodide.pyimport("play");

async function show(answer) {
  const { offers, ...frame } = JSON.parse(answer);
  await board.show(frame);
  if (offers.length) board.offer(offers, "Your move");
  else board.say("The game is over.");
}

choice.onchange = () => show(python.start(choice.value));
file.onchange = async () => {
  const { page, error } = JSON.parse(python.replay(new Uint8Array(await file.files[0].arrayBuffer())));
  if (error) board.say(error, "problem");
  Object.assign(replay, { srcdoc: page ?? "", hidden: !page }).scrollIntoView();
};
choice.disabled = file.disabled = false;
choice.onchange();
