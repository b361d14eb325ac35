"""A table's events as its visitors are told them: lines, frames, and what a take-back undoes."""

from itertools import islice
from typing import cast

from tablegame import Snapshot
from tablegame._core.log import Log
from tablegame._core.moment import Moment
from tablegame._game import log_of
from tablegame._model.events import Event, Moved, TakenBack
from tablegame._show.frames import Frames
from tablegame.web._answers import Frame, Line, Start, TakeBackRequest, Undoing

_LAST_LINES = 80


def start_at(seen: Snapshot, frames: Frames, moment: Moment) -> Start:
    """The table at a moment, with the last lines of its log."""
    log, version = log_of(seen.game), moment.version
    while (view := frames.view(moment)) is None:
        moment = log.moment_at(moment.version + 1)
    changes = islice(log.since(max(0, version - _LAST_LINES)), min(version, _LAST_LINES))
    lines = [_told(seen, frames, frames.scene(*one, None), *one[:2]) for one in changes]
    return {"version": version, "picture": frames.picture(view), "log": lines}


def frame_of(seen: Snapshot, frames: Frames, before: Moment, event: Event, after: Moment) -> Frame:
    """An event's line, with its picture and all that its game stages."""
    view = frames.view_after(before, event, after)
    frame = cast(
        Frame, _told(seen, frames, frames.scene(before, event, after, view), before, event)
    )
    frame["picture"] = frames.picture(view) if view else None
    return frame


def _told(seen: Snapshot, frames: Frames, scene: object, before: Moment, event: Event) -> Line:
    line = cast(Line, scene)
    line["version"] = before.version + 1
    line["seat"] = event.seat if isinstance(event, Moved) else None
    if before.version in seen.stand_ins:
        line["text"] += f" {frames.say('A bot made this move.')}"
    if isinstance(event, TakenBack):
        line["back_to"] = event.to
        if moves := _undone(log_of(seen.game), event.to, before.version):
            line["text"] = _take_back_in_words([*moves.values()], frames)
    return line


def _take_back_in_words(moves: list[Moved], frames: Frames) -> str:
    """A table's log has no numbers, so it counts the moves."""
    facts = {"seat": moves[0].seat, "later": len(moves) - 1}
    if len(moves) == 1:
        return frames.say("Taken back: {seat:owner} move.", **facts)
    return frames.say("Taken back: {seat:owner} move, and {later} more after it.", **facts)


def _undone(log: Log, to: int, version: int) -> dict[int, Moved]:
    """The moves that go back with a take-back at `version`, by the version before each."""
    standing = log.standing(list(enumerate(log.events(0, version))))
    return {made: event for made, event in standing if made >= to and isinstance(event, Moved)}


def undoing(log: Log, to: int, version: int, frames: Frames) -> Undoing:
    """What goes if the game is taken back from `version`, as the reader has seen it."""
    moves = _undone(log, to, version)
    changes = [change for change in log.since(to) if change[0].version in moves]
    return {"to": to, "moves": [frames.entry(before, event)[1] for before, event, _ in changes]}


def request_in(seen: Snapshot, frames: Frames) -> TakeBackRequest | None:
    """The table's last request for a take-back, if the game hasn't moved on."""
    if (asked := seen.take_back) is None:
        return None
    return {
        **undoing(log_of(seen.game), asked.to, asked.version, frames),
        "seat": asked.seat,
        "version": asked.version,
        "agreed": asked.agreed,
        "waits_for": asked.waits_for,
        "refused_by": asked.refused_by,
    }
