"""Time with no runner counts on nobody's clock."""

import asyncio
import threading
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta

import pytest

import tablegame
from playing import rami
from processes import until
from store.old_stores import SAMPLES, restored
from store.storing import and_pooled
from tablegame._store import results
from tablegame._store.store import repository_of
from tablegame._tables.runner import runner_of
from tables.sitting import ANNE, BRUNO

MINUTE = {"seats": [ANNE, BRUNO], "clock": timedelta(minutes=1), "on_timeout": "forfeit"}


@contextmanager
def running(tables, store, time):
    """A runner that has found its feet, and has noted the present time before it stops."""
    stop = threading.Event()

    async def run():
        task = asyncio.create_task(tables.run())
        await asyncio.to_thread(stop.wait)
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task

    def has_noted():
        beat = runner_of(repository_of(store)).outages._beat
        return beat and beat.time == results.as_microseconds(time.now)

    (thread := threading.Thread(target=asyncio.run, args=[run()])).start()
    try:
        until(has_noted)
        yield lambda: until(has_noted)
    finally:
        stop.set()
        thread.join()


def seconds_left(tables, table_id, time):
    return (tables.get(table_id).seats[0].deadline - time.now).total_seconds()


@and_pooled
def test_after_an_outage_a_seat_has_the_time_that_it_had_before(store, location, tables, time):
    table_id = tables.open(rami("7H"), **MINUTE)
    for left in (40, 20):
        with running(tables, store, time) as noted:
            time.passes(seconds=20)
            noted()
        time.passes(minutes=10)
        with tablegame.open_store(location) as other:
            restarted = tablegame.Tables(other, now=time)
            with running(restarted, other, time):
                until(
                    lambda: not repository_of(other).queries.due(results.as_microseconds(time.now))
                )
                assert seconds_left(restarted, table_id, time) == left
    with running(tables, store, time):
        time.passes(seconds=21)
        assert until(lambda: tables.get(table_id).outcome).reason == "time out"


def test_a_long_clock_is_put_off_with_no_write_and_only_once(store, tables, time):
    table_id = tables.open(rami("7H 2D", phase="swap"), **MINUTE | {"clock": timedelta(hours=1)})
    with running(tables, store, time) as noted:
        time.passes(minutes=30)
        noted()
    time.passes(minutes=10)
    changes = len(store.changes())
    with running(tables, store, time):
        assert (seconds_left(tables, table_id, time), len(store.changes())) == (1800, changes)
        assert tables.snapshot(table_id).table == tables.get(table_id)
        tables.play(table_id, "anne", "swap 7H stock")
        tables.ask_take_back(table_id, "anne")
        tables.answer(table_id, BRUNO[0], True)
        assert seconds_left(tables, table_id, time) == 1800


def test_a_turn_that_began_in_an_outage_gets_one_whole_clock(store, tables, time):
    with running(tables, store, time):
        pass
    time.passes(minutes=9)
    table_id = tables.open(rami("7H"), **MINUTE)
    time.passes(minutes=5)
    with running(tables, store, time):
        assert (tables.tick(), seconds_left(tables, table_id, time)) == (0, 60)


def test_one_runners_restart_is_no_outage_while_another_is_alive(time):
    with tablegame.open_store("s.db") as one, tablegame.open_store("s.db") as two:
        steady, restarted = (tablegame.Tables(store, now=time) for store in (one, two))
        table_id = steady.open(rami("7H"), **MINUTE)
        with running(steady, one, time) as noted:
            time.passes(seconds=45)
            noted()
            with running(restarted, two, time):
                assert seconds_left(restarted, table_id, time) == 15


def test_a_database_that_is_down_stops_the_clocks(store, tables, time, monkeypatch):
    table_id, db, tries = tables.open(rami("7H"), **MINUTE), repository_of(store).db, []

    def down(*_):
        tries.append(1)
        raise tablegame.StoreError("down")

    with running(tables, store, time) as noted:
        with monkeypatch.context() as patch:
            patch.setattr(db, "read", down)
            until(lambda: tries)
            system = results.now
            monkeypatch.setattr(results, "now", lambda: system() + 600 * 10**6)
            time.passes(minutes=10)
        noted()
        assert tables.tick() == 0
        assert seconds_left(tables, table_id, time) == pytest.approx(60, abs=1)


def test_tick_alone_counts_all_the_time(tables, time):
    table_id = tables.open(rami("7H"), **MINUTE)
    time.passes(minutes=10)
    assert (tables.tick(), tables.get(table_id).outcome.winners) == (1, (1,))


def test_an_upgrade_puts_off_only_the_deadlines_that_have_passed(time):
    time.now = datetime(2026, 12, 27, tzinfo=UTC)
    old = restored("old.db", SAMPLES.with_name("schema-3"))
    with tablegame.open_store(old) as store:
        tables = tablegame.Tables(store, now=time)

        def deadlines():
            seats = [seat for table in tables.find(status="playing") for seat in table.seats]
            return [seat.deadline for seat in seats if seat.deadline]

        in_two_days, passed = deadlines()
        assert passed < time.now < in_two_days
        with running(tables, store, time):
            kept, put_off = deadlines()
        assert (kept, round((put_off - time.now).total_seconds())) == (in_two_days, 60)
