import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import psycopg
import pytest

import tablegame
from cluster import PASSWORD
from playing import rami
from processes import python, until
from tablegame import StoreError

FULL_DISK = """
import resource, signal, tablegame
store = tablegame.open_store("games.db")
game_id = store.create(tablegame.new("rami", options={"limit": 10_000}))
def step():
    game = store.load(game_id)
    return store.play(game_id, game.to_move[0], game.legal_moves(game.to_move[0])[0])
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, -1))
try:
    while True:
        acknowledged = step()
except tablegame.StoreError as error:
    print(error)
assert store.load(game_id).version == acknowledged
resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))
step()
assert tablegame.open_store("games.db").load(game_id).events == store.load(game_id).events
"""


def sql(statement):
    with closing(sqlite3.connect("games.db", isolation_level=None)) as database:
        database.execute(statement)


@pytest.mark.parametrize("content", [b"x", b"my shopping list\n" * 100, None])
def test_a_file_that_is_no_store_is_refused_and_left_as_it_is(content):
    sql("CREATE TABLE theirs (x)") if content is None else Path("games.db").write_bytes(content)
    before = Path("games.db").read_bytes()
    with pytest.raises(StoreError, match=r"games\.db is not a tablegame store"):
        tablegame.open_store("games.db")
    assert Path("games.db").read_bytes() == before


@pytest.mark.parametrize(
    "where", ["", ".", "no/such/folder.db", "mysql://me:secret@localhost/x", 5]
)
def test_a_place_where_no_store_can_be_is_refused(where):
    with pytest.raises(StoreError) as caught:
        tablegame.open_store(where)
    assert "secret" not in str(caught.value)


def test_a_newer_sqlite_schema_is_named_as_such():
    tablegame.open_store("games.db").close()
    sql("PRAGMA user_version = 99")
    with pytest.raises(StoreError, match="schema version 99, which is newer"):
        tablegame.open_store("games.db")


def test_a_newer_postgres_schema_is_named_as_such(postgres):
    tablegame.open_store(url := postgres.new_database()).close()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("UPDATE tablegame_schema SET version = 99")
    with pytest.raises(StoreError, match="schema version 99, which is newer"):
        tablegame.open_store(url)


def test_sqlite_syncs_each_commit():
    # No test can cut the power, so this one looks inside for the setting that covers it.
    with tablegame.open_store("games.db") as store:
        assert store._repository.db.read("PRAGMA synchronous", ()) == [(2,)]


def test_a_log_that_was_tampered_with_is_refused():
    with tablegame.open_store("games.db") as store:
        store.play(game_id := store.create(rami("7H", phase="swap")), 0, "swap 7H stock")
    sql("UPDATE tablegame_changes SET events = '0 swap 7H discard' WHERE kind = 'moved'")
    with tablegame.open_store("games.db") as store, pytest.raises(StoreError, match="damaged"):
        store.load(game_id)


def test_a_full_disk_loses_no_acknowledged_move_and_caches_no_other():
    assert "disk" in python(FULL_DISK)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (PASSWORD, "wrong-word"),
        (PASSWORD, "wrong%zzword"),
        ("/postgres", "/nowhere"),
        ("/postgres", "/x?y=1"),
    ],
)
def test_an_error_holds_no_password(postgres, old, new):
    url = new.join(postgres.url("postgres").rsplit(old, 1))
    with pytest.raises(StoreError) as caught:
        tablegame.open_store(url)
    assert "wrong" not in str(caught.value)
    assert PASSWORD not in str(caught.value)
    assert caught.value.__cause__ is None


def test_the_store_works_again_after_postgres_restarts(postgres):
    url = postgres.new_database()
    with tablegame.open_store(url) as store, ThreadPoolExecutor(1) as thread:
        store.play(game_id := store.create(rami("7H")), 0, "pass")
        assert store.wait(game_id, 1, timeout=0.3) == 1
        postgres.stop()
        try:
            with pytest.raises(StoreError, match="PostgreSQL") as caught:
                store.play(game_id, 1, "swap 2C stock")
            assert PASSWORD not in str(caught.value)
        finally:
            postgres.start()

        def version():
            with suppress(StoreError):
                return store.load(game_id).version

        assert until(version) == 1
        waiting = thread.submit(store.wait, game_id, 1, timeout=120)
        with tablegame.open_store(url) as other:
            other.play(game_id, 1, "swap KS stock")
        assert waiting.result(30) == 2


@pytest.mark.slow
def test_a_frozen_postgres_gives_an_error_and_then_works_again(postgres):
    with tablegame.open_store(postgres.new_database()) as store:
        game_id = store.create(rami("7H"))
        with postgres.frozen(), pytest.raises(StoreError, match="didn't answer in time"):
            store.play(game_id, 0, "pass", key="k")
        assert store.wait(game_id, 0, timeout=1) == 0
        assert store.play(game_id, 0, "pass", key="k") == 1


def test_pairs_of_keys_and_values_name_postgres_in_any_order(postgres):
    name = postgres.new_database().rpartition("/")[2]
    pairs = f" port = {postgres.port} host=127.0.0.1 user=tester dbname={name} password="
    with tablegame.open_store(pairs + PASSWORD) as store:
        assert store.games() == []
    for wrong in (f"{pairs}'wrong word'", f"colour=red{pairs}wrong/word"):
        with pytest.raises(StoreError) as caught:
            tablegame.open_store(wrong)
        assert "wrong" not in str(caught.value)
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    "where",
    [
        *("file:games?mode=memory", "file::memory:", "file:", "file:games.db?vfs=memdb"),
        *("file:games.db?nolock=1", "me:secret@localhost/games", "jdbc:x://me:secret@localhost"),
        "file://[secret/games.db",
        Path("postgresql://me:secret@localhost/games"),
    ],
)
def test_an_address_that_is_no_durable_file_is_refused(where):
    with pytest.raises(StoreError, match=r"give a file's path") as caught:
        tablegame.open_store(where)
    assert ("secret" in str(caught.value), list(Path().iterdir())) == (False, [])


@pytest.mark.parametrize("where", ["~/a b?#%.db", "file:a%20b%3F%23%25.db?mode=rwc", "a b?#%.db"])
def test_a_file_stays_where_it_was_named(where, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    with tablegame.open_store(where) as store:
        monkeypatch.chdir(tmp_path.parent)
        assert store.load(store.create(rami("7H"))).version == 0
    assert [path.name for path in tmp_path.iterdir()] == ["a b?#%.db"]
