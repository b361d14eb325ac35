"""How a beginner plays: never senselessly, but with eyes only for its own side."""

from collections.abc import Sequence

from tablegame import Step, hookimpl
from tablegame_keezen._bots.heuristics import Worth, rate_move
from tablegame_keezen._rules.state import State
from tablegame_keezen._rules.steps import Captured, Gave, Played

_HURRIES = 0.8


@hookimpl
def rate_casually(state: State, seat: int, lapse: float, steps: Sequence[Step]) -> float:
    """A beginner often misses a capture, wastes a good card, or gives away a useless card."""
    if lapse >= _HURRIES:
        return rate_move(state, seat, steps)
    team, seen = state.settings.team[seat], []
    for step in steps:
        if isinstance(step, Gave):
            return -state.setup.table(Worth).cards[step.card]
        is_overlooked = isinstance(step, Captured) and step.colour not in team
        if not (is_overlooked or isinstance(step, Played)):
            seen.append(step)
    return rate_move(state, seat, seen)
