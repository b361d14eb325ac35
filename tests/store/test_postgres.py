"""Writers that don't queue, and calls that give up for good."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg
import pytest

import tablegame
from playing import played, rami
from processes import until
from store.storing import step
from tablegame import StoreError
from tablegame._store.store import repository_of

pytestmark = pytest.mark.parametrize("location", ["postgres", "pgbouncer"], indirect=True)

# A commit of the game with the first id waits, after its position is taken, for a lock of ours.
STALL = """
CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF NEW.game = (SELECT min(id) FROM tablegame_headers) THEN
        PERFORM pg_advisory_xact_lock(1);
    END IF;
    RETURN NULL;
END $$;
CREATE CONSTRAINT TRIGGER stall AFTER INSERT ON tablegame_changes
    DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION stall();
"""


@pytest.fixture
def host(postgres, location):
    """Connects as the site's own code would, past any pooler."""
    return lambda **how: psycopg.connect(postgres.url(location.rpartition("/")[2]), **how)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("tablegame._store.postgres._ANSWER_SECONDS", 1.5)
    monkeypatch.setattr("tablegame._store.postgres._CONNECT_SECONDS", 1)


@contextmanager
def holding(host, sql):
    with host() as connection:
        connection.execute(sql)
        yield


def count(host, what):
    with host() as connection:
        return connection.execute(f"SELECT count(*) FROM {what}").fetchone()[0]


def test_a_slow_commit_holds_up_no_writer_and_is_not_skipped_by_a_follower(store, host):
    slow, quick = (store.create(played("rami", 0)) for _ in range(2))
    seen = store.changes()[-1].position
    with host(autocommit=True) as connection:
        connection.execute(STALL)
    with ThreadPoolExecutor(1) as thread:
        with holding(host, "SELECT pg_advisory_xact_lock(1)"):
            stalled = thread.submit(step, store, slow)
            until(lambda: count(host, "pg_locks WHERE NOT granted"))
            assert (step(store, quick), stalled.done()) == (3, False)
            assert store.changes(after=seen) == []
        assert stalled.result(30) == 3
    assert [change.game for change in store.changes(after=seen)] == [slow, quick]


def test_a_long_transaction_of_the_hosts_holds_up_no_follower(store, host):
    with holding(host, "CREATE TABLE own (x int); INSERT INTO own VALUES (1)"):
        step(store, store.create(played("rami", 0)))
        assert [change.kind for change in store.changes()] == ["created", "moved"]


@pytest.mark.slow
def test_a_write_that_times_out_never_commits_and_leaves_no_connection(impatient, store, host):
    with holding(host, "LOCK tablegame_changes"), ThreadPoolExecutor(20) as threads:
        calls = [threads.submit(store.create, rami("7H")) for _ in range(20)]
        assert all(isinstance(call.exception(30), StoreError) for call in calls)
        until(lambda: count(host, "pg_locks WHERE NOT granted") == 0, 5)
    assert count(host, "tablegame_headers") == 0
    assert store.games() == [] and store.create(rami("7H"))


def test_calls_on_one_game_wait_side_by_side_and_not_in_turn(impatient, store, host):
    store.load(game_id := store.create(rami("7H")))
    with holding(host, "LOCK tablegame_summaries"), ThreadPoolExecutor(3) as threads:
        calls = [threads.submit(store.play, game_id, 0, "pass") for _ in range(3)]
        until(lambda: count(host, "pg_locks WHERE NOT granted") == 3, 5)
        assert all(isinstance(call.exception(30), StoreError) for call in calls)
    assert store.version(game_id) == 0


def test_a_store_is_made_under_a_publication_for_all_tables(location, host):
    with host(autocommit=True) as connection:
        connection.execute("CREATE PUBLICATION everything FOR ALL TABLES")
    with tablegame.open_store(location) as store:
        step(store, game_id := store.create(rami("7H"), users=[1, 2]))
        store.rename(game_id, 0, "Anne")
        store.delete(game_id)
        assert len(store.changes()) == 4


def test_a_statement_that_fails_puts_no_card_or_name_in_the_servers_log(
    impatient, postgres, store, host
):
    game = tablegame.new("rami", players=["Zoltana", "Bruno"])
    (game_id,) = {store.create(game, key="k") for _ in range(2)}
    with holding(host, "LOCK tablegame_changes"), pytest.raises(StoreError):
        store.rename(game_id, 1, "Zoltana II")
    assert "tablegame_creations" in (log := postgres.log())
    assert [word in log for word in (" ".join(game.events[1].values[:3]), "Zoltana")] == [False] * 2


@pytest.mark.slow
def test_the_time_spent_on_silent_hosts_is_not_taken_from_the_live_one(impatient, location):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        port = silent.getsockname()[1]
        hosts = re.sub(r"(?<=[@/])(?=127\.0\.0\.1:)", f"127.0.0.1:{port},", location)
        assert hosts != location
        with tablegame.open_store(hosts) as store:
            game_id = store.create(rami("7H"))
            for place in repository_of(store).db._pool._places:
                place.empty()  # as after a fail-over
            assert store.play(game_id, 0, "pass") == 1
