"""The base of every game's state, and a variant's own corner of it."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Generic, Literal, Self, TypeVar, cast

import attrs

from tablegame._model.evolve import quick_evolve
from tablegame._plugins.setup import Setup

T = TypeVar("T")
U = TypeVar("U")
S = TypeVar("S", bound="State")

_NO_MEMORY: Mapping[str, Any] = MappingProxyType({})
_assign = object.__setattr__


@attrs.frozen
class State:
    """Everything about a game at one moment. Subclass it with `@attrs.frozen`.

    Fields hold immutable values, and hooks return a changed copy made with `replace`.
    """

    setup: Setup = attrs.field(repr=False)
    memory: Mapping[str, Any] = attrs.field(factory=lambda: _NO_MEMORY, kw_only=True, hash=False)

    def __init_subclass__(cls) -> None:
        if "replace" not in vars(cls):
            cls.replace = State.replace  # type: ignore[method-assign]

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed: `attrs.evolve`, but several times as fast."""
        cls = type(self)
        quick = quick_evolve(cast(type, cls))
        if cls is not State and vars(cls)["replace"] is State.replace:
            cls.replace = quick  # type: ignore[method-assign]
        copy: Self = quick(self, **changes)
        return copy


@attrs.frozen(eq=False)
class Memory(Generic[T]):
    """A value that a variant keeps in the state, under the key `name` in the position.

    `kind` is its type and `start` its first value. With `shown="all"` it is in every view too.
    A `label` such as `"out in round {value}"` then stands for it in pictures, wherever its value is
    neither 0, false nor empty. An empty label keeps it out of them.
    """

    name: str
    kind: type[T]
    start: T
    shown: Literal["none", "own", "all"] = attrs.field(
        default="none", kw_only=True, validator=attrs.validators.in_(("none", "all"))
    )
    label: str | None = attrs.field(default=None, kw_only=True)
    _seated: bool = attrs.field(default=False, init=False)

    @staticmethod
    def per_seat(
        name: str,
        kind: type[U],
        start: U,
        *,
        shown: Literal["none", "own", "all"] = "none",
        label: str | None = None,
    ) -> "Memory[tuple[U, ...]]":
        """A tuple with one `kind` for each seat. With `shown="own"` a seat sees only its own."""
        memory: Memory[Any] = Memory(name, tuple[kind, ...], start, label=label)  # type: ignore[valid-type]
        if shown not in ("none", "own", "all"):
            raise ValueError(f"shown is 'none', 'own' or 'all', not {shown!r}")
        _assign(memory, "shown", shown)
        _assign(memory, "_seated", True)
        return memory

    def get(self, state: State) -> T:
        """The value in this state."""
        if self.name in (memory := state.memory):
            value: T = memory[self.name]
        else:
            value = cast(T, (self.start,) * state.setup.players) if self._seated else self.start
        return value

    def set(self, state: S, value: T) -> S:
        """A copy of the state that holds this value."""
        return state.replace(memory=MappingProxyType({**state.memory, self.name: value}))


def is_per_seat(memory: Memory[Any]) -> bool:
    """Whether a memory has a value for each seat."""
    return memory._seated  # noqa: SLF001
