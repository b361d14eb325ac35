"""One contract for every back end."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import tablegame
from playing import play_on, played, rami
from plugins.making import altered_pig, variant
from store.storing import everywhere, step
from tablegame import IllegalMove, StoreError, UnknownGame, UsageError, VersionConflict, hookimpl

pytestmark = everywhere


def test_a_stored_game_is_the_game_that_was_given(store):
    game = played("keezen", 30, players=["Zoë\0'; --", "b", "c", "d"], variants=["keezen-jokers"])
    game.meta["date"], game.notes[3] = "today\0", "good"
    game_id = store.create(game)
    assert store.load(game_id).to_bytes() == game.to_bytes()
    assert store.version(game_id) == game.version
    assert store.view(game_id, 1) == game.view(1)
    assert store.feed(game_id, 1, since=20) == game.feed(1, since=20)


def test_a_move_and_its_chance_land_together_and_never_from_a_seed(store):
    game = rami("7H 8H 9H")
    ids = [store.create(game) for _ in range(2)]
    assert [store.play(game_id, 0, "meld 7h 8h 9h") for game_id in ids] == [2, 2]
    game.play(0, "meld 7H 8H 9H")
    assert len({game.events, *(store.load(game_id).events for game_id in ids)}) == 3


def test_a_refused_move_and_a_changed_copy_leave_the_store_as_it_was(store):
    game_id = store.create(rami("7H 8H 9H"))
    with pytest.raises(IllegalMove, match="you don't hold"):
        store.play(game_id, 0, "meld 2C 3C 4C")
    play_on(store.load(game_id)).meta["x"] = "y"
    assert store.load(game_id).to_bytes() == rami("7H 8H 9H").to_bytes()


def test_a_move_on_a_stale_view_is_refused(store):
    game_id = store.create(rami("7H 8H", phase="swap"))
    store.play(game_id, 0, "swap 7H stock", expected_version=0)
    for version in (0, 5):
        with pytest.raises(VersionConflict):
            store.play(game_id, 0, "pass", expected_version=version)
    store.play(game_id, 0, "pass", expected_version=1)
    with pytest.raises(VersionConflict):
        store.play(game_id, 1, "swap 2C stock", expected_version=1)
    assert store.play(game_id, 1, "swap 2C stock", expected_version=2) == 3


def test_four_gifts_on_one_version_all_land(store):
    game = tablegame.new("keezen")
    game_id = store.create(game)

    def give(seat):
        return store.play(game_id, seat, game.legal_moves(seat)[0], expected_version=game.version)

    with ThreadPoolExecutor(4) as threads:
        assert sorted(threads.map(give, range(4))) == [3, 4, 5, 6]


def test_of_threads_that_race_exactly_one_wins(store):
    game_id = store.create(rami("7H 8H 9H 10H", phase="swap"))
    together = threading.Barrier(8)

    def race(move):
        together.wait()
        try:
            return store.play(game_id, 0, move, expected_version=0)
        except VersionConflict:
            return 0

    with ThreadPoolExecutor(8) as threads:
        assert sorted(threads.map(race, store.load(game_id).legal_moves(0))) == [0] * 7 + [1]


@pytest.mark.parametrize("key", ["request-81", "\0'\"é" * 50])
def test_a_retry_with_its_key_gets_the_first_answer(store, key):
    game_id = store.create(rami("7H 8H", phase="swap"))
    first = store.play(game_id, 0, "swap 7H discard", key=key, expected_version=0)
    for seat, move in ((0, "pass"), (1, "swap 2C discard"), (1, "pass")):
        store.play(game_id, seat, move)
        assert store.play(game_id, 0, "SWAP 7♥ discard", key=key, expected_version=0) == first
    with pytest.raises(UsageError, match="already been used for another move"):
        store.play(game_id, 0, "swap 8H stock", key=key)
    assert store.version(game_id) == store.load(game_id).version == 4
    assert store.play(game_id, 0, "swap 8H stock") == 5


def test_a_retry_is_harmless_even_when_the_move_is_legal_again(store):
    game_id = store.create(rami("7H"))
    store.play(game_id, 0, "pass", key="k")
    for _ in range(3):
        step(store, game_id)
    assert store.play(game_id, 0, "pass", key="k") == 1
    assert store.load(game_id).version == 4


def test_ending_forking_listing_and_deleting(store):
    first = store.create(played("rami", 10))
    assert store.end(first, "two\nlines\0", forfeit=[0]) == 13
    second = store.fork(first, at=5)
    third = store.fork(first)
    assert store.load(third).outcome.reason == "two\nlines\0"
    assert store.load(second).events == store.load(first).events[:5]
    assert (step(store, second), store.version(first)) == (6, 13)
    assert store.games(limit=2) + store.games(after=second) == [first, second, third]
    store.delete(second)
    assert store.games() == [first, third]


@pytest.mark.parametrize("game_id", ["deleted", "'; DROP TABLE --", "x" * 10**5, "\0", None])
def test_an_unknown_game_is_named_as_such(store, game_id):
    if game_id == "deleted":
        step(store, game_id := store.create(rami("7H")))
        store.delete(game_id)
    calls = [(store.load,), (store.version,), (store.delete,), (store.fork,), (store.view, 0)]
    calls += [(store.feed, 0), (store.play, 0, "pass"), (store.end, "x"), (store.wait, 0)]
    calls += [(store.look, 0), (store.rename, 0, "x"), (store.take_back, 0), (store.summary,)]
    for method, *arguments in calls:
        with pytest.raises(UnknownGame):
            method(game_id, *arguments)


@pytest.mark.parametrize(
    "how", [{"key": ""}, {"key": "k" * 201}, {"key": 5}, {"expected_version": "1"}]
)
def test_a_bad_key_or_version_is_refused(store, how):
    with pytest.raises(UsageError):
        step(store, store.create(rami("7H")), **how)


def test_wait_ends_at_a_move_a_time_out_a_deletion_or_the_close(store):
    game_id, other = store.create(played("rami", 0)), store.create(played("rami", 0))
    assert store.wait(game_id, 1) == store.wait(game_id, 2, timeout=0.01) == 2
    with ThreadPoolExecutor(3) as threads:
        moved, deleted, closed = (
            threads.submit(store.wait, *what, timeout=None)
            for what in ((game_id, 2), (game_id, 9), (other, 9))
        )
        step(store, game_id)
        assert moved.result(30) == 3
        store.delete(game_id)
        assert isinstance(deleted.exception(30), UnknownGame)
        store.close()
        assert "closed" in str(closed.exception(30))


def test_waiting_clients_cost_no_thread_each(store):
    game_id = store.create(played("rami", 0))

    async def crowd():
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(2))
        waiting = [asyncio.create_task(store.wait_async(game_id, 2, None)) for _ in range(300)]
        assert await store.wait_async(game_id, 2, timeout=0.05) == 2
        waiting.pop().cancel()
        await asyncio.to_thread(step, store, game_id)
        return await asyncio.gather(*waiting)

    assert asyncio.run(asyncio.wait_for(crowd(), 60)) == [3] * 299


def test_a_move_folds_one_event_however_long_the_log(location):
    folded = []

    @hookimpl
    def apply_move(move):
        folded.append(move)

    counter = variant(hooks=[apply_move])
    game = played("rami", 5000, variants=["house"], plugins=[counter], options={"limit": 10_000})
    with tablegame.open_store(location, plugins=[counter], cache=1) as store:
        game_id = store.create(game)
        version = step(store, game_id)
        folded.clear()
        with pytest.raises(tablegame.UnknownGame):  # which mustn't take the place in the cache
            store.load(game_id[:-1] + ("1" if game_id.endswith("0") else "0"))
        step(store, game_id, expected_version=version, key="k")
        assert len(folded) == 1
        store.load(store.create(rami("7H")))  # takes the only place in the cache
        step(store, game_id)
        assert len(folded) > 5000


def test_a_game_that_the_store_could_not_load_is_not_taken(store):
    with pytest.raises(StoreError, match="missing plugin: 'hog'"):
        store.create(tablegame.new("hog", plugins=[altered_pig()]))


def test_a_take_back_is_an_event_like_any_other(store):
    game_id = store.create(rami("7H 8H", phase="swap"), users=["anne", "bruno"])
    for move in ("swap 7H stock", "pass"):
        store.play(game_id, 0, move)
    with pytest.raises(VersionConflict):
        store.take_back(game_id, 0, expected_version=1)
    for _ in range(2):
        assert store.take_back(game_id, 0, expected_version=2, key="k", by="anne") == 3
    with pytest.raises(UsageError, match="already been used"):
        store.take_back(game_id, 1, key="k")
    change, summary = store.changes()[-1], store.summary(game_id)
    assert (change.kind, change.since, change.version, change.by) == ("taken_back", 2, 3, "anne")
    assert (summary.version, store.find(user="anne", to_move=True)) == (3, [summary])
    with pytest.raises(VersionConflict):
        store.play(game_id, 0, "swap 8H stock", expected_version=0)
    assert store.play(game_id, 0, "swap 8H stock", expected_version=3) == 4
    fork = store.fork(game_id)
    assert store.load(fork).events == store.load(game_id).events
    assert (store.summary(fork).parent, summary.parent) == (game_id, None)
    store.end(game_id, "tea")
    with pytest.raises(IllegalMove, match="over"):
        store.take_back(game_id, 0)


def test_a_gift_chosen_before_a_take_back_is_stale(store):
    game_id = store.create(game := tablegame.new("keezen"))
    store.play(game_id, 0, game.legal_moves(0)[0])
    store.take_back(game_id, game.version)
    with pytest.raises(VersionConflict):
        store.play(game_id, 1, game.legal_moves(1)[0], expected_version=game.version)


def test_creating_with_a_key_makes_one_game_whatever_the_deal(store):
    with ThreadPoolExecutor(6) as threads:
        ids = set(threads.map(lambda _: store.create(tablegame.new("rami"), key="k"), range(6)))
    assert [*ids] == store.games() == [change.game for change in store.changes()]
    with pytest.raises(UsageError, match="already been used"):
        store.create(tablegame.new("keezen"), key="k")


def test_a_change_of_a_seats_name_or_user_replays_nothing(location):
    folded = []

    @hookimpl
    def apply_move(move):
        folded.append(move)

    counter = variant(hooks=[apply_move])
    with tablegame.open_store(location, plugins=[counter]) as store:
        game = played("rami", 30, variants=["house"], plugins=[counter])
        tables = tablegame.Tables(store)
        store.load(game_id := tables.open(game, seats=[None, None]))
        folded.clear()
        tables.join(game_id, "anne", "Anne")
        tables.leave(game_id, "anne")
        store.rename(game_id, 1, "Bruno")
        assert (store.load(game_id).players[1], folded) == ("Bruno", [])
