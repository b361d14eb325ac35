"""What is said of one choice."""

from typing import Literal

import attrs

from tablegame._model.results import Result

SMALLEST_MISTAKE = 0.015
_SURELY = 1.5  # a mistake's loss is this many times its uncertainty: three standard errors


@attrs.frozen
class Verdict(Result):
    """A move, beside the best that its seat had. Chances run from 0 to 1.

    Attributes:
        version: The version that the move led to, as in the feed.
        move: The move in notation, and `best` likewise.
        chance: The seat's chance of winning after its move, by what it knew.
        loss: How much more the best move would have given.
        error: The uncertainty of `loss`: half the width of its 95% interval.
        verdict: A clear `mistake`, a `sound` move, or `unclear` where it could be either.
    """

    version: int
    seat: int
    move: str
    best: str
    chance: float
    loss: float
    error: float
    verdict: Literal["mistake", "unclear", "sound"]


def verdict_on(loss: float, error: float) -> Literal["mistake", "unclear", "sound"]:
    """A mistake gives up enough to matter, and clearly more than nothing."""
    if loss >= SMALLEST_MISTAKE and loss >= _SURELY * error:
        return "mistake"
    return "unclear" if loss + error >= SMALLEST_MISTAKE else "sound"
