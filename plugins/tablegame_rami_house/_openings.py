"""What melds are worth towards an opening, and whether a hand can still complete one."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import tablegame_rami as rami
from tablegame import Memory
from tablegame.cards import JOKER, PACK, RANKS, rank

OPENED = Memory.per_seat("opened", bool, False, shown="all", label="opened", lasts="round")
# How many of the last melds on the table were laid in this turn, as an opening or a part of one.
OPENING = Memory("opening_melds", int, 0, shown="all", label="")

_NEVER = -10_000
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
    """The most points that a hand can still lay after some melds, keeping a card to discard.

    Cards are counted in one integer, with five bits for each card, so one subtraction takes a meld
    from a hand. If a counter has to borrow from its top bit, the hand lacks that card.
    """

    def __init__(self, hand: Sequence[str], melds: Iterable[rami.Meld], enough: int) -> None:
        self._enough = enough
        self._known: dict[tuple[int, bool, bool], int] = {}
        self._melds_from: dict[int, list[Option]] = {}
        useful = 0
        for option in sorted(map(option_of, melds), reverse=True):
            self._melds_from.setdefault(option.first, []).append(option)
            useful |= option.places
        self._hand, self._useful = _counted(hand), useful

    def after(self, laid: Iterable[str], *, needs_run: bool) -> int:
        """The points that the rest can add, up to `enough`; far below 0 if there is no way."""
        rest = self._hand - _counted(laid)
        return self._most(rest & self._useful, needs_run, bool(rest & ~self._useful))

    def _most(self, cards: int, needs_run: bool, has_spare: bool) -> int:
        """The first card is either in a meld or left over."""
        if not cards:
            return 0 if has_spare and not needs_run else _NEVER
        if (most := self._known.get(key := (cards, needs_run, has_spare))) is not None:
            return most
        first, most = _first(cards), _NEVER
        for points, is_pure_run, meld, _, _ in self._melds_from.get(first, ()):
            if (cards | _TOPS) - meld & _TOPS == _TOPS:
                rest = self._most(cards - meld, needs_run and not is_pure_run, has_spare)
                if (most := max(most, points + rest)) >= self._enough:
                    break
        else:
            most = max(most, self._most(cards - first, needs_run, True))
        self._known[key] = most
        return most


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
