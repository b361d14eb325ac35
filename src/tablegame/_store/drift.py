"""Where a stored game stands. It is kept with every move, and a replay must arrive at it again."""

from typing import Any

import attrs
import msgpack

from tablegame._core.log import Log
from tablegame._core.moment import Moment
from tablegame._core.positions import position_values
from tablegame._data.plain import Data, as_json, to_plain, values_of
from tablegame._model.errors import RecordError
from tablegame._model.events import Outcome
from tablegame._records.digests import without_blanks
from tablegame._store.rows import NOBODY, GameRow
from tablegame._words.wording import brief


def columns_at(moment: Moment, *, is_waiting: bool = False) -> Data:
    """The columns of a summary that follow from the rules. `is_waiting` is for an open table.

    `to_move` has a comma on both sides of each seat, for SQL to search. `state` is the position in
    msgpack, which costs a move much less than a record's digest would.
    """
    return {
        "to_move": NOBODY if is_waiting else f",{','.join(map(str, moment.to_move))},",
        "outcome": None if moment.outcome is None else as_json(moment.outcome),
        "state": _packed_position(moment),
    }


def unscored(reason: str, players: int) -> Outcome:
    """The outcome of a game that the host has ended without its rules."""
    return Outcome((), (), (1,) * players, reason)


def check_replay(stored: GameRow, log: Log) -> None:
    """Raise `RecordError` unless a replay has arrived where the game was stored.

    A game that was ended without its rules keeps that outcome, which has no scores.
    """
    moment = log.now
    if moment.ended and not moment.ended.forfeit:
        outcome = unscored(moment.ended.reason, moment.rules.setup.players)
        if stored.outcome == as_json(outcome):
            log.now = moment = attrs.evolve(moment, outcome=outcome)
    replayed = columns_at(moment)
    if stored.outcome not in (None, replayed["outcome"]):
        raise RecordError("its events now give another result than was stored")
    if stored.to_move not in (NOBODY, replayed["to_move"]):
        raise RecordError("its events now give the turn to another seat than was stored")
    if stored.state not in (None, replayed["state"]):
        was, now = _unpacked(stored.state), _unpacked(replayed["state"])
        for key in was | now:
            if was.get(key) != now.get(key):
                raise RecordError(f"its events now give another {brief(key)} than was stored")


def _packed_position(moment: Moment) -> bytes | None:
    if moment.chance is not None:
        return None
    try:
        values = position_values(moment.rules, moment.state)
        packed: bytes = msgpack.Packer(default=_packable, buf_size=1024).pack(values)
    except Exception:  # a game whose position can't be written can still be played
        return None
    return packed


def _packable(value: Any) -> Any:
    return values_of(value) if attrs.has(type(value)) else to_plain(value)


def _unpacked(state: bytes | None) -> Data:
    """As in a record's digest, blank values don't count. So a plugin may add a key."""
    values = msgpack.unpackb(state, strict_map_key=False) if state else {}
    return without_blanks(values | {"due": None, "unusual": None})
