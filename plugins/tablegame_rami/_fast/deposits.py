"""The deposits that a hand suggests, each looked up by only the cards that matter to it.

The same few cache keys therefore recur, and moves are built once and shared.
"""

from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import groupby

from tablegame.cards import JOKER, RANKS
from tablegame_rami._masks import (
    EVERY_SUIT,
    JOKER_SHIFT,
    JOKERS,
    ONE_JOKER,
    SUIT_MASKS,
    Mask,
    cards_of,
    mask_of,
    next_on,
    ranks_for_sets,
)
from tablegame_rami._rules.melds import Meld, Shape, Shapes, ways_to_lay
from tablegame_rami._rules.moves import Add, Lay

Family = list[list[tuple[Mask, Shape]]]
"""Shapes with their masks, grouped by length. Each contains a shape of the group before."""


class Deposits:
    """The deposits for one order of the ranks and one set of wild cards, before any veto."""

    def __init__(self, shapes: Shapes, most_wilds: int, wild: frozenset[str]) -> None:
        self._shapes = shapes
        self._most_wilds = most_wilds
        self._wild_cards = wild
        self._wild = mask_of([*wild - {JOKER}])
        self._any_wild = JOKERS | self._wild
        self._suits = [suit | self._any_wild for suit in SUIT_MASKS]
        self._most_jokers = most_wilds << JOKER_SHIFT
        sets = [EVERY_SUIT << rank for rank in range(len(RANKS))]
        self._runs_in, self._sets_in = (
            [
                lru_cache(16384)(partial(self._lays, _by_length(shapes.all, family)))
                for family in families
            ]
            for families in (SUIT_MASKS, sets)
        )
        # In the usual order, a hand without a joker needs three bits in a row to hold a run.
        self._any_run_from = ONE_JOKER if shapes.order == RANKS else 0
        self._ways = lru_cache(16384)(self._list_ways)
        self._additions = lru_cache(16384)(self._list_additions)
        self._growths = lru_cache(4096)(lambda values: _by_length(shapes.additions(values)))
        self._reach = lru_cache(4096)(self._cards_within_reach)

    def lays(self, hand: Mask) -> tuple[Lay, ...]:
        """The new melds, in the order in which the rules list them."""
        moves: tuple[Lay, ...] = ()
        wild = hand & self._wild
        if hand & JOKERS > self._most_jokers:  # further jokers make no further meld
            hand = hand & ~JOKERS | self._most_jokers
        if hand & hand >> 1 & hand >> 2 or hand >= self._any_run_from or wild:
            (clubs, diamonds, hearts, spades), (c, d, h, s) = self._runs_in, self._suits
            moves = clubs(hand & c) + diamonds(hand & d) + hearts(hand & h) + spades(hand & s)
        ranks = ranks_for_sets(hand + ONE_JOKER * wild.bit_count() if wild else hand)
        while ranks:
            rank = ranks & -ranks
            moves += self._sets_in[rank.bit_length() - 1](
                hand & (rank * EVERY_SUIT | self._any_wild)
            )
            ranks ^= rank
        return moves

    def additions(self, hand: Mask, melds: tuple[Meld, ...]) -> tuple[Add, ...]:
        """The additions to these melds, in the order in which the rules list them."""
        moves: tuple[Add, ...] = ()
        for number, meld in enumerate(melds, 1):
            nearest, reach = self._reach(meld)
            if hand & nearest:
                moves += self._additions(number, meld.values, hand & reach)
        return moves

    def _lays(self, family: Family, hand: Mask) -> tuple[Lay, ...]:
        jokers = min(hand >> JOKER_SHIFT, self._most_wilds)
        wilds = min(jokers + (hand & self._wild).bit_count(), self._most_wilds)
        hand = hand & ~JOKERS | jokers << JOKER_SHIFT
        lays, lacking = [], ~hand
        for group in family:
            if not (fitting := [one for one in group if (one[0] & lacking).bit_count() <= wilds]):
                break
            for cards, shape in fitting:
                lays += self._ways(shape, hand & (cards | self._any_wild))
        return tuple(lays)

    def _list_ways(self, shape: Shape, hand: Mask) -> list[Lay]:
        ways = ways_to_lay(shape, cards_of(hand), self._wild_cards, self._most_wilds)
        return [Lay((meld,)) for meld in ways]

    def _list_additions(self, number: int, values: Shape, hand: Mask) -> tuple[Add, ...]:
        lays = self._lays(self._growths(values), hand)
        return tuple([Add(number, lay.melds[0]) for lay in lays])

    def _cards_within_reach(self, meld: Meld) -> tuple[Mask, Mask]:
        """The cards that fit a meld next, and all that ever could."""
        cards = [card for shape in self._shapes.additions(meld.values) for card in shape]
        return next_on(self._shapes, (meld,)) | self._wild, mask_of(cards) | self._any_wild


def _by_length(shapes: Iterable[Shape], within: Mask = -1) -> Family:
    """The shapes that use only the cards `within`. They come shortest first."""
    masked = [(cards, shape) for shape in shapes if not (cards := mask_of(shape)) & ~within]
    return [[*group] for _, group in groupby(masked, lambda one: len(one[1]))]


deposits_for = lru_cache(16)(Deposits)
