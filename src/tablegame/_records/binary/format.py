"""A record to and from bytes."""

import hashlib
from collections.abc import Iterable

import msgpack

from tablegame._core.admission import admit
from tablegame._core.log import Log
from tablegame._data.plain import Data, to_plain
from tablegame._model import limits
from tablegame._model.errors import RecordError, UsageError, record_error, words_of
from tablegame._records.binary.unpacking import MOST_CONTAINERS, unpack
from tablegame._records.digests import position_digest
from tablegame._records.header import (
    annotated,
    check_format,
    header_of,
    open_header,
    read_header,
)
from tablegame._records.record import Record
from tablegame._words.wording import Worded, brief

_CHECK = 16
_ENDING = ("events", "outcome", "digest", "check")


def is_binary(data: bytes) -> bool:
    """Whether these bytes are meant as msgpack, damaged or not, rather than as text."""
    a_map = len(data) > 1 and 0x80 <= data[0] <= 0x8F and 0xA1 <= data[1] <= 0xBF
    return a_map or data[1:8] == b"\xa6format"


def write_bytes(record: Record) -> bytes:
    """A record in msgpack."""
    limits.check_events(len(record.events))
    fields = _typed_fields(record) if record.veiled else _whole_fields(record)
    fields["check"] = bytes(_CHECK)
    try:
        body: bytes = msgpack.packb(fields)[:-_CHECK]
    except (ValueError, OverflowError) as error:
        raise RecordError(f"the game holds a value that msgpack can't: {error}") from error
    limits.check_bytes(len(body) + _CHECK)
    if len(record.meta) + len(record.notes) > MOST_CONTAINERS:
        unpack(body + bytes(_CHECK))  # raises now if the record couldn't be read back
    return body + _checksum(body)


def _whole_fields(record: Record) -> Data:
    fields: Data = to_plain(header_of(record))
    waits = record.last.chance is not None
    return fields | {
        "format": max(fields["format"], 2 if waits else 1),
        "events": list(map(str, record.events)),
        "outcome": to_plain(record.last.outcome),
        "digest": None if waits else position_digest(record.last),
    }


def _typed_fields(record: Record) -> Data:
    """Only its text says what a record leaves out."""
    from tablegame._records.text.writer import write_text

    return {"format": 4, "text": write_text(record)}


def read_bytes(data: bytes, plugins: Iterable[object]) -> Record:
    """The record in these bytes, with every event checked."""
    limits.check_bytes(len(data))
    fields = unpack(data)
    check_format(fields.get("format"))
    intact = data[-_CHECK:] == _checksum(data[:-_CHECK])
    try:
        record = _replay(fields, plugins)
    except RecordError as error:
        if intact:
            raise
        damaged = Worded("the record is damaged or edited: {problem}", problem=words_of(error))
        raise record_error(damaged, error) from error
    if not intact:
        raise RecordError("the record is damaged or edited: its checksum doesn't match")
    return record


def count_packed_events(data: bytes) -> int:
    """How many events a record lists. None of them is checked."""
    fields = unpack(data)
    if isinstance(text := fields.get("text"), str):
        from tablegame._records.text.games import games_in
        from tablegame._records.text.reader import count_listed_events

        return count_listed_events(games_in(text)[0])
    return len(events) if isinstance(events := fields.get("events"), list) else 0


def _replay(fields: Data, plugins: Iterable[object]) -> Record:
    if fields.keys() == {"format", "text", "check"} and isinstance(fields["text"], str):
        from tablegame._records.text.games import games_in
        from tablegame._records.text.reader import read_text_record

        return read_text_record(games_in(fields["text"])[0], plugins, None)
    for key in _ENDING:
        if key not in fields:
            raise RecordError(f"{key!r} is missing")
    events, outcome, digest, _ = (fields.pop(key) for key in _ENDING)
    header = read_header(fields)
    log = Log(open_header(header, plugins))
    if not isinstance(events, list):
        raise RecordError(f"the events must be a list, not {brief(events)}")
    names, add = log.opening.names, log.add
    for event in events:
        add(admit(log.now, names, event))
    try:
        may_wait = header.format > 1 and log.now.chance is not None
        reached = None if may_wait else position_digest(log.now)
    except UsageError as error:
        raise RecordError(f"after event {len(events)}, {error}") from error
    if to_plain(log.now.outcome) != outcome or reached != digest:
        raise RecordError(
            f"after event {len(events)}, the game doesn't have the outcome and position that"
            " the record ends with"
        )
    record = annotated(header, log)
    if any(index >= len(events) for index in record.notes):
        raise RecordError("there is a note on an event that the record doesn't have")
    return record


def _checksum(body: bytes) -> bytes:
    return hashlib.sha256(body).digest()[:_CHECK]
