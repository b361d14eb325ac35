"""A record as a value: what both formats write, and what reading either of them gives."""

from collections.abc import Mapping

import attrs

from tablegame._core.log import Log
from tablegame._core.moment import Moment
from tablegame._core.opening import Opening
from tablegame._core.positions import write_position
from tablegame._model.events import Event
from tablegame._model.plain import Data


@attrs.frozen
class Record:
    """A game's opening and its valid events, with the free text about them.

    `moments` are some of those that the events lead through, with the first and the last.
    """

    opening: Opening
    events: tuple[Event, ...]
    moments: tuple[Moment, ...]
    meta: Mapping[str, str]
    notes: Mapping[int, str]
    language: str | None

    @classmethod
    def of(
        cls, log: Log, meta: Mapping[str, str], notes: Mapping[int, str], language: str | None
    ) -> "Record":
        """The record of a log as it stands."""
        events = tuple(log.events())
        return cls(log.opening, events, log.moments(), dict(meta), dict(notes), language)

    @property
    def last(self) -> Moment:
        """The moment after the last event."""
        return self.moments[-1]

    def first_position(self) -> Data | None:
        """The position that the game was started from, if any."""
        opening = self.opening
        if not opening.from_position:
            return None
        return write_position(opening.rules, opening.state, opening.ended)
