"""The base class of the results of queries."""

from datetime import datetime
from typing import Any

import attrs

from tablegame._data.plain import to_plain
from tablegame._model.moves import Move


@attrs.frozen
class Result:
    """Values that an app may want to send on."""

    def to_data(self) -> dict[str, Any]:
        """The values as JSON-ready data, with times in ISO 8601."""
        return {name: _plain(value) for name, value in attrs.asdict(self, recurse=False).items()}


def _plain(value: object) -> Any:
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if isinstance(value, Move):
        return value.to_data() | {"text": str(value)}
    if isinstance(value, Result):
        return value.to_data()
    return value.isoformat() if isinstance(value, datetime) else to_plain(value)
