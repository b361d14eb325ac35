"""Every move that a hand allows. This is the hot path: moves are built once, and shared.

Each look-up is keyed by just the part of a hand that matters to it, so the same few keys come
round again and again.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations

from tablegame import Setup
from tablegame.cards import JOKER, RANKS, SUITS
from tablegame_rami._hands import (
    ALL_RANKS,
    EVERY_SUIT,
    HAND_SIZE,
    JOKER_SHIFT,
    JOKERS,
    SUIT_MASKS,
    UNIT,
    Hand,
    cards_of,
    ranks_for_sets,
)
from tablegame_rami._melds import Meld, Shape, with_jokers
from tablegame_rami._moves import PASS, Add, Lay, Move, Swap
from tablegame_rami._tables import Tables

_SWAPS = {card: (Swap(card, "stock"), Swap(card, "discard")) for card in UNIT}
_PASS = (PASS,)
_C, _D, _H, _S = (suit | JOKERS for suit in SUIT_MASKS)


def swaps(hand: Hand) -> tuple[Swap, ...]:
    """Every exchange of a card in a hand."""
    clubs, diamonds, hearts, spades = _SWAPS_BY_SUIT
    moves = clubs[hand & ALL_RANKS] + diamonds[hand >> 13 & ALL_RANKS]
    moves += hearts[hand >> 26 & ALL_RANKS] + spades[hand >> 39 & ALL_RANKS]
    return moves + _SWAPS[JOKER] if hand >> JOKER_SHIFT else moves


class _SuitSwaps(dict[int, tuple[Swap, ...]]):
    """The exchanges of one suit's cards, by their 13 bits. It fills as it is read."""

    def __init__(self, suit: int) -> None:
        self._shift = 13 * suit

    def __missing__(self, ranks: int) -> tuple[Swap, ...]:
        cards = cards_of(ranks << self._shift)
        moves = self[ranks] = tuple([swap for card in cards for swap in _SWAPS[card]])
        return moves


_SWAPS_BY_SUIT = tuple(map(_SuitSwaps, range(len(SUITS))))


class Listing:
    """The deposits of every hand, under one set-up."""

    def __init__(self, setup: Setup) -> None:
        self._tables = tables = setup.table(Tables)
        # In the usual order, a hand without a joker needs three bits in a row to hold a run.
        self._any_run_from = UNIT[JOKER] if tables.order == RANKS else 0
        self._lays = lru_cache(8192)(self._list_lays)
        self._runs_in = [lru_cache(8192)(self._finder(family)) for family in tables.runs]
        self._sets_in = [lru_cache(128)(self._finder(family)) for family in tables.sets]
        self._adds = lru_cache(8192)(self._list_adds)
        self._additions = lru_cache(16384)(self._list_additions)

    def deposits(self, hand: Hand, melds: tuple[Meld, ...]) -> tuple[Move, ...]:
        """Every new meld and every addition that a hand allows, and the pass."""
        moves: tuple[Move, ...] = ()
        if hand & hand >> 1 & hand >> 2 or hand >= self._any_run_from:
            clubs, diamonds, hearts, spades = self._runs_in
            moves = clubs(hand & _C) + diamonds(hand & _D) + hearts(hand & _H) + spades(hand & _S)
        ranks = ranks_for_sets(hand)
        while ranks:
            rank = ranks & -ranks
            moves += self._sets_in[rank.bit_length() - 1](hand & (rank * EVERY_SUIT | JOKERS))
            ranks ^= rank
        if melds and hand & self._tables.fits(melds):
            for number, meld in enumerate(melds, 1):
                nearest, reach, _ = self._tables.growth(meld)
                if hand & nearest:
                    moves += self._additions(number, meld, hand & reach)
        return moves + _PASS

    def _finder(self, family: list[tuple[Hand, Shape]]) -> Callable[[Hand], tuple[Lay, ...]]:
        shapes = [(cards, shape) for cards, shape in family if len(shape) <= HAND_SIZE]

        def melds_in(hand: Hand) -> tuple[Lay, ...]:
            jokers, lacking = hand >> JOKER_SHIFT, ~hand
            return tuple(
                [
                    lay
                    for cards, shape in shapes
                    if (cards & lacking).bit_count() <= jokers
                    for lay in self._lays(shape, hand & (cards | JOKERS))
                ]
            )

        return melds_in

    def _list_lays(self, shape: Shape, hand: Hand) -> list[Lay]:
        return [
            Lay((meld,)) for meld in ways_to_lay(shape, hand) if self._tables.refusal(meld) is None
        ]

    def _list_additions(self, number: int, meld: Meld, hand: Hand) -> tuple[Add, ...]:
        jokers = hand >> JOKER_SHIFT
        return tuple(
            [
                add
                for cards, shape in self._tables.growth(meld).additions.items()
                if (cards & ~hand).bit_count() <= jokers
                for add in self._adds(number, meld, shape, hand & (cards | JOKERS))
            ]
        )

    def _list_adds(self, number: int, meld: Meld, shape: Shape, hand: Hand) -> list[Add]:
        ways = ways_to_lay(shape, hand)
        return [
            Add(number, w)
            for w in ways
            if self._tables.refusal(self._tables.arranged(meld + w)) is None
        ]


def ways_to_lay(shape: Shape, hand: Hand) -> Iterator[Meld]:
    """A joker must stand for each card that the hand lacks, and may for any that it holds."""
    lacking = [card for card in shape if not hand & UNIT[card]]
    held = [card for card in shape if hand & UNIT[card]]
    for spare in range((hand >> JOKER_SHIFT) - len(lacking) + 1):
        for replaced in combinations(held, spare):
            yield with_jokers(shape, [*lacking, *replaced])
