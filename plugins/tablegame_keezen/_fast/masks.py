"""Squares as bits, and every path as the bits that it needs clear.

The *walls* are the squares that no pawn may pass or land on: those of guards and of pawns at home.
They always include `OFF_THE_BOARD`, so one test, `needs & walls`, stops a blocked path and an
impossible one alike.
"""

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from tablegame import Setup
from tablegame_keezen._rules.board import HOMES, STARTS, is_home
from tablegame_keezen._rules.moves import Leg
from tablegame_keezen._rules.settings import Settings
from tablegame_keezen._rules.state import State

K = TypeVar("K")
V = TypeVar("V")

OFF_THE_BOARD = 1


class Lazy(dict[K, V], Generic[K, V]):
    """A table that fills as it is read. The board and the pack bound its keys, or `most` does."""

    def __init__(self, work_out: Callable[[K], V], most: int | None = None) -> None:
        self._work_out = work_out
        self._most = most

    def __missing__(self, key: K) -> V:
        if self._most is not None and len(self) >= self._most:
            self.clear()
        value = self[key] = self._work_out(key)
        return value


class Route(NamedTuple):
    """A pawn's way on an empty board. It is open if `needs & walls` is 0."""

    needs: int
    leg: Leg


class Masks:
    """The bits of one board, and the routes over it."""

    def __init__(self, setup: Setup) -> None:
        self._settings = settings = setup.table(Settings)
        colours = range(setup.players)
        squares = (*settings.board.track, *(square for c in colours for square in HOMES[c]))
        self.bit = {square: 2 << place for place, square in enumerate(squares)}
        self.homes = [self.bits(HOMES[colour]) for colour in colours]
        on_arrival = settings.guards_on_arrival
        self.walls_of = [self.homes[c] | on_arrival * self.bit[STARTS[c]] for c in colours]
        """For each colour, the squares on which its pawn becomes a wall by arriving."""

        self.routes: Lazy[tuple[int, str, int, bool], tuple[Route, ...]] = Lazy(self._routes)
        """By colour, square, steps, and whether the pawn is a guard."""

    def bits(self, squares: Iterable[str]) -> int:
        """A set of squares as an integer."""
        return sum({self.bit[square] for square in squares})

    def walls_in(self, state: State) -> int:
        """The walls of a state."""
        squares = [square for pawns in state.pawns for square in pawns]
        return OFF_THE_BOARD | self.bits(s for s in squares if is_home(s) or state.is_guard(s))

    def _routes(self, key: tuple[int, str, int, bool]) -> tuple[Route, ...]:
        square = key[1]
        # No variant takes the card or the state, or there would be no accelerator.
        paths = self._settings.paths((*key, ""), None)
        return tuple([Route(self.bits(p) & ~self.bit[square], Leg(square, p[-1])) for p in paths])
