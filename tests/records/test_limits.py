import sys
from pathlib import Path

import msgpack
import pytest

import tablegame
from playing import play_on
from processes import run
from tablegame import RecordError

MIB = 2**20


def test_a_record_over_32_mib_is_refused():
    with open("huge.tgr", "wb") as file:
        file.truncate(1024 * MIB)
    for read in (
        lambda: tablegame.load("huge.tgr"),
        lambda: tablegame.from_bytes(bytes(32 * MIB + 1)),
        lambda: tablegame.from_text("é" * (16 * MIB + 1)),
    ):
        with pytest.raises(RecordError, match="32 MiB"):
            read()


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="this system has no endless file")
def test_an_endless_file_is_read_no_further_than_the_limit():
    with pytest.raises(RecordError, match="32 MiB"):
        tablegame.load("/dev/zero")


def test_more_than_a_million_events_are_refused_before_any_is_replayed():
    with pytest.raises(RecordError, match="1,000,000 events"):
        tablegame.from_bytes(msgpack.packb({"format": 1, "events": [""] * 1_000_001}))
    with pytest.raises(RecordError, match="1,000,000 events"):
        tablegame.from_text("game: rami\n" + "0: x\n" * 1_000_001)


@pytest.mark.parametrize("depth", [32, 1000, 100_000])
def test_nesting_past_32_is_refused(depth):
    with pytest.raises(RecordError, match="limit of 32"):
        tablegame.from_bytes(b"\x81\xa1x" + b"\x91" * depth + b"\x00")
    with pytest.raises(RecordError, match="limit of 32"):
        tablegame.from_text("game: rami\nposition: hands: " + "[" * depth + "]" * depth)


def test_a_list_that_claims_a_vast_length_allocates_nothing():
    with pytest.raises(RecordError, match="cut short"):
        tablegame.from_bytes(b"\x81\xa6events" + b"\xdd\x00\x0f\x00\x00" * 30)


def test_a_heap_of_accents_is_refused_and_does_not_hang():
    program = (
        "import resource, tablegame; resource.setrlimit(resource.RLIMIT_CPU, (60, 60))\n"
        "tablegame.from_text('game: rami\\noptions: a' + '\\u0301\\u0316' * 10**6 + '=1')"
    )
    assert "unknown option" in run(sys.executable, "-c", program, status=1).stderr


def test_a_position_that_holds_itself_is_refused():
    position = {"hands": []}
    position["hands"].append(position)
    with pytest.raises(tablegame.SetupError, match="nesting"):
        tablegame.new("rami", position=position)


def test_a_game_too_large_to_load_is_not_saved():
    game = tablegame.new("rami")
    game.meta = {"one": "x" * 20 * MIB, "two": "x" * 20 * MIB}
    with pytest.raises(RecordError, match="32 MiB"):
        game.to_bytes()


@pytest.mark.parametrize("name", ["a.txt", "a.tgr"])
def test_whatever_is_saved_is_read(name):
    game = tablegame.new("rami")
    game.meta = {f"key {n}": "x" for n in range(10_001)}
    game.notes[0] = "line\n" * 30_000
    game.save(name)
    assert (tablegame.load(name).meta, tablegame.load(name).notes) == (game.meta, game.notes)


def test_more_keys_than_msgpack_may_hold_are_not_saved():
    game = tablegame.new("rami")
    game.meta = dict.fromkeys(map(str, range(1_000_001)), "")
    with pytest.raises(RecordError, match="more values than its limits allow"):
        game.to_bytes()


def test_a_game_at_the_limit_on_events_is_told_so_and_can_be_ended_and_saved(monkeypatch):
    monkeypatch.setattr("tablegame._model.limits.MOST_EVENTS", 100)
    game = tablegame.new("keezen", seed=0)
    with pytest.raises(RecordError, match="reached the limit of 100 events"):
        play_on(game)
    with tablegame.open_store("games.db") as store:
        game_id, seat = store.create(game), game.to_move[0]
        with pytest.raises(RecordError, match="reached the limit"):
            store.play(game_id, seat, game.legal_moves(seat)[0])
        assert store.end(game_id, "too long") == game.end("too long") == 100
    assert tablegame.from_bytes(game.to_bytes()).events == game.events
