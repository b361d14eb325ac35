"""Telling a page what has happened at its table."""

import time
from itertools import islice

from tablegame import Snapshot
from tablegame._core.moment import Moment
from tablegame._data.plain import Data, to_plain
from tablegame._game import log_of
from tablegame._model.declarations import game_and_house_rules, title_of
from tablegame._model.events import Event, Moved
from tablegame._model.options import Option
from tablegame._show import reasons
from tablegame._show.frames import Frames
from tablegame.web._links import inviting_token, watching_token

_MOST_FRAMES = 24
_MOST_QUICK_FRAMES = 3
_RECAP = 80


class Reporter:
    """Makes the reports for one page. Each goes on where the previous report stopped.

    With `first`, the first report also has the table as it stood at `since`. By default `since` is
    the present version, and with `recap` it is just after the seat's last move.
    """

    def __init__(self, since: int | None, language: str, *, first: bool, recap: bool) -> None:
        self._is_a_recap = recap
        self._since = since
        self._language = language
        self._first = first or since is None
        self._reached: tuple[Moment, Moment] | None = None
        """The log's first moment, and the last moment that was told."""

    def is_quick(self, seen: Snapshot) -> bool:
        """Whether the next report is too little work to be worth a thread."""
        if self._first or self._since is None:
            return False
        return 0 <= seen.game.version - self._since <= _MOST_QUICK_FRAMES

    def report(self, seen: Snapshot, seat: int | None) -> Data:
        """A frame for each new event, up to a limit, and after the last, what the seat may do."""
        game, log = seen.game, log_of(seen.game)
        frames = Frames(log.opening, seat, self._language)
        told = _people(seen, seat, frames)
        if seen.is_waiting:
            self._first, self._since = True, 0
            return told | {"waiting": _about(seen, seat, frames), "is_closed": game.over}
        usual = _last_move(seen, seat) if self._is_a_recap and self._since is None else game.version
        since = usual if self._since is None else min(self._since, game.version)
        # After a restore the store reads the game afresh, and its log has a new first moment.
        first, moment = self._reached or (log.moment_at(0), log.now)
        is_restored = since != self._since or first is not log.moment_at(0)
        if is_restored or moment.version != since:
            moment = log.moment_at(since)
        if self._first or is_restored:
            told["start"] = _start(seen, seat, frames, moment)
        shown = []
        for change in islice(log.following(moment), _MOST_FRAMES):
            shown.append(_frame(seen, frames, *change))
            moment = change[2]
        self._first, self._since, self._reached = False, moment.version, (log.moment_at(0), moment)
        told |= {
            "frames": shown,
            "version": moment.version,
            "more": moment.version < game.version,
            "to_move": game.to_move,
            "outcome": to_plain(game.outcome),
            "offers": [],
        }
        if seat in game.to_move and seat is not None and not (told["more"] or seat in told["away"]):
            told["offers"] = game.offers(seat, language=self._language)
            moves = game.legal_moves(seat)
            told["prompt"] = reasons.prompt(log.now, game.view(seat), moves, frames.say)
        return told


def _people(seen: Snapshot, own: int | None, frames: Frames) -> Data:
    """Who sits where, and one clock: the seat's own, or else the first that will run out."""
    table, seats = seen.table, list(enumerate(seen.table.seats))
    deadlines = {number: seat.deadline.timestamp() for number, seat in seats if seat.deadline}
    shown = deadlines[own] if own in deadlines else min(deadlines.values(), default=None)
    return {
        "revision": seen.revision,
        "seat": own,
        "names": frames.names,
        "open": [number for number, seat in seats if seat.name is None],
        "invited": table.invited,
        "away": [number for number, seat in seats if seat.bot and seat.user is not None],
        "bots": [number for number, seat in seats if seat.bot and seat.user is None],
        "asking": None if table.asking is None else {"seat": table.asking, "agreed": seen.agreed},
        "absent": seen.absent,
        "is_out": own is not None and log_of(seen.game).now.is_out(own),
        "seconds_left": None if shown is None else max(0, shown - time.time()),
        "next": table.next,
    }


def _frame(seen: Snapshot, frames: Frames, before: Moment, event: Event, after: Moment) -> Data:
    view = frames.view_after(before, event, after)
    scene = frames.scene(before, event, after, view)
    return scene | {
        "text": _with_who_played(scene["text"], before, seen, frames),
        "version": after.version,
        "seat": event.seat if isinstance(event, Moved) else None,
        "picture": view and frames.picture(view),
    }


def _with_who_played(text: str, before: Moment, seen: Snapshot, frames: Frames) -> str:
    is_a_bots = before.version in seen.stand_ins
    return f"{text} {frames.say('A bot made this move.')}" if is_a_bots else text


def _last_move(seen: Snapshot, seat: int | None) -> int:
    if seat is None:
        return max(0, seen.game.version - len(seen.game.players))
    made = log_of(seen.game).moves_of(seat)
    return made[-1] + 1 if made else 0


def _start(seen: Snapshot, seat: int | None, frames: Frames, moment: Moment) -> Data:
    log, version = log_of(seen.game), moment.version
    while (view := frames.view(moment)) is None:
        moment = log.moment_at(moment.version + 1)
    recap = islice(log.since(max(0, version - _RECAP)), min(version, _RECAP))
    return _about(seen, seat, frames) | {
        "version": version,
        "picture": frames.picture(view),
        "log": [_with_who_played(frames.entry(*c[:2])[1], c[0], seen, frames) for c in recap],
    }


def _about(seen: Snapshot, seat: int | None, frames: Frames) -> Data:
    game, say = seen.game, frames.say
    rules, may_invite = log_of(game).opening.rules, seen.is_waiting and seat is not None
    return {
        "seat": seat,
        "names": frames.names,
        "teams": game.teams,
        "set_up": {
            "game": game.ruleset,
            "variants": game.variants,
            "options": game.options,
            "seats": len(game.players),
        },
        "rules": [
            {"title": title_of(one, say), "summary": say(one.summary)}
            for one in game_and_house_rules(rules.ruleset, rules.variants)
        ],
        "options": [
            {"summary": say(option.summary) or option.key, "value": _shown(value, frames)}
            for option, value in rules.option_values()
            if _is_worth_naming(option, value, game.ruleset)
        ],
        "clock": seen.clock.total_seconds() if seen.clock else 0,
        "hints": seen.hints,
        "take_backs": seen.take_backs,
        "on_timeout": seen.on_timeout,
        "watching_token": watching_token(seen),
        "inviting_token": inviting_token(seen) if may_invite else None,
    }


def _is_worth_naming(option: Option, value: object, ruleset: str) -> bool:
    return value is not None and (value != option.default or option.plugin != ruleset)


def _shown(value: object, frames: Frames) -> str:
    say = frames.say
    return say("yes" if value else "no") if isinstance(value, bool) else say(str(value))
