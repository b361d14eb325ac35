"""Games as a flat table of effects, with nothing hidden."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from tablegame._core.moment import Moment
from tablegame._core.views import Viewer
from tablegame._data.plain import Data
from tablegame._game import Game, played_log
from tablegame._model.errors import UsageError
from tablegame._model.events import Ended, Event, Moved
from tablegame._words.wording import brief

COLUMNS: dict[str, type] = {
    **{"game": int, "ruleset": str, "version": int, "seat": int, "player": str},
    **{"type": str, "move": str},
}
_SUFFIXES = {bool: "flag", int: "number", float: "decimal", str: "text"}


def rows(games: Iterable[Game] | Game) -> Iterator[dict[str, Any]]:
    """A flat dict for each effect of each game, with every secret in it, one game at a time.

    Each has the `game`'s number from 1, its `ruleset`, the `version`, the `seat` and its `player`,
    the effect's `type` and the `move`. The effect's own values follow. A key's values all have the
    same type.
    """
    kinds = dict(COLUMNS)
    for number, game in enumerate([games] if isinstance(games, Game) else games, 1):
        if not isinstance(game, Game):
            raise UsageError(f"rows takes games, not {brief(game)}")
        viewers = [Viewer(seat, game.players) for seat in (None, *range(len(game.players)))]
        for before, event, after in played_log(game).standing_changes():
            mover = event.seat if isinstance(event, Moved) else None
            move = str(event.move) if isinstance(event, Moved) else None
            for effect in _unhidden(viewers, before, event):
                is_seat = type(own := effect.get("seat")) is int and 0 <= own < len(game.players)
                seat = effect.pop("seat") if is_seat else mover
                player, kind = None if seat is None else game.players[seat], effect.pop("type", "")
                facts = number, game.ruleset, after.version, seat, player, str(kind), move
                row = dict(zip(COLUMNS, facts, strict=True))
                for key, value in _flat(effect):
                    row[_column(key, type(value), kinds)] = value
                yield row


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


def _flat(values: Data) -> Iterator[tuple[str, object]]:
    """A list of words becomes one text, and any other list a column for each of its places."""
    for key, value in values.items():
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            yield from [(key, " ".join(value))] if value else []
        elif isinstance(value, list | dict):
            items = value.items() if isinstance(value, dict) else enumerate(value)
            yield from _flat({f"{key}_{part}": item for part, item in items})
        elif value is not None:
            yield key, value


def _column(key: str, kind: type, kinds: dict[str, type]) -> str:
    """A key's column. A key in `COLUMNS`, or seen with another type, gets its type as a suffix."""
    while key in COLUMNS or kinds.setdefault(key, kind) is not kind:
        key = f"{key}_{_SUFFIXES[kind]}"
    return key
