"""The log of a record that leaves things out: some cards, or all of its moves."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, NoReturn

from tablegame._core.log import Log, Opening
from tablegame._core.moment import Moment
from tablegame._model.errors import UsageError
from tablegame._model.events import Event, Moved
from tablegame._model.piles import Pile
from tablegame._play.masking import without_guesses

NO_MOVES = "this record has only a result, and no moves to replay"

Unsure = dict[Pile, tuple[int, ...]]
"""For each pile, the depths of its guessed cards."""


class Guesswork(NamedTuple):
    """What a record's reader has guessed."""

    dealt: Log
    """The same game with plain cards, for the engine to imagine from."""
    unsure: Sequence[Unsure]
    """By version, where the guesses lie."""
    told: Sequence[tuple[Moment, Event]]
    """Each event and the moment before it, without the marks of cards that it makes sure."""


class VeiledLog(Log):
    """It keeps every moment, with each guessed card marked as a `Guess`. It never grows."""

    def __init__(
        self,
        opening: Opening,
        events: Sequence[Event],
        moments: Sequence[Moment],
        guesswork: Guesswork,
    ) -> None:
        super().__init__(opening, events, moments)
        self.guesswork = guesswork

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
        for after in self._milestones[before.version + 1 :]:
            yield *self.guesswork.told[after.version - 1], after

    def cut(self, version: int) -> "VeiledLog":
        """The log of the first `version` events."""
        events, moments = self.events(0, version), self._milestones[: version + 1]
        guesswork = self.guesswork._replace(dealt=self.guesswork.dealt.cut(version))
        return VeiledLog(self.opening, events, moments, guesswork)


def as_dealt(log: Log) -> Log:
    """The log with plain cards, guessed or not."""
    return log.guesswork.dealt if isinstance(log, VeiledLog) else log


def unsure_at(log: Log, version: int) -> Unsure:
    """Where a log has guesses at a version."""
    return log.guesswork.unsure[version] if isinstance(log, VeiledLog) else {}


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
