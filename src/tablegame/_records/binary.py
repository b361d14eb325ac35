"""The msgpack format."""

import hashlib
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import msgpack

from tablegame._game.opening import Opening
from tablegame._game.table import Table
from tablegame._model.errors import RecordError, UsageError
from tablegame._model.plain import Data, to_plain
from tablegame._model.wording import brief
from tablegame._records import limits
from tablegame._records.digests import position_digest
from tablegame._records.header import (
    annotate,
    check_format,
    header_of,
    open_header,
    read_header,
)

G = TypeVar("G", bound=Table)

_CHECK = 16
_ENDING = ("events", "outcome", "digest", "check")
_MOST_CONTAINERS = 101_000  # a position's 100,000 values, and the header around it
_MOST_ITEMS = 2 * limits.MOST_EVENTS + 2 * _MOST_CONTAINERS


def is_binary(data: bytes) -> bool:
    """Whether these bytes are meant as msgpack, damaged or not, rather than as text."""
    a_map = len(data) > 1 and 0x80 <= data[0] <= 0x8F and 0xA1 <= data[1] <= 0xBF
    return a_map or data[1:8] == b"\xa6format"


def write_bytes(game: Table) -> bytes:
    """A game's record."""
    limits.check_events(game.version)
    record = to_plain(header_of(game)) | {
        "events": list(map(str, game.events)),
        "outcome": to_plain(game.outcome),
        "digest": position_digest(game),
        "check": bytes(_CHECK),
    }
    try:
        body: bytes = msgpack.packb(record)[:-_CHECK]
    except (ValueError, OverflowError) as error:
        raise RecordError(f"the game holds a value that msgpack can't: {error}") from error
    limits.check_bytes(len(body) + _CHECK)
    return body + _checksum(body)


def read_bytes(data: bytes, plugins: Iterable[object], begin: Callable[[Opening], G]) -> G:
    """Replay a record into the game that `begin` makes."""
    limits.check_bytes(len(data))
    record = _unpack(data)
    check_format(record.get("format"))
    intact = data[-_CHECK:] == _checksum(data[:-_CHECK])
    try:
        game = _replay(record, plugins, begin)
    except RecordError as error:
        if intact:
            raise
        raise RecordError(f"the record is damaged or edited: {error}") from error
    if not intact:
        raise RecordError("the record is damaged or edited: its checksum doesn't match")
    return game


def _replay(record: Data, plugins: Iterable[object], begin: Callable[[Opening], G]) -> G:
    for key in _ENDING:
        if key not in record:
            raise RecordError(f"{key!r} is missing")
    events, outcome, digest, _ = (record.pop(key) for key in _ENDING)
    header = read_header(record)
    game = begin(open_header(header, plugins))
    if not isinstance(events, list):
        raise RecordError(f"the events must be a list, not {brief(events)}")
    apply = game.apply
    for event in events:
        apply(event)
    try:
        reached = position_digest(game)
    except UsageError as error:
        raise RecordError(f"after event {game.version}, {error}") from error
    if to_plain(game.outcome) != outcome or reached != digest:
        raise RecordError(
            f"after event {game.version}, the game doesn't have the outcome and position that"
            " the record ends with"
        )
    annotate(game, header)
    if any(index >= game.version for index in game.notes):
        raise RecordError("there is a note on an event that the record doesn't have")
    return game


def _checksum(body: bytes) -> bytes:
    return hashlib.sha256(body).digest()[:_CHECK]


def _unpack(data: bytes) -> Data:
    containers = items = 0

    def count(container: list[Any]) -> list[Any]:
        nonlocal containers, items
        containers += 1
        items += len(container)
        if containers > _MOST_CONTAINERS or items > _MOST_ITEMS:
            raise RecordError("the record holds more values than its limits allow")
        return container

    def mapping(pairs: Iterable[tuple[Any, Any]]) -> Data:
        listed = count(list(pairs))
        if len(found := dict(listed)) != len(listed):
            raise RecordError("the record is damaged: a key is given twice")
        return found

    try:
        _check_whole(data)
        record = msgpack.unpackb(
            data,
            list_hook=count,
            object_pairs_hook=mapping,
            max_array_len=limits.MOST_EVENTS,
            max_map_len=limits.MOST_EVENTS,
        )
    except msgpack.StackError:
        raise RecordError(limits.TOO_DEEP) from None
    except msgpack.OutOfData:
        raise RecordError(f"the record is cut short, after {len(data):,} bytes") from None
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException) as error:
        if "exceeds max_" in str(error):
            limits.check_events(limits.MOST_EVENTS + 1)
        cause = "bytes follow its end" if isinstance(error, msgpack.ExtraData) else "bad msgpack"
        raise RecordError(f"this is not a tablegame record, or it is damaged: {cause}") from error
    _check_depth(record)
    if not isinstance(record, dict):
        raise RecordError("this is not a tablegame record: it is not a msgpack map")
    return record


def _check_whole(data: bytes) -> None:
    """Walk the bytes first: unpacking would allocate whatever length a damaged list claims."""
    walker = msgpack.Unpacker(max_buffer_size=len(data) + 1, read_size=1)
    walker.feed(data)
    walker.skip()


def _check_depth(record: object) -> None:
    layer: list[Any] = [record] if isinstance(record, dict | list) else []
    for _ in range(limits.DEEPEST):
        layer = [
            item
            for part in layer
            for item in (part.values() if isinstance(part, dict) else part)
            if type(item) is not str and isinstance(item, dict | list)
        ]
        if not layer:
            return
    raise RecordError(limits.TOO_DEEP)
