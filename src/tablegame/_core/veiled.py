"""The log of a record that leaves things out: some cards, or all of its moves."""

from collections.abc import Iterator, Sequence
from typing import NoReturn

from tablegame._core.log import Log, Opening
from tablegame._core.moment import Moment
from tablegame._model.errors import UsageError
from tablegame._model.events import Event, Moved
from tablegame._model.piles import Pile
from tablegame._play.masking import without_guesses

NO_MOVES = "this record has only a result, and no moves to replay"

Unsure = dict[Pile, tuple[int, ...]]
"""For each pile, the depths of its guessed cards."""


class VeiledLog(Log):
    """It keeps every moment, with each guessed card marked as a `Guess`. It never grows.

    Attributes:
        dealt: The same game with plain cards, for the engine to imagine from.
        unsure: By version, where the guesses lie.
    """

    def __init__(
        self,
        opening: Opening,
        events: Sequence[Event],
        moments: Sequence[Moment],
        dealt: Log,
        unsure: Sequence[Unsure],
    ) -> None:
        super().__init__(opening, events, moments)
        self.dealt, self.unsure = dealt, unsure

    def refuse(self, deed: str) -> NoReturn:
        """Raise `UsageError`: the deed would make facts of what the record doesn't know."""
        lacks = "leaves cards unknown" if self.opening.rules.has_guesses else "has only a result"
        raise UsageError(f"this game's record {lacks}, so it can't be {deed}")

    def extend(self, events: Sequence[Event], moment: Moment) -> int:
        """Raises `UsageError`."""
        self.refuse("played on")

    def play(self, event: Event, seed: int | None) -> int:
        """Raises `UsageError`."""
        self.refuse("played on")

    def add(self, event: Event) -> int:
        """Raises `UsageError`."""
        self.refuse("played on")

    def following(self, before: Moment) -> Iterator[tuple[Moment, Event, Moment]]:
        """Each event from a moment on, between the moments before and after it."""
        moments = self._milestones[before.version :]
        return zip(moments, self.events(before.version), moments[1:], strict=False)

    def cut(self, version: int) -> "VeiledLog":
        """The log of the first `version` events."""
        events, moments = self.events(0, version), self._milestones[: version + 1]
        return VeiledLog(self.opening, events, moments, self.dealt.cut(version), self.unsure)


def as_dealt(log: Log) -> Log:
    """The log with plain cards, guessed or not."""
    return log.dealt if isinstance(log, VeiledLog) else log


def unsure_at(log: Log, version: int) -> Unsure:
    """Where a log has guesses at a version."""
    return log.unsure[version] if isinstance(log, VeiledLog) else {}


def knows_own_cards(log: Log, seat: int, version: int) -> bool:
    """Whether the record has all the cards that a seat alone could see."""
    return not any(p.seen_by == "owner" and p.index == seat for p in unsure_at(log, version))


def knows_the_choice(log: Log, version: int) -> bool:
    """Whether the record has all of the move at a version, and of its player's cards."""
    if not isinstance(log, VeiledLog):
        return True
    (event,) = log.events(version, version + 1)
    is_whole = without_guesses(event) == event
    return isinstance(event, Moved) and is_whole and knows_own_cards(log, event.seat, version)


def is_a_result_alone(log: Log) -> bool:
    """Whether the record has a result and no moves."""
    return isinstance(log, VeiledLog) and not log.opening.rules.has_guesses
