"""The steps that change a total, take a seat out, or end the match."""

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from tablegame import OUT_OF_PLAY, Phrase, Transfer
from tablegame_rami._rules.piles import HANDS
from tablegame_rami._rules.settings import OUT
from tablegame_rami._rules.state import State
from tablegame_rami._rules.steps import Step, Told


@attrs.frozen
class Scored(Step):
    """A line of the seat's score: `points` for a `reason`, which `text` puts into words.

    A `Phrase` may name `{seat}` and `{points}`. With `effect`, the feed also has an effect whose
    type is the `reason`, with those keys. Declare it among your variant's `effects`.
    """

    points: int
    reason: str
    text: str = ""
    effect: Mapping[str, Any] | None = attrs.field(default=None, kw_only=True, hash=False)

    def apply(self, state: State) -> State:
        """The points go on the seat's total."""
        totals = list(state.totals)
        totals[self.seat] += self.points
        return noting(state.replace(totals=tuple(totals)), self)

    @property
    def words(self) -> str:
        """Its text, or else its reason."""
        return self.text or self.reason.replace("_", " ")

    def tell(self, state: State, viewer: int | None) -> Told:
        """A `scores`, or the effect that it has been given."""
        if self.effect is not None:
            return [{"type": self.reason, "seat": self.seat, **self.effect, "text": self.words}]
        keys = {"seat": self.seat, "points": self.points, "reason": self.reason}
        return [{"type": "scores", **keys, "text": self.words}]


@attrs.frozen
class Left(Step):
    """The seat is out of the match, and hands in its cards. It needs `memory=[rami.OUT]`."""

    text: str = Phrase("{seat:name} is out")

    def expand(self, state: State) -> list[Transfer]:
        """Its cards are out of play."""
        return [Transfer(HANDS[self.seat], OUT_OF_PLAY)]

    def apply(self, state: State) -> State:
        """The seat gets no more cards, turns or points."""
        if not state.settings.seats_may_leave:
            raise ValueError("a variant in which seats leave declares memory=[rami.OUT]")
        out = list(OUT.get(state))
        out[self.seat] = state.round
        return noting(super().apply(OUT.set(state, tuple(out))), self)

    def tell(self, state: State, viewer: int | None) -> Told:
        """An `out`."""
        return [{"type": "out", "seat": self.seat, "text": self.text}]

    def marks(self, state: State, viewer: int | None) -> list[str]:
        """No card is touched."""
        return []


@attrs.frozen
class GameEnded(Step):
    """The match ends at the seat's move. The round is scored only if it has ended too."""

    reason: str
    text: str = ""

    def apply(self, state: State) -> State:
        """The totals stand."""
        return noting(state.replace(phase="over"), self)

    def tell(self, state: State, viewer: int | None) -> Told:
        """A `game_ends`."""
        return ending_told("game_ends", self.seat, self.reason, self.text)


def ending_told(kind: str, seat: int, reason: str, text: str) -> Told:
    """The effect of an ending. For Rami's own reasons, the round's score says it all."""
    if reason in ("out", "stock", "idle", "left", "match_over") and not text:
        return []
    return [{"type": kind, "seat": seat, "reason": reason, **({"text": text} if text else {})}]


class Points(tuple[int, ...]):
    """Each seat's points for a round, with the lines that have been added to them."""

    lines: tuple[Scored, ...] = ()


def plus(points: Sequence[int], *lines: Scored) -> tuple[int, ...]:
    """For `score_round`: each seat's points with some lines added, which the feed then tells."""
    sums = list(points)
    for line in lines:
        sums[line.seat] += line.points
    total = Points(sums)
    total.lines = (*getattr(points, "lines", ()), *lines)
    return total


def unexplained(
    lines: Sequence[object], before: Sequence[int], after: Sequence[int], plugin: str
) -> list[Scored]:
    """A line in the plugin's name for each change in a seat's points that `lines` don't cover."""
    told = plus(before, *(line for line in lines if isinstance(line, Scored)))
    changes = (now - was for was, now in zip(told, after, strict=True))
    return [Scored(seat, change, plugin, plugin) for seat, change in enumerate(changes) if change]


def noting(state: State, *steps: Any) -> State:
    """Add steps that have already been taken to the state's notes."""
    return state.replace(notes=(*state.notes, *steps))
