"""No acknowledged move is lost, and nothing else is taken for one."""

import itertools
import random
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import psycopg
import pytest

import tablegame
from playing import played, rami
from plugins.making import variant
from processes import cli
from store.storing import everything_in, everywhere, on_disk, step
from tablegame import IllegalMove, StoreError, TablegameError, hookimpl


def interrupted_at(count, call):
    """Whether a call got as far as the `count`-th function that it calls, and was stopped there."""
    calls = itertools.count(1)

    def trace(frame, event, argument):
        if next(calls) == count:
            raise KeyboardInterrupt

    sys.settrace(trace)
    try:
        call()
    except (KeyboardInterrupt, IllegalMove):
        pass
    finally:
        sys.settrace(None)
    return next(calls) > count


@pytest.mark.slow
# An interrupt that lands in a finaliser is only reported, as Python does with a real one.
@pytest.mark.filterwarnings(
    "ignore::pytest.PytestUnraisableExceptionWarning", "ignore::ResourceWarning"
)
@pytest.mark.parametrize("racing", [False, True])
@on_disk
def test_an_interrupt_at_any_call_of_play_leaves_the_cache_true(store, location, racing):
    stride = 1 if location.endswith(".db") else 7  # its driver makes most of PostgreSQL's calls
    with tablegame.open_store(location) as other:
        for count in itertools.count(1, stride):
            store.load(game_id := store.create(rami("7H 8H 9H 2D", phase="swap")))
            if racing:
                other.play(game_id, 0, "swap 7H discard")
            move = (game_id, 0, "swap 2D discard")
            if not interrupted_at(count, lambda move=move: store.play(*move, key="k")):
                break
            with suppress(IllegalMove):  # legal only if 2D went, and 7H stayed
                store.play(game_id, 0, "meld 7H 8H 9H")
            step(store, game_id)
            assert store.load(game_id).events == other.load(game_id).events
    assert count > 50


def restorer(location):
    """A function that puts the database back as it is now."""
    if location.endswith(".db"):
        backup = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(location)) as live:
            live.backup(backup)

        def restore():
            with closing(backup), closing(sqlite3.connect(location)) as live:
                backup.backup(live)

        return restore
    tables = [f"tablegame_{name}" for name in ("headers", "summaries", "seats", "changes")]

    def run(template):
        with psycopg.connect(location) as connection:
            connection.execute("".join(template.format(table) for table in tables))

    run("CREATE TABLE old_{0} AS TABLE {0};")
    return lambda: run("DELETE FROM {0}; INSERT INTO {0} TABLE old_{0};")


@pytest.mark.parametrize("moves_since", [0, 2, 4, 5])
@pytest.mark.parametrize("first", ["view", "play"])
@on_disk
def test_a_database_that_has_gone_back_is_believed(store, location, first, moves_since):
    game_id = store.create(played("rami", 0))
    restore = restorer(location)
    step(store, game_id)
    store.take_back(game_id, 2)
    for _ in range(2):
        step(store, game_id)
    lost, last_seen = store.load(game_id), store.changes()[-1].position
    restore()
    with tablegame.open_store(location) as other:
        for _ in range(moves_since):
            step(other, game_id, choice=-1)
        true = other.load(game_id)
        if first == "view":
            assert store.view(game_id, 0) == true.view(0) != lost.view(0)
        else:
            seat = lost.to_move[0]
            with suppress(IllegalMove):
                store.play(game_id, seat, move := lost.legal_moves(seat)[0])
                true.play(seat, move)
        assert store.load(game_id).events == other.load(game_id).events == true.events
        step(store, game_id)
        assert len(other.changes(after=last_seen)) == other.version(game_id) - 2


def test_a_flipped_bit_gives_the_same_games_or_an_error():
    with tablegame.open_store("games.db") as store:
        for name in ("rami", "keezen"):
            game_id = store.create(played(name, 3, players=["Anne", "Bruno", "Chloé", "Daan"]))
            for number in range(8):
                step(store, game_id, key=str(number))
            store.take_back(game_id, 4)
        records = {i: store.load(i).to_bytes() for i in store.games()}
    whole, dice, refused = Path("games.db").read_bytes(), random.Random(1), 0
    used = [place for place, byte in enumerate(whole) if byte]
    for place in dice.sample(used, 400):
        damaged = bytearray(whole)
        damaged[place] ^= 1 << dice.randrange(8)
        Path(f"{place}.db").write_bytes(damaged)
        try:
            with tablegame.open_store(f"{place}.db") as store:
                assert {i: store.load(i).to_bytes() for i in records} == records
                everything_in(store)
        except TablegameError:
            refused += 1
        Path(f"{place}.db").unlink()
    assert refused > 100


@on_disk
def test_no_row_keeps_an_old_name_or_a_deleted_games_events(store, location):
    renamed = store.create(played("rami", 4, players=["Annabelle", "Bruno"]))
    deleted = store.create(
        played("keezen", 9, players=["Chloé", "Daniela", "c", "d"]), users=[*"wxyz"]
    )
    with tablegame.open_store(location) as other:
        other.load(renamed)
        store.rename(renamed, 0, "Gone")
        assert other.load(renamed).players == ("Gone", "Bruno")
    store.delete(deleted)
    store.copy_to("rows.db")
    with closing(sqlite3.connect("rows.db")) as database:
        rows = "\n".join(database.iterdump())
    assert [word in rows for word in ("Bruno", "Annabelle", "Daniela", "give")] == [
        True,
        *[False] * 3,
    ]


def test_a_write_that_waits_for_a_lock_holds_up_no_read():
    with tablegame.open_store("games.db") as store, ThreadPoolExecutor(2) as threads:
        game_id = store.create(rami("7H"))
        with closing(sqlite3.connect("games.db", isolation_level=None)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            writing = threads.submit(store.play, game_id, 0, "pass")
            assert store.wait(game_id, 0, timeout=0.3) == 0
            assert threads.submit(store.look, game_id, 0).result(10).version == 0
            assert not writing.done()
        assert writing.result(30) == 1


@everywhere
def test_a_loaded_game_looks_back_from_near_its_end(location):
    folded = []

    @hookimpl
    def apply_move(move):
        folded.append(move)

    counter = variant(hooks=[apply_move])
    game = played("rami", 1000, variants=["house"], plugins=[counter], options={"limit": 10_000})
    with tablegame.open_store(location, plugins=[counter]) as store:
        store.load(game_id := store.create(game))
        folded.clear()
        assert store.load(game_id).feed(0, game.version - 1) == store.feed(
            game_id, 0, game.version - 1
        )
    assert len(folded) < 2 * 70


def test_the_commands_copy_a_store_and_name_its_bad_games():
    with tablegame.open_store("games.db") as store:
        _, bad = store.create(played("rami", 5)), store.create(played("keezen", 5))
    assert cli("store", "copy", "games.db", "copy.db").stdout == "Copied 2 games\n"
    assert cli("store", "check", "copy.db").stdout == "2 good, 0 bad\n"
    assert "has been used" in cli("store", "copy", "games.db", "copy.db", status=1).stderr
    with closing(sqlite3.connect("copy.db")) as database, database:
        database.execute("UPDATE tablegame_changes SET events = 'x' WHERE game = ?", [bad])
    checked = cli("store", "check", "copy.db", status=1)
    assert (checked.stdout, bad in checked.stderr) == ("1 good, 1 bad\n", True)
    assert "can't open" in cli("store", "check", "misspelt.db", status=1).stderr
    assert not Path("misspelt.db").exists()
    with pytest.raises(StoreError, match="damaged"), tablegame.open_store("copy.db") as store:
        store.load(bad)
