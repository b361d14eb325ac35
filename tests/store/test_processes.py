"""Several processes on one store, with real kills."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

import tablegame
from playing import ROOT, played, rami
from processes import python, start_python
from store.storing import and_pooled

pytestmark = and_pooled

RACER = """
import random, sys, tablegame
print("ready"); input()
with tablegame.open_store(sys.argv[1]) as store:
    print("open"); game_id = input()
    while (game := store.load(game_id)).version < 150:
        seat = random.choice(game.to_move)
        move = random.choice(game.legal_moves(seat))
        try:
            if game.version % 10 == 9 and seat % 2 == 0 or game.version == 77:
                to = game.undo().version
                print(store.take_back(game_id, to, expected_version=game.version), "<", to)
            else:
                print(store.play(game_id, seat, move, expected_version=game.version), seat, move)
        except tablegame.VersionConflict:
            pass
"""
WRITER = """
import sys, tablegame
store = tablegame.open_store(sys.argv[1])
while True:
    game = store.load(sys.argv[2])
    move = game.legal_moves(seat := game.to_move[0])[0]
    if game.version % 3 == 1:
        seat, move = "<", game.undo().version
        version = store.take_back(sys.argv[2], move, key=str(game.version))
    else:
        version = store.play(sys.argv[2], seat, move, key=str(game.version))
    sys.stdout.write(f"{game.version} {version} {seat} {move}\\n")
"""


def tell(processes, expected, line):
    for process in processes:
        assert process.stdout.readline().strip() == expected
    for process in processes:
        print(line, file=process.stdin, flush=True)


@pytest.mark.slow
def test_processes_that_race_on_a_new_store_win_each_decision_once(location):
    racers = [start_python(RACER, location) for _ in range(4)]
    tell(racers, "ready", "go")
    with tablegame.open_store(location) as store:
        game_id = store.create(tablegame.new("keezen"))
        tell(racers, "open", game_id)
        acknowledged = [line for racer in racers for line in racer.communicate()[0].splitlines()]
        events = store.load(game_id).events
    assert [racer.returncode for racer in racers] == [0] * 4
    acknowledged.sort(key=lambda line: int(line.split()[0]))
    moves = [
        str(event).partition(" * ")[0] for event in events if not isinstance(event, tablegame.Drawn)
    ]
    assert [line.split(" ", 1)[1] for line in acknowledged] == moves


@pytest.mark.slow
def test_an_acknowledged_move_survives_a_kill_and_so_does_its_key(location):
    with tablegame.open_store(location) as store:
        game_id = store.create(tablegame.new("rami", options={"limit": 10_000}))
    for moves in (1, 40, 90):
        with start_python(WRITER, location, game_id) as writer:
            lines = [writer.stdout.readline() for _ in range(moves)]
            writer.kill()
            since, version, seat, move = (
                (lines + writer.stdout.readlines())[-1].strip().split(" ", 3)
            )
        with tablegame.open_store(location) as store:
            game = store.load(game_id)
            assert str(game.events[int(since)]).partition(" * ")[0] == f"{seat} {move}"
            assert game.to_move
            retry = (store.take_back, int(move)) if seat == "<" else (store.play, int(seat), move)
            assert retry[0](game_id, *retry[1:], key=since) == int(version)


def test_wait_wakes_when_another_process_moves(store, location):
    game_id = store.create(rami("7H"))
    program = (
        "import sys, tablegame; tablegame.open_store(sys.argv[1]).play(sys.argv[2], 0, 'pass')"
    )
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(store.wait, game_id, 0, timeout=120)
        python(program, location, game_id)
        assert waiting.result(30) == 1


def test_a_cached_game_follows_another_stores_moves_and_its_deletion(store, location):
    game_id = store.create(played("rami", 1))
    seat = store.load(game_id).to_move[0]
    with tablegame.open_store(location) as other:
        other.play(game_id, seat, "pass")
        move = other.load(game_id).legal_moves(1 - seat)[0]
        assert store.play(game_id, 1 - seat, move) == 5
        other.take_back(game_id, 3)
        assert store.play(game_id, seat, "pass") == 7
        other.delete(game_id)
    with pytest.raises(tablegame.UnknownGame):
        store.play(game_id, 1 - seat, "pass")


FORKER = """
import os, sys, tablegame
from store.storing import step
store = tablegame.open_store(sys.argv[1])
game_id = store.create(tablegame.new("rami"))
store.wait(game_id, 2, timeout=0.1)
parent_has_closed, tell = os.pipe()
if os.fork() == 0:
    own = tablegame.open_store(sys.argv[1]) if sys.argv[2] == "own" else store
    step(own, game_id)
    print(game_id, flush=True)
    os.read(parent_has_closed, 1)
    print(step(own, game_id), own.take_back(game_id, 2), own.wait(game_id, 5, 0.1), flush=True)
    os._exit(0)
while store.wait(game_id, 2) == 2 or store.load(game_id).version == 2:
    pass
store.close()
os.write(tell, b"x")
sys.exit(os.waitstatus_to_exitcode(os.wait()[1]))
"""
UNANNOUNCED = """
import ctypes, os, sys, tablegame
store = tablegame.open_store(sys.argv[1])
game_id = store.create(tablegame.new("rami"))
if ctypes.PyDLL(None).fork() == 0:
    for call in (lambda: store.load(game_id), lambda: tablegame.open_store(sys.argv[1])):
        try:
            call()
        except tablegame.StoreError as error:
            print(error, flush=True)
    os._exit(0)
os.wait()
"""
CREATOR = """
import sys, tablegame
from store.storing import step
with tablegame.open_store(sys.argv[1]) as store:
    for _ in range(40):
        step(store, game_id := store.create(tablegame.new("rami")))
        store.take_back(game_id, 2)
"""
WITH_TESTS = {"PYTHONPATH": str(ROOT / "tests")}
can_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="this system doesn't fork")


@pytest.mark.slow
@can_fork
@pytest.mark.parametrize("whose", ["own", "inherited"])
def test_a_forked_childs_moves_outlast_its_parents_close(location, whose):
    game_id, *versions = python(FORKER, location, whose, env=WITH_TESTS).split()
    with tablegame.open_store(location) as store:
        assert (versions, store.load(game_id).version) == (["4", "5", "5"], 5)


@can_fork
def test_a_fork_that_python_is_not_told_of_is_refused(location):
    refusals = python(UNANNOUNCED, location).count("open the store only after the fork")
    assert refusals == (2 if location.endswith(".db") else 1)


@pytest.mark.slow
def test_followers_miss_nothing_while_several_processes_write(store, location):
    games, changes = [], []
    with ThreadPoolExecutor(3) as threads:
        writers = [threads.submit(python, CREATOR, location, env=WITH_TESTS) for _ in range(3)]
        finished = False
        while not finished:
            finished = all(writer.done() for writer in writers)
            store.wait_for_changes(changes[-1].position if changes else 0, timeout=0.01)
            games += store.games(after=games[-1] if games else None, limit=1000)
            changes += store.changes(after=changes[-1].position if changes else 0)
    assert [writer.result() for writer in writers] == [""] * 3
    assert (len(games), len(changes)) == (120, 360)
    assert games == [change.game for change in changes if change.kind == "created"]
