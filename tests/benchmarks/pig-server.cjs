// boardgame.io's server for Pig, in memory, in a process of its own. For each line of input, a number
// of moves, two clients make so many, and it prints the server's microseconds of processor time for each.
const { fork } = require("node:child_process");
const { once } = require("node:events");
const { createInterface } = require("node:readline");
const { Client } = require("boardgame.io/client");
const { SocketIO } = require("boardgame.io/multiplayer");
const { Server } = require("boardgame.io/server");
const pig = require("./pig-game.cjs");

const game = { ...pig, endIf: undefined };

async function serve() {
  const { appServer } = await Server({ games: [game], origins: [] }).run({ port: { port: 0, host: "127.0.0.1" } });
  process.on("message", () => process.send(process.cpuUsage())).on("disconnect", process.exit);
  process.send(appServer.address().port);
}

async function play() {
  const server = fork(__filename, ["serve"], { stdio: ["ignore", "ignore", "inherit", "ipc"] });
  const [port] = await once(server, "message");
  const spent = async () => {
    server.send("spent");
    const [{ user, system }] = await once(server, "message");
    return user + system;
  };
  let matches = 0;
  for await (const moves of createInterface({ input: process.stdin })) {
    const table = { game, matchID: `match ${matches++}`, numPlayers: 2, debug: false };
    const clients = ["0", "1"].map((playerID) =>
      Client({ ...table, playerID, multiplayer: SocketIO({ server: `127.0.0.1:${port}` }) }),
    );
    const reach = async (id) => {
      while (!clients.every((client) => client.getState()?._stateID >= id)) await new Promise(setImmediate);
    };
    clients.forEach((client) => client.start());
    await reach(0);
    const start = await spent();
    for (let made = 1; made <= Number(moves); made += 1) {
      const { G, ctx } = clients[0].getState();
      clients[ctx.currentPlayer].moves[G.atStake && Math.random() < 0.5 ? "hold" : "roll"]();
      await reach(made);
    }
    console.log(((await spent()) - start) / Number(moves));
    clients.forEach((client) => client.stop());
  }
  process.exit();
}

(process.argv[2] === "serve" ? serve : play)();
