"""PostgreSQL with a standby: one that is read from, and one that is away."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest

import tablegame
from playing import rami
from processes import until
from store.storing import sql
from tablegame import StoreError

WAITING = "SELECT pid FROM pg_stat_activity WHERE wait_event = 'SyncRep'"


@contextmanager
def standby_away(postgres):
    def name(standbys):
        with psycopg.connect(postgres.url("postgres"), autocommit=True) as connection:
            connection.execute(f"ALTER SYSTEM SET synchronous_standby_names = '{standbys}'")
            connection.execute("SELECT pg_reload_conf()")
            until(lambda: connection.execute(showing).fetchone() == (standbys,))
            connection.execute("CHECKPOINT")  # its process is the one that tells the others

    showing = "SHOW synchronous_standby_names"
    name("away")
    try:
        yield
    finally:
        name("")


@pytest.mark.parametrize("location", ["postgres", "pgbouncer"], indirect=True)
@pytest.mark.slow
def test_a_write_that_waits_for_a_standby_is_cancelled_and_safe_to_retry(
    postgres, store, monkeypatch
):
    monkeypatch.setattr("tablegame._store.postgres._ANSWER_SECONDS", 1)
    game_id = store.create(rami("7H"))
    writes = [
        lambda: store.play(game_id, 0, "pass", key="k"),
        lambda: store.create(rami("8H"), key="k"),
    ]
    with standby_away(postgres), ThreadPoolExecutor(2) as threads:
        for _ in range(2):  # a retry must not vouch for a commit that the standby still lacks
            for error in [call.exception(30) for call in list(map(threads.submit, writes))]:
                assert "outcome of the write is unknown" in str(error)
            until(lambda: sql(postgres.url("postgres"), WAITING) == [], 5)
    assert [write() for write in writes] == [1, store.games()[1]]
    assert [change.kind for change in store.changes()].count("moved") == 1
    assert len(store.games()) == 2


@pytest.mark.parametrize("location", ["postgres"], indirect=True)
def test_a_wait_that_somebody_else_cancels_is_not_acknowledged(postgres, store, location):
    with standby_away(postgres), ThreadPoolExecutor(1) as thread:
        creating = thread.submit(store.create, rami("7H"))
        until(lambda: sql(location, f"SELECT pg_cancel_backend(pid) FROM ({WAITING}) w"))
        with pytest.raises(StoreError, match="outcome of the write is unknown"):
            creating.result(30)


@pytest.mark.slow
@pytest.mark.parametrize("location", ["postgres"], indirect=True)
def test_a_standby_serves_games_and_refuses_the_feed(postgres, store, location):
    game_id = store.create(rami("7H"), users=[1, 2])
    with postgres.standby() as standby:
        copy = tablegame.open_store(standby.url(location.rpartition("/")[2]))
        with copy, ThreadPoolExecutor(1) as thread:
            for follow in (copy.changes, copy.wait_for_changes):
                with pytest.raises(StoreError, match="open the store on the primary"):
                    follow(0)
            waiting = thread.submit(copy.wait, game_id, 0, timeout=120)
            store.play(game_id, 0, "pass")
            assert waiting.result(30) == copy.load(game_id).version == copy.find(user=1)[0].version
