"""The digests that tie a record's parts together."""

import hashlib
import json

import attrs

from tablegame._game.table import Table
from tablegame._model.events import Ended
from tablegame._model.plain import Data
from tablegame._records.header import starting_position


def position_digest(game: Table) -> str:
    """A digest of the position. An ending's reason is free text, so it is left out."""
    position = game.position()
    position.pop("ended", None)
    return _digest(_without_blanks(position))


def history_digest(game: Table, count: int) -> str:
    """A digest of the set-up and the first `count` events, without free text.

    Options at their defaults are left out, so that a new option changes no old digest.
    """
    rules = game._rules
    options = {f"{o.plugin}.{o.name}": v for o, v in rules.option_values() if v != o.default}
    lines = [
        str(attrs.evolve(event, reason="") if isinstance(event, Ended) else event).rstrip()
        for event in game.events[:count]
    ]
    return _digest(
        [
            list(rules.versions),
            options,
            len(game.players),
            _without_blanks(starting_position(game._opening) or {}),
            lines,
        ]
    )


def _without_blanks(position: Data) -> Data:
    """So a plugin can add a key to its position, and leave it blank when an old record replays."""
    return {key: value for key, value in position.items() if not _is_blank(value)}


def _is_blank(value: object) -> bool:
    return all(map(_is_blank, value)) if isinstance(value, list) else not value


def _digest(data: object) -> str:
    canonical = json.dumps(data, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical.encode()).hexdigest()[:16]
