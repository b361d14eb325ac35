"""A deal that fits a network, or else the first line that no deal fits."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from tablegame._records.deals.bounds import Bounds, Contradiction, Law
from tablegame._records.deals.entries import Fault
from tablegame._records.deals.network import Network
from tablegame._records.deals.routing import routes
from tablegame._records.deals.tallies import Tallies, Tally, total
from tablegame._records.deals.wording import NO_DEAL, PAST_THE_LIMIT, Wording

_MOST_GROUPS = 20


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


def deal_for(network: Network, words: Wording, attempt: int = 0) -> Deal:
    """Each `attempt` guesses anew. Raises `Fault`."""
    laws = network.laws
    if bounds := _settled(network, laws):
        wished = _settled(network, [*laws, *network.wishes]) if network.wishes else None
        for limits in filter(None, [wished, bounds]):
            if cards := routes(network, laws, limits, Random(len(laws) + attempt)):
                return Deal(bounds, cards, network.parts)

    def why_impossible(count: int) -> str:
        if (bounds := _settled(network, laws[:count])) is None:
            return NO_DEAL
        group = _group_without_room(network, laws[:count], bounds)
        return f"{NO_DEAL}: there is no way to place all of {words.cards(group)}" if group else ""

    def why_unsolved(count: int) -> str:
        bounds = _settled(network, laws[:count])
        is_solved = bounds and routes(network, laws[:count], bounds, Random(count))
        return "" if is_solved else PAST_THE_LIMIT

    ends = [*{law.line: count for count, law in enumerate(laws, 1)}.values()]
    why = cache(why_impossible)
    why = why if why(ends[-1]) else cache(why_unsolved)
    first = ends[bisect_left(ends, True, hi=len(ends) - 1, key=lambda count: bool(why(count)))]
    raise Fault(laws[first - 1].line, why(first))


def _settled(network: Network, laws: Sequence[Law]) -> Bounds | None:
    bounds = Bounds(network.tallies, network.sizes)
    try:
        bounds.settle(laws)
    except Contradiction:
        return None
    return bounds


def _group_without_room(network: Network, laws: Sequence[Law], bounds: Bounds) -> list[str]:
    """Each card may have a way while a group of them hasn't, such as all the cards of one hand."""
    tallies, pack = network.tallies, network.tallies.pack
    stated = (law.low or law.high for law in laws if len(law.bundles) == 1 and not law.sources)
    groups = dict.fromkeys(tallies.all_of(tallies.listed(one)) for one in stated if total(one) > 1)
    for group in [group for group in groups if group != pack][-_MOST_GROUPS:]:
        coarse = Tallies(["in"] * total(group) + ["out"] * total(pack - group))

        def counted(tally: Tally, group: Tally = group, coarse: Tallies = coarse) -> Tally:
            outside = total(tallies.beyond(tally, group))
            return coarse.one["in"] * (total(tally) - outside) + coarse.one["out"] * outside

        pairs = enumerate(zip(bounds.least, bounds.most, strict=True))
        known = [Law(0, (n,), (), counted(low), counted(high)) for n, (low, high) in pairs]
        given = [law._replace(low=counted(law.low), high=counted(law.high)) for law in laws]
        try:
            Bounds(coarse, network.sizes).settle([*known, *given])
        except Contradiction:
            return [*dict.fromkeys(tallies.listed(group))]
    return []
