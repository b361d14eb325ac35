"""Telling a client what has happened at its table."""

import time
from datetime import datetime
from itertools import islice
from typing import Any, cast

from tablegame import Snapshot
from tablegame._core.log import Opening
from tablegame._core.moment import Moment
from tablegame._data.plain import to_plain
from tablegame._game import log_of
from tablegame._model.declarations import game_and_house_rules, title_of
from tablegame._model.options import Option
from tablegame._show import reasons
from tablegame._show.frames import Frames
from tablegame.web._answers import About, News, Replacing, Seat
from tablegame.web._asked import Following
from tablegame.web._events import frame_of, request_in, start_at
from tablegame.web._links import inviting_token, watching_token

_MOST_FRAMES = 24
_MOST_QUICK_EVENTS = 3
_LAST_ENTRIES = 12


class Reporter:
    """Makes the news for one request. Each report goes on where the previous one stopped."""

    def __init__(self, asked: Following, language: str | None) -> None:
        self._asked = asked
        self._language = language
        self._since = None if asked.after is None else max(0, asked.after)
        self._is_first = asked.after is None
        self._frames: tuple[object, Frames] | None = None
        self._reached: tuple[Moment, Moment] | None = None
        """The log's first moment, and the last moment that was told."""

    def is_quick(self, seen: Snapshot) -> bool:
        """Whether the next report is too little work to be worth a thread."""
        if self._is_first or self._since is None:
            return False
        return 0 <= seen.game.version - self._since <= _MOST_QUICK_EVENTS

    def report(self, seen: Snapshot, seat: int | None) -> News:
        """The table, the new events, and after the last of them what the seat may do."""
        game, parts = seen.game, self._asked.parts
        frames = self._frames_for(log_of(game).opening, seat, self._language or game.language)
        news = _news_of(seen, seat, frames)
        if seen.is_waiting:
            self._is_first, self._since = True, 0
            empty: Any = {part: None if part in ("view", "picture") else [] for part in parts}
            return cast(News, news | {"about": _about(seen, seat, frames)} | empty)
        since = self._first_version(seen, seat)
        if self._is_first:
            news["about"] = _about(seen, seat, frames)
        if "frames" in parts:
            self._add_frames(news, seen, since, frames)
        if self._since is None and not self._asked.recap:
            since = max(0, game.version - _LAST_ENTRIES)
        self._add_parts(news, seen, since, frames)
        self._is_first, self._since = False, news["version"]
        return news

    def _frames_for(self, opening: Opening, seat: int | None, language: str | None) -> Frames:
        """They are kept from one report to the next, as what they have worded is remembered."""
        if self._frames is None or self._frames[0] != (opening.names, seat):
            self._frames = (opening.names, seat), Frames(opening, seat, language)
        return self._frames[1]

    def _first_version(self, seen: Snapshot, seat: int | None) -> int:
        """The version to tell from. After a restore, the client is told everything anew."""
        version = seen.game.version
        if self._since is None:
            return _last_move(seen, seat) if self._asked.recap else version
        # The store then reads the game afresh, so its log has a new first moment.
        is_new = self._reached and self._reached[0] is not log_of(seen.game).moment_at(0)
        if is_new or self._since > version:
            self._is_first, self._reached = True, None
        return min(self._since, version)

    def _add_frames(self, news: News, seen: Snapshot, since: int, frames: Frames) -> None:
        log = log_of(seen.game)
        moment = self._reached[1] if self._reached else log.moment_at(since)
        if self._is_first:
            news["start"] = start_at(seen, frames, moment)
        news["frames"] = []
        for change in islice(log.following(moment), _MOST_FRAMES):
            news["frames"].append(frame_of(seen, frames, *change))
            moment = change[2]
        news["version"], news["more"] = moment.version, moment.version < seen.game.version
        self._reached = log.moment_at(0), moment

    def _add_parts(self, news: News, seen: Snapshot, since: int, frames: Frames) -> None:
        game, seat, parts, language = seen.game, news["seat"], self._asked.parts, self._language
        told = news["version"] - since
        if "view" in parts:
            news["view"] = game.view(seat)
        if "picture" in parts:
            news["picture"] = game.picture(seat, language=language)
        if "feed" in parts:
            news["feed"] = cast(Any, game.feed(seat, since, language=language)[:told])
        if "narration" in parts:
            news["narration"] = game.narrate(seat, since, language=language)[:told]
        moves, offers = cast(Any, ((), []))
        if seat is not None and seat in game.to_move and not news["more"]:
            moves = game.legal_moves(seat)
            offers = game.offers(seat, language=language) if {"moves", "offers"} & {*parts} else []
        if "moves" in parts:
            pairs = zip(moves, offers, strict=True)
            news["moves"] = [offer | m.to_data() | {"text": offer["text"]} for m, offer in pairs]
        if "offers" in parts:
            news["offers"] = offers
            if offers:
                now = log_of(game).now
                news["prompt"] = reasons.prompt(now, game.view(seat), moves, frames.say)


def _news_of(seen: Snapshot, own: int | None, frames: Frames) -> News:
    table, now = seen.table, log_of(seen.game).now
    seats: list[Seat] = [
        {
            "name": seat.name and frames.names[number],
            "is_person": seat.user is not None,
            "bot": seat.bot,
            "is_absent": number in seen.absent,
            "is_out": not seen.is_waiting and now.is_out(number),
            "deadline": seat.deadline.isoformat() if seat.deadline else None,
            "seconds_left": _seconds_until(seat.deadline) if seat.deadline else None,
            "replacing": _replacing(*seen.replacing[number]) if number in seen.replacing else None,
        }
        for number, seat in enumerate(table.seats)
    ]
    return {
        "id": table.id,
        "status": table.status,
        "has_started": not seen.is_waiting,
        "version": now.version,
        "revision": seen.revision,
        "more": False,
        "seat": own,
        "seats": seats,
        "to_move": table.to_move,
        "outcome": to_plain(table.outcome),
        "take_back": request_in(seen, frames),
        "host": seen.host,
        "invited": table.invited,
        "next": table.next,
    }


def _replacing(by: int, deadline: datetime) -> Replacing:
    return {"by": by, "seconds_left": _seconds_until(deadline)}


def _seconds_until(deadline: datetime) -> float:
    return max(0, deadline.timestamp() - time.time())


def _last_move(seen: Snapshot, seat: int | None) -> int:
    if seat is None:
        return max(0, seen.game.version - len(seen.game.players))
    made = log_of(seen.game).moves_of(seat)
    return made[-1] + 1 if made else 0


def _about(seen: Snapshot, seat: int | None, frames: Frames) -> About:
    game, say = seen.game, frames.say
    rules, may_invite = log_of(game).opening.rules, seen.is_waiting and seat is not None
    return {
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
        "waits_for_all": seen.waits_for_all,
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
