"""A record as a value: what both formats write, and what reading either of them gives."""

from collections.abc import Mapping, Sequence

import attrs

from tablegame._core.log import Log, Opening
from tablegame._core.moment import Moment, moment_in
from tablegame._core.positions import write_position
from tablegame._core.veiled import VeiledLog
from tablegame._data.plain import Data
from tablegame._model.errors import RecordError
from tablegame._model.events import Ended, Event

Comments = Mapping[int, Sequence[str]]
"""The titles and `#` comments of a text record, keyed by the version at which they appear."""


@attrs.frozen
class Source:
    """The text of a record that leaves something out, so that it can be saved as it was typed."""

    text: str
    language: str | None
    """The language that its cards are read in."""
    lines: tuple[tuple[int, tuple[str, str]], ...]
    """For each line that isn't free text: the version after it, and its parts around the colon."""
    about: object
    """What `Record.about` gave when the text was read."""


@attrs.frozen
class Record:
    """A game's opening and its valid events, with the free text about them.

    `moments` holds some of the game's moments, always including the first and the last.
    """

    opening: Opening
    events: tuple[Event, ...]
    moments: tuple[Moment, ...]
    meta: Mapping[str, str]
    notes: Mapping[int, str]
    language: str | None
    comments: Comments
    veiled: VeiledLog | None = None
    """Its log, if it has guessed cards or only a result."""
    source: Source | None = None

    @classmethod
    def of(
        cls,
        log: Log,
        meta: Mapping[str, str],
        notes: Mapping[int, str],
        language: str | None,
        comments: Comments,
    ) -> "Record":
        """The record of a log as it stands."""
        events, (*earlier, last) = tuple(log.events()), log.moments()
        if last.ended:  # a store may have ended it unscored, but a record has the rules' scores
            last = moment_in(last.rules, last.state, last.version, last.draws, last.ended)
        moments = (*earlier, last)
        veiled = log if isinstance(log, VeiledLog) else None
        return cls(
            log.opening, events, moments, dict(meta), dict(notes), language, comments, veiled
        )

    def about(self) -> object:
        """All that may change after a record is read."""
        return len(self.events), dict(self.meta), dict(self.notes), self.language

    @property
    def last(self) -> Moment:
        """The moment after the last event."""
        return self.moments[-1]

    @property
    def is_ended_undealt(self) -> bool:
        """Whether the host ended the game while chance was due, as in a walkover."""
        is_ended = bool(self.events) and isinstance(self.events[-1], Ended)
        return is_ended and moment_in(self.last.rules, self.last.state).chance is not None

    def first_position(self) -> Data | None:
        """The position that the game was started from, if any."""
        opening = self.opening
        if not opening.from_position:
            return None
        return write_position(opening.rules, opening.state, opening.ended)


class Stopped(RecordError):
    """A line is at fault. `so_far` is the record of the lines above it."""

    so_far: Record

    def __reduce__(self) -> tuple[type[RecordError], tuple[object, ...]]:
        return RecordError, self.args


def with_game_so_far(error: RecordError, so_far: Record) -> Stopped:
    """A line's error, with the record up to there."""
    stopped = Stopped(str(error))
    stopped.so_far = so_far
    return stopped
