"""Getting a move or an ending into a game's log, among racing writers."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from tablegame._core.log import Log
from tablegame._core.moment import Moment, draw_chance, step
from tablegame._model import limits
from tablegame._model.errors import (
    IllegalMove,
    RecordError,
    StoreError,
    UsageError,
    VersionConflict,
)
from tablegame._model.events import Event, Moved
from tablegame._model.wording import brief
from tablegame._records.record import Record
from tablegame._store import chain
from tablegame._store.chain import Link
from tablegame._store.live import Known, LiveGame
from tablegame._store.recorder import Recorder, now
from tablegame._store.results import User
from tablegame._store.rows import Standing


class Wish(NamedTuple):
    """What a caller wants of a game."""

    event_at: Callable[[Moment, Record], Event]
    """The event that it means at a moment of the game that opens so. Raises `IllegalMove`."""

    expected_version: int | None
    is_stale: Callable[[Log, int], bool]
    key: str | None
    request: str | None
    by: User | None


def commit(recorder: Recorder, live: LiveGame, game_id: str, wish: Wish) -> int:
    """Try a wish on the game in memory, which may be behind: then the write doesn't land.

    So the usual move costs one write. A refusal stands only once the database is known to agree.
    The new moment is worked out apart, and kept only once it is committed.
    """
    with live.lock:
        known = live.known or live.caught_up()
        attempt = _attempt(known, wish)
    while True:
        if not isinstance(attempt, Exception):
            link, events, moment = attempt
            digest = recorder.append(game_id, known.digest, link, Standing.at(moment))
            if digest is not None:
                live.keep(known, events, moment, digest)
                return moment.version
        with live.lock:
            tried, known = known.digest, live.caught_up()
            if (answer := _first_answer(recorder, game_id, known, wish)) is not None:
                return answer
            if known.digest == tried:
                refused = StoreError("the database refused the move")
                raise attempt if isinstance(attempt, Exception) else refused
            attempt = _attempt(known, wish)


def _attempt(known: Known, wish: Wish) -> tuple[Link, list[Event], Moment] | Exception:
    log, before, expected = known.log, known.log.now, wish.expected_version
    if expected is not None and wish.is_stale(log, expected):
        return VersionConflict(
            f"that was meant for version {expected}, and the game is at {before.version}"
        )
    try:
        event = wish.event_at(before, known.opened)
    except IllegalMove as refusal:
        return refusal
    drawn, after = draw_chance(step(before, event), None)
    try:
        limits.check_room(after.version, is_over=after.outcome is not None)
    except RecordError as full:
        return full
    events = [event, *drawn]
    link = Link(
        number=known.links,
        kind="moved" if isinstance(event, Moved) else "ended",
        since=before.version,
        version=after.version,
        time=now(),
        actor=None if wish.by is None else json.dumps(wish.by),
        result=Standing.at(after).result(known.heading) if after.outcome else None,
        request=wish.request,
        events=chain.as_lines(events),
    )
    return link, events, after


def _first_answer(recorder: Recorder, game_id: str, known: Known, wish: Wish) -> int | None:
    """The version that this wish's key was answered with, if it has been used."""
    log = known.log
    versions = recorder.keyed(game_id, wish.request) if wish.request else None
    if versions is None or versions[1] > log.now.version:
        return None
    since, version = versions
    with suppress(IllegalMove):
        if [wish.event_at(log.moment_at(since), known.opened)] == log.events(since, since + 1):
            return version
    raise UsageError(f"the key {brief(wish.key)} has already been used for another move or ending")
