"""Unpacking msgpack that may be damaged or hostile, within the limits of a record."""

from collections.abc import Iterable
from typing import Any

import msgpack

from tablegame._data.plain import Data
from tablegame._model import limits
from tablegame._model.errors import RecordError

MOST_CONTAINERS = 101_000  # a position's 100,000 values, and the header around it

_TOO_MANY = "the record holds more values than its limits allow"
_MOST_ITEMS = 2 * limits.MOST_EVENTS + 2 * MOST_CONTAINERS


def unpack(data: bytes) -> Data:
    """The map in these bytes. Raises `RecordError`."""
    containers = items = 0

    def count(container: list[Any]) -> list[Any]:
        nonlocal containers, items
        containers += 1
        items += len(container)
        if containers > MOST_CONTAINERS or items > _MOST_ITEMS:
            raise RecordError(_TOO_MANY)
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
        if "exceeds max_map" in str(error):
            raise RecordError(_TOO_MANY) from error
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
