"""How a beginner plays: never senselessly, but without looking everywhere."""

from collections.abc import Sequence

import tablegame
from tablegame import hookimpl, hooks
from tablegame_rami._rules.aim import Aim
from tablegame_rami._rules.state import State
from tablegame_rami._rules.steps import Added, Gave, Step, Took

_OVERLOOKS_THE_TABLE, _FORGETS_THE_COST = 0.36, 0.56
_NOT_SEEN = -1000.0


@hookimpl
def rate_casually(
    state: State, seat: int, move: tablegame.Move, lapse: float, steps: Sequence[Step]
) -> float:
    """At times a beginner overlooks the discard and the melds, or keeps a costly, useless card."""
    for step in steps if lapse < _OVERLOOKS_THE_TABLE else ():
        if isinstance(step, Added) or (isinstance(step, Took) and step.pile == "discard"):
            return _NOT_SEEN
    rating: float = state.setup.ask(hooks.rate_move, state, seat, move) or 0
    if lapse < _FORGETS_THE_COST and not state.setup.table(Aim).keeps_cards:
        given = tuple([step.card for step in steps if isinstance(step, Gave)])
        rating -= state.points(given) * 0.9
    return rating
