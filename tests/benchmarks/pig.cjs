// Pig in boardgame.io. For each line of input, a number of seconds, it plays at random for so long
// and prints the microseconds of processor time for each decision.
const { createInterface } = require("node:readline");
const { Client } = require("boardgame.io/client");
const pig = require("./pig-game.cjs");

function playout() {
  const client = Client({ game: pig, numPlayers: 2, debug: false });
  let decisions = 0;
  for (let state = client.getState(); !state.ctx.gameover; state = client.getState()) {
    client.moves[state.G.atStake && Math.random() < 0.5 ? "hold" : "roll"]();
    decisions += 1;
  }
  return decisions;
}

createInterface({ input: process.stdin }).on("line", (seconds) => {
  const start = process.cpuUsage();
  let [decisions, spent] = [0, 0];
  while (spent < 1e6 * Number(seconds)) {
    decisions += playout();
    const { user, system } = process.cpuUsage(start);
    spent = user + system;
  }
  console.log(spent / decisions);
});
