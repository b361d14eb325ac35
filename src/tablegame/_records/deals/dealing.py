"""A deal that fits a network, or else the first line that no deal fits."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from tablegame._records.deals.bounds import Bounds, Contradiction, Law
from tablegame._records.deals.entries import Fault
from tablegame._records.deals.network import Network
from tablegame._records.deals.routing import routes
from tablegame._records.deals.wording import NO_DEAL, PAST_THE_LIMIT


class Deal(NamedTuple):
    """The `cards` of each bundle, and the `bounds` that say which of those are certain."""

    bounds: Bounds
    cards: Sequence[Sequence[str]]
    parts: Mapping[int, Sequence[int]]

    def in_order(self, bundles: Sequence[int]) -> list[str]:
        """The cards of some bundles, as they must lie for what is later taken from them."""
        cards, due = list[str](), [*bundles][::-1]
        while due:
            if (bundle := due.pop()) in self.parts:
                due += self.parts[bundle][::-1]
            else:
                cards += self.cards[bundle]
        return cards


def deal_for(network: Network) -> Deal:
    """Raises `Fault`."""
    if isinstance(deal := _attempt(network, network.laws, is_routed=True), Deal):
        return deal
    ends = [*{law.line: count for count, law in enumerate(network.laws, 1)}.values()]

    def fails(count: int) -> bool:
        attempt = _attempt(network, network.laws[:count], is_routed=deal is PAST_THE_LIMIT)
        return isinstance(attempt, str)

    first = ends[bisect_left(ends, True, hi=len(ends) - 1, key=fails)]
    raise Fault(network.laws[first - 1].line, deal)


def _attempt(network: Network, laws: Sequence[Law], *, is_routed: bool) -> Deal | str:
    bounds = Bounds(network.tallies, network.sizes)
    try:
        bounds.settle(laws)
    except Contradiction:
        return NO_DEAL
    cards = routes(network, laws, bounds, Random(len(laws))) if is_routed else []
    return PAST_THE_LIMIT if cards is None else Deal(bounds, cards, network.parts)
