"""The base of every step, and the fold that takes steps."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Self

import attrs

from tablegame._model.moves import Move


@attrs.frozen
class Step:
    """One thing that happens. Subclass it with `@attrs.frozen`.

    A step that only gives its parts in `expand` is taken, told, marked and animated by them.

    `tell`, `marks` and `motions` can't give a secret away. They are called on a copy of the step in
    which each card that the viewer doesn't see move is `None`, with the state after the step as the
    viewer sees it. Beside such a card, any card that the pack has twice is `None` too. Each method
    returns `None` to leave the question to the step's parts.
    """

    ends_turn: ClassVar[bool] = False
    """Whether a seat that is to move again after this step gets a new turn on a table's clock."""

    def expand(self, state: Any) -> Sequence["Step"]:
        """The steps that this one is made of, in the state before it."""
        return ()

    def apply(self, state: Any) -> Any:
        """The state after this step. Raises `ValueError` if the step can't be taken."""
        return take_steps(state, self.expand(state))

    def tell(self, state: Any, viewer: int | None) -> Sequence[Mapping[str, Any]] | None:
        """Its effects in previews and feeds. An effect's `text` is its sentence."""
        return None

    def marks(self, state: Any, viewer: int | None) -> Sequence[str] | None:
        """What its player touches in the picture."""
        return None

    def motions(self, state: Any, viewer: int | None) -> Sequence[Mapping[str, Any]] | None:
        """What moves in the picture: each `mark`, with the `path` of marks that it came by."""
        return None


class Taken(NamedTuple):
    """A step between the states before and after it. A step that wasn't applied is only told."""

    step: Step
    before: Any
    after: Any
    is_applied: bool = True


class NoSteps(tuple[()]):
    """The `steps` that a ruleset's `apply_move` gets for a move that nobody has resolved."""

    move: Move

    @classmethod
    def of(cls, move: Move) -> Self:
        """Empty steps that keep their move, so that the error in `take_steps` can name it."""
        steps = cls()
        steps.move = move
        return steps


def take_steps(state: Any, steps: Iterable[Step]) -> Any:
    """The state after each step in turn. A state that has a trail gets the steps added to it."""
    if type(steps) is NoSteps:
        kind = type(steps.move).__name__
        raise TypeError(f"the variant that lists a {kind} needs resolve_move or apply_move for it")
    if (trail := state._trail) is None:  # noqa: SLF001
        for step in steps:
            state = step.apply(state)
        return state
    state = state.replace(_trail=None)
    for step in steps:
        trail += (Taken(step, state, after := step.apply(state)),)
        state = after
    return state.replace(_trail=trail)
