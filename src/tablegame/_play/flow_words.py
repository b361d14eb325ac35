"""The effects of the steps of flow."""

from collections.abc import Sequence
from typing import Literal, NotRequired

from tablegame._data.shapes import Effect
from tablegame._words.messages import Phrase


class PickedEffect(Effect):
    """Chance has picked a value that is no card."""

    type: Literal["picked"]
    name: str
    value: str | int


class ScoresEffect(Effect):
    """A seat's total changes."""

    type: Literal["scores"]
    seat: int
    points: int
    reason: str


class OutEffect(Effect):
    """A seat leaves the game, or just this round."""

    type: Literal["out", "drops_out"]
    seat: int


class RoundEndsEffect(Effect):
    """A round ends at a seat's move."""

    type: Literal["round_ends"]
    seat: int
    reason: str
    void: NotRequired[bool]


class GameEndsEffect(Effect):
    """A game ends, perhaps with winners that its rule names."""

    type: Literal["game_ends"]
    reason: str
    winners: NotRequired[Sequence[int]]


class GameBeginsEffect(Effect):
    """The next game of a match begins."""

    type: Literal["game_begins"]


class DealerEffect(Effect):
    """A seat of a card game is drawn to deal first, or deals a round."""

    type: Literal["dealer"]
    seat: int


EFFECTS = (
    DealerEffect,
    PickedEffect,
    ScoresEffect,
    OutEffect,
    RoundEndsEffect,
    GameEndsEffect,
    GameBeginsEffect,
)


def picked(name: str, value: str | int) -> PickedEffect:
    """The effect of `Picked`."""
    text = Phrase("chance gives {value} for the {name}")
    return {"type": "picked", "name": name, "value": value, "text": text}
