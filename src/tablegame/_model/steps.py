"""The base of every step, and the fold that takes steps."""

from collections.abc import Iterable
from typing import Any, ClassVar, Self, TypeVar

import attrs

from tablegame._model.moves import Move

S = TypeVar("S")


@attrs.frozen
class Step:
    """One thing that a move does. Subclass it with `@attrs.frozen`."""

    ends_turn: ClassVar[bool] = False
    """Whether a seat that is to move again after this step gets a new turn on a table's clock."""

    def apply(self, state: Any) -> Any:
        """The state after this step. Raises `ValueError` if the step can't be taken."""
        return state


class NoSteps(tuple[()]):
    """The `steps` that a ruleset's `apply_move` gets for a move that nobody has resolved."""

    move: Move

    @classmethod
    def of(cls, move: Move) -> Self:
        """Empty steps that keep their move, so that the error in `take_steps` can name it."""
        steps = cls()
        steps.move = move
        return steps


def take_steps(state: S, steps: Iterable[Step]) -> S:
    """The state after each step in turn."""
    if type(steps) is NoSteps:
        kind = type(steps.move).__name__
        raise TypeError(f"the variant that lists a {kind} needs resolve_move or apply_move for it")
    for step in steps:
        state = step.apply(state)
    return state
