"""What a game's summary keeps of its table, so that tables are found without a replay."""

import json

from tablegame._data.plain import as_json
from tablegame._data.typed import from_plain
from tablegame._model.errors import StoreError
from tablegame._store.rows import DAMAGE
from tablegame._tables.seating import Seating


def columns_of(table: Seating, *, is_over: bool) -> dict[str, object]:
    """A table's columns. It is `inviting` if it is open, but has no seat for a stranger."""
    status = table.status(is_over=is_over)
    is_inviting = status == "open" and not any(place.is_open for place in table.places)
    return {"table_status": "inviting" if is_inviting else status, "table_state": as_json(table)}


def read_seating(state: str | None) -> Seating | None:
    """The table in a summary's `table_state`."""
    try:
        return from_plain(json.loads(state), Seating) if state else None
    except DAMAGE as error:
        raise StoreError("the store is damaged: a table has a bad row") from error
