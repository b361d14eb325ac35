"""The state of a game."""

from typing import Literal

import attrs

import tablegame
from tablegame import Setup
from tablegame_keezen._board import BIT, Pawns, at_home, bits, colour_at, is_home
from tablegame_keezen._cards import Cards
from tablegame_keezen._tables import Tables

Phase = Literal["lot", "shuffle", "give", "play", "over"]


@attrs.frozen(kw_only=True)
class State(tablegame.State):
    """A game of Keezen. `pawns` has the squares of each colour's pawns that have left the nest.

    `gifts` are the cards given in this deal, which are under way during the `give` phase.
    `playing` is the colour that each seat moves: its own, or that of the teammate it is helping.
    `tables`, `cards`, `walls`, `taken` and `last` are internal: read the board by the methods.
    """

    tables: Tables = attrs.field(repr=False)
    cards: Cards = attrs.field(repr=False)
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


def set_out(setup: Setup, pawns: Pawns, walls: int) -> State:
    """A state with these pawns, before any card is dealt."""
    tables = setup.table(Tables)
    return State(
        setup,
        tables=tables,
        cards=setup.table(Cards),
        pawns=pawns,
        walls=walls,
        taken=bits(square for squares in pawns for square in squares),
        playing=tables.colours_played(walls) or tuple(range(setup.players)),
        hands=((),) * setup.players,
        gifts=(None,) * setup.players,
    )
