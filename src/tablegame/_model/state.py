"""The base of every game's state, and a variant's own corner of it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import Any, Generic, Literal, Self, TypeVar, cast

import attrs

from tablegame._data.evolve import quick_evolve
from tablegame._model.moves import Move
from tablegame._model.setup import Setup
from tablegame._model.steps import NoSteps, Step, Taken, take_steps
from tablegame._words.messages import Phrase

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
    _trail: tuple[Taken, ...] | None = attrs.field(
        default=None, kw_only=True, eq=False, repr=False, alias="_trail"
    )

    _due: tuple[Step, ...] = attrs.field(default=(), kw_only=True, hash=False, alias="_due")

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

    def after(self, steps: Iterable[Step]) -> Self:
        """The state once these steps are taken, with all that follows them and needn't wait."""
        if type(steps) is NoSteps:
            steps.refuse()
        state: Self = self.setup._rules.flow.after(self, steps)  # noqa: SLF001
        return state

    def take(self, steps: Iterable[Step]) -> Self:
        """The state after just these steps. Nothing follows them, and no ending is taken."""
        state: Self = take_steps(self, steps)
        return state

    @property
    def question(self) -> Any:
        """The step `Asked` that is being answered, or `None`."""
        return self._due[0] if self._due and hasattr(self._due[0], "question") else None

    @property
    def seats_in(self) -> Sequence[int]:
        """The seats that haven't left."""
        return [seat for seat in range(self.setup.players) if not self.is_out_of_game(seat)]

    def seats_after(self, seat: int) -> list[int]:
        """The other seats that are in, clockwise from this seat's left."""
        playing, players = self.seats_in, self.setup.players
        return [s % players for s in range(seat + 1, seat + players) if s % players in playing]

    def left_of(self, seat: int) -> int:
        """The next seat clockwise that is in."""
        left = (seat + 1) % self.setup.players
        return left if left in self.seats_in else (self.seats_after(seat) or [seat])[0]

    def right_of(self, seat: int) -> int:
        """The next seat anticlockwise that is in."""
        return (self.seats_after(seat) or [seat])[-1]

    def after_move(self, seat: int, move: Move) -> Self:
        """The state after a move and before any chance, as the seat can foresee it.

        Whatever depends on a card that the seat can't see raises when it is looked at. No
        validator runs.
        """
        state: Self = self.setup._rules.after_move(self, seat, move)  # noqa: SLF001
        return state

    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        """What a seat may do in this state, under all the variants: nothing if it isn't to move."""
        is_to_move = seat in self.setup._rules.to_move(self)  # noqa: SLF001
        return self.setup._rules.legal_moves(self, seat) if is_to_move else ()  # noqa: SLF001

    def moves_in_turn(self, seat: int) -> tuple[Move, ...]:
        """What a seat could do if it were its turn now, and no question were open."""
        state = self.replace(_due=(), turn=seat)
        return self.setup._rules.legal_moves(state, seat)  # noqa: SLF001

    def steps_of(self, seat: int, move: Move) -> Sequence[Step]:
        """The steps that a seat's legal move takes, under all the variants."""
        return self.setup.ask("resolve_move", self, seat, move, True) or ()

    def is_out_of_game(self, seat: int) -> bool:
        """Whether a seat has left for good while others play on. A ruleset may override it."""
        return OUT.name in self.memory and OUT in self.setup.memories and OUT.get(self)[seat] > 0

    def noting(self, before: Self, steps: Sequence[Step]) -> Self:
        """For a ruleset to override: this state, with any note of the steps that led to it."""
        return self

    def steps_to_leave(self, seat: int) -> Sequence[Step]:
        """For a ruleset to override: what happens to a seat's cards when it has `Left`."""
        return ()

    def round_key(self) -> object:
        """For a ruleset to override: what tells a round from the next. By default its `round`."""
        return getattr(self, "round", None)

    def oddity(self) -> str | None:
        """For a ruleset to override: what only a house rule could have led to in this state."""
        return None

    def flaw(self) -> str | None:
        """What makes this state impossible, apart from its cards. A ruleset may override it."""
        return None

    def steps_to(self, after: Self, transfers: Sequence[Step]) -> Sequence[Step]:
        """The steps that tell a change which a plugin has made without any.

        `transfers` are what comparing the piles has found. A ruleset may override this to put them
        in its own terms, or to add what happened on its board.
        """
        return transfers

    def forget(self, period: str) -> Self:
        """For a ruleset: a copy in which each memory that lasts this period has its first value."""
        if not self.memory:
            return self
        over = self.setup.table(_names_by_period).get(period)
        if over is None or over.isdisjoint(self.memory):
            return self
        kept = {name: value for name, value in self.memory.items() if name not in over}
        return self.replace(memory=MappingProxyType(kept))


def with_values(state: S, values: dict[str, Any]) -> S:
    """A copy with new values by name: each in the state's own field, or else in its memory."""
    kind: Any = type(state)
    fields: dict[str, Any] = {}
    names, memory = _field_names(kind), None
    for name in values:
        if name in names:
            fields[name] = values[name]
        else:
            if memory is None:
                fields["memory"] = MappingProxyType(memory := state.memory.copy())  # type: ignore[attr-defined]
            memory[name] = values[name]
    return state.replace(**fields)


@lru_cache(256)
def _field_names(kind: type) -> frozenset[str]:
    return frozenset(attrs.fields_dict(kind))


def _names_by_period(setup: Setup) -> dict[str, set[str]]:
    names: dict[str, set[str]] = {}
    for memory in setup.memories:
        names.setdefault(memory.lasts, set()).add(memory.name)
    return names


@attrs.frozen(eq=False)
class Memory(Generic[T]):
    """A value that a variant keeps in the state, under the key `name` in the position.

    `kind` is its type and `start` its first value. With `shown="all"` it is in every view too.
    Pictures then show its `label`, such as `"out in round {value}"`, unless the value is 0, false
    or empty. An empty label keeps the memory out of pictures.
    With `lasts="turn"` or `"round"` the value goes back to `start` for each new turn or round.
    With `lasts="match"` it is kept when the step `GameBegan` starts another game.
    """

    name: str
    kind: type[T]
    start: T
    shown: Literal["none", "own", "all"] = attrs.field(
        default="none", kw_only=True, validator=attrs.validators.in_(("none", "all"))
    )
    label: str | None = attrs.field(default=None, kw_only=True)
    lasts: str = attrs.field(default="game", kw_only=True)
    _seated: bool = attrs.field(default=False, init=False)

    @staticmethod
    def per_seat(
        name: str,
        kind: type[U],
        start: U,
        *,
        shown: Literal["none", "own", "all"] = "none",
        label: str | None = None,
        lasts: str = "game",
    ) -> "Memory[tuple[U, ...]]":
        """A tuple with one `kind` for each seat. With `shown="own"` a seat sees only its own."""
        memory: Memory[Any] = Memory(name, tuple[kind, ...], start, label=label, lasts=lasts)  # type: ignore[valid-type]
        if shown not in ("none", "own", "all"):
            raise ValueError(f"shown is 'none', 'own' or 'all', not {shown!r}")
        _assign(memory, "shown", shown)
        _assign(memory, "_seated", True)
        return memory

    def get(self, state: State) -> T:
        """The value in this state."""
        if self.name in state.memory:
            return state.memory[self.name]  # type: ignore[no-any-return]
        return (self.start,) * state.setup.players if self._seated else self.start  # type: ignore[return-value]

    def set(self, state: S, value: T) -> S:
        """A copy of the state that holds this value."""
        return state.replace(memory=MappingProxyType(state.memory | {self.name: value}))  # type: ignore[operator]


OUT = Memory.per_seat("out", int, 0, shown="all", label=Phrase("out"))
"""1 for the first seat that has `Left`, 2 for the next. A variant that uses `Left` declares it."""


def is_per_seat(memory: Memory[Any]) -> bool:
    """Whether a memory has a value for each seat."""
    return memory._seated  # noqa: SLF001
