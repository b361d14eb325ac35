"""The contract goes on: what a site needs around its games."""

import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

import tablegame
from playing import played, rami
from plugins.making import variant
from store.storing import everything_in, everywhere, step
from tablegame import StoreError, UsageError, VersionConflict, hookimpl

pytestmark = everywhere


def ids(summaries):
    return [summary.id for summary in summaries]


def test_a_summary_tells_where_a_game_stands(store):
    before = datetime.now(UTC) - timedelta(milliseconds=1)
    game = tablegame.new("keezen", players=["Zoë\0", "b", "c", "d"], variants=["keezen-jokers"])
    game_id = store.create(game, users=["z\0'", 7, None, "7"])
    (first,) = store.find()
    store.play(game_id, 1, game.legal_moves(1)[0])
    (found,) = store.find(user=7)
    assert (found.id, found.ruleset, found.variants) == (game_id, "keezen", ("keezen-jokers",))
    assert (found.players, found.users) == (game.players, ("z\0'", 7, None, "7"))
    assert (found.version, found.to_move, found.outcome) == (3, (0, 2, 3), None)
    assert before <= found.created == first.updated < found.updated <= datetime.now(UTC)
    assert json.loads(json.dumps(found.to_data()))["created"] == found.created.isoformat()
    assert store.find(user=7, to_move=True) == []
    assert ids(store.find(user="7", to_move=True)) == ids(store.find(user="z\0'")) == [game_id]


def test_find_keeps_the_games_that_fit_and_pages(store):
    mine = store.create(rami("7H"), users=["anne", "bruno"])
    theirs = store.create(rami("7H"), users=["bruno", "anne"])
    both = store.create(rami("7H", turn=1), users=["anne", "anne"])
    other = store.create(tablegame.new("keezen"))
    over = store.fork(mine)
    cut = time.time()
    store.end(over, "tea", forfeit=[1])
    assert ids(store.find(user="anne")) == [mine, theirs, both, over]
    assert ids(store.find(user="anne", to_move=True)) == [mine, both]
    assert ids(store.find(user="anne", over=False, after=mine, limit=1)) == [theirs]
    assert ids(store.find(over=False)) == ids(store.find(updated_before=cut)) == store.games()[:4]
    assert [s.outcome.winners for s in store.find(user="bruno", over=True)] == [(0,)]
    assert (ids(store.find(ruleset="keezen")), store.find(user="nobody")) == ([other], [])
    store.delete(mine)
    assert ids(store.find(user="bruno", after=mine)) == [theirs, over]


def test_find_replays_nothing(location):
    folded = []

    @hookimpl
    def apply_move(move):
        folded.append(move)

    counter = variant(hooks=[apply_move])
    with tablegame.open_store(location, plugins=[counter], cache=1) as store:
        for _ in range(2):
            store.create(played("rami", 9, variants=["house"], plugins=[counter]), users=[1, 2])
        folded.clear()
        assert ([summary.version for summary in store.find(user=1)], folded) == ([11, 11], [])


@pytest.mark.parametrize(
    "call",
    [
        lambda store: store.create(rami("7H"), users=["anne"]),
        lambda store: store.create(rami("7H"), users="ab"),
        lambda store: store.create(rami("7H"), users=[1.5, "x" * 201]),
        lambda store: store.find(to_move=True),
        lambda store: store.find(over="false"),
        lambda store: store.find(updated_before=datetime(2030, 1, 1)),
        lambda store: store.changes(after=-1),
        lambda store: store.changes(limit=0),
        lambda store: store.rename(store.games()[0], 0, " "),
        lambda store: store.rename(store.games()[0], 2, "Anne"),
        lambda store: store.play(store.games()[0], 0, "pass", by=True),
        lambda store: store.play(store.games()[0], "0", "pass", expected_version=0),
        lambda store: store.copy_to(store),
    ],
)
def test_an_argument_that_makes_no_sense_changes_nothing(call, store):
    store.create(rami("7H"))
    with pytest.raises(UsageError):
        call(store)
    assert len(store.changes()) == 1


def test_a_look_is_of_one_moment_while_others_move(store):
    game_id = store.create(played("rami", 0))
    with ThreadPoolExecutor(1) as thread:
        moving = thread.submit(lambda: [step(store, game_id) for _ in range(30)])
        looks = [store.look(game_id, 0, since=2) for _ in range(30)]
    assert moving.result()
    for look in looks:
        then = store.load(game_id).at(look.version)
        assert (look.view, look.feed) == (then.view(0), then.feed(0, 2))
        assert look.moves == then.legal_moves(0)
    assert store.look(game_id, None).moves == ()
    assert json.dumps(looks[0].to_data())


def test_a_time_out_does_not_forfeit_a_player_who_has_just_moved(store):
    game_id = store.create(rami("7H 8H", phase="swap"))
    store.play(game_id, 0, "swap 7H stock")
    with pytest.raises(VersionConflict):
        store.end(game_id, "time out", forfeit=[0], expected_version=0, key="clock")
    for _ in range(2):
        assert store.end(game_id, "time out", forfeit=[0], expected_version=1, key="clock") == 2
    with pytest.raises(UsageError, match="already been used"):
        store.end(game_id, "time out", forfeit=[1], key="clock")


def test_changes_tell_all_that_happened_in_order_even_of_a_deleted_game(store):
    one = store.create(rami("7H 8H 9H", totals=[0, 99], phase="swap"), users=["anne", None])
    other = store.create(played("rami", 0))
    store.play(one, 0, "swap 7H stock", by="bot")
    store.rename(other, 0, "Anne")
    store.end(one, "tea", forfeit=[1])
    store.delete(one)
    changes = store.changes()
    assert [(c.game, c.kind, c.since, c.version, c.by) for c in changes] == [
        *(
            (one, "created", 0, 0, None),
            (other, "created", 0, 2, None),
            (one, "moved", 0, 1, "bot"),
        ),
        *((other, "renamed", 2, 2, None), (one, "ended", 1, 2, None), (one, "deleted", 2, 2, None)),
    ]
    assert [(c.outcome.winners, c.users) for c in changes if c.outcome] == [((0,), ("anne", None))]
    assert [c.position for c in changes] == sorted({c.position for c in changes})
    assert store.changes(after=changes[1].position, limit=2) == changes[2:4]
    assert store.changes(after=changes[-1].position) == []


def test_the_move_that_ends_a_game_carries_its_outcome(store):
    game_id = store.create(rami("7H 8H 9H", totals=[0, 99]), users=["anne", "bruno"])
    store.play(game_id, 0, "meld 7H 8H 9H")
    assert store.changes()[-1].outcome == store.find()[0].outcome == store.load(game_id).outcome
    assert store.find(user="anne", over=False) == []


def test_waiting_for_changes_ends_at_any_change_a_time_out_or_the_close(store):
    assert store.wait_for_changes(0, timeout=0.01) == 0
    with ThreadPoolExecutor(2) as threads:
        plain = threads.submit(store.wait_for_changes, 0, None)
        in_a_loop = threads.submit(asyncio.run, store.wait_for_changes_async(0, None))
        store.create(rami("7H"))
        position = store.changes()[0].position
        assert plain.result(30) == in_a_loop.result(30) == position
        closed = threads.submit(store.wait_for_changes, position, None)
        store.close()
        assert isinstance(closed.exception(30), StoreError)


def test_a_renamed_player_is_renamed_everywhere_and_the_game_goes_on(store):
    game_id = store.create(played("rami", 4, players=["Anne", "Bruno"]))
    updated = store.find()[0].updated
    store.rename(game_id, 0, "Former member")
    assert store.view(game_id, 1)["players"] == ["Former member", "Bruno"]
    assert (store.find()[0].players[0], store.find()[0].updated) == ("Former member", updated)
    assert "Anne" not in store.load(game_id).to_text() + repr(store.feed(game_id, 0))
    assert step(store, game_id, expected_version=6) == 7


@pytest.mark.parametrize("target", ["memory", "sqlite", "postgres"])
def test_a_copy_keeps_ids_keys_users_times_and_positions(store, target, request):
    game_id = store.create(rami("7H 8H", phase="swap"), users=["anne", 2])
    store.play(game_id, 0, "swap 7H stock", key="k", by="bot")
    store.rename(game_id, 1, "Bruno")
    store.delete(store.fork(game_id))
    store.take_back(other := store.create(played("keezen", 9)), 4)
    store.end(other, "two\nlines\0\t\\")
    where = {"memory": ":memory:", "sqlite": "copy.db"}.get(target)
    with tablegame.open_store(where or request.getfixturevalue("postgres").new_database()) as copy:
        assert store.copy_to(copy) == 2
        assert everything_in(copy) == everything_in(store)
        assert copy.play(game_id, 0, "swap 7H stock", key="k") == 1
        assert step(copy, game_id) == 2
        assert ids(copy.find(user=2, to_move=True)) == [game_id]
        with pytest.raises(StoreError, match="a copy goes into a new store"):
            store.copy_to(copy)


def test_a_copy_of_a_store_in_use_is_of_one_moment(store, monkeypatch):
    monkeypatch.setattr("tablegame._store.copying._ROWS_AT_ONCE", 3)
    games = [store.create(played("rami", 0, seed=n), users=[n, "x"]) for n in range(5)]
    with ThreadPoolExecutor(1) as thread:
        moving = thread.submit(lambda: [step(store, games[n % 5]) for n in range(100)])
        for number in range(4):
            store.copy_to(f"{number}.db")
    assert moving.result()
    for number in range(4):
        with tablegame.open_store(f"{number}.db") as copy:
            assert [s.version for s in copy.find()] == [copy.load(i).version for i in games]
            assert copy.changes() == store.changes(limit=len(copy.changes()))
