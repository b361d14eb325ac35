"""A store of an older schema opens whole. The samples were written by the releases."""

import json
import shutil
import sqlite3
import sys
from pathlib import Path

import psycopg
import pytest

import pig
import tablegame
from playing import play_on
from processes import cli, python, run, start_python
from store.club import club, stored
from store.old_stores import OLD_IDS, SAMPLES, add_old_game, restored
from store.storing import and_pooled, every_row, on_disk, sql, step
from tablegame import StoreError

EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
SCHEMAS = ["schema-1", "schema-2", "schema-3"]

OPENER = """
import sys, tablegame
print("ready"); input()
with tablegame.open_store(sys.argv[1]) as store:
    print(len(store.find(over=True)), len(store.changes()))
"""
KILLED = """
import os, sys, tablegame
from tablegame._store.migrations import schema_1
schema_1._GAMES_AT_ONCE = 1
def die_at_the_second_game(frame, event, argument, seen=[]):
    if frame.f_code is schema_1._changes.__code__ and (seen.append(1) or len(seen) == 2):
        os._exit(0)
sys.settrace(die_at_the_second_game)
tablegame.open_store(sys.argv[1])
sys.exit("it was not killed")
"""
KILLED_AT_THE_END = """
import os, sys, tablegame
def die_at_the_last_step(frame, event, argument):
    if "SET unsummarised = 1" in str(frame.f_locals.get("sql")):
        os._exit(0)
sys.settrace(die_at_the_last_step)
tablegame.open_store(sys.argv[1])
sys.exit("it was not killed")
"""


@pytest.fixture
def old(location):
    return restored(location, SAMPLES)


@on_disk
def test_migrated_games_have_their_summaries_and_changes(old):
    with tablegame.open_store(old) as store:
        found = {s.id: (s.version, s.outcome and list(s.outcome.winners)) for s in store.find()}
        assert found == {
            i: (game["version"], game["outcome"] and game["outcome"]["winners"])
            for i, game in EXPECTED.items()
        }
        changes = store.changes()
        for summary in store.find():
            own = [change for change in changes if change.game == summary.id]
            assert [c.since for c in own] == [0, *(c.version for c in own[:-1])]
            assert (own[0].kind, own[-1].outcome) == ("created", summary.outcome)
            assert summary.to_move == store.load(summary.id).to_move
            assert summary.users == (None,) * len(summary.players)
        new_id = store.create(tablegame.new("rami"))
        assert store.games() == [*EXPECTED, new_id]
        assert [change.game for change in store.changes(after=changes[-1].position)] == [new_id]


@pytest.mark.slow
@pytest.mark.parametrize("schema", SCHEMAS)
@and_pooled
def test_of_racing_openers_one_migrates(location, schema):
    old = restored(location, SAMPLES.with_name(schema))
    openers = [start_python(OPENER, old) for _ in range(3)]
    for opener in openers:
        assert opener.stdout.readline() == "ready\n"
    for opener in openers:
        print(file=opener.stdin, flush=True)
    answers = {opener.communicate()[0] for opener in openers}
    with tablegame.open_store(old) as store:
        assert answers == {f"{len(store.find(over=True))} {len(store.changes())}\n"}


@on_disk
def test_a_kill_half_way_leaves_the_old_store(old):
    before = sql(old, "SELECT * FROM tablegame_commits ORDER BY game, since")
    python(KILLED, old)
    assert sql(old, "SELECT * FROM tablegame_commits ORDER BY game, since") == before
    with tablegame.open_store(old) as store:
        assert [store.load(i).version for i in EXPECTED] == [
            g["version"] for g in EXPECTED.values()
        ]


@on_disk
def test_a_kill_leaves_schema_2_and_a_whole_migration_stops_its_writers(location):
    old = restored(location, SAMPLES.with_name("schema-2"))
    as_it_wrote = "SELECT actor, digest FROM tablegame_changes ORDER BY position"
    before = sql(old, as_it_wrote)
    python(KILLED_AT_THE_END, old)
    assert sql(old, as_it_wrote) == before
    with tablegame.open_store(old) as store:
        assert len(store.changes()) == len(before)
        game = store.load(game_id := store.find(over=False)[0].id)
        assert store.take_back(game_id, game.undo().version) == game.version + 1
    with pytest.raises((sqlite3.Error, psycopg.Error), match="actor"):
        sql(old, as_it_wrote)


@on_disk
def test_games_that_cannot_be_replayed_are_kept_until_they_can(old):
    live, over = (play_on(tablegame.new("pig", plugins=[pig], seed=1), n) for n in (5, None))
    add_old_game(old, OLD_IDS[0], live)
    add_old_game(old, OLD_IDS[1], over)
    add_old_game(old, OLD_IDS[2], tablegame.new("rami"), events="nonsense")
    program = "import sys, tablegame; print(tablegame.open_store(sys.argv[1]).games()[-3:])"
    assert python(program, old) == f"{OLD_IDS}\n"
    for _ in range(2):
        with tablegame.open_store(old, plugins=[pig]) as store:
            found = store.find(ruleset="pig")
            assert [(s.to_move, s.outcome) for s in found] == [
                (live.to_move, None),
                ((), over.outcome),
            ]
            assert [c.outcome for c in store.changes() if c.game == OLD_IDS[1] and c.outcome] == [
                over.outcome
            ]
            assert store.load(OLD_IDS[1]).events == over.events
            with pytest.raises(StoreError, match="can't be replayed"):
                store.load(OLD_IDS[2])
    with tablegame.open_store(old, plugins=[pig]) as store:
        assert step(store, OLD_IDS[0]) > live.version


@on_disk
def test_a_migration_stops_the_writers_of_schema_3(location):
    as_it_wrote = "SELECT made_by FROM tablegame_changes"
    old = restored(location, SAMPLES.with_name("schema-3"))
    assert sql(old, as_it_wrote)
    tablegame.open_store(old).close()
    with pytest.raises((sqlite3.Error, psycopg.Error), match="made_by"):
        sql(old, as_it_wrote)


@pytest.mark.parametrize("schema", SCHEMAS)
@on_disk
@pytest.mark.slow
def test_copy_and_check_leave_an_old_store_as_it_is(location, schema):
    old = restored(location, SAMPLES.with_name(schema))

    def contents():
        files = {path.name: hash(path.read_bytes()) for path in Path().glob("games.db*")}
        return files, hash(repr(every_row(old)))

    before = contents()
    count = int(cli("store", "copy", old, "copy.db").stdout.split()[1])
    assert cli("store", "check", old).stdout == f"{count} good, 0 bad\n"
    assert "has been used" in cli("store", "copy", "copy.db", old, status=1).stderr
    assert contents() == before
    with tablegame.open_store(old) as migrated, tablegame.open_store("copy.db") as copy:
        assert copy.changes() == migrated.changes()
        assert tablegame.Tables(copy).find() == tablegame.Tables(migrated).find()
        for game_id in migrated.games():
            assert copy.load(game_id).to_bytes() == migrated.load(game_id).to_bytes()


def test_check_leaves_the_commits_of_a_killed_site_where_they_are():
    python("import os, tablegame as t; t.open_store('a.db').create(t.new('rami')); os._exit(0)")
    before = [Path(name).read_bytes() for name in ("a.db", "a.db-wal")]
    assert cli("store", "check", "a.db").stdout == "1 good, 0 bad\n"
    assert [Path(name).read_bytes() for name in ("a.db", "a.db-wal")] == before


def as_schema_3(location):
    """Take from a store all that schema 4 has added."""
    sql(location, "DROP INDEX tablegame_deals")
    for column in ("state", "deal", "copy_of"):
        sql(location, f"ALTER TABLE tablegame_summaries DROP COLUMN {column}")
    sql(location, "UPDATE tablegame_summaries SET family = NULL WHERE parent IS NULL")
    sql(location, "ALTER TABLE tablegame_changes DROP COLUMN parent")
    sql(location, "ALTER TABLE tablegame_changes RENAME COLUMN author TO made_by")
    is_a_file = location.endswith(".db")
    sql(location, f"{'PRAGMA user_' if is_a_file else 'UPDATE tablegame_schema SET '}version = 3")


@on_disk
def test_old_games_are_held_to_their_result_and_from_then_on_to_their_position(location):
    (over, _), (live, _) = (stored(location, limit=limit) for limit in (15, 100))
    as_schema_3(location)
    with tablegame.open_store(location) as store:  # without the plugin, nothing is learnt
        assert store.games() == [over, live]
    with tablegame.open_store(location, plugins=[club()]) as store:
        assert len(store.changes()) == 4
    with tablegame.open_store(location, plugins=[club(king=18)]) as store:
        for game_id, cause in ((over, "another result"), (live, "another 'totals'")):
            with pytest.raises(StoreError, match=cause):
                store.load(game_id)


@on_disk
def test_old_copies_of_a_game_that_goes_on_are_known_as_such(location):
    with tablegame.open_store(location) as store:
        live = store.create(game := tablegame.new("rami", seed=1), users=[1, 2])
        fork, copy = store.fork(live), store.create(game, users=[1, 3])
        elsewhere = store.create(game, users=[4, 5])
    as_schema_3(location)
    with tablegame.open_store(location) as store:
        tables = tablegame.Tables(store)
        assert [change.parent for change in store.changes()] == [None, live, None, None]
        with pytest.raises(tablegame.UsageError, match="still going on"):
            tables.open(tablegame.from_bytes(game.to_bytes()), seats=[(8, "A"), (9, "B")])
        for game_id in (fork, copy):
            with pytest.raises(tablegame.UsageError, match="still going on"):
                tables.resign(game_id, 1)
        assert (tables.resign(elsewhere, 4), tables.resign(live, 1)) == (3, 3)


@on_disk
def test_a_game_that_may_be_over_is_not_ended_without_its_plugin(old):
    add_old_game(old, OLD_IDS[0], play_on(tablegame.new("pig", plugins=[pig], seed=1)))
    program = "import sys, tablegame; tablegame.open_store(sys.argv[1]).end(sys.argv[2], 'tea')"
    told = run(sys.executable, "-c", program, old, OLD_IDS[0], status=1).stderr
    assert "whether it is over already" in told


def test_the_tables_of_release_1_1_get_their_events_in_the_migration():
    samples = SAMPLES.with_name("tables-1.1")
    playing, again, forked = json.loads((samples / "tables.json").read_text("utf-8")).values()
    with tablegame.open_store(shutil.copy(samples / "store.sqlite", "old.db")) as store:
        tables, last = tablegame.Tables(store), store.changes()[-1].position
        found = {table.id: table for table in tables.find()}
        assert found == {table_id: tables.snapshot(table_id).table for table_id in store.games()}
        assert (found[again["id"]].next, found[forked["id"]].next) == (again["next"], None)
        anne, bruno, bot = found[playing["id"]].seats
        assert (anne.user[:5], bruno.user[:5], bot.bot) == ("link:", "link:", "greedy")
        assert store.summary(playing["id"]).users == (anne.user, bruno.user, None)
        assert store.changes(after=last) == []
        store.forget(bruno.user)
        assert store.find(user=bruno.user) == []


@on_disk
def test_a_table_of_release_1_0_is_listed_without_its_plugin_and_other_games_are_not(old):
    for game_id, seats in zip(OLD_IDS, [f"{'a' * 64} bot", "north south"], strict=False):
        (game := tablegame.new("pig", plugins=[pig])).meta["seats"] = seats
        add_old_game(old, game_id, game)
    with tablegame.open_store(old) as store:
        (table,) = tablegame.Tables(store).find()
        assert [seat.user for seat in table.seats] == [f"link:{'a' * 64}", None]
    with tablegame.open_store(old, plugins=[pig]) as store:
        assert tablegame.Tables(store).play(table.id, table.seats[0].user, "roll") == 2
