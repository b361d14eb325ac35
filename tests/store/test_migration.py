"""A store of an older schema opens whole. The samples were written by the releases."""

import json
import shutil
import sqlite3
from contextlib import closing

import psycopg
import pytest

import pig
import tablegame
from playing import ROOT, play_on
from processes import python, start_python
from store.storing import and_pooled, on_disk, step
from tablegame import StoreError

SAMPLES = ROOT / "tests" / "release" / "samples" / "schema-1"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
PIGS = [f"{0x7000000000000 + n:014x}{'0' * 20}" for n in range(3)]

OPENER = """
import sys, tablegame
print("ready"); input()
with tablegame.open_store(sys.argv[1]) as store:
    print(len(store.find(over=True)), len(store.changes()))
"""
KILLED = """
import os, sys, tablegame
from tablegame._store import migration
migration._GAMES_AT_ONCE = 1
def die_at_the_second_game(frame, event, argument, seen=[]):
    if frame.f_code is migration._links.__code__ and (seen.append(1) or len(seen) == 2):
        os._exit(0)
sys.settrace(die_at_the_second_game)
tablegame.open_store(sys.argv[1])
sys.exit("it was not killed")
"""
KILLED_AT_THE_END = """
import os, sys, tablegame
def die_at_the_last_step(frame, event, argument):
    if "UPDATE tablegame_summaries SET\\n" in str(frame.f_locals.get("sql")):
        os._exit(0)
sys.settrace(die_at_the_last_step)
tablegame.open_store(sys.argv[1])
sys.exit("it was not killed")
"""


def run(location, sql, *values):
    if location.endswith(".db"):
        with closing(sqlite3.connect(location)) as database, database:
            return database.execute(sql, values).fetchall()
    with psycopg.connect(location, prepare_threshold=None) as connection:
        cursor = connection.execute(sql.replace("?", "%s"), values or None)
        return cursor.fetchall() if cursor.description else []


def restored(location, samples):
    if location.endswith(".db"):
        shutil.copy(samples / "store.sqlite", location)
    else:
        script = (samples / "store.sql").read_text("utf-8")
        with psycopg.connect(location) as connection:
            connection.execute(f"{script}; RESET ALL")
    return location


@pytest.fixture
def old(location):
    return restored(location, SAMPLES)


def add_old_game(location, game_id, game, events=None):
    run(location, "INSERT INTO tablegame_games VALUES (?, ?)", game_id, json.dumps(game.header()))
    lines = events or "\n".join(map(str, game.events))
    run(
        location,
        "INSERT INTO tablegame_commits VALUES (?, 0, ?, ?, NULL)",
        game_id,
        game.version,
        lines,
    )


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
@pytest.mark.parametrize("schema", ["schema-1", "schema-2"])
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
    before = run(old, "SELECT * FROM tablegame_commits ORDER BY game, since")
    python(KILLED, old)
    assert run(old, "SELECT * FROM tablegame_commits ORDER BY game, since") == before
    with tablegame.open_store(old) as store:
        assert [store.load(i).version for i in EXPECTED] == [
            g["version"] for g in EXPECTED.values()
        ]


@on_disk
def test_a_kill_leaves_schema_2_and_a_whole_migration_stops_its_writers(location):
    old = restored(location, SAMPLES.with_name("schema-2"))
    as_it_wrote = "SELECT actor, digest FROM tablegame_changes ORDER BY position"
    before = run(old, as_it_wrote)
    python(KILLED_AT_THE_END, old)
    assert run(old, as_it_wrote) == before
    with tablegame.open_store(old) as store:
        assert len(store.changes()) == len(before)
        game = store.load(game_id := store.find(over=False)[0].id)
        assert store.take_back(game_id, game.undo().version) == game.version + 1
    with pytest.raises((sqlite3.Error, psycopg.Error), match="actor"):
        run(old, as_it_wrote)


@on_disk
def test_games_that_cannot_be_replayed_are_kept_until_they_can(old):
    live, over = (play_on(tablegame.new("pig", plugins=[pig], seed=1), n) for n in (5, None))
    add_old_game(old, PIGS[0], live)
    add_old_game(old, PIGS[1], over)
    add_old_game(old, PIGS[2], tablegame.new("rami"), events="nonsense")
    program = "import sys, tablegame; print(tablegame.open_store(sys.argv[1]).games()[-3:])"
    assert python(program, old) == f"{PIGS}\n"
    for _ in range(2):
        with tablegame.open_store(old, plugins=[pig]) as store:
            found = store.find(ruleset="pig")
            assert [(s.to_move, s.outcome) for s in found] == [
                (live.to_move, None),
                ((), over.outcome),
            ]
            assert [c.outcome for c in store.changes() if c.game == PIGS[1] and c.outcome] == [
                over.outcome
            ]
            assert store.load(PIGS[1]).events == over.events
            with pytest.raises(StoreError, match="can't be replayed"):
                store.load(PIGS[2])
    with tablegame.open_store(old, plugins=[pig]) as store:
        assert step(store, PIGS[0]) > live.version
