"""Views and moves as numbers, for learning agents."""

from array import array
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

import tablegame
from tablegame import Encoding, Setup, hookimpl
from tablegame.cards import JOKER, PACK
from tablegame_rami._rules.listing import PILES
from tablegame_rami._rules.melds import SHORTEST, Meld, ways_to_lay
from tablegame_rami._rules.moves import PASS, Add, Discard, Draw, Lay, Swap
from tablegame_rami._rules.settings import PLACE, Settings

View = Mapping[str, Any]

_meld = lru_cache(4096)(Meld)  # shared, because a Meld caches its cards and values


@hookimpl
def encoding(setup: Setup) -> Encoding:
    """An action for each move with a pile and each meld, and for each addition by its place."""
    settings = Settings.of(setup)
    return Encoding(
        observe=_Observer(settings),
        actions=list(dict.fromkeys(_actions(settings))),
        action=partial(_action, settings),
        spare=256 if settings.wild == {JOKER} and not setup.varies_by_round else 4096,
    )


def _actions(settings: Settings) -> Iterator[Hashable]:
    jokers = [JOKER] * min(settings.most_wilds, settings.pack.count(JOKER))
    shapes, everything = settings.shapes, (*PACK, *jokers)
    yield PASS
    for shape in shapes.all:
        ways = ways_to_lay(shape, everything, [JOKER]) if len(shape) <= settings.deal_size else ()
        yield from (Lay((meld,)) for meld in ways if settings.refusal(meld) is None)
    if settings.draws:
        yield from (*map(Draw, PILES), *map(Discard, PLACE))
    else:
        yield from (Swap(card, pile) for card in PLACE for pile in PILES)
    for meld in (Meld(shape) for shape in shapes.all if len(shape) == SHORTEST):
        yield from (
            _addition(settings, meld, added)
            for more in shapes.additions(meld.values)
            if len(more) <= settings.deal_size
            for added in ways_to_lay(more, everything, [JOKER])
            if settings.refusal(shapes.arranged(meld + added)) is None
        )


def _action(settings: Settings, view: View, move: tablegame.Move) -> Hashable:
    if isinstance(move, Add):
        return _addition(settings, _meld(tuple(view["melds"][move.number - 1])), move.added)
    return move


def _addition(settings: Settings, meld: Meld, added: Meld) -> Hashable:
    if not meld.is_run:
        return ("set", added)
    return ("low" if settings.shapes.arranged(meld + added)[0] == added[0] else "high", added)


class _Observer:
    """Planes of cards, then counts. Seats are counted from the observer."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        copies = Counter(settings.pack)
        self._shares = {card: (place, 1 / (copies[card] or 1)) for card, place in PLACE.items()}
        self._most_in_stock = len(PLACE) * (copies[PACK[0]] or 1)
        self._blank = array("d", [0] * 6 * len(PLACE))
        self._last: tuple[list[tuple[str, ...]], array[float]] = [], self._blank

    def __call__(self, view: View) -> Sequence[float]:
        settings, me, discard = self._settings, view["seat"], view["discard"]
        numbers = self._with_melds(view["melds"])[:]
        self._count(numbers, 0, view["hand"])
        self._count(numbers, 1, discard[:1])
        self._count(numbers, 2, discard[1:])
        players = len(view["players"])
        held, totals, turn = [0.0] * players, [0.0] * players, [0.0] * players
        for seat, total in enumerate(view["totals"]):
            held[seat - me] = _share(view["hand_sizes"][seat], settings.usually_held)
            totals[seat - me] = _share(total, settings.limit)
        turn[view["turn"] - me] = 1.0
        stock, idle = view["stock_size"], view["idle"]
        about = [view["phase"] == "deposit", view["progress"]]
        about += _share(stock, self._most_in_stock), _share(idle, settings.idle_limit)
        numbers.fromlist(held + totals + turn + about)
        return numbers

    def _with_melds(self, written: Sequence[Sequence[str]]) -> "array[float]":
        """The planes of the melds alone. Most moves change no meld, so the last answer is kept."""
        last, numbers = self._last
        if (melds := [*map(tuple, written)]) != last:
            numbers = self._blank[:]
            for meld in map(_meld, melds):
                self._count(numbers, 3 if meld.is_run else 4, meld.values)
                self._count(numbers, 5, meld.jokers)
            self._last = melds, numbers
        return numbers

    def _count(self, numbers: "array[float]", plane: int, cards: Sequence[str]) -> None:
        start, shares = plane * len(PLACE), self._shares
        for card in cards:
            place, share = shares[card]
            total = numbers[start + place] + share
            numbers[start + place] = total if total < 1 else 1.0


def _share(part: float, whole: float) -> float:
    """A fraction from 0 to 1."""
    return 1.0 if part >= whole else part / whole if part > 0 else 0.0
