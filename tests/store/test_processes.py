"""Several processes on one store, with real kills."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import tablegame
from playing import played, rami
from processes import python, start_python

pytestmark = pytest.mark.parametrize("location", ["sqlite", "postgres"], indirect=True)

RACER = """
import random, sys, tablegame
print("ready"); input()
with tablegame.open_store(sys.argv[1]) as store:
    print("open"); game_id = input()
    while (game := store.load(game_id)).version < 150:
        seat = random.choice(game.to_move)
        move = random.choice(game.legal_moves(seat))
        try:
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
    version = store.play(sys.argv[2], seat, move, key=str(game.version))
    sys.stdout.write(f"{game.version} {version} {seat} {move}\\n")
"""


def tell(processes, expected, line):
    for process in processes:
        assert process.stdout.readline().strip() == expected
    for process in processes:
        print(line, file=process.stdin, flush=True)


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
    moves = [str(event) for event in events if isinstance(event, tablegame.Moved)]
    assert [line.split(" ", 1)[1] for line in acknowledged] == moves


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
            assert str(game.events[int(since)]) == f"{seat} {move}"
            assert game.to_move
            assert store.play(game_id, int(seat), move, key=since) == int(version)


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
        other.delete(game_id)
    with pytest.raises(tablegame.UnknownGame):
        store.play(game_id, 1 - seat, "pass")
