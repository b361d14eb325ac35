"""The digests that tie a record's parts together."""

import hashlib
import json

import attrs

from tablegame._game.table import Table
from tablegame._model.events import Ended
from tablegame._records.header import starting_position


def position_digest(game: Table) -> str:
    """A digest of the position. An ending's reason is free text, so it is left out."""
    position = game.position()
    position.pop("ended", None)
    return _digest(position)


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
        [list(rules.versions), options, len(game.players), starting_position(game._opening), lines]
    )


def _digest(data: object) -> str:
    canonical = json.dumps(data, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(canonical.encode()).hexdigest()[:16]
