"""No player gets at a copy of a game that is still going on."""

import pickle

import pytest

import duel
import tablegame
from playing import play_on, played, rami
from store.storing import on_disk, step
from tablegame import UsageError
from tables.sitting import ANNE, BRUNO, PEOPLE, move

SEATS = [ANNE, BRUNO]
ROUTES = {
    "as loaded": lambda game: game,
    "earlier": lambda game: game.undo(),
    "played on": lambda game: play_on(game, 3),
    "msgpack": lambda game: tablegame.from_bytes(game.to_bytes(), seed=1),
    "text": lambda game: tablegame.from_text(game.undo().to_text()),
    "pickle": lambda game: pickle.loads(pickle.dumps(game)),
    "position": lambda game: tablegame.new(
        game.ruleset, position=game.position(), variants=game.variants
    ),
}


def refused():
    return pytest.raises(UsageError, match=r"still going on.*game\.imagine")


def live_table(tables, store, game="rami", **rules):
    table_id = tables.open(game, seats=[ANNE, None], **rules)
    tables.join(table_id, *BRUNO)
    move(tables, store, table_id)
    return table_id


@on_disk
def test_no_table_is_opened_on_a_copy_until_its_game_is_over(tables, store, location):
    for start in ("rami", "rami-51", played("rami", 0), rami("7H 2D", phase="swap")):
        live = live_table(tables, store, start)
        copies = [route(store.load(live)) for route in ROUTES.values()]
        if store.load(live).header()["position"]:  # its next positions are the host's own too
            tables.open(copies.pop(), seats=SEATS)
        for copy in copies:
            with refused():
                tables.open(copy, seats=[ANNE, "greedy"])
        tables.open(store.load(live).imagine(0), seats=SEATS)
        tables.resign(live, 7)
        assert tables.get(tables.open(copies[1], seats=SEATS)).status == "playing"


@on_disk
@pytest.mark.parametrize("how", ["fork", "fork of a fork", "create"])
def test_a_stored_copy_is_the_hosts_alone_until_its_game_is_over(tables, store, location, how):
    live = live_table(tables, store)
    if how == "create":
        copy = store.create(ROUTES["text"](store.load(live)), users=["anne", 7])
    else:
        copy = store.fork(live)
    if how == "fork of a fork":
        copy, between = store.fork(copy), copy
        store.delete(between)
    step(store, copy)
    for act in (move, lambda *_: tables.resign(copy, 7), lambda *_: tables.again(copy, 7)):
        with refused():
            act(tables, store, copy)
    move(tables, store, live)
    tables.resign(live, 7)
    assert move(tables, store, copy) > 0


def test_a_game_that_was_stored_is_not_dealt_to_a_second_table_but_a_retry_is_answered(tables):
    game = tablegame.new("rami")
    assert len({tables.open(game, seats=SEATS, key="k") for _ in range(2)}) == 1
    with refused():
        tables.open(game, seats=SEATS)


@pytest.mark.parametrize("game", [played("rami", 2), rami("7H")], ids=["seed", "position"])
def test_the_host_may_deal_its_own_cards_at_several_tables(tables, store, game):
    for table_id in [tables.open(game, seats=seats) for seats in (SEATS, PEOPLE[2:])]:
        assert move(tables, store, table_id) > game.version


@on_disk
@pytest.mark.parametrize("name", ["rami", "dog"])
def test_a_record_is_secret_until_every_table_with_its_seed_is_over(tables, location, name):
    seats = PEOPLE[: len(tablegame.new(name).players)]
    first, second, _ = (tables.open(tablegame.new(name, seed=n), seats=seats) for n in (9, 9, 1))
    tables.resign(first, 7)
    with pytest.raises(UsageError, match="secret while a copy"):
        tables.record(first)
    tables.resign(second, 7)
    assert tables.record(first).events == tables.record(second).events


@on_disk
def test_a_copy_of_a_finished_game_reports_no_second_outcome(tables, store, location):
    tables.resign(over := live_table(tables, store), 7)
    fork = store.fork(over, key="k")
    assert store.fork(over, key="k") == fork
    store.create(store.load(fork))
    store.create(ROUTES["msgpack"](store.load(over)))
    store.end(what_if := store.fork(over, at=2), "tea", forfeit=[0])
    store.delete(what_if)
    imported = store.create(played("rami"))
    told = [(change.game, change.parent) for change in store.changes() if change.outcome]
    assert told == [(over, None), (what_if, over), (imported, None)]
    assert {change.parent for change in store.changes() if change.game in (fork, what_if)} == {over}
    assert store.summary(fork).outcome == store.summary(over).outcome


def test_a_table_from_an_old_game_names_its_own_bots(tables, store):
    tables.resign(old := tables.open("rami", seats=[ANNE, "greedy"]), "anne")
    for seats, bots in ((SEATS, None), (["casual", BRUNO], "casual, human")):
        table_id = tables.open(store.load(old).at(2), seats=seats)
        assert store.load(table_id).meta.get("bots") == bots


@on_disk
def test_the_record_of_a_fork_that_goes_on_is_a_copy_too(tables, store, location):
    tables.resign(over := live_table(tables, store), 7)
    move(tables, store, fork := store.fork(over, at=2))
    with refused():
        tables.open(ROUTES["text"](store.load(fork)), seats=SEATS)


def test_a_small_pack_is_known_in_a_record_but_two_new_games_may_shuffle_it_alike():
    with tablegame.open_store(":memory:", plugins=[duel]) as store:
        tables, game = tablegame.Tables(store), tablegame.new("duel", plugins=[duel])
        for _ in range(2):
            tables.open(game, seats=SEATS)
        with refused():
            tables.open(tablegame.from_bytes(game.to_bytes(), plugins=[duel]), seats=SEATS)
