"""The ways that cards may have taken since a shuffle, as bundles that split and join."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from tablegame._model.piles import OUT_OF_PLAY, Pile
from tablegame._records.deals.bounds import Bounds, Law
from tablegame._records.deals.tallies import Tallies, Tally

Layout = Mapping[Pile, tuple[int, ...]]
"""The bundles of each pile, top first."""


def comes_and_goes(pile: Pile) -> bool:
    """Whether it is one of a changing number of piles, as a meld is. They all count as one."""
    return type(pile).places is not Pile.places


def place_of(pile: Pile) -> Pile:
    """The pile as a network knows it."""
    return pile.whole if comes_and_goes(pile) else pile


def is_unordered(pile: Pile) -> bool:
    """Whether a card is taken from this pile by its name, and not by its depth."""
    return pile.is_sorted or comes_and_goes(pile)


class Network:
    """It starts with the whole pack out of play, in the bundle 0.

    Attributes:
        line: The line of the record that is being followed. Each law remembers it.
        parts: For a bundle that lay in order and was split, its parts from the top.
        wishes: Laws that needn't be true, but under which the rules take a move.
        bounds: What follows from applying each law once, as it came.
    """

    def __init__(self, tallies: Tallies, size: int) -> None:
        self.tallies, self.line = tallies, 0
        self.sizes = [size]
        self.laws: list[Law] = []
        self.wishes: list[Law] = []
        self.parts: dict[int, tuple[int, ...]] = {}
        self.piles: dict[Pile, tuple[int, ...]] = {OUT_OF_PLAY: (0,)}
        self.bounds = Bounds(tallies, self.sizes)
        self.limit(0, tallies.pack)

    def bundles(self, pile: Pile) -> tuple[int, ...]:
        """A pile's bundles."""
        return self.piles.get(place_of(pile), ())

    def size(self, bundles: Iterable[int]) -> int:
        """How many cards some bundles have."""
        return sum(map(self.sizes.__getitem__, bundles))

    def known(self, pile: Pile) -> Tally:
        """The cards that a pile is sure to have."""
        return self.bounds.sums(self.bundles(pile))[0]

    def most(self, pile: Pile) -> Tally:
        """The most of each card that a pile can have."""
        return self.bounds.sums(self.bundles(pile))[1]

    def is_known(self, pile: Pile) -> bool:
        """Whether all of a pile's cards are sure."""
        least, most = self.bounds.sums(self.bundles(pile))
        return least == most

    def limit(self, bundle: int, low: Tally = 0, high: Tally | None = None) -> None:
        """Say what a bundle has at least, and at most."""
        high = self.tallies.pack if high is None else high
        self._add(Law(self.line, (bundle,), (), low, high))

    def wish(self, bundle: int, cards: Iterable[str]) -> None:
        """Ask for a deal in which a bundle has these cards, if there is one."""
        self.wishes.append(Law(self.line, (bundle,), (), self.tallies.of(cards), self.tallies.pack))

    def split(self, sources: Sequence[int], sizes: Iterable[int]) -> tuple[int, ...]:
        """New bundles, which share out the cards of others in any way."""
        first = len(self.sizes)
        self.sizes += filter(None, sizes)
        bundles = tuple(range(first, len(self.sizes)))
        self._add(Law(self.line, bundles, tuple(sources)))
        return bundles

    def joined(self, pile: Pile) -> int:
        """Make one bundle of a pile that has cards."""
        if len(bundles := self.bundles(pile)) > 1:
            bundles = self.piles[place_of(pile)] = self.split(bundles, [self.size(bundles)])
        return bundles[0]

    def take_any(
        self, pile: Pile, cards: Sequence[str | None], but: Sequence[int] = ()
    ) -> tuple[int, ...]:
        """Take a bundle for each card from anywhere in a pile. `None` is an unknown card."""
        among = [bundle for bundle in self.bundles(pile) if bundle not in but]
        apart = [bundle for bundle in self.bundles(pile) if bundle in but]
        split = self.split(among, [*[1] * len(cards), self.size(among) - len(cards)])
        sharing = self.laws[-1]
        self.piles[place_of(pile)] = (*split[len(cards) :], *apart)
        for bundle, card in zip(split, cards, strict=False):
            if card is not None:
                self.limit(bundle, self.tallies.one[card])
        self.bounds.apply(sharing)
        return split[: len(cards)]

    def open_up(self, pile: Pile, depth: int, count: int) -> slice:
        """Give `count` cards from a depth a bundle each, and say which of the pile's those are."""
        bundles: list[int] = []
        first, at = None, 0
        for bundle in self.bundles(pile):
            size = self.sizes[bundle]
            above = min(max(depth - at, 0), size)
            below = min(max(at + size - depth - count, 0), size)
            sizes = [*filter(None, [above, *[1] * (size - above - below), below])]
            if first is None and above < size:
                first = len(bundles) + bool(above)
            if len(sizes) > 1:
                self.parts[bundle] = self.split([bundle], sizes)
            bundles += self.parts[bundle] if len(sizes) > 1 else [bundle]
            at += size
        self.piles[pile] = tuple(bundles)
        first = len(bundles) if first is None else first
        return slice(first, first + count)

    def take_at(self, pile: Pile, depth: int, count: int) -> tuple[int, ...]:
        """Take a bundle for each of `count` cards, from a depth of a pile that lies in order."""
        span = self.open_up(pile, depth, count)
        bundles = self.piles[pile]
        self.piles[pile] = bundles[: span.start] + bundles[span.stop :]
        return bundles[span]

    def put(self, pile: Pile, bundles: Sequence[int], depth: int | None) -> None:
        """Put bundles into a pile at a depth, or else at its bottom."""
        at = self.open_up(pile, depth, 0).start if depth else depth
        there = self.bundles(pile)
        at = len(there) if at is None else at
        self.piles[place_of(pile)] = (*there[:at], *bundles, *there[at:])

    def layout(self) -> Layout:
        """How the cards lie between two events. Together the piles have just the pack."""
        for pile, bundles in self.piles.items():
            if len(bundles) > 1 and pile.is_sorted:
                self.joined(pile)
        least, most, rest, unsure = self.bounds.least, self.bounds.most, self.tallies.pack, []
        for bundles in self.piles.values():
            for bundle in bundles:
                if least[bundle] == most[bundle]:
                    rest -= least[bundle]
                else:
                    unsure.append(bundle)
        if unsure:
            self._add(Law(self.line, tuple(unsure), (), rest, rest))
        return dict(self.piles)

    def spans(self, bundles: Iterable[int]) -> Iterator[tuple[int, range]]:
        """Each of a pile's bundles, with the depths of its cards."""
        at = 0
        for bundle in bundles:
            yield bundle, range(at, at := at + self.sizes[bundle])

    def _add(self, law: Law) -> None:
        self.laws.append(law)
        self.bounds.apply(law)
