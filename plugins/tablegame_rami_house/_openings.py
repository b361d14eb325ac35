"""What melds are worth towards an opening, and whether a hand can still complete one."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

import tablegame_rami as rami
from tablegame import Memory
from tablegame.cards import JOKER, PACK, RANKS, rank

OPENED = Memory.per_seat("opened", bool, False, shown="all", label="opened", lasts="round")
# How many of the last melds on the table were laid in this turn, as an opening or a part of one.
OPENING = Memory("opening_melds", int, 0, shown="all", label="")

_UNITS = {card: 32**place for place, card in enumerate((*PACK, JOKER))}
_TOPS = 16 * sum(_UNITS.values())


def laid(state: rami.State) -> tuple[rami.Meld, ...]:
    """The melds of the opening that is under way."""
    return state.melds[len(state.melds) - OPENING.get(state) :]


def worth(melds: Iterable[rami.Meld]) -> int:
    """A card is worth its number, and a court card 10. An ace is worth 1 below a 2, or else 11."""
    points = 0
    for meld in melds:
        ranks = list(map(rank, meld.values))
        points += sum(11 if one == "A" else min(RANKS.index(one) + 1, 10) for one in ranks)
        if ranks[:2] == ["A", "2"]:
            points -= 10
    return points


def has_pure_run(melds: Iterable[rami.Meld]) -> bool:
    """Whether one of the melds is a run without a joker."""
    return any(not meld.jokers and meld.is_run for meld in melds)


class Prospects:
    """What a hand can still lay after some melds, keeping a card to discard.

    Cards are counted in one integer, with five bits for each card, so one subtraction takes a meld
    from a hand. If a counter has to borrow from its top bit, the hand lacks that card.
    """

    def __init__(self, hand: Sequence[str], melds: Iterable[rami.Meld]) -> None:
        self._out_of_reach: dict[tuple[int, bool, bool], int] = {}
        self._melds_from: dict[int, list[Option]] = {}
        useful = 0
        for option in sorted(map(option_of, melds), reverse=True):
            self._melds_from.setdefault(option.first, []).append(option)
            useful |= option.places
        self._hand, self._useful = _counted(hand), useful

    def can_add(self, points: int, laid: Iterable[str], *, needs_run: bool) -> bool:
        """Whether the rest of the hand can lay these points, once some cards are `laid`."""
        rest = self._hand - _counted(laid)
        return self._reaches(points, rest & self._useful, needs_run, bool(rest & ~self._useful))

    def _reaches(self, points: int, cards: int, needs_run: bool, has_spare: bool) -> bool:
        """The first card is either in a meld or left over."""
        if points <= 0 and not needs_run:
            return has_spare or cards > 0
        key = cards, needs_run, has_spare
        if not cards or points >= self._out_of_reach.get(key, inf):
            return False
        first = _first(cards)
        for gain, is_pure_run, meld, _, _ in self._melds_from.get(first, ()):
            is_held = (cards | _TOPS) - meld & _TOPS == _TOPS
            still_needs_run = needs_run and not is_pure_run
            if is_held and self._reaches(points - gain, cards - meld, still_needs_run, has_spare):
                return True
        if self._reaches(points, cards - first, needs_run, True):
            return True
        self._out_of_reach[key] = points
        return False


class Option(NamedTuple):
    """A meld that a hand could lay.

    `cards` counts its cards, `first` is one copy of its first card, and `places` masks the five-bit
    counters of all its cards.
    """

    points: int
    is_pure_run: bool
    cards: int
    first: int
    places: int


@lru_cache(8192)
def option_of(meld: rami.Meld) -> Option:
    """All that the search needs of a meld."""
    cards, places = _counted(meld.cards), 31 * _counted(set(meld.cards))
    return Option(worth([meld]), has_pure_run([meld]), cards, _first(cards), places)


def _counted(cards: Iterable[str]) -> int:
    return sum(map(_UNITS.__getitem__, cards))


def _first(cards: int) -> int:
    """One copy of the first card that is counted."""
    return 1 << ((cards & -cards).bit_length() - 1) // 5 * 5
