"""The ways to share a card's steps among pawns."""

from collections.abc import Callable
from functools import partial
from itertools import combinations

from tablegame_keezen._fast.masks import OFF_THE_BOARD, Lazy, Masks, Route
from tablegame_keezen._rules.actions import Splits
from tablegame_keezen._rules.board import HOMES, PAWNS, STARTS, Pawns, is_home
from tablegame_keezen._rules.listing import Share, in_listed_order
from tablegame_keezen._rules.moves import Walk
from tablegame_keezen._rules.settings import Settings

Pair = tuple[int, Walk, int, Walk]  # one order of two legs and what it needs, then the other
PairTable = dict[tuple[str, str], tuple[Pair, ...]]

_PAIRS_KEPT = 2500  # for each colour: every pair of its squares with four players
_USUAL = Splits(7)


class Splitter:
    """Keezen's own 7 comes from a table for each pair of pawns, and any other from a search."""

    def __init__(self, masks: Masks, settings: Settings, forks: bool) -> None:
        self._masks = masks
        self._settings = settings
        self._forks = forks
        self._within_reach = Lazy(self._squares_before_home)

    def lister(self, card: str, colour: int, action: Splits) -> Callable[[Pawns, int], list[Walk]]:
        """A function from the pawns and the walls to the splits, as the rules list them."""
        if action != _USUAL or self._forks:
            return partial(self._searched, card, colour, action)
        table = Lazy(partial(self._splits_of_pair, card, colour), _PAIRS_KEPT)
        return partial(self._by_pairs, card, colour, table)

    def _by_pairs(
        self, card: str, colour: int, table: PairTable, pawns: Pawns, walls: int
    ) -> list[Walk]:
        own = pawns[colour]
        if (
            len(own) == PAWNS
            and (walls & self._masks.homes[colour]).bit_count() == PAWNS - 1
            and not self._within_reach[colour].isdisjoint(own)
        ):
            return self._searched(card, colour, _USUAL, pawns, walls)  # a teammate may go on
        moves = []
        for squares in combinations(own, 2):
            for needs, walk, needs_reversed, reverse in table[squares]:
                if not needs & walls:
                    moves.append(walk)
                elif not needs_reversed & walls:
                    moves.append(reverse)
        return moves

    def _squares_before_home(self, colour: int) -> set[str]:
        return {
            square
            for square in self._settings.board.track
            for steps in range(1, _USUAL.steps)
            for route in self._masks.routes[colour, square, steps, False]
            if is_home(route.leg.target)
        }

    def _splits_of_pair(self, card: str, colour: int, squares: tuple[str, str]) -> tuple[Pair, ...]:
        one, other = squares
        routes, bit, new_walls = self._masks.routes, self._masks.bit, self._masks.walls_of[colour]

        def needs(first: Route, second: Route) -> int:
            """The first pawn clears its square, and may capture the second or stand in its way."""
            origin, target = first.leg.origin, first.leg.target
            if target == second.leg.origin or second.needs & bit[target] & new_walls:
                return OFF_THE_BOARD
            return first.needs | second.needs & ~bit[origin]

        splits = []
        for steps in range(1, _USUAL.steps):
            for a in routes[colour, one, steps, False]:
                for b in routes[colour, other, _USUAL.steps - steps, False]:
                    forward, backward = needs(a, b), needs(b, a)
                    if not forward & backward & OFF_THE_BOARD:
                        walk = Walk(card, (a.leg, b.leg))
                        reverse = walk if forward == backward else Walk(card, (b.leg, a.leg))
                        splits.append((forward, walk, backward, reverse))
        return tuple(splits)

    def _searched(
        self, card: str, colour: int, action: Splits, pawns: Pawns, walls: int
    ) -> list[Walk]:
        if len(pawns[colour]) < 2:  # and so none that finishes the colour
            return []
        masks, bit, sweeps, most = self._masks, self._masks.bit, action.sweeps, action.most_legs
        seen: set[frozenset[Share]] = set()
        found: list[tuple[Share, ...]] = []

        def go_on(colour: int, shares: tuple[Share, ...], left: int, walls: int, gone: int) -> None:
            """`gone` has the squares whose first pawn has moved or has been captured."""
            home, new_walls = masks.homes[colour], masks.walls_of[colour]
            counts = range(left if len(shares) + 1 == most else 1, left + bool(shares))
            for origin in pawns[colour]:
                if (here := bit[origin]) & gone:
                    continue
                guard = origin == STARTS[colour] and bool(here & walls)
                for count in counts:
                    for needs, leg in masks.routes[colour, origin, count, guard]:
                        if needs & walls:
                            continue
                        longer = (*shares, (origin, count, leg.target))
                        if (key := frozenset(longer)) in seen:
                            continue
                        seen.add(key)
                        if count == left:
                            found.append(longer)
                            continue
                        there = bit[leg.target]
                        after = walls & ~here | there & new_walls
                        playing = self._played(colour, after) if after & home == home else colour
                        if playing is not None:
                            hit = here | there | (needs if sweeps else 0)
                            go_on(playing, longer, left - count, after, gone | hit)

        go_on(colour, (), action.steps, walls, 0)
        return list(dict.fromkeys(in_listed_order(card, found, pawns[colour]))) if found else []

    def _played(self, colour: int, walls: int) -> int | None:
        homes = enumerate(self._masks.homes)
        pawns = tuple([HOMES[c] if walls & home == home else () for c, home in homes])
        playing = self._settings.colours_played(pawns)
        return playing[colour] if playing else None
