"""What a set-up's hooks and options decide, asked once."""

from functools import lru_cache

from tablegame import Chance, Memory, Phrase, Refusal, Setup, SetupError, dealing
from tablegame.cards import JOKER, PACK, RANKS
from tablegame_rami._rules import hooks
from tablegame_rami._rules.melds import Cards, Meld, shapes_for, ways_to_lay
from tablegame_rami._rules.options import Options

PLACE = {card: place for place, card in enumerate((*PACK, JOKER))}
"""Every card, with its place in a sorted hand: by suit and then rank, jokers last."""

OUT = Memory.per_seat("out", int, 0, shown="all", label="out in round {value}")
"""The round in which each seat has `Left`. A variant in which seats leave declares it."""

_IDLE_TURNS_EACH = 5
_MOST_EXTRA_JOKERS = 7


class Settings:
    """The pack, the deal, the turn, the points and the melds under one set-up."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        options = setup.options(Options)
        self.limit = options.limit
        self.high_is_good = setup.ask(hooks.high_is_good, setup)
        self.seats_may_leave = OUT in setup.memories
        self.seats_may_sit_out = self.seats_may_leave or setup.is_changed(hooks.seats_in)
        self.moves_are_followed = setup.is_changed(hooks.follow_move)
        self.stock_return = options.stock_return
        self.idle_limit = _IDLE_TURNS_EACH * setup.players

        self.pack = _pack(setup)
        self.wild = frozenset([JOKER]).union(*setup.ask_all(hooks.wild_cards, setup))
        if not self.wild <= PLACE.keys():
            raise setup.fault(hooks.wild_cards, "gives cards with their suits, such as 2C")
        self.most_wilds = setup.ask(hooks.jokers_per_meld, setup)
        self.points = {card: setup.ask(hooks.card_points, setup, card) or 0 for card in PLACE}
        self.lot = dealing.lot(setup.players)
        self.shuffle = Chance.shuffle("shuffle", self.pack)

        self.deal_size = setup.ask(hooks.deal_size, setup)
        if self.deal_size < 1:
            raise setup.fault(hooks.deal_size, "must deal at least one card")
        if len(self.pack) < self.deal_size * setup.players + 2:
            problem = Phrase(
                "a pack of {size} is too small to deal {cards} cards each to {players} players,"
                " and leave a discard and a stock"
            )
            size, players = len(self.pack), setup.players
            raise SetupError(problem, size=size, cards=self.deal_size, players=players)

        self.first_phase = setup.ask(hooks.turn_style, setup)
        self.draws = self.first_phase == "draw"
        self.usually_held = self.deal_size + self.draws
        self.hands_may_grow = setup.is_changed("resolve_move") or self.moves_are_followed
        self.most_held = len(self.pack) if self.hands_may_grow else self.usually_held
        self.deposit_ends_turn = setup.ask(hooks.deposit_ends_turn, setup)
        if self.draws and self.deposit_ends_turn:
            raise setup.fault(hooks.deposit_ends_turn, "can't be true where a discard ends a turn")

        order = tuple(setup.ask(hooks.run_order, setup))
        if not set(order) <= set(RANKS):
            raise setup.fault(hooks.run_order, f"takes its ranks from {' '.join(RANKS)}")
        self.shapes = shapes_for(order)
        self.refusal = lru_cache(4096)(self._refusal)

    def melds_in(self, cards: Cards) -> list[Meld]:
        """Every valid meld that can be made from these cards."""
        held, wilds = set(cards), min(self.most_wilds, sum(card in self.wild for card in cards))
        return [
            meld
            for shape in self.shapes.all
            if len(shape) - len(held.intersection(shape)) <= wilds
            for meld in ways_to_lay(shape, cards, self.wild, self.most_wilds)
            if self.refusal(meld) is None
        ]

    def _refusal(self, meld: Meld) -> Refusal | None:
        """Why a meld isn't valid."""
        return next(self._setup.ask_all(hooks.validate_meld, self._setup, meld), None)


def _pack(setup: Setup) -> Cards:
    pack = tuple(setup.ask(hooks.pack_cards, setup))
    if not set(pack) <= PLACE.keys():
        raise setup.fault(hooks.pack_cards, "takes its cards from the usual 52 and JK")
    extra = [card for cards in setup.ask_all(hooks.extra_cards, setup) for card in cards]
    if set(extra) - {JOKER} or len(extra) > _MOST_EXTRA_JOKERS:
        problem = f"may add up to 7 jokers, not {' '.join(extra)}; pack_cards gives any other pack"
        raise setup.fault(hooks.extra_cards, problem)
    return (*pack, *extra)
