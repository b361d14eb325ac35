"""A record as a value: what both formats write, and what reading either of them gives."""

from collections.abc import Mapping, Sequence

import attrs

from tablegame._core.log import Log, Opening
from tablegame._core.moment import Moment, moment_in
from tablegame._core.positions import write_position
from tablegame._data.plain import Data
from tablegame._model.events import Ended, Event

Comments = Mapping[int, Sequence[str]]
"""The titles and `#` comments of a text record, keyed by the version at which they appear."""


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
        return cls(log.opening, events, moments, dict(meta), dict(notes), language, comments)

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
