"""Bots' moves and time-outs. Any process may try them: the store lets only the first one land."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from tablegame._core import admission
from tablegame._errors import StoreError
from tablegame._game import Game
from tablegame._model.events import Ended
from tablegame._model.moves import Move
from tablegame._seating import clocks
from tablegame._seating.state import STAND_IN
from tablegame._simulation.bots import choose, usual_bot
from tablegame._store.drafts import Entry
from tablegame._store.live import Known
from tablegame._tables import adoption
from tablegame._tables.actions import Room
from tablegame._tables.runner import attempt
from tablegame._tables.steward import Steward
from tablegame._words.messages import Phrase

_TIME_OUT = Phrase("time out")
_LOOK_SECONDS = 0.2
_JOB_SECONDS = 0.2
_RETRY_SECONDS = 1
_MOST_MOVES_IN_A_TICK = 10_000


class _Turn(NamedTuple):
    """A seat that a bot should move for, or whose time is up."""

    game: Game
    seat: int
    bot: str | None


def tick(steward: Steward) -> int:
    """Do all that is due, in this thread, and return how many moves and time-outs that made."""
    counts: list[int] = []

    def work(table_id: str) -> None:
        counts.append(advance(steward, table_id, lambda made: made < _MOST_MOVES_IN_A_TICK))

    for table_id in steward.ledger.queries.due(steward.now()):
        attempt(table_id, partial(work, table_id))
    return sum(counts)


def keep_running(steward: Steward, stop: threading.Event) -> None:
    """Start a job for each table that is due, until told to stop or the store is closed."""
    runner, is_down = steward.runner, False
    while not stop.is_set():
        runner.wake.clear()
        try:
            due, is_down = steward.ledger.queries.due(steward.now()), False
        except StoreError as error:
            steward.ledger.check_open()
            if not is_down:
                logging.getLogger("tablegame.tables").error("the tables are waiting: %s", error)
            is_down = True
            stop.wait(_RETRY_SECONDS)
            continue
        for table_id in due:
            if runner.has_room():
                start(steward, table_id, stop=stop)
        runner.wake.wait(_LOOK_SECONDS)


def start(
    steward: Steward, table_id: str, *, hurry: bool = False, stop: threading.Event | None = None
) -> Future[None]:
    """Have a table advanced for a moment, in a thread of its own."""
    until = time.monotonic() + _JOB_SECONDS

    def goes_on(made: int) -> bool:
        return not (stop and stop.is_set()) and (not made or time.monotonic() < until)

    return steward.runner.start(table_id, partial(advance, steward, table_id, goes_on, hurry=hurry))


def advance(
    steward: Steward, table_id: str, goes_on: Callable[[int], bool], *, hurry: bool = False
) -> int:
    """Make a table's moves that are due, and count them. With `hurry` no bot pauses first."""
    live, made = steward.ledger.live(table_id), 0
    if live.read(lambda known: known.table) is None:
        if not live.recall(adoption.old_hashes):
            steward.ledger.recorder.unlist(table_id)
            return 0
        steward.act(table_id, lambda room: None if room.known.table else Entry())
    while goes_on(made):
        turn = live.recall(partial(_turn_in, steward.now(), hurry and not made))
        if turn is None:
            break
        move = choose(*turn, plugins=steward.ledger.plugins) if turn.bot else None
        made += steward.act(table_id, partial(_entry_for, turn, move, steward.now)).is_new
    return made


def _turn_in(now: int, hurry: bool, known: Known) -> _Turn | None:
    table, moment = known.table, known.log.now
    if table is None or (due := clocks.due(table, moment, known.time)) is None:
        return None
    bots = [seat for seat in moment.to_move if table.places[seat].bot]
    if bots and (hurry or due <= now):
        return _Turn(known.copy_of_game(), bots[0], table.places[bots[0]].bot)
    if late := clocks.late_seats(table, now):
        game = known.copy_of_game()
        return _Turn(game, late[0], usual_bot(game) if table.terms.on_timeout == "bot" else None)
    return None


def _entry_for(turn: _Turn, move: Move | None, now: Callable[[], int], room: Room) -> Entry | None:
    """The bot's move or the forfeit. `None` if the seat has since moved, or its user is back."""
    place, late = room.table.places[turn.seat], clocks.late_seats(room.table, now())
    if room.known.log.is_stale(turn.seat, turn.game.version):
        return None
    if move is None:
        return Entry(Ended(str(_TIME_OUT), tuple(late))) if late else None
    if place.bot is None and turn.seat not in late:
        return None
    event = admission.meant_move(room.moment, turn.game.players, turn.seat, move)
    return Entry(event, by=STAND_IN if place.is_a_persons else None)
