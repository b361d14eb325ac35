"""A turn: who is to move, and what follows when it is complete."""

from collections.abc import Sequence

import tablegame
from tablegame import Setup, hookimpl
from tablegame_rami._rules import hooks
from tablegame_rami._rules.deals import for_a_new_stock, left_of
from tablegame_rami._rules.lines import GameEnded, Left
from tablegame_rami._rules.scoring import RoundEnded, end_round, teams_left
from tablegame_rami._rules.state import State
from tablegame_rami._rules.steps import TurnEnded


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
def apply_move(
    state: State, seat: int, move: tablegame.Move, steps: Sequence[tablegame.Step]
) -> State:
    """A move takes its steps. The round ends at once if the seat is in, and has no cards left."""
    known, endings = len(state.notes), list[RoundEnded]()
    state = state.after(_but_for(endings, steps) if RoundEnded in map(type, steps) else steps)
    if state.settings.moves_are_followed:
        for more in list(state.setup.ask_all(hooks.follow_move, state, seat, move, steps)):
            for step in _but_for(endings, more):
                state = state.after([step])
            steps = [*steps, *more]
    if endings:
        return end_round(state, move, endings[0])
    taken = state.notes[known:]
    if GameEnded in map(type, taken):
        return state.replace(phase="over")
    if Left in map(type, taken) and teams_left(state) <= 1:
        return end_round(state, move, RoundEnded(seat, "left"))
    if state.settings.seats_may_sit_out and seat not in state.seats_in:
        return _end_turn(state, seat, move)
    if not state.hands[seat]:
        return end_round(state, move, RoundEnded(seat, "out"))
    return _end_turn(state, seat, move) if TurnEnded in map(type, steps) else state


def _but_for(endings: list[RoundEnded], steps: Sequence[tablegame.Step]) -> list[tablegame.Step]:
    """The steps that don't end the round. Those that do are added to `endings`."""
    endings += [step for step in steps if isinstance(step, RoundEnded)]
    return [step for step in steps if not isinstance(step, RoundEnded)]


def _end_turn(state: State, seat: int, move: tablegame.Move) -> State:
    """The next seat plays, unless the stock has run out or too many turns have been idle."""
    idle = 0 if state.progress or not state.stock else state.idle + 1
    if state.stock and idle < state.settings.idle_limit:
        phase: str = state.settings.first_phase
    elif not state.stock and state.setup.ask(hooks.renews_stock, state) and for_a_new_stock(state):
        phase = "reshuffle"
    else:
        return end_round(state, move, RoundEnded(seat, "idle" if state.stock else "stock"))
    turn = left_of(state, seat)
    return state.forget("turn").replace(phase=phase, turn=turn, idle=idle, progress=False)
