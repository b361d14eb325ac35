"""Games as PettingZoo environments. This needs the extra `pettingzoo`."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from tablegame._game import Game, log_of, new
from tablegame._model.errors import IllegalMove, PluginError, SetupError
from tablegame._model.events import Move
from tablegame._model.wording import missing_extra

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ImportError as error:
    raise ImportError(missing_extra("tablegame.pettingzoo", "pettingzoo")) from error

__all__ = ["Environment", "env"]


def env(
    name: str,
    *,
    players: int | None = None,
    variants: Iterable[str] = (),
    options: Mapping[str, Any] | None = None,
    plugins: Iterable[object] = (),
    render_mode: str | None = None,
) -> "Environment":
    """An AEC environment for a table given as for `tablegame.new`. Its agents are `player_0`..."""
    game = new(name, players=players, variants=variants, options=options, plugins=plugins)
    return Environment(game, render_mode)


class Environment(AECEnv):  # type: ignore[misc]
    """A game whose observations are made from views. Get one from `env`.

    Rewards come at the end: 1 for each winner and -1 for every other seat.
    """

    game: Game
    """The game under way. It holds every secret, and is not for agents."""

    agent_selection: str
    rewards: dict[str, int]
    terminations: dict[str, bool]

    def __init__(self, game: Game, render_mode: str | None) -> None:
        super().__init__()
        rules = log_of(game).opening.rules
        self.metadata = {
            "name": f"{game.ruleset}_v{rules.ruleset.rules_version}",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        if render_mode not in (None, "ansi", "human"):
            raise SetupError(f"render_mode is 'ansi' or 'human', not {render_mode!r}")
        self.game = game
        self.render_mode = render_mode
        with rules.hooks.blaming():
            encoding = rules.hooks.encoding(rules.setup)
        if encoding is None:
            raise SetupError(f"{game.ruleset} has no encoding hook, which an environment needs")
        self._encoding = encoding
        self._numbers = {key: number for number, key in enumerate(self._encoding.actions)}
        self._size = len(self._encoding.actions) + self._encoding.spare
        self._seeds = Random()
        self.possible_agents = [f"player_{seat}" for seat in range(len(game.players))]
        length = len(self._encoding.observe(game.view(0)))
        self.action_spaces = {agent: spaces.Discrete(self._size) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (length,), np.float32),
                action_mask=spaces.Box(0, 1, (self._size,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._begin()

    def observation_space(self, agent: str) -> Any:
        """A dictionary of `observation` and `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        """The same discrete actions all through the game."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Start a new game. A seed fixes it, and the games after it too."""
        if seed is not None:
            self._seeds = Random(f"environment/{seed}")
        old = self.game
        self.game = new(
            old.ruleset,
            players=len(old.players),
            variants=old.variants,
            options=old.options,
            seed=self._seeds.getrandbits(64) if seed is None else seed,
            plugins=log_of(old).opening.plugins,
        )
        self._begin()

    def moves(self, agent: str) -> dict[int, Move]:
        """The legal moves of the agent whose turn it is, by action."""
        seat = self.possible_agents.index(agent)
        legal = self.game.legal_moves(seat) if agent == self.agent_selection else ()
        view = self.game.view(seat)
        moves: dict[int, Move] = {}
        spare = iter(range(len(self._encoding.actions), self._size))
        for move in legal:
            number = self._numbers.get(self._encoding.action(view, move))
            number = next(spare, None) if number is None or number in moves else number
            if number is None:
                raise PluginError(f"plugin {self.game.ruleset!r}: its encoding has too few actions")
            moves[number] = move
        return moves

    def observe(self, agent: str) -> dict[str, Any]:
        """An agent's view in numbers, and the mask of its legal actions."""
        view = self.game.view(self.possible_agents.index(agent))
        mask = np.zeros(self._size, np.int8)
        mask[list(self.moves(agent))] = 1
        observation = np.array(self._encoding.observe(view), np.float32)
        return {"observation": observation, "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Make the move of the agent whose turn it is. A masked action raises `IllegalMove`."""
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        move = None if action is None else self.moves(agent).get(int(action))
        if move is None:
            raise IllegalMove(
                "not_allowed", "the mask doesn't allow the action {action}", {"action": str(action)}
            )
        self.game.play(self.possible_agents.index(agent), move)
        if self.game.outcome is None:
            self.agent_selection = self.possible_agents[self.game.to_move[0]]
        else:
            for seat, name in enumerate(self.agents):
                self.rewards[name] = 1 if seat in self.game.outcome.winners else -1
                self.terminations[name] = True
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The spectator's table: returned, or printed in the mode `human`."""
        if self.render_mode != "human":
            return str(self.game)
        print(self.game)
        return None

    def close(self) -> None:
        """An environment holds nothing that needs closing."""

    def _begin(self) -> None:
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[self.game.to_move[0]]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
