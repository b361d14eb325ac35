"""A count for each different card, packed into one integer so that a sum is one addition."""

import struct
from collections.abc import Iterable, Sequence

Tally = int

_WIDTH = 16
_FULL = (1 << _WIDTH) - 1


class Tallies:
    """The arithmetic of one pack's tallies."""

    def __init__(self, pack: Sequence[str]) -> None:
        self.cards = [*dict.fromkeys(pack)]
        self.one = {card: 1 << _WIDTH * place for place, card in enumerate(self.cards)}
        self.each = sum(self.one.values())
        self.pack = self.of(pack)
        self._guards = self.each << _WIDTH - 1
        self._layout = struct.Struct(f"<{len(self.cards)}H")

    def of(self, cards: Iterable[str]) -> Tally:
        """The tally of some cards."""
        return sum(map(self.one.__getitem__, cards))

    def all_of(self, cards: Iterable[str]) -> Tally:
        """The tally of every copy of these cards."""
        return self.pack & self.of({*cards} & self.one.keys()) * _FULL

    def beyond(self, tally: Tally, other: Tally) -> Tally:
        """What one tally has more than another, card by card."""
        difference = (tally | self._guards) - other
        is_enough = difference & self._guards
        return difference & is_enough - (is_enough >> _WIDTH - 1)

    def count(self, tally: Tally, card: str) -> int:
        """How many of one card a tally has."""
        return tally >> self.one[card].bit_length() - 1 & _FULL

    def counts(self, tally: Tally) -> tuple[int, ...]:
        """The count of each of `cards`."""
        return self._layout.unpack(tally.to_bytes(self._layout.size, "little"))

    def listed(self, tally: Tally) -> list[str]:
        """A tally's cards."""
        pairs = zip(self.cards, self.counts(tally), strict=True) if tally else ()
        return [card for card, count in pairs if count for _ in range(count)]


def total(tally: Tally) -> int:
    """How many cards a tally has in all."""
    return tally % _FULL
