"""The steps that every game has."""

from typing import Any, TypeVar

import attrs

from tablegame._model.state import Memory, State
from tablegame._model.steps import Step

S = TypeVar("S", bound=State)


@attrs.frozen
class Remembered(Step):
    """The step of giving a memory a value: with a `seat`, that seat's value. Nobody is told."""

    memory: Memory[Any]
    value: Any
    seat: int | None = None

    def apply(self, state: S) -> S:
        """The state with the value set. With a `seat`, the other seats keep their values."""
        if self.seat is None:
            return self.memory.set(state, self.value)
        values = list(self.memory.get(state))
        values[self.seat] = self.value
        return self.memory.set(state, tuple(values))

    def tell(self, state: State, viewer: int | None) -> tuple[()]:
        """It has no effect."""
        return ()
