"""One integer that tells at a glance whether a hand can lay a meld. Most hands can't.

A tally has a counter of three bits for each meld of three cards, and every longer meld holds one
of those. A card adds 1 to the counters of its melds, and a joker to all. Counters start at 1, so
the third card sets the top bit.
"""

from functools import lru_cache

from tablegame.cards import JOKER, PACK
from tablegame_rami._rules.melds import SHORTEST, Cards, Shapes

Tally = int

DOUBLES: Tally = -1
"""For a hand with two copies of a card, which could overflow a counter. Every bit is set."""


class Tallies:
    """The tallies for one order of the ranks."""

    def __init__(self, shapes: Shapes) -> None:
        shortest = [shape for shape in shapes.all if len(shape) == SHORTEST]
        ones = {shape: 1 << 3 * place for place, shape in enumerate(shortest)}
        self._empty = sum(ones.values())

        self.top_bits = self._empty << 2
        """A hand whose tally has none of these can't lay a meld."""

        self.worth = dict.fromkeys(PACK, 0) | {JOKER: self._empty}
        """What each card adds to a tally."""
        for shape, one in ones.items():
            for card in shape:
                self.worth[card] += one

    def of(self, hand: Cards) -> Tally:
        """The tally of a hand."""
        if len(set(hand)) < len(hand):
            return DOUBLES
        return sum(map(self.worth.__getitem__, hand), self._empty)


tallies_for = lru_cache(16)(Tallies)
