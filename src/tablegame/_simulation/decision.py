"""What a bot is given."""

from collections.abc import Callable, Sequence
from functools import cached_property
from random import Random
from typing import Any

from tablegame._core.log import Log
from tablegame._core.opening import Opening
from tablegame._core.rules import Rules
from tablegame._game import Game, log_of
from tablegame._model.errors import SetupError
from tablegame._model.events import Move
from tablegame._model.plain import Data, from_plain, to_plain
from tablegame._plugins.state import Memory, State

Dealer = Callable[[Random], State]


class SeatView:
    """One seat's window on a game: all of it that a bot can reach. It keeps the feed so far."""

    def __init__(self, game: Game, seat: int) -> None:
        self.seat = seat
        self.rules = log_of(game).opening.rules
        self._game = game
        self._feed: list[Data] = []

    def view(self) -> Data:
        """The seat's view."""
        return self._game.view(self.seat)

    def feed(self) -> list[Data]:
        """The seat's whole feed."""
        self._feed += self._game.feed(self.seat, len(self._feed))
        return self._feed[:]

    def preview(self, move: Move) -> list[Data]:
        """The effects of one of its moves."""
        return self._game.preview(self.seat, move)

    def ratings(self, moves: Sequence[Move]) -> list[float]:
        """The heuristic's, in an imagined state unless an accelerator vouches for its blindness.

        That state isn't dealt by a bot's chance, which would then depend on there being one.
        """
        now = log_of(self._game).now
        if self.rules.accelerator.rate_moves is not None:
            return self.rules.ratings(now.state, self.seat, moves)
        imagined = dealer(self.rules, self.view(), [])(Random(now.version))
        return self.rules.ratings(imagined, self.seat, moves)


class Decision:
    """A choice that a bot must make, with all that its seat may know and nothing else."""

    seat: int
    """The seat to move."""

    moves: tuple[Move, ...]
    """The legal moves, of which the bot returns one."""

    random: Random
    """The bot's source of chance, seeded in a simulation."""

    budget: int | None
    """The number after the bot's name, as in `search:200`."""

    def __init__(
        self, seen: SeatView, moves: tuple[Move, ...], random: Random, budget: int | None
    ) -> None:
        self._seen = seen
        self.seat = seen.seat
        self.moves = moves
        self.random = random
        self.budget = budget

    @cached_property
    def view(self) -> dict[str, Any]:
        """The seat's view."""
        return self._seen.view()

    @cached_property
    def feed(self) -> list[dict[str, Any]]:
        """The seat's feed from the start of the game."""
        return self._seen.feed()

    def preview(self, move: Move) -> list[dict[str, Any]]:
        """The effects of one of the moves."""
        return self._seen.preview(move)

    def imagine(self) -> Game:
        """A game to try things in, dealt anew each time to agree with what the seat has seen."""
        names = tuple(self.view["players"])
        opening = Opening(self._seen.rules, names, self._dealer(self.random), None, True, ())
        return Game(Log(opening), self.random.getrandbits(64))

    @cached_property
    def _dealer(self) -> Dealer:
        return dealer(self._seen.rules, self.view, self.feed)


def rules_of(decision: Decision) -> Rules:
    """The rules that a decision is made under, for the engine's own bots."""
    return decision._seen.rules  # noqa: SLF001


def ratings_of(decision: Decision) -> list[float]:
    """How good each of a decision's moves looks, for the engine's own bots."""
    return decision._seen.ratings(decision.moves)  # noqa: SLF001


def dealer(rules: Rules, view: Data, feed: list[Data]) -> Dealer:
    """The ruleset's `imagine`, with what the variants show of their memory put back."""
    deal = rules.hooks.imagine(rules.setup, view, feed)
    if deal is None:
        raise SetupError(f"this bot can't play {rules.ruleset.name}, which has no imagine hook")
    shown = {m: _recalled(m, view, rules) for m in rules.memories if m.shown != "none"}

    def deal_with_memory(random: Random) -> State:
        state: State = deal(random)
        for memory, value in shown.items():
            state = memory.set(state, value)
        return state

    return deal_with_memory


def _recalled(memory: Memory[Any], view: Data, rules: Rules) -> Any:
    value = view[memory.name]
    if memory.shown == "own":
        seats = range(rules.setup.players)
        value = [value if seat == view["seat"] else to_plain(memory.start) for seat in seats]
    return from_plain(value, memory.kind)
