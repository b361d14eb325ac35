"""Opening a table, sitting down, playing, taking back and playing again."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import product

import pytest

import tablegame
from playing import played, rami
from store.storing import everywhere
from tablegame import IllegalMove, TablegameError, UnknownGame, UsageError, VersionConflict
from tables.sitting import ANNE, BRUNO, CHLOE, PEOPLE, move, of_seats


@everywhere
def test_nothing_is_dealt_until_the_last_seat_is_taken(tables, store, location):
    table_id = tables.open("rami", seats=[None, ANNE, "casual", None], variants=["rachat"])
    assert tables.join(table_id, "x", "Xavier", seat=3) == tables.join(table_id, "x", "X") == 3
    tables.leave(table_id, "x")
    assert tables.join(table_id, *BRUNO) == 0
    assert of_seats(tables, table_id, "name") == ["Bruno", "Anne", "Bot 2", None]
    assert (tables.get(table_id).status, store.version(table_id), tables.tick()) == ("open", 0, 0)
    assert store.find() == store.games() == tables.find(user="x") == []
    assert all(store.load(change.game).events == () for change in store.changes())
    for refused in (tables.play, table_id, 7, "pass"), (store.play, table_id, 0, "pass"):
        with pytest.raises(TablegameError):
            refused[0](*refused[1:])
    tables.join(table_id, *CHLOE)
    (table,) = tables.find(user="7", status="playing")
    assert json.loads(json.dumps(table.to_data()))["seats"][2]["bot"] == "casual"
    assert store.summary(table_id).users == (7, "anne", None, "7")
    assert store.load(table_id).meta == {
        "date": "2031-05-01",
        "bots": "human, human, casual, human",
    }
    assert [change.kind for change in store.changes()] == ["table"] * 4 + ["created"]
    for refused in (tables.join, table_id, "y", "Y"), (tables.leave, table_id, 7):
        with pytest.raises(UsageError, match="has started"):
            refused[0](*refused[1:])


@everywhere
def test_of_people_who_race_for_seats_each_seat_takes_one(tables, store, location):
    table_id = tables.open("keezen", seats=[None] * 4)

    def join(user):
        try:
            return tables.join(table_id, user, f"Player {user}")
        except UsageError:
            return 9

    with ThreadPoolExecutor(8) as threads:
        seats = list(threads.map(join, range(8)))
    assert sorted(seats) == [0, 1, 2, 3, 9, 9, 9, 9]
    assert of_seats(tables, table_id, "user") == [seats.index(seat) for seat in range(4)]
    assert store.load(table_id).to_move == (0, 1, 2, 3)


@everywhere
def test_find_pages_through_tables_and_a_copy_keeps_them(tables, store, location):
    waiting = tables.open("rami", seats=[ANNE, None])
    playing, over = (tables.open("rami", seats=[ANNE, BRUNO], clock=timedelta(3)) for _ in "ab")
    tables.resign(over, 7)
    store.create(rami("7H"))
    assert [table.id for table in tables.find(user="anne")] == [waiting, playing, over]
    assert [table.id for table in tables.find(after=waiting, limit=1)] == [playing]
    for status, table_id in zip(("open", "playing", "over"), (waiting, playing, over), strict=True):
        assert tables.find(status=status) == [tables.get(table_id)]
    store.copy_to("copy.db")
    with tablegame.open_store("copy.db") as copy:
        assert tablegame.Tables(copy).find() == tables.find()
    store.delete(playing)
    with pytest.raises(UnknownGame):
        tables.get(playing)


@everywhere
def test_a_key_and_a_rematch_give_one_table_even_when_all_have_handed_over(tables, store, location):
    def opening(_=None):
        return tables.open("rami", seats=[ANNE, "random"], options={"limit": 10}, key="k")

    with ThreadPoolExecutor(4) as threads:
        (table_id,) = set(threads.map(opening, range(4)))
        with pytest.raises(UsageError, match="finish this game first"):
            tables.again(table_id, "anne")
        tables.hand_over(table_id, "anne")
        assert tables.tick() > 0
        store.fork(table_id, at=2)
        assert (opening(), tables.get(table_id).status) == (table_id, "over")
        (again,) = set(threads.map(lambda _: tables.again(table_id, "anne"), range(4)))
    assert (tables.get(table_id).next, store.summary(again).parent) == (again, None)
    assert of_seats(tables, again, "bot") == [None, "random"]
    assert (store.load(again).options["limit"], len(store.games())) == (10, 3)


def test_a_user_plays_their_own_seat_with_versions_and_keys(tables, store):
    table_id = tables.open(rami("7H 8H", phase="swap"), seats=[ANNE, BRUNO])
    with pytest.raises(IllegalMove, match="Anne is to move"):
        tables.play(table_id, 7, "swap 2C stock")
    with pytest.raises(UsageError, match="no seat"):
        tables.play(table_id, "7", "swap 7H stock")
    for _ in range(2):
        assert tables.play(table_id, "anne", "swap 7H stock", expected_version=0, key="k") == 1
    with pytest.raises(VersionConflict):
        tables.play(table_id, "anne", "pass", expected_version=0)
    store.rename(table_id, 1, "B.")
    assert of_seats(tables, table_id, "name") == ["Anne", "B."]


def test_a_hosts_own_game_has_a_table_that_keeps_its_users(tables, store):
    game_id = store.create(rami("7H"), users=["anne", None])
    assert of_seats(tables, game_id, "bot") == [None, "greedy"]
    assert tables.tick() == 0
    tables.play(game_id, "anne", "pass")
    assert tables.tick() >= 2
    assert store.summary(game_id).users == ("anne", None)


def test_a_bots_moves_for_a_person_are_marked_until_the_seat_is_taken_back(tables, store):
    table_id = tables.open(rami("7H 2D", phase="swap"), seats=[ANNE, BRUNO])
    tables.hand_over(table_id, "anne")
    assert (of_seats(tables, table_id, "bot"), tables.tick()) == (["greedy", None], 2)
    tables.hand_over(table_id, "anne", False)
    for _ in range(2):
        move(tables, store, table_id)
    assert tables.tick() == 0
    assert [c.by for c in store.changes() if c.kind == "moved"] == ["bot", "bot", None, None]
    assert store.load(table_id).notes == {0: "played by a bot", 1: "played by a bot"}
    assert store.summary(table_id).users == ("anne", 7)


@everywhere
def test_no_two_players_have_one_name(tables, store, location):
    with pytest.raises(UsageError, match="two players are called ANNE"):
        tables.open("rami", seats=[ANNE, (2, "ANNE")])
    table_id = tables.open("keezen", seats=[ANNE, "casual", None, None])
    for name in ("Anne", " anne ", "Ａnne", "bot 1"):
        with pytest.raises(UsageError, match="two players are called"):
            tables.join(table_id, 2, name)
    tables.join(table_id, 2, "Seat 3")  # that seat is open, and its name is nobody's
    with pytest.raises(UsageError, match="two players are called"):
        store.rename(table_id, 2, "anne")
    store.rename(table_id, 0, "ANNE")
    assert of_seats(tables, table_id, "name") == ["ANNE", "Bot 1", "Seat 3", None]


def test_a_take_back_needs_every_other_person_and_a_move_or_a_no_ends_it(tables, store):
    table_id = tables.open(played("rami", 0, players=4), seats=[*PEOPLE[:3], "greedy"])
    with pytest.raises(UsageError, match="no move to take back"):
        tables.ask_take_back(table_id, "anne")
    while len({getattr(e, "seat", None) for e in store.load(table_id).events}) < 5:
        tables.tick() or move(tables, store, table_id)
    tables.tick()
    for ending in (
        lambda: tables.answer(table_id, 7, False),
        lambda: move(tables, store, table_id),
    ):
        tables.ask_take_back(table_id, "anne")
        tables.answer(table_id, "7", True)
        assert tables.get(table_id).asking == 0
        ending()
        assert tables.get(table_id).asking is None
        with pytest.raises(UsageError, match="nobody is asking"):
            tables.answer(table_id, 7, True)
    game = store.load(table_id)
    last = max(n for n, event in enumerate(game.events) if getattr(event, "seat", None) == 0)
    tables.ask_take_back(table_id, "anne")
    for user in ("anne", "7", "7"):
        tables.answer(table_id, user, True)
    assert store.version(table_id) == game.version
    tables.answer(table_id, 7, True)
    assert store.load(table_id).events[game.version :] == (tablegame.TakenBack(last),)
    assert (tables.get(table_id).asking, store.changes()[-1].by) == (None, "anne")


def test_among_bots_a_take_back_is_made_at_once(tables, store):
    table_id = tables.open(rami("7H"), seats=[ANNE, "greedy"])
    tables.play(table_id, "anne", "pass")
    tables.tick()
    tables.ask_take_back(table_id, "anne")
    now, then = store.load(table_id).position(), rami("7H").position()
    assert now | {"stock": sorted(now["stock"])} == then


@pytest.mark.parametrize(
    "wish",
    [
        *({"seats": bad} for bad in ("ab", [ANNE], [ANNE, ANNE], [ANNE, 5], [ANNE, "gredy"])),
        *({"seats": [ANNE, bad]} for bad in ((None, "B"), ("b", " "), ("b",))),
        *({"clock": bad} for bad in (30, timedelta(0), timedelta(days=366))),
        *(
            {"on_timeout": "lose"},
            {"take_backs": "no"},
            {"key": ""},
            {"variants": ["dog"]},
            {"options": {"limt": 5}},
        ),
    ],
    ids=repr,
)
def test_a_table_that_makes_no_sense_is_not_stored(tables, store, wish):
    with pytest.raises(TablegameError):
        tables.open("rami", **{"seats": [ANNE, None]} | wish)
    assert store.changes() == []


def test_a_user_who_has_just_left_cannot_resign_for_whoever_took_the_seat(tables, monkeypatch):
    table_id = tables.open("rami", seats=[ANNE, None])

    def seat_of(*_):  # between the look-up and the commit, the table fills with other people
        monkeypatch.undo()
        tables.leave(table_id, "anne")
        tables.join(table_id, *BRUNO)
        tables.join(table_id, *CHLOE)
        return 0

    monkeypatch.setattr("tablegame.Tables._seat_of", seat_of)
    with pytest.raises(UsageError, match="no seat"):
        tables.resign(table_id, "anne")
    assert tables.get(table_id).status == "playing"


def test_only_the_host_gives_a_friends_seat_to_a_bot_until_the_host_leaves(tables):
    table_id = tables.open("rami", seats=[None, ANNE, None, None])
    tables.join(table_id, *BRUNO)
    with pytest.raises(tablegame.UsageError, match="only Anne"):
        tables.hand_over(table_id, BRUNO[0], seat=2)
    tables.hand_over(table_id, "anne", seat=2)
    tables.leave(table_id, "anne")
    tables.hand_over(table_id, BRUNO[0], seat=3)
    assert of_seats(tables, table_id, "bot") == [None, None, "greedy", "greedy"]


@pytest.mark.parametrize("answer", ["none", "objects", "moves"])
def test_a_person_who_holds_the_game_up_is_replaced_unless_they_answer(tables, time, answer):
    table_id = tables.open(rami("7H 2D", phase="swap"), seats=[ANNE, BRUNO], waits_for_all=True)
    tables.arrive(table_id, "anne")
    for _ in range(2):
        tables.ask_to_replace(table_id, BRUNO[0], 0)
        time.passes(seconds=14)
    assert (tables.tick(), list(tables.snapshot(table_id).replacing)) == (0, [0])
    if answer == "objects":
        tables.hand_over(table_id, "anne", False)
    elif answer == "moves":
        tables.play(table_id, "anne", "swap 7H stock")
    time.passes(seconds=3)
    assert bool(tables.tick()) == bool(of_seats(tables, table_id, "bot")[0]) == (answer == "none")
    assert not tables.snapshot(table_id).replacing


def test_by_default_a_person_may_take_as_long_as_they_like(tables):
    with pytest.raises(tablegame.UsageError, match="isn't holding up"):
        tables.ask_to_replace(tables.open(rami("7H"), seats=[ANNE, BRUNO]), BRUNO[0], 0)


def test_nobody_is_replaced_out_of_turn_or_on_a_clock_but_an_absent_person_is(tables, time):
    live = {"seats": [ANNE, BRUNO], "waits_for_all": True}
    clock = live | {"clock": timedelta(days=1)}
    free, timed = tables.open(rami("7H"), **live), tables.open(rami("7H"), **clock)
    for table_id, user in product([free, timed], ["anne", BRUNO[0]]):
        tables.arrive(table_id, user)
    for table_id, user, seat in [(free, "anne", 1), (free, "anne", 0), (timed, BRUNO[0], 0)]:
        with pytest.raises(tablegame.UsageError, match="isn't holding up"):
            tables.ask_to_replace(table_id, user, seat)
    tables.arrive(waiting := tables.open(rami("7H"), **clock), BRUNO[0])
    tables.ask_to_replace(waiting, BRUNO[0], 0)
    time.passes(seconds=30)
    assert (tables.tick(), bool(tables.get(waiting).seats[1].deadline)) == (1, True)
