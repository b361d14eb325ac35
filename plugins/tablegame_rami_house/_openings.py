"""What melds are worth towards an opening, and whether a hand can still complete one."""

from collections.abc import Iterable, Sequence
from functools import cache

import tablegame_rami as rami
from tablegame.cards import RANKS, rank

_NEVER = -10_000


def worth(melds: Iterable[rami.Meld]) -> int:
    """A card is worth its number, and a court card 10. An ace is worth 1 below a 2, or else 11."""
    points = 0
    for meld in melds:
        ranks = list(map(rank, meld.values))
        points += sum(11 if one == "A" else min(RANKS.index(one) + 1, 10) for one in ranks)
        points -= 10 * (ranks[:2] == ["A", "2"])
    return points


def has_pure_run(melds: Iterable[rami.Meld]) -> bool:
    """Whether one of the melds is a run without a joker."""
    return any(not meld.jokers and rank(meld[0]) != rank(meld[1]) for meld in melds)


class Prospects:
    """The most that one hand can lay, with a card left to discard, once it has laid some of it.

    Cards are counted in an integer, four bits to each. So one subtraction takes a meld from a hand,
    and the top bit of any four that it borrows from shows a card that wasn't there.
    """

    def __init__(self, hand: Sequence[str], melds: Iterable[rami.Meld], enough: int) -> None:
        self._units = {card: 16**place for place, card in enumerate(dict.fromkeys(hand))}
        self._tops = 8 * sum(self._units.values())
        self._hand, self._enough = self._counted(hand), enough
        self._melds_from: dict[int, list[tuple[int, int, bool]]] = {}
        for meld in sorted(melds, key=lambda meld: -worth([meld])):
            option = self._counted(meld.cards), worth([meld]), has_pure_run([meld])
            self._melds_from.setdefault(_first(option[0]), []).append(option)
        self._most = cache(self._search)

    def after(self, laid: Iterable[str], *, needs_run: bool) -> int:
        """The points that the rest can add, up to `enough`; far below 0 if there is no way."""
        return self._most(self._hand - self._counted(laid), needs_run, False)

    def _counted(self, cards: Iterable[str]) -> int:
        return sum(map(self._units.__getitem__, cards))

    def _search(self, cards: int, needs_run: bool, has_spare: bool) -> int:
        """The first card is either in a meld or left over."""
        if not cards:
            return 0 if has_spare and not needs_run else _NEVER
        first, tops, most = _first(cards), self._tops, _NEVER
        for meld, points, is_pure_run in self._melds_from.get(first, ()):
            if (cards | tops) - meld & tops == tops:
                rest = self._most(cards - meld, needs_run and not is_pure_run, has_spare)
                if (most := max(most, points + rest)) >= self._enough:
                    return most
        return max(most, self._most(cards - first, needs_run, True))


def _first(cards: int) -> int:
    """One copy of the first card that is counted."""
    return 1 << ((cards & -cards).bit_length() - 1) // 4 * 4
