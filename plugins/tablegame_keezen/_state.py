"""The state of a game."""

from collections.abc import Iterable
from typing import Literal, Self, TypeVar

import attrs

import tablegame
from tablegame import Setup
from tablegame_keezen._board import (
    BIT,
    COLOURS,
    OFF_THE_BOARD,
    PAWNS,
    STARTS,
    Pawns,
    at_home,
    bits,
    colour_at,
    is_home,
    lane,
)
from tablegame_keezen._listing import Listing
from tablegame_keezen._tables import Tables

Phase = Literal["lot", "shuffle", "give", "play", "over"]


@attrs.frozen(kw_only=True)
class State(tablegame.State):
    """A game of Keezen. `pawns` has the squares of each colour's pawns that have left the nest.

    `gifts` are the cards given in this deal, which are under way during the `give` phase.
    `playing` is the colour that each seat moves: its own, or that of the teammate it is helping.
    `tables`, `listing`, `walls`, `taken` and `last` are internal. The walls and the taken squares
    must agree with the pawns, so move those with `with_pawns`, never with `replace`.
    """

    tables: Tables = attrs.field(repr=False)
    listing: Listing = attrs.field(repr=False)
    pawns: Pawns
    playing: tuple[int, ...]
    hands: tuple[tuple[str, ...], ...]
    gifts: tuple[str | None, ...]
    walls: int
    taken: int
    stock: tuple[str, ...] = ()
    discard: tuple[str, ...] = ()
    phase: Phase = "lot"
    turn: int = 0
    dealer: int = 0
    deal: int = 0
    last: tuple[int, object] | None = attrs.field(default=None, eq=False)

    def colour_at(self, square: str) -> int | None:
        """The colour of the pawn on a square."""
        return colour_at(self.pawns, square)

    def is_guard(self, square: str) -> bool:
        """Whether a guard stands on a square."""
        return bool(self.walls & BIT[square]) and not is_home(square)

    def at_home(self, colour: int) -> int:
        """How many of a colour's pawns are home."""
        return at_home(self.walls, colour)

    def with_pawns(self, colour: int, squares: Iterable[str]) -> Self:
        """A copy in which a colour's pawns are on these squares, and the rest in its nest.

        `"a0*"` makes a guard, and a guard that stays is still one. The game is over if a team is
        then all home. Raises `ValueError` for a square that a pawn can't take.
        """
        before, pawns, walls = bits(self.pawns[colour]), list(self.pawns), 0
        taken, placed = self.taken & ~before, []
        for word in squares:
            square = word.removesuffix("*")
            if square not in lane(len(pawns), colour):
                raise ValueError(
                    f"a pawn of colour {COLOURS[colour]} can't stand on {square[:20]!r}"
                )
            if taken & BIT[square]:
                raise ValueError(f"there are two pawns on {square}")
            if word != square and square != STARTS[colour]:
                raise ValueError(f"a guard stands on its own start, not on {square}")
            placed.append(square)
            taken |= BIT[square]
            if word != square or BIT[square] & (self.tables.walls_of[colour] | self.walls):
                walls |= BIT[square]
        if len(placed) > PAWNS:
            raise ValueError(f"colour {COLOURS[colour]} has more than four pawns")
        pawns[colour] = tuple(sorted(placed))
        walls |= self.walls & ~before
        return after_homecoming(self.replace(pawns=tuple(pawns), walls=walls, taken=taken))


S = TypeVar("S", bound=State)


def after_homecoming(state: S) -> S:
    """A seat whose pawns are all home helps a teammate, and a team that is all home has won."""
    playing = state.tables.colours_played(state.walls)
    if not playing:
        return state.replace(phase="over", playing=tuple(range(len(state.pawns))))
    return state if playing == state.playing else state.replace(playing=playing)


def set_out(setup: Setup) -> State:
    """A state with every pawn in its nest, before any card is dealt."""
    return State(
        setup,
        tables=setup.table(Tables),
        listing=setup.table(Listing),
        pawns=((),) * setup.players,
        walls=OFF_THE_BOARD,
        taken=0,
        playing=tuple(range(setup.players)),
        hands=((),) * setup.players,
        gifts=(None,) * setup.players,
    )
