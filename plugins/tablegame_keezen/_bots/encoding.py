"""Views and moves as numbers, for learning agents. Colours are counted from the observer's."""

from array import array
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, combinations, pairwise, permutations, product
from operator import itemgetter
from typing import Any

import tablegame
from tablegame import Encoding, Setup, hookimpl
from tablegame_keezen._rules.actions import Enters, Splits, Walks
from tablegame_keezen._rules.board import STARTS, is_home
from tablegame_keezen._rules.moves import FOLD, Discard, Enter, Give, Swap, Walk
from tablegame_keezen._rules.paths import home_is_off_the_start
from tablegame_keezen._rules.piles import cards_in
from tablegame_keezen._rules.settings import Settings

View = Mapping[str, Any]
Pawn = tuple[int, int]  # a colour, and a place among its pawns from the hindmost
Way = tuple[int, bool]  # a leg's steps, and whether it turns into the home where it has a choice

_about_seats = itemgetter("hand_sizes", "given", "dealer", "to_move")


@hookimpl
def encoding(setup: Setup) -> Encoding:
    """An action names a card and the pawns that it moves, not their squares."""
    keys, actions = _Keys(setup), chain(*setup.table(Settings).actions.values())
    moves_others = any(isinstance(action, Splits) and action.whose != "own" for action in actions)
    return Encoding(
        observe=_Observer(setup.table(Settings)),
        actions=list(dict.fromkeys(keys.all())),
        action=keys.of,
        spare=(1024 if keys.shared_widely else 64)
        * (16 if moves_others else 1),  # for mixed splits
    )


class _Keys:
    """What tells the moves of a set-up apart. A key has no more in it than its card needs."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._settings = settings = setup.table(Settings)
        self._way = lru_cache(None)(self._way_between)
        self._last: tuple[View | None, dict[str, Pawn]] = None, {}
        self._forks = home_is_off_the_start(setup)
        self._turnings = (False, True) if self._forks else (False,)
        self._with_a_choice = {
            card
            for card, actions in settings.actions.items()
            if self._forks or len({a.steps for a in actions if isinstance(a, Walks)}) > 1
        }
        self.shared_widely = {
            card
            for card, actions in settings.actions.items()
            if any(isinstance(a, Splits) and (self._forks or a.most_legs > 2) for a in actions)
        }

    def all(self) -> Iterator[Hashable]:
        """The key of every action."""
        settings = self._settings
        everyone = list(product(range(self._setup.players), range(settings.pawns)))
        ours = [pawn for pawn in everyone if pawn[0] in settings.team[0]]
        yield FOLD
        yield from map(Give, settings.order) if settings.largest_gift else ()
        for card, actions in settings.actions.items():
            for action in actions:
                if isinstance(action, Enters):
                    yield Enter(card)
                elif isinstance(action, Walks):
                    pawns = everyone if action.any_colour else ours
                    for pawn, turns in product(pawns, self._turnings):
                        yield self._walk(card, pawn, (action.steps, turns and action.steps > 0))
                elif isinstance(action, Splits) and card in self.shared_widely:
                    yield from self._shares(card, action)
                elif isinstance(action, Splits):
                    shares = product(permutations(ours, 2), range(1, action.steps))
                    yield from ((card, *pair, steps) for pair, steps in shares)
                else:
                    pairs = product(everyone if action.any_colour else ours, everyone)
                    yield from ((card, a, b) for a, b in pairs if a[0] != b[0])
        if self._setup.is_changed(tablegame.hooks.fallback_moves):
            yield from map(Discard, settings.order)

    def _walk(self, card: str, pawn: Pawn, way: Way) -> Hashable:
        return (card, "walk", pawn, way) if card in self._with_a_choice else (card, pawn)

    def _shares(self, card: str, action: Splits) -> Iterator[Hashable]:
        """Every way to share the steps among the pawns of the colour being played."""
        for count in range(2, min(action.most_legs, self._settings.pawns) + 1):
            for cuts in combinations(range(1, action.steps), count - 1):
                steps = [b - a for a, b in pairwise((0, *cuts, action.steps))]
                for places in combinations(range(self._settings.pawns), count):
                    for turns in product(self._turnings, repeat=count):
                        ways = zip(steps, turns, strict=True)
                        yield card, frozenset(zip(places, ways, strict=True))

    def of(self, view: View, move: tablegame.Move) -> Hashable:
        """The key of a legal move."""
        if isinstance(move, Swap):
            pawns = self._pawns_in(view)
            return (move.card, pawns[move.own], pawns[move.other])
        if not isinstance(move, Walk):
            return move
        pawns, card, legs = self._pawns_in(view), move.card, move.legs
        first = legs[0]
        if len(legs) == 1:
            return self._walk(card, pawns[first.origin], self._way(first.origin, first.target))
        if card not in self.shared_widely:
            steps = self._way(first.origin, first.target)[0]
            return (card, pawns[first.origin], pawns[legs[1].origin], steps)
        colours, places = zip(*(pawns[leg.origin] for leg in legs), strict=True)
        shares = zip(places, (self._way(leg.origin, leg.target) for leg in legs), strict=True)
        return (card, frozenset(shares)) if len(set(colours)) == 1 else None

    def _pawns_in(self, view: View) -> dict[str, Pawn]:
        """The pawn on each square. A turn's moves share a view, so the last answer is kept."""
        last, pawns = self._last
        if last is not view:
            me, players = view["seat"], len(view["pawns"])
            pawns = {
                square.rstrip("*"): ((colour - me) % players, place)
                for colour, squares in enumerate(view["pawns"])
                for place, square in enumerate(squares)
            }
            self._last = view, pawns
        return pawns

    def _way_between(self, origin: str, target: str) -> Way:
        board = self._settings.board
        if not is_home(target):
            if is_home(origin):
                return 0, False
            lap = len(board.track)
            ahead = board.track.index(target) - board.track.index(origin)
            return (ahead + lap // 2) % lap - lap // 2, False
        lane = board.lane(STARTS.index(f"{target[0]}0"))
        turns = self._forks and not is_home(origin)
        steps = lane.index(target) - lane.index(origin) + turns
        return (steps - len(board.track) if turns and origin == lane[0] else steps), turns


class _Observer:
    """Each colour's lane, guard and counts; then the cards by rank; then the phase and deal."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._places = lanes = settings.places
        self._lane, self._largest_deal = len(lanes[0]), max(settings.deals)
        first = len(lanes) * (self._lane + 6)
        self._cards = {
            card: (first + 4 * place, 1 / settings.pack.count(card))
            for card, place in settings.order.items()
        }
        self._blank = array("d", [0] * (first + 4 * len(self._cards) + 2))
        self._last: tuple[Sequence[str], array[float]] = [], self._blank

    def _with_discard(self, discard: Sequence[str]) -> "array[float]":
        """The numbers for the discard alone. It mostly grows, so only its new cards are counted."""
        counted, numbers = self._last
        if discard[: len(counted)] != counted:
            counted, numbers = [], self._blank
        numbers = numbers[:]
        for card in discard[len(counted) :]:
            place, share = self._cards[card]
            numbers[place + 1] += share
        self._last = discard[:], numbers
        return numbers

    def __call__(self, view: View) -> Sequence[float]:
        numbers, cards, start = self._with_discard(view["discard"])[:], self._cards, 0
        sizes, given, dealer, to_move = _about_seats(view)
        for seat in self._settings.clockwise[view["seat"]]:
            written, places, counts = view["pawns"][seat], self._places[seat], start + self._lane
            for square in written:
                if square in places:
                    numbers[start + places[square]] = 1.0
                else:  # a guard, which stands on its start
                    numbers[start] = numbers[counts] = 1.0
            held = sizes[seat] / self._largest_deal
            numbers[counts + 1] = len(written) / self._settings.pawns
            numbers[counts + 2] = held if held < 1 else 1.0
            if given[seat]:
                numbers[counts + 3] = 1.0
            if seat == dealer:
                numbers[counts + 4] = 1.0
            if seat in to_move:
                numbers[counts + 5] = 1.0
            start = counts + 6
        for card in view["hand"]:
            place, share = cards[card]
            numbers[place] += share
        for offset, key in ((2, "gave"), (3, "got")):
            for card in cards_in(view[key]):
                numbers[cards[card][0] + offset] = 1.0
        numbers[-2], numbers[-1] = view["phase"] == "give", view["deal"] / len(self._settings.deals)
        return numbers
