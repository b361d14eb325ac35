"""Where a stored game stands. It is kept with every move, and a replay must arrive at it again."""

from typing import Any, NamedTuple

import attrs
import msgpack

from tablegame._core.log import Log
from tablegame._core.moment import Moment
from tablegame._core.positions import position_values
from tablegame._data.plain import Data, as_json, to_plain, values_of
from tablegame._errors import RecordError
from tablegame._model.events import Outcome
from tablegame._records.digests import without_blanks
from tablegame._seating.state import Seating
from tablegame._words.wording import brief

_NOBODY = ",,"


class Standing(NamedTuple):
    """The columns of a summary that follow from the rules. What isn't known is left empty."""

    to_move: str = _NOBODY
    """The seats, with a comma on both sides of each, for SQL to search."""
    outcome: str | None = None
    state: bytes | None = None
    """The position in msgpack, which costs a move much less than a record's digest would."""

    @classmethod
    def at(cls, moment: Moment, table: Seating | None = None) -> "Standing":
        """The standing at a moment. Nobody is to move at a table that is still open."""
        to_move = () if table and table.is_open else moment.to_move
        outcome = None if moment.outcome is None else as_json(moment.outcome)
        return cls(_seats(to_move), outcome, _packed_position(moment))

    def ended(self, reason: str, players: int) -> "Standing":
        """The standing after the host has ended the game without its rules."""
        return Standing(_NOBODY, as_json(_unscored(reason, players)), self.state)

    def hold(self, log: Log) -> None:
        """Raise `RecordError` unless a replay has arrived here.

        A game that was ended without its rules keeps that outcome, which has no scores.
        """
        moment = log.now
        if moment.ended and not moment.ended.forfeit:
            unscored = _unscored(moment.ended.reason, moment.rules.setup.players)
            if self.outcome == as_json(unscored):
                log.now = moment = attrs.evolve(moment, outcome=unscored)
        replayed = Standing.at(moment)
        if self.outcome not in (None, replayed.outcome):
            raise RecordError("its events now give another result than was stored")
        if self.to_move not in (_NOBODY, replayed.to_move):
            raise RecordError("its events now give the turn to another seat than was stored")
        if self.state not in (None, replayed.state):
            was, now = _unpacked(self.state), _unpacked(replayed.state)
            for key in was | now:
                if was.get(key) != now.get(key):
                    raise RecordError(f"its events now give another {brief(key)} than was stored")


def _seats(seats: tuple[int, ...]) -> str:
    return f",{','.join(map(str, seats))},"


def _unscored(reason: str, players: int) -> Outcome:
    return Outcome((), (0,) * players, (1,) * players, reason)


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
    return without_blanks(msgpack.unpackb(state, strict_map_key=False)) if state else {}
