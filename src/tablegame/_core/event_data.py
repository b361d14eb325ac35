"""Reading an event that comes from outside, as a line or as plain data. Nothing is trusted yet."""

import re
from collections.abc import Mapping
from typing import Any

import attrs

from tablegame._data.typed import InvalidData, from_plain
from tablegame._model.errors import RecordError
from tablegame._model.events import Drawn, Ended, Event, TakenBack
from tablegame._words.wording import brief

_MOVE = re.compile(r"([0-9]{1,3}) (.+)", re.DOTALL)
_TAKE_BACK = re.compile(r"< ([0-9]{1,18})( \* .*)?")
_END = re.compile(r"! (-|[0-9]{1,3}(?:,[0-9]{1,3}){0,99}) (.*)", re.DOTALL)


@attrs.frozen
class Claimed:
    """A move that a record says was made."""

    seat: int
    move: str


_KINDS: dict[str, Any] = {"move": Claimed, "chance": Drawn, "end": Ended, "take_back": TakenBack}
Claim = Claimed | Drawn | Ended | TakenBack


def read_event(event: object) -> Claim:
    """Read an event, its `str` or its `to_data()`."""
    if isinstance(event, str):
        return _read_line(event)
    data = event.to_data() if isinstance(event, Event) else event
    kind = data.get("kind") if isinstance(data, Mapping) else None
    if not isinstance(data, Mapping) or not isinstance(kind, str) or kind not in _KINDS:
        raise RecordError(f"{brief(event)} is not an event")
    try:
        read: Claim = from_plain(
            {key: value for key, value in data.items() if key != "kind"}, _KINDS[kind]
        )
    except InvalidData as invalid:
        raise RecordError(f"bad event: {invalid}") from None
    return read


def _read_line(line: str) -> Claim:
    if found := _MOVE.fullmatch(line):
        return Claimed(int(found[1]), found[2])
    if line.startswith("* "):
        return _drawn(line[2:])
    if found := _TAKE_BACK.fullmatch(line):
        return TakenBack(int(found[1]), tuple(map(_drawn, (found[2] or "").split(" * ")[1:])))
    if found := _END.fullmatch(line):
        return Ended(found[2], () if found[1] == "-" else tuple(map(int, found[1].split(","))))
    raise RecordError(f"{brief(line)} is not an event")


def _drawn(words: str) -> Drawn:
    name, *values = words.split(" ")
    return Drawn(name, tuple(values))
