"""The shapes of views and feeds that every game shares, for type checkers and for schemas."""

from typing import Annotated, Generic, Literal, NotRequired, TypedDict, TypeVar

E = TypeVar("E")


class OutcomeData(TypedDict):
    """An `Outcome` as data."""

    winners: list[int]
    scores: list[int]
    ranks: list[int]
    reason: str


class Question(TypedDict):
    """What the seats that are to move are being asked."""

    name: str
    text: str


class View(TypedDict):
    """What every view has. A game's own view adds to it."""

    game: str
    version: int
    seat: int | None
    players: list[str]
    to_move: list[int]
    outcome: OutcomeData | None
    question: NotRequired[Question]


class Offer(TypedDict):
    """A legal move as a board offers it."""

    text: Annotated[str, "The move's notation."]
    label: Annotated[str, "The move in words."]
    marks: Annotated[list[str], "The parts of the picture that are touched to make it."]
    captures: Annotated[dict[str, list[str]], "For each pawn that moves, its victims."]
    hints: Annotated[dict[str, str], "For each pawn that moves, its steps."]
    also: NotRequired[Annotated[list[list[str]], "Other marks that make the same move."]]
    short: NotRequired[Annotated[str, "A word or two for it."]]
    choice: NotRequired[Annotated[str, "What tells it from other moves with the same marks."]]
    asks: NotRequired[Annotated[str, "The prompt for that choice, or else for its last touch."]]
    harms: NotRequired[Annotated[bool, "Whether it harms its player, and so is confirmed."]]
    warning: NotRequired[Annotated[str, "A sentence to confirm before the move is made."]]
    picks_several: NotRequired[Annotated[bool, "Whether any cards may now be picked together."]]


class Effect(TypedDict):
    """The base of every effect. Add a `type` that is a `Literal`, and the effect's facts."""

    text: NotRequired[str]


class MoveEntry(TypedDict, Generic[E]):
    """A move, as one viewer saw it."""

    version: int
    kind: Literal["move"]
    seat: int
    move: str
    question: NotRequired[str]
    target: NotRequired[int]
    effects: list[E]


class ChanceEntry(TypedDict, Generic[E]):
    """What one viewer saw of chance."""

    version: int
    kind: Literal["chance"]
    name: str
    effects: list[E]


class EndEntry(TypedDict, Generic[E]):
    """The host's ending of a game."""

    version: int
    kind: Literal["end"]
    reason: str
    forfeit: list[int]
    effects: list[E]


class TakeBackEntry(TypedDict, Generic[E]):
    """The game's return to how it stood at the version `to`."""

    version: int
    kind: Literal["take_back"]
    to: int
    effects: list[E]


FeedEntry = MoveEntry[E] | ChanceEntry[E] | EndEntry[E] | TakeBackEntry[E]
