"""A turn: who is to move, and what follows when it is complete."""

from collections.abc import Sequence

import tablegame
from tablegame import Setup, hookimpl
from tablegame_rami import hooks
from tablegame_rami._rules.deals import for_a_new_stock, left_of
from tablegame_rami._rules.scoring import end_round
from tablegame_rami._rules.state import State
from tablegame_rami._rules.steps import Step, TurnEnded


@hookimpl
def turn_style() -> str:
    """A turn starts with an exchange."""
    return "swap"


@hookimpl
def deposit_ends_turn(setup: Setup) -> bool:
    """An exchange is followed by one deposit at most, and a draw by any number."""
    return setup.ask(hooks.turn_style, setup) == "swap"


@hookimpl
def renews_stock() -> bool:
    """A round ends with its stock."""
    return False


@hookimpl
def to_move(state: State) -> tuple[int, ...]:
    """One seat at a time."""
    return (state.turn,) if state.phase in ("swap", "deposit", "draw") else ()


@hookimpl
def apply_move(state: State, seat: int, move: tablegame.Move, steps: Sequence[Step]) -> State:
    """A move takes its steps. The round ends at once if the seat has no cards left."""
    if not steps:
        kind = type(move).__name__
        raise TypeError(f"the variant that lists a {kind} needs resolve_move or apply_move for it")
    try:
        state = state.after(steps)
    except ValueError as error:
        raise state.setup.fault(
            "resolve_move", f"gave a step that can't be taken: {error}"
        ) from error
    if not state.hands[seat]:
        return end_round(state, move)
    return _end_turn(state, seat, move) if TurnEnded in map(type, steps) else state


def _end_turn(state: State, seat: int, move: tablegame.Move) -> State:
    """The next seat plays, unless the stock has run out or too many turns have been idle."""
    idle = 0 if state.progress or not state.stock else state.idle + 1
    if state.stock and idle < state.settings.idle_limit:
        phase: str = state.settings.first_phase
    elif not state.stock and state.setup.ask(hooks.renews_stock, state) and for_a_new_stock(state):
        phase = "reshuffle"
    else:
        return end_round(state, move)
    return state.replace(phase=phase, turn=left_of(state, seat), idle=idle, progress=False)
