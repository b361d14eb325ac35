"""What a set-up's hooks decide, worked out once, and the moves that a hand allows.

Moves are built once and shared. Each look-up is keyed by just the part of a hand that matters to
it, so the same few keys come round again and again.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import combinations

from tablegame import Chance, Refusal, Setup, SetupError
from tablegame.cards import JOKER, PACK, RANKS, SUITS
from tablegame_rami import hooks
from tablegame_rami._hands import (
    CLUBS,
    DIAMONDS,
    EVERY_SUIT,
    HAND_SIZE,
    HEARTS,
    JOKER_SHIFT,
    JOKERS,
    SPADES,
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
    moves = _swaps(hand & CLUBS) + _swaps(hand & DIAMONDS)
    moves += _swaps(hand & HEARTS) + _swaps(hand & SPADES)
    return moves + _SWAPS[JOKER] if hand >> JOKER_SHIFT else moves


@cache  # bounded by the ways to hold seven cards or fewer of one suit
def _swaps(suit: Hand) -> tuple[Swap, ...]:
    return tuple([swap for card in cards_of(suit) for swap in _SWAPS[card]])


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
            raise SetupError(f"Rami's pack can take up to 7 more jokers, not {' '.join(extra)}")
        self.pack = (*PACK, JOKER, *extra)
        self.lot = Chance.pick("dealer", range(setup.players))
        self.shuffle = Chance.shuffle("shuffle", self.pack)
        self.points = {card: setup.ask(hooks.card_points, setup, card) or 0 for card in UNIT}

        order = tuple(setup.ask(hooks.run_order, setup))
        if not set(order) <= set(RANKS):
            raise SetupError(f"run_order takes ranks from {' '.join(RANKS)}")
        self._runs = [[(hand_of(run), run) for run in runs(order, suit)] for suit in SUITS]
        self._sets = [[(hand_of(shape), shape) for shape in sets(rank)] for rank in RANKS]
        self.shapes: dict[Hand, Shape] = {}
        for family in (*self._runs, *self._sets):
            for cards, shape in family:
                self.shapes.setdefault(cards, shape)

        self.refusal = lru_cache(4096)(self._refusal)
        self.growth = lru_cache(2048)(self._growth)
        self._lays = lru_cache(8192)(self._list_lays)
        self._runs_in = [lru_cache(4096)(self._finder(family)) for family in self._runs]
        self._sets_in = [lru_cache(128)(self._finder(family)) for family in self._sets]
        self._adds = lru_cache(8192)(self._list_adds)
        self._additions = lru_cache(4096)(self._list_additions)

    def deposits(self, hand: Hand, melds: tuple[Meld, ...]) -> tuple[Move, ...]:
        """Every new meld and every addition that a hand allows, and the pass."""
        clubs, diamonds, hearts, spades = self._runs_in
        moves: tuple[Move, ...] = clubs(hand & _C) + diamonds(hand & _D)
        moves += hearts(hand & _H) + spades(hand & _S)
        ranks = ranks_for_sets(hand)
        while ranks:
            rank = ranks & -ranks
            moves += self._sets_in[rank.bit_length() - 1](hand & (rank * EVERY_SUIT | JOKERS))
            ranks ^= rank
        for number, meld in enumerate(melds, 1):
            nearest, reach, _ = self.growth(meld)
            if hand & nearest:
                moves += self._additions(number, meld, hand & reach)
        return moves + _PASS

    def arranged(self, written: Iterable[str]) -> Meld:
        """Cards in the order of their meld, if they make one."""
        meld = Meld(written)
        shape = self.shape_of(meld.values)
        return meld if shape is None else with_jokers(shape, meld.jokers)

    def shape_of(self, values: tuple[str, ...]) -> Shape | None:
        """The run or set that has exactly these cards."""
        return self.shapes.get(hand_of(values)) if len(set(values)) == len(values) else None

    def _refusal(self, meld: Meld) -> Refusal | None:
        return next(self._setup.ask_all(hooks.validate_meld, self._setup, meld), None)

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
