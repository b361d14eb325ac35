"""A way through the bundles for every card of the pack, so that each bundle is just full.

Each card takes its cheapest way. A bundle with too many cards gets dearer, and one of its cards
looks for another way, until no bundle has too many.
"""

from collections.abc import Sequence
from math import inf
from random import Random

from tablegame._records.deals.bounds import Bounds, Law
from tablegame._records.deals.network import Network
from tablegame._records.deals.tallies import total

_MOST_STEPS = 1_500_000  # the bundles looked at in one search, which take about a fifth of a second
_WHEN_FULL, _WHEN_WANTED = 1.0, -1e6


def routes(
    network: Network, laws: Sequence[Law], bounds: Bounds, random: Random
) -> list[list[str]] | None:
    """The cards of each bundle, or `None` if the search has reached its limit."""
    return _Router(network, laws, bounds, random).run()


class _Router:
    def __init__(
        self, network: Network, laws: Sequence[Law], bounds: Bounds, random: Random
    ) -> None:
        self._tallies, self._random = network.tallies, random
        crossings = [law for law in laws if law.sources]
        self._goal = len(crossings) + 1
        self._starts = {0: 0} | {b: n for n, law in enumerate(crossings, 1) for b in law.bundles}
        ends = {bundle: n for n, law in enumerate(crossings, 1) for bundle in law.sources}
        size, kinds = len(self._starts), range(len(self._tallies.cards))

        self._open_to: list[list[tuple[int, int, int]]] = [[] for _ in kinds]
        for bundle, start in self._starts.items():
            leg = bundle, start, ends.get(bundle, self._goal)
            for kind, count in enumerate(self._tallies.counts(bounds.most[bundle])):
                if count:
                    self._open_to[kind].append(leg)
        columns = zip(*map(self._tallies.counts, bounds.least[:size]), strict=True)
        self._wanted: list[list[int]] = [[*column] for column in columns]
        """For each kind of card and each bundle, how many more it is sure to have."""
        self._room = [network.sizes[n] - total(bounds.least[n]) for n in range(size)]
        """For each bundle, how many more cards fit beside those that it is sure to have."""

        self._tolls = [random.random() / 100 for _ in range(size)]
        self._kinds = [k for k in kinds for _ in range(self._wanted[k][0])]
        self._ways: list[list[int]] = [[] for _ in self._kinds]
        self._riders: list[set[int]] = [set() for _ in range(size)]
        self._crowded: set[int] = set()

    def run(self) -> list[list[str]] | None:
        cards, steps = [*range(len(self._kinds))], 0
        self._random.shuffle(cards)
        for card in sorted(cards, key=lambda card: -sum(self._wanted[self._kinds[card]])):
            if not self._send(card):
                return None
        while self._crowded:
            bundle = self._random.choice(sorted(self._crowded))
            self._tolls[bundle] += 0.1 + self._random.random() / 2
            riders = sorted(self._riders[bundle])
            card = self._random.choice([c for c in riders if self._is_extra(c, bundle)])
            self._call_back(card)
            self._send(card)
            if (steps := steps + 100 + len(self._open_to[self._kinds[card]])) > _MOST_STEPS:
                return None
        names = [self._tallies.cards[kind] for kind in self._kinds]
        return [[names[card] for card in sorted(riders)] for riders in self._riders]

    def _is_extra(self, card: int, bundle: int) -> bool:
        return self._wanted[self._kinds[card]][bundle] < 0

    def _send(self, card: int) -> bool:
        wanted, room, tolls = self._wanted[self._kinds[card]], self._room, self._tolls
        costs, by = [0.0, *[inf] * self._goal], [0] * (self._goal + 1)
        for bundle, start, end in self._open_to[self._kinds[card]]:
            if wanted[bundle] > 0:
                cost = costs[start] + _WHEN_WANTED
            elif room[bundle] > 0:
                cost = costs[start] + tolls[bundle]
            else:
                cost = costs[start] + tolls[bundle] + _WHEN_FULL
            if cost < costs[end]:
                costs[end], by[end] = cost, bundle
        way, at = self._ways[card], self._goal
        while at and costs[at] < inf:
            way.append(bundle := by[at])
            at = self._starts[bundle]
            self._riders[bundle].add(card)
            wanted[bundle] -= 1
            room[bundle] -= wanted[bundle] < 0
            if room[bundle] < 0:
                self._crowded.add(bundle)
        return not at

    def _call_back(self, card: int) -> None:
        wanted, room = self._wanted[self._kinds[card]], self._room
        for bundle in self._ways[card]:
            self._riders[bundle].remove(card)
            room[bundle] += wanted[bundle] < 0
            wanted[bundle] += 1
            if room[bundle] >= 0:
                self._crowded.discard(bundle)
        self._ways[card].clear()
