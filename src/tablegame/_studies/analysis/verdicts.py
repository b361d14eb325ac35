"""What is said of one choice."""

from collections.abc import Mapping
from typing import Literal

import attrs

from tablegame._model.results import Result

SMALLEST_MISTAKE = 0.015


@attrs.frozen
class Verdict(Result):
    """A move, beside the best that its seat had. Chances run from 0 to 1.

    Attributes:
        version: The version that the move led to, as in the feed.
        move: The move in notation, and `best` likewise.
        chance: The seat's chance of winning after its move, by what it knew, if `greedy` plays on.
        loss: How much more the best move would have given.
        error: The uncertainty of `loss`: half the width of its 95% interval.
        verdict: A clear `mistake`, a `sound` move, or `unclear` where it could be either.
        reason: What the best move gains or avoids, in a sentence. Empty if `best` is `move`.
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


class Reason(str):
    """A verdict's reason, which also has the sentence in each language for the replay page."""

    in_each: Mapping[str, str]


def verdict_on(loss: float, error: float) -> Literal["mistake", "unclear", "sound"]:
    """The verdict on a loss. A mistake is a loss big enough to matter, and above its own error."""
    if loss >= SMALLEST_MISTAKE and loss > error:
        return "mistake"
    return "unclear" if loss + error >= SMALLEST_MISTAKE else "sound"
