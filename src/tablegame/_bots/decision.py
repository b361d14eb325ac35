"""What a bot is given."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any

from tablegame._core.guessing import with_secrets_guessed
from tablegame._core.imagining import Dealer, dealer
from tablegame._core.knowing import Recollection
from tablegame._core.log import Log, Opening
from tablegame._core.rules import Rules
from tablegame._data.plain import Data
from tablegame._game import Game, log_of
from tablegame._model.moves import Move


class SeatView:
    """All that a bot in one seat can reach of a game. The feed is cached as it grows."""

    def __init__(self, game: Game, seat: int) -> None:
        self.seat = seat
        self._log = log_of(game)
        self.rules = self._log.opening.rules
        self._game = game
        self._feed: list[Data] = []

    def view(self) -> Data:
        """The seat's view."""
        return self._game.view(self.seat)

    def feed(self) -> list[Data]:
        """The seat's feed, without what was taken back."""
        self._feed += self._game.feed(self.seat, len(self._feed))
        return self._log.standing(self._feed)

    def preview(self, move: Move) -> list[Data]:
        """The effects of one of the seat's moves."""
        return self._game.preview(self.seat, move)

    @cached_property
    def _recollection(self) -> Recollection:
        return Recollection(self._log, [self.seat])

    def dealer(self, *, recalls: bool = True) -> Dealer:
        """The function that deals states which agree with what the seat has seen."""
        return dealer(self._log, self.seat, self._recollection if recalls else None)

    def ratings(self, moves: Sequence[Move]) -> list[float]:
        """How the heuristic rates each move, using only what the seat knows.

        Any imagined state is dealt from a fixed seed, so that the bot's own random numbers are the
        same whether or not such a state is needed.
        """
        rules, now = self.rules, self._log.now
        if not rules.rates_blindly:
            state = self.dealer(recalls=False)(Random(now.version))
        elif any(memory.shown != "all" for memory in rules.memories):
            state = with_secrets_guessed(self._log, now, self.seat, recalls=False)
        else:
            state = now.state
        return rules.ratings(state, self.seat, moves)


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
        """The seat's feed from the start of the game, without what was taken back."""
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
        return self._seen.dealer()


def rules_of(decision: Decision) -> Rules:
    """The rules that a decision is made under, for the engine's own bots."""
    return decision._seen.rules  # noqa: SLF001


def dealer_of(decision: Decision, *, recalls: bool = True) -> Dealer:
    """What deals states for a decision, for the engine's own bots."""
    return decision._seen.dealer(recalls=recalls)  # noqa: SLF001


def ratings_of(decision: Decision) -> list[float]:
    """How good each of a decision's moves looks, for the engine's own bots."""
    return decision._seen.ratings(decision.moves)  # noqa: SLF001
