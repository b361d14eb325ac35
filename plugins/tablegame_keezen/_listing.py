"""Every move that a card allows. This is the hot path: moves are built once, and only tested here.

A move is kept with the squares that it needs clear, so it is legal if `needs & walls` is 0.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import combinations

from tablegame import Setup
from tablegame_keezen._actions import Enters, Splits, Swaps, Walks
from tablegame_keezen._board import BIT, OFF_THE_BOARD, PAWNS, STARTS, Pawns, at_home, is_home
from tablegame_keezen._moves import Enter, Give, Move, Swap, Walk
from tablegame_keezen._tables import Lazy, Route, Tables

Lister = Callable[[Pawns, int], Sequence[Move]]
Split = tuple[int, Walk, int, Walk]  # one order of the legs and what it needs, then the other
_Card = tuple[Enter | None, dict[str, tuple[int, Walk]] | None, tuple[Lister, ...]]

_PAIRS_KEPT = 10_000  # every pair of squares for four players


class Listing:
    """The moves of every card for every colour, under one set-up."""

    def __init__(self, setup: Setup) -> None:
        self._tables = setup.table(Tables)
        self._cards = [Lazy(partial(self._card, colour)) for colour in range(setup.players)]
        self._walks = Lazy(self._walks_by_square)
        self._pair = lru_cache(_PAIRS_KEPT)(self._splits_of_pair)
        self._swap = lru_cache(_PAIRS_KEPT)(Swap)

    def gifts(self, hand: Sequence[str]) -> list[Give]:
        """The gifts of a sorted hand, each once."""
        gives, moves, previous = self._tables.gives, [], None
        for card in hand:
            if card != previous:
                moves.append(gives[card])
                previous = card
        return moves

    def moves(self, pawns: Pawns, walls: int, colour: int, hand: Sequence[str]) -> list[Move]:
        """The moves of a sorted hand for the colour being played, each once."""
        own, cards = pawns[colour], self._cards[colour]
        moves: list[Move] = []
        previous = None
        for card in hand:
            if card == previous:
                continue
            previous = card
            entry, walks, others = cards[card]
            if entry is not None and len(own) < PAWNS and not walls & BIT[STARTS[colour]]:
                moves.append(entry)
            if walks is not None:
                for square in own:
                    needs, walk = walks[square]
                    if not needs & walls:
                        moves.append(walk)
            if others:
                for lister in others:
                    moves += lister(pawns, walls)
        return moves

    def is_plain_walk(self, pawns: Pawns, walls: int, colour: int, move: Walk) -> bool:
        """Whether this is the very object that `moves` gives for one of the colour's own pawns."""
        walks, square = self._cards[colour][move.card][1], move.legs[0].origin
        if walks is None or square not in pawns[colour]:
            return False
        needs, walk = walks[square]
        return walk is move and not needs & walls

    def _card(self, colour: int, card: str) -> _Card:
        actions = self._tables.actions[card]
        walking = [action for action in actions if isinstance(action, Walks)]
        walks, others = None, list[Lister]()
        if len(walking) == 1 and not walking[0].any_colour:
            walks = self._walks[card, colour, walking[0].steps]
        elif walking:
            others.append(partial(self._any_walks, card, colour, walking))
        for action in actions:
            if isinstance(action, Splits):
                others.append(partial(self._splits, card, colour, action.steps))
            elif isinstance(action, Swaps):
                others.append(partial(self._swaps, card, colour, action.own_guard))
        return Enter(card) if Enters() in actions else None, walks, tuple(others)

    def _walks_by_square(self, key: tuple[str, int, int]) -> Lazy[str, tuple[int, Walk]]:
        card, routes = key[0], self._tables.routes[key[1:]]
        return Lazy(lambda square: (routes[square].needs, Walk(card, (routes[square].leg,))))

    def _any_walks(
        self, card: str, colour: int, actions: list[Walks], pawns: Pawns, walls: int
    ) -> list[Walk]:
        """With `any_colour` a pawn on the track goes its own way, unless it is another's guard."""
        fixed = walls & ~BIT[STARTS[colour]]
        moves = []
        for action in actions:
            for owner in range(len(pawns)) if action.any_colour else (colour,):
                walks = self._walks[card, owner, action.steps]
                for square in pawns[owner]:
                    needs, walk = walks[square]
                    if not (needs & walls or (action.any_colour and BIT[square] & fixed)):
                        moves.append(walk)
        return list(dict.fromkeys(moves)) if len(actions) > 1 else moves

    def _swaps(
        self, card: str, colour: int, own_guard: bool, pawns: Pawns, walls: int
    ) -> list[Swap]:
        """Both pawns are on the track, and neither is a guard."""
        swap = self._swap
        own_walls = walls & ~BIT[STARTS[colour]] if own_guard else walls
        ours = pawns[colour]
        return [
            swap(card, own, other)
            for own in ours
            if not own_walls & BIT[own]
            for theirs in pawns
            if theirs is not ours
            for other in theirs
            if not walls & BIT[other]
        ]

    def _splits(self, card: str, colour: int, total: int, pawns: Pawns, walls: int) -> list[Walk]:
        """Each way to share the steps between two pawns, once, in an order that is legal."""
        own = pawns[colour]
        moves = []
        for one, other in combinations(own, 2):
            for needs, walk, needs_reversed, reverse in self._pair(card, colour, total, one, other):
                if not needs & walls:
                    moves.append(walk)
                elif not needs_reversed & walls:
                    moves.append(reverse)
        if len(own) == PAWNS and at_home(walls, colour) == PAWNS - 1:
            moves += self._handovers(card, colour, total, pawns, walls)
        return moves

    def _splits_of_pair(
        self, card: str, colour: int, total: int, one: str, other: str
    ) -> tuple[Split, ...]:
        routes, new_walls = self._tables.routes, self._tables.walls_of[colour]

        def needs(first: Route, second: Route) -> int:
            """The first pawn clears its square, and may capture the second or stand in its way."""
            origin, target = first.leg.origin, first.leg.target
            if target == second.leg.origin or second.needs & BIT[target] & new_walls:
                return OFF_THE_BOARD
            return first.needs | second.needs & ~BIT[origin]

        splits: dict[tuple[str, str], Split] = {}
        for steps in range(1, total):
            a, b = routes[colour, steps][one], routes[colour, total - steps][other]
            forward, backward = needs(a, b), needs(b, a)
            if not forward & backward & OFF_THE_BOARD:
                walk = Walk(card, (a.leg, b.leg))
                reverse = walk if forward == backward else Walk(card, (b.leg, a.leg))
                splits.setdefault((a.leg.target, b.leg.target), (forward, walk, backward, reverse))
        return tuple(splits.values())

    def _handovers(
        self, card: str, colour: int, total: int, pawns: Pawns, walls: int
    ) -> list[Walk]:
        """When the first leg brings the last pawn home, a teammate's pawn makes the second."""
        tables = self._tables
        last = next(square for square in pawns[colour] if not is_home(square))
        splits = {}
        for steps in range(1, total):
            needs, first, _ = tables.routes[colour, steps][last]
            if needs & walls or not is_home(first.target):
                continue
            after = walls & ~BIT[last] | BIT[first.target]
            played = tables.colours_played(after)
            for pawn in pawns[played[colour]] if played else ():
                needs, second, _ = tables.routes[played[colour], total - steps][pawn]
                if not needs & after:
                    splits[first.target, pawn, second.target] = Walk(card, (first, second))
        return list(splits.values())
