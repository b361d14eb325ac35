"""The base class of the results of queries."""

from datetime import datetime
from typing import Any

import attrs

from tablegame._data.plain import to_plain
from tablegame._model.moves import Move


@attrs.frozen
class Result:
    """Each value can be read as an attribute or by its name."""

    def __getitem__(self, name: str) -> Any:
        return attrs.asdict(self, recurse=False)[name]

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
