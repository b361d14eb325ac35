"""What a set-up's hooks decide, worked out once: the pack, the points and the shapes of melds."""

from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

from tablegame import Chance, Refusal, Setup
from tablegame.cards import JOKER, PACK, RANKS, SUITS
from tablegame_rami import hooks
from tablegame_rami._hands import JOKERS, UNIT, Hand, cards_of, hand_of
from tablegame_rami._melds import SHORTEST, Meld, Shape, runs, sets, with_jokers
from tablegame_rami._options import Options

IDLE_TURNS_EACH = 5


class Growth(NamedTuple):
    """How a meld may grow: the cards that fit next, all that ever could, and each addition."""

    nearest: Hand
    reach: Hand
    additions: dict[Hand, Shape]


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

        self.order = order = tuple(setup.ask(hooks.run_order, setup))
        if not set(order) <= set(RANKS):
            raise setup.fault(hooks.run_order, f"takes its ranks from {' '.join(RANKS)}")
        self.runs = [[(hand_of(run), run) for run in runs(order, suit)] for suit in SUITS]
        self.sets = [[(hand_of(shape), shape) for shape in sets(rank)] for rank in RANKS]
        self.shapes: dict[Hand, Shape] = {}
        for family in (*self.runs, *self.sets):
            for cards, shape in family:
                self.shapes.setdefault(cards, shape)

        self.arranged = lru_cache(4096)(self._arranged)
        self.refusal = lru_cache(4096)(self._refusal)
        self.growth = lru_cache(2048)(self._growth)
        self.fits = lru_cache(256)(self._fits)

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
        return reduce(or_, [self.growth(meld).nearest for meld in melds], 0)

    def _growth(self, meld: Meld) -> Growth:
        values = meld.values
        held, length = hand_of(values), len(values)
        additions: dict[Hand, Shape] = {}
        first = PACK.index(values[0])
        for cards, run in self.runs[first // 13]:
            if values in (run[:length], run[-length:]) and len(run) > length:
                additions.setdefault(cards - held, tuple([c for c in run if c not in values]))
        four = self.sets[first % 13][-1][0]
        if length == SHORTEST and held & four == held:
            additions[four - held] = cards_of(four - held)
        nearest = reach = JOKERS if additions else 0
        for cards, added in additions.items():
            reach |= cards
            nearest |= cards if len(added) == 1 else 0
        return Growth(nearest, reach, additions)
