"""A way through the bundles for every card of the pack, so that each bundle is just full.

Each card takes its cheapest way. A bundle with too many cards gets dearer, and one of its cards
looks for another way, until no bundle has too many. Equal cards aren't told apart, so where two
of them meet, either may go on as the other.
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
        self._into = [(), *(law.sources for law in crossings)]
        self._out_of = [(0,), *(law.bundles for law in crossings)]
        self._starts = {b: n for n, bundles in enumerate(self._out_of) for b in bundles}
        self._ends = dict.fromkeys(self._starts, self._goal)
        self._ends |= {b: n for n, bundles in enumerate(self._into) for b in bundles}
        size, kinds = len(self._starts), range(len(self._tallies.cards))

        self._open_to: list[list[tuple[int, int, int]]] = [[] for _ in kinds]
        for bundle, start in self._starts.items():
            leg = bundle, start, self._ends[bundle]
            for kind, count in enumerate(self._tallies.counts(bounds.most[bundle])):
                if count:
                    self._open_to[kind].append(leg)
        columns = zip(*map(self._tallies.counts, bounds.least[:size]), strict=True)
        self._wanted: list[list[int]] = [[*column] for column in columns]
        """For each kind of card and each bundle, how many more it is sure to have."""
        self._room = [network.sizes[n] - total(bounds.least[n]) for n in range(size)]
        """For each bundle, how many more cards fit beside those that it is sure to have."""

        self._tolls = [random.random() / 100 for _ in range(size)]
        self._riders: list[list[int]] = [[] for _ in range(size)]
        """For each bundle, the kind of each of its cards."""
        self._crowded: set[int] = set()

    def run(self) -> list[list[str]] | None:
        wanted, steps = self._wanted, 0
        pack = [kind for kind in range(len(wanted)) for _ in range(wanted[kind][0])]
        self._random.shuffle(pack)
        for kind in sorted(pack, key=lambda kind: -sum(wanted[kind])):
            if not self._send(kind):
                return None
        while self._crowded:
            bundle = self._random.choice(sorted(self._crowded))
            self._tolls[bundle] += 0.1 + self._random.random() / 2
            kind = self._random.choice([k for k in self._riders[bundle] if wanted[k][bundle] < 0])
            self._call_back(kind, bundle)
            self._send(kind)
            if (steps := steps + 100 + len(self._open_to[kind])) > _MOST_STEPS:
                return None
        return [[self._tallies.cards[kind] for kind in riders] for riders in self._riders]

    def _send(self, kind: int) -> bool:
        wanted, room, tolls = self._wanted[kind], self._room, self._tolls
        costs, by = [0.0, *[inf] * self._goal], [0] * (self._goal + 1)
        for bundle, start, end in self._open_to[kind]:
            if wanted[bundle] > 0:
                cost = costs[start] + _WHEN_WANTED
            elif room[bundle] > 0:
                cost = costs[start] + tolls[bundle]
            else:
                cost = costs[start] + tolls[bundle] + _WHEN_FULL
            if cost < costs[end]:
                costs[end], by[end] = cost, bundle
        at = self._goal
        while at and costs[at] < inf:
            at = self._starts[bundle := by[at]]
            self._riders[bundle].append(kind)
            wanted[bundle] -= 1
            room[bundle] -= wanted[bundle] < 0
            if room[bundle] < 0:
                self._crowded.add(bundle)
        return not at

    def _call_back(self, kind: int, through: int) -> None:
        wanted, room = self._wanted[kind], self._room
        for bundle in self._a_way(kind, through):
            self._riders[bundle].remove(kind)
            room[bundle] += wanted[bundle] < 0
            wanted[bundle] += 1
            if room[bundle] >= 0:
                self._crowded.discard(bundle)

    def _a_way(self, kind: int, through: int) -> list[int]:
        """The bundles that one card of a kind may have passed, before and after one of them."""
        way, riders = [through], self._riders
        for crossing, beyond in ((self._starts, self._into), (self._ends, self._out_of)):
            at = crossing[through]
            while 0 < at < self._goal:
                way.append(self._random.choice([b for b in beyond[at] if kind in riders[b]]))
                at = crossing[way[-1]]
        return way
