"""What a set-up's hooks decide, worked out once, and the moves that a hand allows.

Moves are built once and shared. Each look-up is keyed by just the part of a hand that matters to
it, so the same few keys come round again and again.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, reduce
from itertools import combinations
from operator import or_

from tablegame import Chance, Refusal, Setup
from tablegame.cards import JOKER, PACK, RANKS, SUITS
from tablegame_rami import hooks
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
    hand_of,
    ranks_for_sets,
)
from tablegame_rami._melds import SHORTEST, Meld, Shape, runs, sets, with_jokers
from tablegame_rami._moves import PASS, Add, Lay, Move, Swap
from tablegame_rami._options import Options

IDLE_TURNS_EACH = 5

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


class Tables:
    """The pack, the points and the shapes of melds under one set-up."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        options = setup.options(Options)
        self.limit = options.limit
        self.stock_return = options.stock_return
        self.idle_limit = IDLE_TURNS_EACH * setup.players
        self.left_of = (*range(1, setup.players), 0)

        extra = [card for cards in setup.ask_all(hooks.extra_cards, setup) for card in cards]
        if set(extra) - {JOKER} or len(extra) > 7:
            raise setup.fault(hooks.extra_cards, f"may add up to 7 jokers, not {' '.join(extra)}")
        self.pack = (*PACK, JOKER, *extra)
        self.lot = Chance.pick("dealer", range(setup.players))
        self.shuffle = Chance.shuffle("shuffle", self.pack)
        self.points = {card: setup.ask(hooks.card_points, setup, card) or 0 for card in UNIT}

        order = tuple(setup.ask(hooks.run_order, setup))
        if not set(order) <= set(RANKS):
            raise setup.fault(hooks.run_order, f"takes its ranks from {' '.join(RANKS)}")
        self._runs = [[(hand_of(run), run) for run in runs(order, suit)] for suit in SUITS]
        self._sets = [[(hand_of(shape), shape) for shape in sets(rank)] for rank in RANKS]
        # In the usual order, a hand without a joker needs three bits in a row to hold a run.
        self._any_run_from = UNIT[JOKER] if order == RANKS else 0
        self.shapes: dict[Hand, Shape] = {}
        for family in (*self._runs, *self._sets):
            for cards, shape in family:
                self.shapes.setdefault(cards, shape)

        self.arranged = lru_cache(4096)(self._arranged)
        self.refusal = lru_cache(4096)(self._refusal)
        self.growth = lru_cache(2048)(self._growth)
        self.fits = lru_cache(256)(self._fits)
        self._lays = lru_cache(8192)(self._list_lays)
        self._runs_in = [lru_cache(8192)(self._finder(family)) for family in self._runs]
        self._sets_in = [lru_cache(128)(self._finder(family)) for family in self._sets]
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
        if melds and hand & self.fits(melds):
            for number, meld in enumerate(melds, 1):
                nearest, reach, _ = self.growth(meld)
                if hand & nearest:
                    moves += self._additions(number, meld, hand & reach)
        return moves + _PASS

    def _arranged(self, written: tuple[str, ...]) -> Meld:
        """Cards in the order of their meld, if they make one."""
        meld = Meld(written)
        shape = self.shape_of(meld.values)
        return meld if shape is None else with_jokers(shape, meld.jokers)

    def shape_of(self, values: tuple[str, ...]) -> Shape | None:
        """The run or set that has exactly these cards."""
        return self.shapes.get(hand_of(values)) if len(set(values)) == len(values) else None

    def _refusal(self, meld: Meld) -> Refusal | None:
        return next(self._setup.ask_all(hooks.validate_meld, self._setup, meld), None)

    def _fits(self, melds: tuple[Meld, ...]) -> Hand:
        """The cards that could be added to the table next."""
        return reduce(or_, [self.growth(meld)[0] for meld in melds], 0)

    def _growth(self, meld: Meld) -> tuple[Hand, Hand, dict[Hand, Shape]]:
        """How a meld may grow: the cards that fit next, all that ever could, and each addition."""
        values = meld.values
        held, length = hand_of(values), len(values)
        additions: dict[Hand, Shape] = {}
        first = PACK.index(values[0])
        for cards, run in self._runs[first // 13]:
            if values in (run[:length], run[-length:]) and len(run) > length:
                additions.setdefault(cards - held, tuple([c for c in run if c not in values]))
        four = self._sets[first % 13][-1][0]
        if length == SHORTEST and held & four == held:
            additions[four - held] = cards_of(four - held)
        nearest = reach = JOKERS if additions else 0
        for cards, added in additions.items():
            reach |= cards
            nearest |= cards if len(added) == 1 else 0
        return nearest, reach, additions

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
        return [Lay((meld,)) for meld in ways_to_lay(shape, hand) if self.refusal(meld) is None]

    def _list_additions(self, number: int, meld: Meld, hand: Hand) -> tuple[Add, ...]:
        jokers = hand >> JOKER_SHIFT
        return tuple(
            [
                add
                for cards, shape in self.growth(meld)[2].items()
                if (cards & ~hand).bit_count() <= jokers
                for add in self._adds(number, meld, shape, hand & (cards | JOKERS))
            ]
        )

    def _list_adds(self, number: int, meld: Meld, shape: Shape, hand: Hand) -> list[Add]:
        ways = ways_to_lay(shape, hand)
        return [Add(number, w) for w in ways if self.refusal(self.arranged(meld + w)) is None]


def ways_to_lay(shape: Shape, hand: Hand) -> Iterator[Meld]:
    """A joker must stand for each card that the hand lacks, and may for any that it holds."""
    lacking = [card for card in shape if not hand & UNIT[card]]
    held = [card for card in shape if hand & UNIT[card]]
    for spare in range((hand >> JOKER_SHIFT) - len(lacking) + 1):
        for replaced in combinations(held, spare):
            yield with_jokers(shape, [*lacking, *replaced])
