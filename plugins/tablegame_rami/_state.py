"""The state of a match."""

from typing import Literal, Self

import attrs

import tablegame
from tablegame import Setup
from tablegame_rami._hands import BITS, Hand, cards_of, hand_of, size
from tablegame_rami._listing import Listing
from tablegame_rami._melds import Meld
from tablegame_rami._tables import Tables

Phase = Literal["lot", "deal", "swap", "deposit", "over"]


@attrs.frozen
class ScoredRound:
    """The hands that were shown at the end of a round, and what each cost."""

    hands: tuple[tuple[str, ...], ...]
    points: tuple[int, ...]


@attrs.frozen(kw_only=True)
class State(tablegame.State):
    """A match of Rami. `stock` and `discard` are top first.

    `idle` counts the complete idle turns in a row, and `progress` says that this turn isn't one.
    `tables`, `listing` and `packed_hands` are internal: use the methods.
    """

    tables: Tables = attrs.field(repr=False)
    listing: Listing = attrs.field(repr=False)
    packed_hands: tuple[Hand, ...]
    totals: tuple[int, ...]
    stock: tuple[str, ...] = ()
    discard: tuple[str, ...] = ()
    melds: tuple[Meld, ...] = ()
    phase: Phase = "lot"
    turn: int = 0
    dealer: int = 0
    idle: int = 0
    progress: bool = False
    round: int = 0
    last_round: ScoredRound | None = None

    def hand(self, seat: int) -> tuple[str, ...]:
        """A seat's cards, sorted."""
        return cards_of(self.packed_hands[seat])

    def hand_size(self, seat: int) -> int:
        """How many cards a seat has."""
        return size(self.packed_hands[seat])

    def holds(self, seat: int, card: str) -> bool:
        """Whether a seat has this card."""
        return self.packed_hands[seat] & BITS[card] != 0

    def points(self, cards: tuple[str, ...]) -> int:
        """What these cards would cost in a hand."""
        return sum(map(self.tables.points.__getitem__, cards))

    def exchanged(self, seat: int, give: tuple[str, ...], take: tuple[str, ...] = ()) -> Self:
        """A copy in which a seat has given up some of its cards and taken others."""
        hands = list(self.packed_hands)
        hands[seat] += hand_of(take) - hand_of(give)
        return self.replace(packed_hands=tuple(hands))


def set_out(setup: Setup) -> State:
    """A state with no points scored, before any card is dealt."""
    nothing = (0,) * setup.players
    tables, listing = setup.table(Tables), setup.table(Listing)
    return State(setup, tables=tables, listing=listing, packed_hands=nothing, totals=nothing)
