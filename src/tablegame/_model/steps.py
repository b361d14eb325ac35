"""The base of every step, and the fold that takes steps."""

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple, NoReturn, Self

import attrs

from tablegame._model.moves import Move

_waits = attrgetter("waits")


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

    waits: ClassVar[bool] = False
    """Whether play waits at this step for players or for chance. Only the engine's steps do."""

    stage: ClassVar[str] = ""
    """For an ending: it is put off until all else has happened. See a `Ruleset`'s `flow`."""

    def put_off(self, state: Any) -> Self:
        """The step as it is kept, if it can't be taken in the state in which it is given."""
        return self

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


class MoveSteps(tuple[Step, ...]):
    """The `steps` that a ruleset's `apply_move` gets. They know whose move they are."""

    seat: int
    move: Move

    @classmethod
    def of(cls, steps: Iterable[Step], seat: int, move: Move) -> Self:
        """The steps of a seat's move."""
        own = cls(steps)
        own.seat, own.move = seat, move
        return own


class NoSteps(MoveSteps):
    """The steps of a move that nobody has resolved. Taking them is an error."""

    def refuse(self) -> NoReturn:
        """Raise the error that names the move."""
        kind = type(self.move).__name__
        raise TypeError(f"the variant that lists a {kind} needs resolve_move or apply_move for it")


def take_steps(state: Any, steps: Iterable[Step], ending: Step | None = None) -> Any:
    """The state after each step in turn. A state that has a trail gets the steps added to it.

    A step that waits goes into the state's `_due`, with all the steps after it. So does a step that
    has a stage, unless it is of the kind of this `ending`, whose time has come.
    """
    trail, older, steps = state._trail, len(state._due), iter(steps)
    if trail is not None:
        state = state.replace(_trail=None)
    for step in steps:
        due, waits = state._due, step.waits
        if waits or (step.stage and type(step) is not type(ending)):
            state = state.replace(_due=(*due, step.put_off(state)))
        else:
            before, state = state, step.apply(state)
            if trail is not None:
                trail += (Taken(step, before, state),)
            waits = state._due is not due and any(map(_waits, state._due[older:]))
        if waits:
            state = state.replace(_due=(*state._due, *[one.put_off(state) for one in steps]))
    return state if trail is None else state.replace(_trail=trail)
