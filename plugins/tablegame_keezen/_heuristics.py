"""What looks good, for the bots. Only the seat's own cards and the board count."""

import math

import tablegame
from tablegame import Setup, hookimpl
from tablegame_keezen._actions import Enters, Splits, Swaps, Walks
from tablegame_keezen._board import PAWNS, STARTS, is_home, lane
from tablegame_keezen._moves import Enter, Give, Move, Swap, Walk
from tablegame_keezen._state import State
from tablegame_keezen._tables import Tables

_OUT_OF_THE_NEST, _WHOLE_LAP, _SAFE_AT_HOME, _DEEPER_AT_HOME = 30.0, 50.0, 110.0, 10.0
_NEAR_HOME = 7
_SMALL = 6


class _Worth:
    """What a pawn is worth on each square, and a card while it is still in the hand."""

    def __init__(self, setup: Setup) -> None:
        self.squares = []
        for colour in range(setup.players):
            squares = lane(setup.players, colour)
            lap = len(squares) - PAWNS
            worth = [_OUT_OF_THE_NEST + _WHOLE_LAP * n / lap for n in range(lap)]
            worth += [_SAFE_AT_HOME + _DEEPER_AT_HOME * n for n in range(PAWNS)]
            self.squares.append(dict(zip(squares, worth, strict=True)))
        kept = {Enters: 8.0, Swaps: 6.0, Splits: 4.0, Walks: 0.0}
        self.cards = {
            card: sum(kept[type(action)] + 8 * (action == Walks(-4)) for action in actions)
            for card, actions in setup.table(Tables).actions.items()
        }


@hookimpl
def rate_move(state: State, seat: int, move: tablegame.Move) -> float:
    """What the team gains and its opponents lose, less the worth of the card spent."""
    if not isinstance(move, Move):
        return 0.0
    worth = state.setup.table(_Worth)
    if isinstance(move, Give):
        return _rate_gift(state, seat, move.card) - worth.cards[move.card]
    team = state.tables.team[seat]
    rivals = len(state.setup.teams) - 1

    def value(colour: int | None, square: str) -> float:
        if colour is None:
            return 0.0
        return worth.squares[colour][square] * (1 if colour in team else -1 / rivals)

    gain = 0.0
    if isinstance(move, Enter):
        colour = state.playing[seat]
        gain = value(colour, STARTS[colour]) - value(
            state.colour_at(STARTS[colour]), STARTS[colour]
        )
    elif isinstance(move, Swap):
        for origin, target in ((move.own, move.other), (move.other, move.own)):
            owner = state.colour_at(origin)
            gain += value(owner, target) - value(owner, origin)
    elif isinstance(move, Walk):
        moved: dict[str, int | None] = {}
        for leg in move.legs:
            owner, moved[leg.origin] = state.colour_at(leg.origin), None
            captured = moved[leg.target] if leg.target in moved else state.colour_at(leg.target)
            gain += (
                value(owner, leg.target) - value(owner, leg.origin) - value(captured, leg.target)
            )
            moved[leg.target] = owner
    return gain - worth.cards[move.card]


def _rate_gift(state: State, seat: int, card: str) -> float:
    """An entering card for a partner who has no pawn out, and a small one for one near home."""
    tables = state.tables
    colour = state.playing[tables.partner[seat]]
    out = [square for square in state.pawns[colour] if not is_home(square)]
    if not out:
        return 100.0 if Enters() in tables.actions[card] else 0.0
    squares = lane(state.setup.players, colour)
    near = [square for square in out if square in squares[-PAWNS - _NEAR_HOME :]]
    rating = 0.0
    for action in tables.actions[card] if near else ():
        if isinstance(action, Walks) and action.steps > 0:
            routes = [tables.routes[colour, action.steps][square] for square in near]
            fits = any(is_home(r.leg.target) and not r.needs & state.walls for r in routes)
            rating = max(rating, 20.0 * (action.steps <= _SMALL) + 15.0 * fits)
    return rating


@hookimpl
def rate_state(state: State, seat: int) -> float:
    """Compare the team's pawns and cards with those of the best other team."""
    worth = state.setup.table(_Worth)
    totals = {
        team: sum(
            sum(map(worth.squares[colour].__getitem__, state.pawns[colour]))
            + sum(map(worth.cards.__getitem__, state.hands[colour]))
            for colour in team
        )
        / len(team)
        for team in state.setup.teams
    }
    lead = totals.pop(state.tables.team[seat]) - max(totals.values())
    return 0.5 + 0.5 * math.tanh(lead / 200)
