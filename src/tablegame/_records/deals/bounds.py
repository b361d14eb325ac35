"""What is certain of each bundle of cards: the least and the most of each card that it has.

A bundle is some cards that lie together for a while, in no known order. It is named by a number.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tablegame._records.deals.tallies import Tallies, Tally, total


class Law(NamedTuple):
    """Some bundles have from `low` to `high` of each card, or else just what the `sources` had."""

    line: int
    bundles: tuple[int, ...]
    sources: tuple[int, ...] = ()
    low: Tally = 0
    high: Tally = 0


class Contradiction(Exception):
    """No deal keeps all the laws."""


class Bounds:
    """It never rules out a possible deal, but it may leave an impossible one."""

    def __init__(self, tallies: Tallies, sizes: Sequence[int]) -> None:
        self.least: list[Tally] = []
        self.most: list[Tally] = []
        self._tallies, self._sizes = tallies, sizes
        self._widest: dict[int, Tally] = {}

    def apply(self, law: Law) -> list[int]:
        """Narrow the bounds by one law, and return the bundles that have changed."""
        for size in self._sizes[len(self.least) :]:
            self.least.append(0)
            self.most.append(self._widest.get(size) or self._widest_for(size))
        if not law.sources:
            return self._fit(law.bundles, law.low, law.high)
        changed = self._fit(law.bundles, *self.sums(law.sources))
        return changed + self._fit(law.sources, *self.sums(law.bundles))

    def settle(self, laws: Sequence[Law]) -> None:
        """Apply the laws, backward and forward, until nothing changes."""
        mentions: list[list[int]] = [[] for _ in self._sizes]
        for number, law in enumerate(laws):
            for bundle in law.bundles + law.sources:
                mentions[bundle].append(number)
        due, order = set(range(len(laws))), range(len(laws))
        while due:
            for number in (order := order[::-1]):
                if number in due:
                    due.remove(number)
                    for bundle in self.apply(laws[number]):
                        due.update(mentions[bundle])

    def sums(self, bundles: Sequence[int]) -> tuple[Tally, Tally]:
        """The least and the most that some bundles have together."""
        return sum(map(self.least.__getitem__, bundles)), sum(map(self.most.__getitem__, bundles))

    def _widest_for(self, size: int) -> Tally:
        pack = self._tallies.pack
        self._widest[size] = pack - self._tallies.beyond(pack, size * self._tallies.each)
        return self._widest[size]

    def _fit(self, bundles: Sequence[int], low: Tally, high: Tally) -> list[int]:
        beyond, (least, most) = self._tallies.beyond, self.sums(bundles)
        if beyond(least, high) or beyond(low, most):
            raise Contradiction
        room, spare, changed = high - least, most - low, []
        for bundle in bundles:
            if gap := self.most[bundle] - self.least[bundle]:
                gained, lost = beyond(gap, spare), beyond(gap, room)
                if gained or lost:
                    self._narrow(bundle, self.least[bundle] + gained, self.most[bundle] - lost)
                    changed.append(bundle)
        return changed

    def _narrow(self, bundle: int, least: Tally, most: Tally) -> None:
        """Its size narrows it further: a bundle that is full has nothing else."""
        size, beyond, each = self._sizes[bundle], self._tallies.beyond, self._tallies.each
        if (room := size - total(least)) < 0:
            raise Contradiction
        most -= beyond(most - least, room * each)
        if (spare := total(most) - size) < 0:
            raise Contradiction
        self.least[bundle], self.most[bundle] = least + beyond(most - least, spare * each), most
