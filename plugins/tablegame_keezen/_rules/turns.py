"""A turn: one card, and its move in full."""

from collections.abc import Sequence

import tablegame
from tablegame import hookimpl
from tablegame_keezen._rules.actions import Action, Enters, Splits, Swaps, Walks
from tablegame_keezen._rules.moves import Give
from tablegame_keezen._rules.state import State
from tablegame_keezen._rules.steps import Step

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
        return tuple([seat for seat, gift in enumerate(state.gifts) if gift is None])
    return ()


@hookimpl
def apply_move(state: State, seat: int, move: tablegame.Move, steps: Sequence[Step]) -> State:
    """A move takes its steps. All but a gift stay in view as the last move."""
    if not steps:
        kind = type(move).__name__
        raise TypeError(f"the variant that lists a {kind} needs resolve_move or apply_move for it")
    try:
        return (state if isinstance(move, Give) else state.replace(last=(seat, move))).after(steps)
    except ValueError as error:
        raise state.setup.fault(
            "resolve_move", f"gave a step that can't be taken: {error}"
        ) from error
