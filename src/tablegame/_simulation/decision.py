"""What a bot is given."""

from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import Any

from tablegame._game.opening import Opening
from tablegame._game.rules import Rules
from tablegame._model.errors import SetupError
from tablegame._model.events import Move
from tablegame._model.plain import Data, from_plain, to_plain
from tablegame._plugins.state import Memory, State
from tablegame._records.game import Game

Dealer = Callable[[Random], State]


class Eyes:
    """One seat's window on a game: all of it that a bot can reach. It keeps the feed so far."""

    def __init__(self, game: Game, seat: int) -> None:
        feed: list[Data] = []

        def feed_so_far() -> list[Data]:
            feed.extend(game.feed(seat, len(feed)))
            return feed[:]

        self.seat = seat
        self.rules = game._rules
        self.view: Callable[[], Data] = lambda: game.view(seat)
        self.preview: Callable[[Move], list[Data]] = lambda move: game.preview(seat, move)
        self.feed = feed_so_far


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
        self, eyes: Eyes, moves: tuple[Move, ...], random: Random, budget: int | None
    ) -> None:
        self._eyes = eyes
        self.seat = eyes.seat
        self.moves = moves
        self.random = random
        self.budget = budget

    @cached_property
    def view(self) -> dict[str, Any]:
        """The seat's view."""
        return self._eyes.view()

    @cached_property
    def feed(self) -> list[dict[str, Any]]:
        """The seat's feed from the start of the game."""
        return self._eyes.feed()

    def preview(self, move: Move) -> list[dict[str, Any]]:
        """The effects of one of the moves."""
        return self._eyes.preview(move)

    def imagine(self) -> Game:
        """A game to try things in, dealt anew each time to agree with what the seat has seen."""
        names = tuple(self.view["players"])
        opening = Opening(self._eyes.rules, names, self._dealer(self.random), None, True, ())
        return Game(opening, self.random.getrandbits(64))

    @cached_property
    def _dealer(self) -> Dealer:
        return dealer(self._eyes.rules, self.view, self.feed)


def dealer(rules: Rules, view: Data, feed: list[Data]) -> Dealer:
    """The ruleset's `imagine`, with what the variants show of their memory put back."""
    deal = rules.hooks.ask("imagine", rules.setup, view, feed)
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
