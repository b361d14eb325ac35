"""Bots' moves and time-outs. Any process may try them: the store lets only the first one land."""

import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from tablegame._bots.players import choose, usual_bot
from tablegame._core import admission
from tablegame._game import Game
from tablegame._model.errors import StoreError, TablegameError
from tablegame._model.events import Ended
from tablegame._model.moves import Move
from tablegame._model.users import STAND_IN
from tablegame._store.cache import CachedGame
from tablegame._store.repository import Repository
from tablegame._store.updates import Proposal
from tablegame._tables import clocks, notices
from tablegame._tables.committing import Now, commit, has_a_clock
from tablegame._tables.journal import log
from tablegame._tables.outages import Outage, extended
from tablegame._tables.runner import attempt, runner_of
from tablegame._tables.seating import Seating
from tablegame._words.messages import Phrase

_TIME_OUT = Phrase("time out")
_LOOK_SECONDS = 0.2
_JOB_SECONDS = 0.2
_RETRY_SECONDS = 1
_QUEUE = 32
_TRIES = 3
_MOST_MOVES_IN_A_TICK = 10_000


class _Turn(NamedTuple):
    """A seat that a bot should move for, or whose time is up."""

    game: Game
    seat: int
    bot: str | None


def tick(repository: Repository, now: Now) -> int:
    """Do all that is due, in this thread, and return how many moves and time-outs that made."""
    counts: list[int] = []

    def work(table_id: str) -> None:
        counts.append(advance(repository, now, table_id, lambda made: made < _MOST_MOVES_IN_A_TICK))

    for table_id in repository.queries.due(now()):
        attempt(table_id, partial(work, table_id))
    return sum(counts)


def keep_running(repository: Repository, now: Now, stop: threading.Event) -> None:
    """Start a job for each table that is due, until told to stop or the store is closed."""
    runner, queue, is_down = runner_of(repository), deque[str](), False
    while not stop.is_set():
        runner.wake.clear()
        try:
            runner.outages.beat(repository, now())
            if not queue and runner.has_room():
                busy = runner.unavailable()
                due = repository.queries.due(now(), len(busy) + _QUEUE)
                queue.extend(table_id for table_id in due if table_id not in busy)
        except StoreError as error:
            repository.check_open()
            if not is_down:
                log.error("the tables are waiting: %s", error)
            is_down = True
            stop.wait(_RETRY_SECONDS)
            continue
        is_down = False
        while queue and runner.has_room():
            start(repository, now, queue.popleft(), stop=stop)
        runner.wake.wait(_LOOK_SECONDS)


def start(
    repository: Repository,
    now: Now,
    table_id: str,
    *,
    hurry: bool = False,
    stop: threading.Event | None = None,
) -> Future[None]:
    """Have a table advanced for a moment, in a thread of its own."""
    until = time.monotonic() + _JOB_SECONDS

    def goes_on(made: int) -> bool:
        return not (stop and stop.is_set()) and (not made or time.monotonic() < until)

    return runner_of(repository).start(
        table_id, partial(advance, repository, now, table_id, goes_on, hurry=hurry)
    )


def advance(
    repository: Repository,
    now: Now,
    table_id: str,
    goes_on: Callable[[int], bool],
    *,
    hurry: bool = False,
) -> int:
    """Make a table's moves that are due, and count them. With `hurry` no bot pauses first."""
    entry, made, begun = repository.cached(table_id), 0, now()
    known = runner_of(repository).outages
    outages = known.up_to(repository, begun) if entry.read(has_a_clock) else ()
    if entry.recall(lambda game: game.table and game.table.notices()):
        commit(repository, now, table_id, partial(notices.carry_out, begun))
    turn = entry.recall(partial(_turn_in, begun, outages, hurry))
    if turn is None and outages:
        commit(repository, now, table_id, partial(_later_deadlines, begun))
    while turn is not None and goes_on(made):
        move, is_its_own = _choice(turn, repository.plugins, table_id)
        proposing = partial(_proposal, turn, move, is_its_own, now)
        made += commit(repository, now, table_id, proposing)[1]
        turn = entry.recall(partial(_turn_in, now(), outages, hurry and not made))
    return made


def _turn_in(now: int, outages: Sequence[Outage], hurry: bool, cached: CachedGame) -> _Turn | None:
    """A time-out comes before a bot's move, so that no bot holds a clock up."""
    table, moment = cached.table, cached.log.now
    if table is None or (due := clocks.due(table, moment, cached.time)) is None:
        return None
    if late := clocks.late_seats(extended(table, outages), now):
        game = cached.copy_of_game()
        return _Turn(game, late[0], usual_bot(game) if table.terms.on_timeout == "bot" else None)
    bots = [seat for seat in moment.to_move if table.places[seat].bot]
    if bots and (hurry or due <= now):
        return _Turn(cached.copy_of_game(), bots[0], table.places[bots[0]].bot)
    return None


def _later_deadlines(now: int, table: Seating, game: CachedGame) -> Proposal | None:
    """Store what an outage has put off, or the table would stay due."""
    is_put_off = clocks.late_seats(game.table, now) and not clocks.late_seats(table, now)
    return Proposal() if is_put_off else None


def _choice(turn: _Turn, plugins: tuple[object, ...], table_id: str) -> tuple[Move | None, bool]:
    """The move, or `None` for a forfeit, and whether the turn's own bot chose it.

    When a bot keeps failing, the game's usual bot stands in, and after that `random`.
    """
    if turn.bot is None:
        return None, True
    for _ in range(_TRIES):
        try:
            return choose(*turn, plugins=plugins), True
        except TablegameError as error:
            cause = error
    log.error("table %s: a stand-in moves for seat %d: %s", table_id, turn.seat, cause)
    with suppress(TablegameError):
        return choose(turn.game, turn.seat), False
    return choose(turn.game, turn.seat, "random"), False


def _proposal(
    turn: _Turn, move: Move | None, is_its_own: bool, now: Now, table: Seating, game: CachedGame
) -> Proposal | None:
    """The bot's move or the forfeit. `None` if the seat has since moved, or its user is back."""
    place, late = table.places[turn.seat], clocks.late_seats(table, now())
    if game.log.is_stale(turn.seat, turn.game.version):
        return None
    if move is None:
        return Proposal(Ended(str(_TIME_OUT), tuple(late))) if late else None
    if place.bot is None and turn.seat not in late:
        return None
    event = admission.meant_move(game.log.now, turn.game.players, turn.seat, move)
    return Proposal(event, by=None if is_its_own and not place.is_a_persons else STAND_IN)
