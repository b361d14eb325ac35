// Pig as a game of boardgame.io.
const { INVALID_MOVE } = require("boardgame.io/core");

module.exports = {
  name: "pig",
  setup: () => ({ banked: [0, 0], atStake: 0 }),
  moves: {
    roll({ G, random, events }) {
      const pips = random.D6();
      G.atStake = pips === 1 ? 0 : G.atStake + pips;
      if (pips === 1) events.endTurn();
    },
    hold({ G, ctx, events }) {
      if (!G.atStake) return INVALID_MOVE;
      G.banked[ctx.currentPlayer] += G.atStake;
      G.atStake = 0;
      events.endTurn();
    },
  },
  endIf: ({ G }) => G.banked.some((points) => points >= 100),
  disableUndo: true,
};
