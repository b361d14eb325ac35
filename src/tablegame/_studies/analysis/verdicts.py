"""What is said of one choice, or of one move that a seat could make."""

from typing import Literal

import attrs

from tablegame._model.results import Result

SMALLEST_MISTAKE = 0.015
_LEAST_ERROR = 0.005


@attrs.frozen
class Verdict(Result):
    """A move, beside the best that its seat had. Chances run from 0 to 1.

    Attributes:
        version: The version that the move led to, as in the feed.
        move: The move in notation, and `best` likewise.
        chance: The seat's chance of winning after its move, by what it knew, if `greedy` plays on.
        loss: How much more the best move would have given.
        error: The uncertainty of `loss`: half the width of its 95% interval.
        verdict: A clear `mistake`, a move that is surely `sound`, or else `unclear`.
        reason: What the best move gains or avoids, in a sentence. Empty if `best` is `move`.
        chance_error: The uncertainty of `chance`.
    """

    version: int
    seat: int
    move: str
    best: str
    chance: float
    loss: float
    error: float
    verdict: Literal["mistake", "unclear", "sound"]
    reason: str = ""
    chance_error: float = 0.0


@attrs.frozen
class Advice(Result):
    """One of a seat's moves. Chances run from 0 to 1.

    Attributes:
        move: The move in notation.
        chance: The seat's chance of winning after it, by what it knows, if `greedy` plays on.
        error: The uncertainty of `chance`: half the width of its 95% interval.
        reason: What the best move gains over this one, or for the best move over the next.
        loss: How much more the best move gives.
        loss_error: The uncertainty of `loss`. It is often less than `error`.
    """

    move: str
    chance: float
    error: float
    reason: str
    loss: float
    loss_error: float


def stated(value: float, error: float) -> tuple[float, float]:
    """A chance and its error as they are given: rounded, and never as if they were certain."""
    return round(value, 4), round(min(max(error, _LEAST_ERROR), 1), 4)


def verdict_on(loss: float, error: float) -> Literal["mistake", "unclear", "sound"]:
    """The verdict on a loss. A mistake is a loss big enough to matter, and above its own error."""
    if loss >= SMALLEST_MISTAKE and loss > error:
        return "mistake"
    return "unclear" if loss + error >= SMALLEST_MISTAKE else "sound"
