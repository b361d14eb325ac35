"""Games as PettingZoo environments. This needs the extra `pettingzoo`."""

from array import array
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, get_args

import attrs

from tablegame._bots.encoding import by_the_piles, squashed
from tablegame._core.views import SharingViewer
from tablegame._data.plain import Data
from tablegame._game import Game, log_of, new
from tablegame._model.errors import PluginError, SetupError
from tablegame._model.moves import Move
from tablegame._model.refusals import IllegalMove
from tablegame._model.state import Memory, is_per_seat
from tablegame._plugins import hookspecs
from tablegame._words.wording import missing_extra

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ImportError as error:
    raise ImportError(missing_extra("tablegame.pettingzoo", "pettingzoo")) from error

__all__ = ["Environment", "env"]

_SPARE_FOR_ANSWERS = 512


def env(
    name: str,
    *,
    players: int | None = None,
    variants: Iterable[str] = (),
    options: Mapping[str, Any] | None = None,
    plugins: Iterable[object] = (),
    render_mode: str | None = None,
    with_memory: bool = False,
) -> "Environment":
    """An AEC environment for a set-up given as for `tablegame.new`. Its agents are `player_0`...

    With `with_memory`, observations end with the numbers and flags that variants show in a view.
    Where a rule asks questions, a flag before those says whether one is being asked.
    """
    game = new(name, players=players, variants=variants, options=options, plugins=plugins)
    return Environment(game, render_mode, with_memory)


class Environment(AECEnv):  # type: ignore[misc]
    """A game whose observations are made from views. Get one from `env`.

    Rewards come at the end: 1 for each winner and -1 for every other seat.
    """

    game: Game
    """The game under way. It holds every secret, and is not for agents."""

    agent_selection: str
    rewards: dict[str, int]
    terminations: dict[str, bool]
    truncations: dict[str, bool]

    def __init__(self, game: Game, render_mode: str | None, with_memory: bool = False) -> None:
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
        with rules.blaming():
            encoding = rules.ask(hookspecs.encoding, rules.setup)
            encoding = by_the_piles(rules) if encoding is None and rules.piles else encoding
        if encoding is None:
            raise SetupError(f"{game.ruleset} has no encoding hook, which an environment needs")
        self._encoding = encoding
        self._with_memory = with_memory
        self._has_questions = rules.due_text.has_questions
        self._memories = [m for m in rules.memories if with_memory and _is_observable(m)]
        self._seen: _Seen | None = None
        self._numbers = {key: number for number, key in enumerate(self._encoding.actions)}
        self._size = len(self._encoding.actions) + self._encoding.spare
        self._size += _SPARE_FOR_ANSWERS if self._has_questions else 0
        self._seeds = Random()
        self.possible_agents = [f"player_{seat}" for seat in range(len(game.players))]
        self._viewers = [SharingViewer(seat, game.players) for seat in range(len(game.players))]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        length = len(self._observation(game.view(0)))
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
        return dict(self._look(agent).moves)

    def observe(self, agent: str) -> dict[str, Any]:
        """An agent's view in numbers, and the mask of its legal actions."""
        seen, mask = self._look(agent), bytearray(self._size)
        for number in seen.moves:
            mask[number] = 1
        observation = self._observation(seen.view)
        return {"observation": observation, "action_mask": np.frombuffer(mask, np.int8)}

    def step(self, action: int | None) -> None:
        """Make the move of the agent whose turn it is. A masked action raises `IllegalMove`."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            if not self.terminations[agent]:  # the game can't go on without this agent
                self.truncations = dict.fromkeys(self.agents, True)
            self._was_dead_step(action)
            return
        move = None if action is None else self._look(agent).moves.get(int(action))
        if move is None:
            raise IllegalMove(
                "not_allowed", "the mask doesn't allow the action {action}", {"action": str(action)}
            )
        self.game.play(self._seats[agent], move)
        if (outcome := self.game.outcome) is None:
            self.agent_selection = self.possible_agents[self.game.to_move[0]]
        else:
            for name in self.agents:
                self.rewards[name] = 1 if self._seats[name] in outcome.winners else -1
                self.terminations[name] = True
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The spectator's text: returned, or printed in the mode `human`."""
        if self.render_mode != "human":
            return str(self.game)
        print(self.game)
        return None

    def close(self) -> None:
        """An environment holds nothing that needs closing."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle everything, even in mid-game, except what can be rebuilt from the rules."""
        made_anew = ("_encoding", "_numbers", "_memories", "_viewers", "_seen")
        kept = {key: value for key, value in vars(self).items() if key not in made_anew}
        return type(self), (self.game, self.render_mode, self._with_memory), kept

    def _look(self, agent: str) -> "_Seen":
        """`observe` and then `step` both need the moves, so the last answer is kept."""
        game, seen = self.game, self._seen
        when = now, _, _ = log_of(game).now, agent, self.agent_selection
        if seen is not None and seen.when == when:
            return seen
        seat = self._seats[agent]
        view, numbers, key_of = self._viewers[seat].view(now), self._numbers, self._encoding.action
        moves: dict[int, Move] = {}
        spare = len(self._encoding.actions)
        for move in game.legal_moves(seat) if agent == self.agent_selection else ():
            if (number := numbers.get(key_of(view, move))) is None or number in moves:
                number, spare = spare, spare + 1
            moves[number] = move
        if spare > self._size:
            raise PluginError(f"plugin {game.ruleset!r}: its encoding has too few actions")
        seen = self._seen = _Seen(when, view, moves)
        return seen

    def _observation(self, view: Data) -> Any:
        numbers = self._encoding.observe(view)
        if self._has_questions:
            numbers = [*numbers, "question" in view]
        if self._memories:
            numbers = [*numbers, *(n for one in self._memories for n in _remembered(one, view))]
        if type(numbers) is array:  # NumPy is slow to work out that it may read one as a buffer
            return np.frombuffer(numbers, numbers.typecode).astype(np.float32)
        return np.array(numbers, np.float32)

    def _begin(self) -> None:
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[self.game.to_move[0]]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}


@attrs.define
class _Seen:
    when: tuple[object, ...]
    view: Data
    moves: dict[int, Move]


def _is_observable(memory: Memory[Any]) -> bool:
    kind = get_args(memory.kind)[0] if is_per_seat(memory) else memory.kind
    return memory.shown != "none" and kind in (bool, int, float, int | None, bool | None)


def _remembered(memory: Memory[Any], view: Data) -> list[float]:
    """A memory as numbers from 0 to 1, with the observer's seat first."""
    value, seat = view[memory.name], view["seat"]
    values = value[seat:] + value[:seat] if isinstance(value, list) else [value]
    return [
        float(bool(one)) if one is None or isinstance(one, bool) else squashed(one)
        for one in values
    ]
