"""What a line of a record says, and the fault of a line that can't be right."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, Protocol, TypeGuard

from tablegame._core.log import Log
from tablegame._core.moment import Moment
from tablegame._model.errors import RecordError
from tablegame._model.events import Ended, Event, Moved, TakenBack
from tablegame._model.moves import Move
from tablegame._model.piles import Pile

Faces = tuple[str | None, ...]
"""Cards, with `None` for each that the writer didn't see."""


class Played(Protocol):
    """A move as it was typed."""

    @property
    def seat(self) -> int:
        """Who makes it."""

    @property
    def unknown(self) -> int:
        """How many of its cards are a `?`."""

    @property
    def is_bare(self) -> bool:
        """Whether it has nothing but cards."""

    @property
    def shown(self) -> Faces | None:
        """For a move such as `fold 3 9 Q`, the hand that it shows."""

    def cards(self, *, in_any_spelling: bool) -> list[str]:
        """The words that may be cards."""

    def read(self, moment: Moment, guesses: Sequence[str]) -> Moved:
        """The legal move that it means, with these cards for its `?`. Raises `RecordError`."""

    def explain(self, moment: Moment, error: RecordError, known: Sequence[str] | None) -> str:
        """Why it was refused, with the nearest legal moves that need only `known` cards."""

    def cards_in(self, text: str) -> list[str]:
        """The cards that a text has in notation."""

    def is_like(self, move: Move) -> bool:
        """Whether it seems to be of the same kind as this move."""

    def with_suits(self, possible: Iterable[str]) -> Iterator["Played"]:
        """The same, in each way of putting one of these cards for a rank that was typed alone."""


class Seen(NamedTuple):
    """A seat's hand now, its hand when the last round ended, or the top of a pile."""

    kind: Literal["hand", "shows", "pile"]
    whose: int | tuple[str, ...]
    """A seat, or each name that the pile may have."""
    cards: Faces


class Decided(NamedTuple):
    """Chance. `faces` gives its values as cards, if they are. `read` raises `RecordError`."""

    name: str
    faces: Callable[[], Faces | None]
    read: Callable[[Moment], Event]


Entry = Played | Seen | Decided | Ended

Piles = Sequence[tuple[Pile, Faces]]
"""The cards of a position."""


def is_a_move(entry: object) -> TypeGuard[Played]:
    """Whether an entry is a move."""
    return not isinstance(entry, Seen | Decided | Ended | TakenBack)


def is_a_showing(entry: object) -> TypeGuard[Seen]:
    """Whether an entry is a `shows` line."""
    return isinstance(entry, Seen) and entry.kind == "shows"


class Account(NamedTuple):
    """All that a record says of its game."""

    names: Sequence[str]
    language: str | None
    entries: Sequence[Entry]
    is_finished: bool
    move: Callable[[int, str], Played]
    """Gives a seat's move as if it had been typed."""


class Fault(Exception):
    """The entry with this index is wrong, or needs another line."""

    def __init__(self, index: int, problem: object) -> None:
        super().__init__(str(problem))
        self.index = index


class Lack(Fault):
    """What comes of the entry with this index rests on cards that no line gives."""


class Found(NamedTuple):
    """A game, and the version after each entry. With a `fault`, the game stops before it."""

    log: Log
    versions: Sequence[int]
    fault: Fault | None
