"""A person is removed from every row, and the games stay whole for the others."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import pytest

import tablegame
from playing import played, rami
from plugins.making import variant
from store.storing import every_row, on_disk, sql, step
from tablegame import StoreError, UsageError

pytestmark = on_disk

BRUNO = ("bruno", "Bruno")


def mentions(location, *words):
    rows = [row for some in every_row(location).values() for row in some]
    return [row for row in rows if any(word in row for word in words)]


@pytest.mark.parametrize(("user", "word"), [(2**63 - 1, str(2**63 - 1)), ('é%_\\"x-zoe', "zoe")])
def test_no_row_keeps_the_id_or_a_name(store, location, user, word, monkeypatch):
    monkeypatch.setattr("tablegame._store.queries._ROWS_IN_A_SCAN", 3)
    tables, zoe = tablegame.Tables(store), (user, "Zoltana")
    playing = tables.open(rami("7H 8H", phase="swap"), seats=[zoe, BRUNO], clock=timedelta(1))
    tables.play(playing, user, "swap 7H stock", key=f"{word}-1")
    tables.ask_take_back(playing, user)
    tables.answer(playing, "bruno", True)
    over, deleted = (tables.open("rami", seats=[BRUNO, zoe], variants=["rami-51"]) for _ in "ab")
    for table_id in (over, deleted):
        tables.resign(table_id, user)
    tables.again(over, user)
    store.fork(over, at=2)
    store.delete(deleted)
    waiting, left = (tables.open("keezen", seats=[None, BRUNO, None, None]) for _ in "ab")
    for table_id in (waiting, left):
        tables.join(table_id, *zoe)
    tables.leave(left, user)
    step(store, helped := store.create(played("rami", 0), users=["bruno", None]), by=user)
    events = {game_id: store.load(game_id).events for game_id in (playing, over, helped)}
    outcomes = [(change.position, change.outcome) for change in store.changes()]

    with tablegame.open_store(location) as other:
        other.load(playing)
        for _ in range(2):
            store.forget(user)
        assert mentions(location, word, "Zoltana") == []
        assert {game_id: other.load(game_id).events for game_id in events} == events
        assert other.load(playing).players == ("Seat 0", "Bruno")
    after = store.changes(limit=len(outcomes))
    assert [(change.position, change.outcome) for change in after] == outcomes
    assert [change.users for change in after if change.outcome] == [("bruno", None)] * 2
    assert store.find(user=user) == tables.find(user=user) == []
    assert tables.join(waiting, "new", "New") == 0
    assert len(tables.find(user="bruno")) == 5


def test_a_closed_file_has_no_trace(location):
    with tablegame.open_store("own.db") as store:
        for _ in range(30):
            tablegame.Tables(store).open("rami", seats=[("zoe-1", "Zoltana"), BRUNO])
        store.forget("zoe-1")
    assert [word in Path("own.db").read_bytes() for word in (b"zoe-1", b"Zolt", b"Bruno")] == [
        *(False, False, True)
    ]


def test_only_that_very_user_is_forgotten(store):
    tables = tablegame.Tables(store)
    seats = [(7, "A"), ("7", "B"), (77, "Seat 0"), ("bot", "D")]
    tables.hand_over(table_id := tables.open("keezen", seats=seats), 77)
    tables.tick()
    for user in (7, "bot", "nobody"):
        store.forget(user)
    summary = store.summary(table_id)
    assert summary.users == (None, "7", 77, None)
    assert summary.players == ("Seat 0'", "B", "Seat 0", "Seat 3")
    assert list(store.load(table_id).notes.values()) == ["played by a bot"]
    with pytest.raises(UsageError):
        store.forget(None)


def test_at_a_table_a_bot_plays_on_and_a_rematch_does_not_seat_them(store):
    tables = tablegame.Tables(store)
    table_id = tables.open(rami("7H"), seats=[("zoe", "Zoe"), BRUNO], clock=timedelta(1))
    store.forget("zoe")
    with pytest.raises(UsageError, match="no seat"):
        tables.play(table_id, "zoe", "pass")
    assert tables.tick() == 1
    seats = [(seat.user, seat.bot, bool(seat.deadline)) for seat in tables.get(table_id).seats]
    assert seats == [(None, "greedy", False), ("bruno", None, True)]
    assert store.load(table_id).notes == {0: "played by a bot"}
    tables.resign(table_id, "bruno")
    rematch = tables.get(tables.again(table_id, "bruno"))
    assert [(seat.user, seat.name) for seat in rematch.seats] == [(None, "Bot 0"), BRUNO]
    assert rematch.status == "playing"


def test_a_finished_record_does_not_say_that_a_bot_played(store):
    tables = tablegame.Tables(store)
    tables.resign(table_id := tables.open("rami", seats=[("zoe", "Zoe"), BRUNO]), "zoe")
    store.forget("zoe")
    assert (tables.get(table_id).status, "bots" in store.load(table_id).meta) == ("over", False)
    assert [seat.bot for seat in tables.get(tables.again(table_id, "bruno")).seats] == [
        *("greedy", None)
    ]


def test_with_no_table_or_where_time_outs_forfeit_the_seat_forfeits(store):
    own = store.create(rami("7H"), users=["zoe", "bruno"])
    strict = {"clock": timedelta(1), "on_timeout": "forfeit"}
    rated = tablegame.Tables(store).open("rami", seats=[("zoe", "Zoe"), BRUNO], **strict)
    store.forget("zoe")
    told = {c.game: (c.outcome.winners, c.users) for c in store.changes() if c.outcome}
    assert told == dict.fromkeys([own, rated], ((1,), (None, "bruno")))


def test_a_person_who_is_out_forfeits_nothing(store):
    hands = [["7H", "8H", "9H"], ["KS"], ["2C"]]
    game = rami("", hands=hands, variants=["rami-elimination"], totals=[0, 99, 0])
    game.play(0, "meld 7H 8H 9H")
    game_id = store.create(game, users=["anne", "zoe", "bruno"])
    store.forget("zoe")
    assert (store.summary(game_id).outcome, step(store, game_id)) == (None, game.version + 1)


def test_a_process_without_the_plugin_forgets_and_ends_no_game(location):
    house = variant()
    with tablegame.open_store(location, plugins=[house]) as site:
        game, tables = rami("7H", variants=["house"], plugins=[house]), tablegame.Tables(site)
        table_id = tables.open(game, seats=[("zoe-1", "Zoltana"), BRUNO])
        own = site.create(game, users=["zoe-1", "bruno"])
        with tablegame.open_store(location) as script:
            script.forget("zoe-1")
        assert mentions(location, "zoe-1", "Zoltana") == []
        assert (tables.tick(), site.load(table_id).to_move) == (1, (1,))
        assert not site.load(own).over


def test_no_move_is_lost_while_a_user_is_forgotten(store, location):
    game = played("rami", 0, players=6, options={"limit": 10_000})
    users = [f"user-{seat}" for seat in range(6)]
    table_id = tablegame.Tables(store).open(game, seats=[(user, user.upper()) for user in users])
    with tablegame.open_store(location) as other, ThreadPoolExecutor(1) as thread:
        moving = thread.submit(lambda: [step(other, table_id, by=users[n % 2]) for n in range(60)])
        for user in users[2:]:
            store.forget(user)
        assert moving.result()[-1] == store.load(table_id).version
    assert mentions(location, *users[2:]) == []


def test_damage_is_named_and_never_sealed_in(store, location):
    bad, good = (store.create(played("rami", 2, seed=n), users=["zoe", 2]) for n in range(2))
    sql(location, "UPDATE tablegame_changes SET time = 5 WHERE game = ?", bad)
    with pytest.raises(StoreError, match=f"still in the damaged games {bad}: delete"):
        store.forget("zoe")
    assert store.summary(good).users == (None, 2)
    with pytest.raises(StoreError, match="damaged"):
        store.load(bad)
    store.delete(bad)
    store.forget("zoe")
    assert mentions(location, "zoe") == []
