"""A move, an ending or a take-back as a caller asks for it, with its version and its retry key."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from tablegame._core import admission
from tablegame._core.log import Log
from tablegame._core.moment import Moment
from tablegame._data.plain import as_index
from tablegame._model.errors import UsageError, VersionConflict
from tablegame._model.events import Event
from tablegame._model.refusals import IllegalMove
from tablegame._model.users import User, user_or_none
from tablegame._records.record import Record
from tablegame._store import arguments
from tablegame._store.cache import CachedGame
from tablegame._store.updates import Proposal
from tablegame._words.wording import brief


class Command(NamedTuple):
    """What a caller wants of a game."""

    event_at: Callable[[Moment, Record], Event]
    """Gives the event that is meant, from a moment and the empty record. Raises `IllegalMove`."""
    expected_version: int | None
    is_stale: Callable[[Log, int], bool]
    key: str | None
    request: str | None
    by: User | None = None

    def proposal_for(self, game: CachedGame) -> Proposal:
        """What the command comes to in the game as it stands."""
        log, expected = game.log, self.expected_version
        if expected is not None and self.is_stale(log, expected):
            raise conflict(expected, log.now.version)
        return Proposal(self.event_at(log.now, game.opened), by=self.by, request=self.request)

    def check_repeats(self, since: int, game: CachedGame) -> None:
        """Refuse a used key, unless the command means the event that it made at `since`."""
        log = game.log
        with suppress(IllegalMove, UsageError):
            if [self.event_at(log.moment_at(since), game.opened)] == log.events(since, since + 1):
                return
        raise self.used_key()

    def used_key(self) -> UsageError:
        """The error for a command whose key has been used for something else."""
        return UsageError(
            f"the key {brief(self.key)} has already been used for another move, ending or take-back"
        )


def conflict(expected: int, version: int) -> VersionConflict:
    """The error for something that was meant for another version than the game's."""
    return VersionConflict(f"that was meant for version {expected}, and the game is at {version}")


def check_version(expected: int | None, version: int) -> None:
    """Refuse what was meant for any other version, if the caller named one."""
    if expected is not None and expected != version:
        raise conflict(expected, version)


def to_play(
    seat: int, move: object, version: object, key: str | None, by: object = None
) -> Command:
    """A command to move. It is stale only if its own seat has missed something."""
    return Command(
        lambda moment, opened: admission.meant_move(
            moment, opened.opening.names, seat, move, language=opened.language
        ),
        arguments.expected(version),
        lambda log, seen: log.is_stale(admission.check_seat(log.now, seat), seen),
        key,
        arguments.request(min(as_index(seat), 999), key),
        user_or_none(by),
    )


def to_end(reason: str, forfeit: Sequence[int], version: object, key: str | None) -> Command:
    """A command to end the game. It is stale after any event."""
    return Command(
        lambda moment, _: admission.meant_ending(moment, reason, forfeit),
        arguments.expected(version),
        _has_moved_on,
        key,
        arguments.request("end", key),
    )


def to_take_back(to: int, version: object, key: str | None, by: object) -> Command:
    """A command to take moves back. It is stale after any event."""
    return Command(
        lambda moment, _: admission.meant_take_back(moment, to),
        arguments.expected(version),
        _has_moved_on,
        key,
        arguments.request("back", key),
        user_or_none(by),
    )


def _has_moved_on(log: Log, version: int) -> bool:
    return version != log.now.version
