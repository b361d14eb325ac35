"""Games as a flat table of effects, with nothing hidden."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from typing import Any

from tablegame._core.moment import Moment
from tablegame._core.views import Viewer
from tablegame._data.plain import Data
from tablegame._game import Game, log_of, played_log
from tablegame._model.declarations import game_name
from tablegame._model.errors import UsageError
from tablegame._model.events import Ended, Event, Moved
from tablegame._studies.columns import COLUMNS, columns_of
from tablegame._studies.dates import UnclearDate, read_day
from tablegame._words.wording import brief


def rows(games: Iterable[Game] | Game) -> Iterator[dict[str, Any]]:
    """A flat dict for each effect of each game, with every secret in it, one game at a time.

    Each has the `game`'s number from 1, its `ruleset`, the `version`, the `seat` and its `player`,
    the effect's `type` and the `move`; the `game_name`, the `variants` and the seat's `team`; and
    where the game has them, its `date`, its `written_date` and whether that team `won`. The
    effect's own values follow. A key has one meaning and one type, whatever the games.
    """
    for number, game in enumerate([games] if isinstance(games, Game) else games, 1):
        if not isinstance(game, Game):
            raise UsageError(f"rows takes games, not {brief(game)}")
        day = None
        with suppress(UnclearDate):
            day = read_day(game.meta.get("date", ""))
        yield from rows_of(game, number, day)


def rows_of(game: Game, number: int, day: date | None) -> Iterator[Data]:
    """The rows of one game."""
    outcome, players = game.outcome, game.players
    about = dict.fromkeys(COLUMNS) | {
        "game": number,
        "ruleset": game.ruleset,
        "game_name": game_name(game.ruleset, log_of(game).opening.rules.variants),
        "variants": " ".join(game.variants) or None,
        "date": day and day.isoformat(),
        "written_date": game.meta.get("date") or None,
    }
    for key, known in ("date", day), ("written_date", about["written_date"]), ("won", outcome):
        if known is None:
            del about[key]
    seats = {
        seat: {"seat": seat, "player": players[seat], "team": team}
        | ({"won": seat in outcome.winners} if outcome else {})
        for team, members in enumerate(game.teams)
        for seat in members
    }
    for version, event, effect in _effects(game):
        mover, move = (event.seat, str(event.move)) if isinstance(event, Moved) else (-1, None)
        is_seat = type(own := effect.get("seat")) is int and own in seats
        whose = seats.get(effect.pop("seat") if is_seat else mover, {})
        kind = str(effect.pop("type", ""))
        what = {"version": version, "type": kind, "move": move}
        yield about | whose | what | columns_of(kind, effect)


def _effects(game: Game) -> Iterator[tuple[int, Event | None, Data]]:
    """Each effect, with its version and its event. A bare result gives one for each seat."""
    if game.outcome and not game.events:
        scores = dict(enumerate(game.outcome.scores))
        for seat, rank in enumerate(game.outcome.ranks):
            yield 0, None, {"type": "result", "seat": seat, "rank": rank, "score": scores.get(seat)}
        return
    viewers = [Viewer(seat, game.players) for seat in (None, *range(len(game.players)))]
    for before, event, after in played_log(game).standing_changes():
        for effect in _unhidden(viewers, before, event):
            yield after.version, game.events[before.version], effect


def _unhidden(viewers: list[Viewer], before: Moment, event: Event) -> list[Data]:
    """Each effect, merged from what every seat saw. Values that differ get a key for each seat."""
    if isinstance(event, Ended):
        return [{"type": "end", "reason": event.reason, "forfeit": list(event.forfeit)}]
    seen: dict[tuple[object, ...], dict[int | None, Data]] = {}
    mover = event.seat if isinstance(event, Moved) else None
    for viewer in sorted(viewers, key=lambda viewer: viewer.seat != mover):
        earlier: list[str] = []
        for effect in viewer.entry(before, event)["effects"]:
            earlier.append(name := json.dumps([effect.get("type"), effect.get("seat")]))
            seen.setdefault((name, earlier.count(name)), {})[viewer.seat] = effect
    return [_merged(by_viewer) for by_viewer in seen.values()]


def _merged(by_viewer: dict[int | None, Data]) -> Data:
    public = by_viewer.get(None, {})
    merged = dict(public)
    for key in dict.fromkeys(key for effect in by_viewer.values() for key in effect):
        own = {s: e[key] for s, e in by_viewer.items() if e.get(key) not in (None, public.get(key))}
        values = list(own.values())
        is_for_each = len(own) > 1 and public and "seat" not in public
        differs = any(value != values[0] for value in values)
        if key != "text" and (is_for_each or differs):
            merged |= {f"{key}_{seat}": value for seat, value in own.items()}
        elif own and (len(own) == 1 or key not in public or key != "text"):
            merged[key] = values[0]
    return merged
