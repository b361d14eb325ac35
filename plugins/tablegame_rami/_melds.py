"""Melds, and the shapes that they may have."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations

from tablegame.cards import JOKER, RANKS, SUITS

Shape = tuple[str, ...]

SHORTEST = 3
_NAMED_JOKER = f"{JOKER}="


class Meld(tuple[str, ...]):
    """Cards on the table, as they are written: `Meld(["9H", "JK=10H", "JH"])`."""

    @cached_property
    def cards(self) -> tuple[str, ...]:
        """The cards that lie there: `("9H", "JK", "JH")`."""
        return tuple([written.partition("=")[0] for written in self])

    @cached_property
    def values(self) -> tuple[str, ...]:
        """The cards that they count as: `("9H", "10H", "JH")`."""
        return tuple([written.removeprefix(_NAMED_JOKER) for written in self])

    @cached_property
    def jokers(self) -> tuple[str, ...]:
        """The cards that its jokers stand for: `("10H",)`."""
        return tuple([card[len(_NAMED_JOKER) :] for card in self if card.startswith(_NAMED_JOKER)])

    def __str__(self) -> str:
        return " ".join(self)


def with_jokers(shape: Shape, jokers: Sequence[str]) -> Meld:
    """A shape with jokers in the places of some of its cards."""
    return Meld(_NAMED_JOKER + card if card in jokers else card for card in shape)


def runs(order: Sequence[str], suit: str) -> Iterator[Shape]:
    """Three or more cards in sequence in one suit, low to high."""
    for length in range(SHORTEST, len(RANKS) + 1):
        for low in range(len(order) - length + 1):
            ranks = order[low : low + length]
            if len(set(ranks)) == length:
                yield tuple([rank + suit for rank in ranks])


def sets(rank: str) -> Iterator[Shape]:
    """Three or four cards of one rank."""
    for length in (3, 4):
        yield from combinations([rank + suit for suit in SUITS], length)
