"""Moves, the three kinds of event, and the outcome."""

from collections.abc import Mapping
from typing import Any, ClassVar

import attrs

from tablegame._model.errors import IllegalMove
from tablegame._model.messages import in_english
from tablegame._model.plain import Data, to_plain


@attrs.frozen
class Move:
    """The base of every move. Subclass it with `@attrs.frozen`; `str(move)` is its notation."""

    derived: ClassVar[tuple[str, ...]] = ()
    """The names of properties that `to_data` has too."""

    def __str__(self) -> str:
        """By default the class's name in lower case, then each field: `bid 3`."""
        return " ".join([type(self).__name__.lower(), *map(str, attrs.astuple(self))])

    def to_data(self) -> Data:
        """The move's parts as JSON-ready data: its `type`, and by default each field."""
        derived = {name: to_plain(getattr(self, name)) for name in _derived(type(self))}
        return {"type": type_of(type(self)), **to_plain(self), **derived}


def type_of(kind: type[Move]) -> str:
    """The `type` in the data of a kind of move."""
    return kind.__name__.lower()


def _derived(kind: type[Move]) -> tuple[str, ...]:
    """A move that has a field called `derived` keeps it as a field."""
    return kind.derived if isinstance(kind.derived, tuple) else ()


@attrs.frozen
class Refusal:
    """A rule's no: a stable `code`, and what you would say at the table.

    With `params`, which are the facts as JSON-ready data, the message is a template for them, as a
    `Phrase` is: `Refusal("card_not_held", "you don't hold {card:cards}", {"card": "QH"})`.
    """

    code: str
    _template: str = attrs.field(alias="message")
    params: Mapping[str, Any] = attrs.field(factory=dict, hash=False)

    @property
    def message(self) -> str:
        """The sentence in English."""
        return in_english(self._template, self.params)


def error_of(refusal: Refusal) -> IllegalMove:
    """The error that `play` raises for a refusal."""
    return IllegalMove(refusal.code, refusal._template, to_plain(refusal.params))  # noqa: SLF001


@attrs.frozen
class Moved:
    """The event of a seat making a move."""

    seat: int
    move: Move

    def __str__(self) -> str:
        return f"{self.seat} {self.move}"

    def to_data(self) -> Data:
        """The event as JSON-ready data, which `Game.apply` takes."""
        return {"kind": "move", "seat": self.seat, "move": str(self.move)}


@attrs.frozen
class Drawn:
    """The event of chance deciding: the lot, the order of a shuffled pack, the dice."""

    name: str
    values: tuple[str | int, ...]

    def __str__(self) -> str:
        return " ".join(["*", self.name, *map(str, self.values)])

    def to_data(self) -> Data:
        """The event as JSON-ready data, which `Game.apply` takes."""
        return {"kind": "chance", "name": self.name, "values": list(self.values)}


@attrs.frozen
class Ended:
    """The event of the host ending the game."""

    reason: str
    forfeit: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"! {','.join(map(str, self.forfeit)) or '-'} {self.reason}"

    def to_data(self) -> Data:
        """The event as JSON-ready data, which `Game.apply` takes."""
        return {"kind": "end", "reason": self.reason, "forfeit": list(self.forfeit)}


Event = Moved | Drawn | Ended


@attrs.frozen
class Outcome:
    """How a game ended. `scores` and `ranks` have one entry for each seat; rank 1 is best."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]
    ranks: tuple[int, ...]
    reason: str
