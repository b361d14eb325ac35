"""A team's chance of winning, as a weighted sum of what its pawns and cards show."""

import math
from operator import mul

from tablegame import Setup, hookimpl
from tablegame_keezen._bots.heuristics import Worth
from tablegame_keezen._bots.weights import WEIGHTS
from tablegame_keezen._rules.actions import Enters, Swaps, Walks
from tablegame_keezen._rules.board import STARTS, Board
from tablegame_keezen._rules.paths import home_is_off_the_start
from tablegame_keezen._rules.settings import Settings
from tablegame_keezen._rules.state import State

_NEAR_HOME = 12
FEATURES = (
    *("pawns on the track", "laps gone", "pawns near home", "pawns near their start"),
    *("pawns at home", "depth at home", "colours all home", "cards that can enter"),
    *("cards that can be played", "a 4 for a new pawn", "jacks"),
)


class _Counts:
    """What a pawn adds to the features on each square, and a card in the hand."""

    def __init__(self, setup: Setup) -> None:
        self.squares = []
        for colour in range(setup.players):
            lane = Board.of(setup).lane(colour)
            lap = len(Board.of(setup).track)
            adds = [(1, n / lap, n >= lap - _NEAR_HOME, n < 4, 0, 0) for n in range(lap)]
            adds += [(0, 0, False, False, 1, depth) for depth in range(len(lane) - lap)]
            if home_is_off_the_start(setup):  # a pawn there has come round, unless it is a guard
                adds[0] = adds[lap - 1]
            self.squares.append(dict(zip(lane, adds, strict=True)))
        self.cards = {
            card: (Enters() in actions, Walks(-4) in actions, Swaps in map(type, actions))
            for card, actions in setup.table(Settings).actions.items()
        }


def features(state: State) -> list[list[float]]:
    """Each team's `FEATURES`, scaled up as the end of the game comes near."""
    counts, teams = state.setup.table(_Counts), state.setup.teams
    sums = [
        [sum(column) for column in zip(*(_of_seat(state, counts, s) for s in team), strict=True)]
        for team in teams
    ]
    to_go = min(
        state.board.pawns * len(team) - (0.2 * out + 0.6 * way + home)
        for team, (out, way, _, _, home, *_) in zip(teams, sums, strict=True)
    )
    return [[value / math.sqrt(0.5 + to_go) for value in row] for row in sums]


def _of_seat(state: State, counts: _Counts, seat: int) -> list[float]:
    start, hand, colour = STARTS[seat], state.hands[seat], state.playing[seat]
    pawns = [
        (1, 0, False, True, 0, 0) if s == start and s in state.entered else counts.squares[seat][s]
        for s in state.pawns[seat]
    ]
    sums = [sum(column) for column in zip((0,) * 6, *pawns, strict=True)]
    enters, fours, jacks = map(sum, zip((0, 0, 0), *map(counts.cards.get, hand), strict=True))
    entering = min(enters, state.board.pawns - len(state.pawns[colour]))
    can_play = entering > 0 or len(state.pawns[colour]) > state.at_home(colour)
    is_fresh = entering > 0 or STARTS[colour] in state.pawns[colour]
    playable, jacks = (len(hand), jacks) if can_play else (0, 0)
    cards = [entering, playable, is_fresh and fours > 0, jacks]
    return [*sums, sums[4] == state.board.pawns, *cards]


def style_of(setup: Setup) -> str:
    """Which weights suit a set-up: a pawn that may take another lap is seldom stuck."""
    return "laps" if setup.table(home_is_off_the_start) else "usual"


@hookimpl
def rate_state(state: State, seat: int) -> float:
    """Each team's odds are in proportion to the exponential of its sum."""
    weights, direction = WEIGHTS[style_of(state.setup)], state.setup.table(Worth).direction
    odds = [math.exp(direction * sum(map(mul, weights, row))) for row in features(state)]
    return odds[state.setup.teams.index(state.settings.team[seat])] / sum(odds)
