"""A team's chance of winning, as a weighted sum of what its pawns and cards show."""

import math
from functools import lru_cache
from itertools import takewhile
from operator import mul
from typing import NamedTuple

from tablegame import Setup, hookimpl
from tablegame_keezen._bots.heuristics import Worth
from tablegame_keezen._bots.weights import WEIGHTS
from tablegame_keezen._rules.actions import Enters, Swaps, Walks
from tablegame_keezen._rules.board import STARTS, Board
from tablegame_keezen._rules.paths import home_is_off_the_start
from tablegame_keezen._rules.settings import Settings
from tablegame_keezen._rules.state import State

_NEAR_HOME, _AT_THE_DOOR, _NEAR_THE_START = 12, 6, 4


class _Pawns(NamedTuple):
    """The features of one colour's pawns. A pawn is settled once it can go no deeper into home."""

    on_the_track: int
    laps_gone: float
    laps_gone_squared: float
    near_their_start: int
    near_home: int
    at_the_door: int
    shut_out: int
    several_in_the_nest: bool
    at_home: int
    depth_at_home: int
    settled: int
    some_unsettled: bool
    all_but_two_settled: bool
    all_but_one_settled: bool
    all_home: bool


class _Cards(NamedTuple):
    """The features of one seat's cards."""

    that_can_enter: int
    that_can_be_played: int
    a_four_for_a_new_pawn: bool
    jacks: int


class _Counts:
    """What is worked out once for a set-up."""

    def __init__(self, setup: Setup) -> None:
        self._board, self._may_come_round = Board.of(setup), home_is_off_the_start(setup)
        self.pawns = lru_cache(4096)(self._pawns)
        self.cards = {
            card: (Enters() in actions, Walks(-4) in actions, Swaps in map(type, actions))
            for card, actions in setup.table(Settings).actions.items()
        }

    def _pawns(self, colour: int, squares: tuple[str, ...], has_entered: bool) -> _Pawns:
        lane, lap, pawns = self._board.lane(colour), len(self._board.track), self._board.pawns
        places = [*map(lane.index, squares)]
        on_the_start = lap - 1 if self._may_come_round and not has_entered else 0
        gone = [place or on_the_start for place in places if place < lap]
        depths = [place - lap for place in places if place >= lap]
        settled = len([*takewhile(depths.__contains__, reversed(range(pawns)))])
        near_home = sum(place >= lap - _NEAR_HOME for place in gone)
        return _Pawns(
            on_the_track=len(gone),
            laps_gone=sum(gone) / lap,
            laps_gone_squared=sum((place / lap) ** 2 for place in gone),
            near_their_start=sum(place < _NEAR_THE_START for place in gone),
            near_home=near_home,
            at_the_door=sum(place >= lap - _AT_THE_DOOR for place in gone),
            shut_out=near_home if 0 in depths else 0,
            several_in_the_nest=len(places) < pawns - 1,
            at_home=len(depths),
            depth_at_home=sum(depths),
            settled=settled,
            some_unsettled=settled < len(depths),
            all_but_two_settled=len(depths) == settled == pawns - 2,
            all_but_one_settled=len(depths) == settled == pawns - 1,
            all_home=len(depths) == pawns,
        )


def features(state: State) -> list[list[float]]:
    """For each team: how unevenly its colours stand, and the sums of their `_Pawns` and `_Cards`.

    All are scaled up as the end of the game comes near.
    """
    counts, rows, shortest = state.setup.table(_Counts), [], math.inf
    for team in state.setup.teams:
        pawns = [counts.pawns(c, state.pawns[c], STARTS[c] in state.entered) for c in team]
        cards = [_cards(state, counts, seat) for seat in team]
        to_go = [
            state.board.pawns - (0.2 * one.on_the_track + 0.6 * one.laps_gone + one.at_home)
            for one in pawns
        ]
        columns = *zip(*pawns, strict=True), *zip(*cards, strict=True)
        rows.append([max(to_go) - min(to_go), *map(sum, columns)])
        shortest = min(shortest, sum(to_go))
    scale = math.sqrt(0.5 + shortest)
    return [[value / scale for value in row] for row in rows]


def _cards(state: State, counts: _Counts, seat: int) -> _Cards:
    hand, colour = state.hands[seat], state.playing[seat]
    enters, fours, jacks = map(sum, zip((0, 0, 0), *map(counts.cards.get, hand), strict=True))
    entering = min(enters, state.board.pawns - len(state.pawns[colour]))
    if not entering and len(state.pawns[colour]) == state.at_home(colour):
        return _Cards(0, 0, False, 0)
    is_fresh = entering > 0 or STARTS[colour] in state.pawns[colour]
    return _Cards(entering, len(hand), is_fresh and fours > 0, jacks)


def style_of(setup: Setup) -> str:
    """Which weights suit a set-up: a pawn that may take another lap is seldom stuck."""
    return "laps" if setup.table(home_is_off_the_start) else "usual"


@hookimpl
def rate_state(state: State, seat: int) -> float:
    """Each team's odds are in proportion to the exponential of its sum."""
    weights, direction = WEIGHTS[style_of(state.setup)], state.setup.table(Worth).direction
    odds = [math.exp(direction * sum(map(mul, weights, row))) for row in features(state)]
    return odds[state.setup.teams.index(state.settings.team[seat])] / sum(odds)
