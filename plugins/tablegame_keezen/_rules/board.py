"""The board: its squares by name, and each colour's way round it."""

from functools import lru_cache

from tablegame import Setup
from tablegame_keezen import hooks

Path = tuple[str, ...]
Pawns = tuple[tuple[str, ...], ...]  # for each colour, the squares of those out of the nest, sorted

COLOURS = "abcdefgh"
SIDE = 16
PAWNS = 4
STARTS = tuple(f"{colour}0" for colour in COLOURS)
HOMES = tuple(tuple(f"{colour}h{n}" for n in range(1, PAWNS + 1)) for colour in COLOURS)

_SIDES = range(4, 41)


class Board:
    """The squares for a number of players. Get it from `state.board` or `Board.of(setup)`."""

    side: int
    """How many squares the track has for each seat."""

    track: tuple[str, ...]
    """The squares of the track, clockwise from `a0`."""

    def __init__(self, players: int, side: int) -> None:
        self.side = side
        self.track = track = tuple(f"{c}{n}" for c in COLOURS[:players] for n in range(side))
        self._lanes = [track[side * c :] + track[: side * c] + HOMES[c] for c in range(players)]

    @staticmethod
    def of(setup: Setup) -> "Board":
        """The board of a set-up."""
        return setup.table(_ask_for_board)

    def lane(self, colour: int) -> tuple[str, ...]:
        """The whole track from a colour's start, and then its home."""
        return self._lanes[colour]

    def start(self, colour: int) -> str:
        """The square on which a colour enters."""
        return STARTS[colour]

    def home(self, colour: int) -> tuple[str, ...]:
        """A colour's home, from the way in to the back."""
        return HOMES[colour]


_board = lru_cache(64)(Board)


def _ask_for_board(setup: Setup) -> Board:
    side = setup.ask(hooks.side_length, setup)
    if side not in _SIDES:
        raise setup.fault(hooks.side_length, f"must be {_SIDES[0]} to {_SIDES[-1]}, not {side}")
    return _board(setup.players, side)


def lane(players: int, colour: int) -> tuple[str, ...]:
    """On the usual board, a colour's squares from its start to the end of its home."""
    return _board(players, SIDE).lane(colour)


def is_home(square: str) -> bool:
    """Whether a square is in a home."""
    return square[1] == "h"
