"""The base of what queries give."""

from datetime import datetime
from typing import Any

import attrs

from tablegame._model.events import Move
from tablegame._model.plain import to_plain


@attrs.frozen
class Result:
    """Each value can be read as an attribute or by its name."""

    def __getitem__(self, name: str) -> Any:
        return attrs.asdict(self, recurse=False)[name]

    def to_data(self) -> dict[str, Any]:
        """The same as JSON-ready data, with times in ISO 8601."""
        return {name: _plain(value) for name, value in attrs.asdict(self, recurse=False).items()}


def _plain(value: object) -> Any:
    if isinstance(value, tuple):
        return [m.to_data() | {"text": str(m)} if isinstance(m, Move) else m for m in value]
    return value.isoformat() if isinstance(value, datetime) else to_plain(value)
