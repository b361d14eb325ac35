"""The ways to share a card's steps among pawns."""

from collections.abc import Callable
from functools import partial
from itertools import combinations

from tablegame_keezen._fast.masks import OFF_THE_BOARD, Lazy, Route
from tablegame_keezen._fast.ways import Ways
from tablegame_keezen._rules.actions import Splits
from tablegame_keezen._rules.board import is_home
from tablegame_keezen._rules.listing import Share, in_listed_order, splits_of
from tablegame_keezen._rules.moves import Leg, Walk
from tablegame_keezen._rules.settings import Settings
from tablegame_keezen._rules.state import State

Pair = tuple[int, Walk, int, Walk]  # one order of two legs and what it needs, then the other
PairTable = dict[tuple[str, str], tuple[Pair, ...]]

_PAIRS_KEPT = 2500  # for each colour: every pair of its squares with four players
_USUAL = Splits(7)


class Splitter:
    """Keezen's own 7 comes from a table for each pair of pawns, and any other from a search."""

    def __init__(self, ways: Ways, settings: Settings, has_tables: bool) -> None:
        self._ways = ways
        self._masks = ways.masks
        self._settings = settings
        self._has_tables = has_tables
        self._legs: Lazy[tuple[str, str], Leg] = Lazy(lambda squares: Leg(*squares))
        self._within_reach = Lazy(self._squares_before_home)

    def lister(self, key: tuple[str, int, Splits]) -> Callable[[State, int], list[Walk]]:
        """For a card, a colour and an action: from a state and its walls to the listed splits."""
        card, colour, action = key
        if action.whose == "any":
            return partial(_by_the_rules, card, colour, action)
        if action != _USUAL or not self._has_tables:
            return partial(self._searched, card, colour, action)
        table = Lazy(partial(self._splits_of_pair, card, colour), _PAIRS_KEPT)
        return partial(self._by_pairs, card, colour, table)

    def _by_pairs(
        self, card: str, colour: int, table: PairTable, state: State, walls: int
    ) -> list[Walk]:
        own = state.pawns[colour]
        if (
            len(own) == self._settings.pawns
            and (walls & self._masks.homes[colour]).bit_count() == len(own) - 1
            and not self._within_reach[colour].isdisjoint(own)
        ):
            return self._searched(card, colour, _USUAL, state, walls)  # a teammate may go on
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
            if (route := self._masks.routes[colour, square, steps]) and is_home(route.leg.target)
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
            a, b = routes[colour, one, steps], routes[colour, other, _USUAL.steps - steps]
            if not (a and b):
                continue
            forward, backward = needs(a, b), needs(b, a)
            is_never_legal = forward & OFF_THE_BOARD and backward & OFF_THE_BOARD
            if not is_never_legal:
                walk = Walk(card, (a.leg, b.leg))
                reverse = walk if forward == backward else Walk(card, (b.leg, a.leg))
                splits.append((forward, walk, backward, reverse))
        return tuple(splits)

    def _searched(
        self, card: str, colour: int, action: Splits, state: State, walls: int
    ) -> list[Walk]:
        pawns, masks, open_ways = state.pawns, self._masks, self._ways.open
        team = self._settings.team[colour] if action.whose == "team" else ()
        # A lone pawn can't split, unless it finishes its colour and a teammate's pawn goes on.
        if len(pawns[colour]) < min(2, self._settings.pawns) and not team:
            return []
        sweeps, most = action.sweeps, action.most_legs
        seen: set[frozenset[Share]] = set()
        found: list[tuple[Share, ...]] = []

        def go_on(colour: int, shares: tuple[Share, ...], left: int, board: int, gone: int) -> None:
            """`gone` has the squares whose first pawn has moved or has been captured."""
            counts = range(left if len(shares) + 1 == most else 1, left + bool(shares))
            for owner, origin in [(c, square) for c in team or (colour,) for square in pawns[c]]:
                if masks.pawn_on[origin] & gone:
                    continue
                for count in counts:
                    for way in open_ways((card, owner, origin, count, sweeps), board, state):
                        longer = (*shares, (origin, count, way.target))
                        if (key := frozenset(longer)) in seen:
                            continue
                        seen.add(key)
                        if count == left:
                            found.append(longer)
                            continue
                        after, home = board & way.keeps | way.puts, masks.homes[colour]
                        playing = self._played(colour, after) if after & home == home else colour
                        go_on(playing, longer, left - count, after, gone | ~way.keeps)

        go_on(colour, (), action.steps, masks.board_of(state), 0)
        ordered = in_listed_order(found, pawns[colour])
        legs = dict.fromkeys([tuple([(a, b) for a, _, b in shares]) for shares in ordered])
        return [Walk(card, tuple(map(self._legs.__getitem__, squares))) for squares in legs]

    def _played(self, colour: int, walls: int) -> int:
        homes, board = enumerate(self._masks.homes), self._settings.board
        pawns = tuple([board.home(c) if walls & home == home else () for c, home in homes])
        return self._settings.colours_played(pawns)[colour]


def _by_the_rules(card: str, colour: int, action: Splits, state: State, walls: int) -> list[Walk]:
    return list(dict.fromkeys(splits_of(state, state.playing.index(colour), card, action)))
