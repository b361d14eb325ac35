"""A turn: one card, and its move in full."""

from collections.abc import Sequence

import tablegame
from tablegame import Step, hookimpl
from tablegame_keezen._rules import flow, hooks
from tablegame_keezen._rules.actions import Action, Enters, Splits, Swaps, Walks
from tablegame_keezen._rules.legs import taken
from tablegame_keezen._rules.moves import Give
from tablegame_keezen._rules.state import State
from tablegame_keezen._rules.steps import Left, TurnEnded

_ACTIONS: dict[str, tuple[Action, ...]] = {
    "A": (Enters(), Walks(1)),
    "K": (Enters(), Walks(13)),
    "Q": (Walks(12),),
    "J": (Swaps(),),
    "7": (Walks(7), Splits(7)),
    "4": (Walks(-4),),
    **{str(steps): (Walks(steps),) for steps in (2, 3, 5, 6, 8, 9, 10)},
}


@hookimpl
def card_actions(card: str) -> tuple[Action, ...] | None:
    """What each rank does."""
    return _ACTIONS.get(card)


@hookimpl
def to_move(state: State) -> tuple[int, ...]:
    """One seat plays at a time, but all choose their gifts at once."""
    if state.phase == "play":
        return (state.turn,)
    if state.phase == "give":
        return tuple(flow.givers(state))
    return ()


@hookimpl
def apply_move(state: State, seat: int, move: tablegame.Move, steps: Sequence[Step]) -> State:
    """Take a move's steps. Any move but a gift is kept in view as the last move."""
    state = taken(state if isinstance(move, Give) else state.replace(last=(seat, move)), steps)
    if state.settings.moves_are_followed:
        for more in list(state.setup.ask_all(hooks.follow_move, state, seat, move, steps)):
            for step in more:
                if not isinstance(step, Left | flow.GameEnded):  # these add themselves to the trail
                    state = flow.noting(state, step)
                state = taken(state, [step])
    return flow.settled(state.forget("turn") if TurnEnded in map(type, steps) else state)
