"""A stored game keeps its result, whatever happens to its plugins."""

import asyncio
from datetime import timedelta
from types import SimpleNamespace

import attrs
import pytest

import tablegame
from playing import played, rami
from processes import cli
from store.club import club, stored
from store.storing import on_disk, step
from tablegame import IllegalMove, Memory, StoreError, UsageError, option

pytestmark = on_disk


EDITS = {
    "the other wins": (15, club(is_reversed=True), "another result"),
    "it is no longer over": (15, club(king=12), "another result"),
    "it is over sooner": (30, club(king=40), "the game is over"),
    "the totals differ": (100, club(king=12), "another 'totals'"),
    "a move is refused": (100, club(forbids="meld 7H 8H 9H"), "not that"),
    "the plugin raises": (100, club(king="ten"), "club"),
    "its version is gone": (100, club(rules_version=2), "needs version 1"),
    "it is missing": (100, None, "not installed"),
}
edits = pytest.mark.parametrize(("limit", "edited", "cause"), EDITS.values(), ids=EDITS)


@edits
def test_a_game_under_changed_rules_is_refused_and_keeps_its_result(location, limit, edited, cause):
    game_id, game = stored(location, limit=limit)
    with tablegame.open_store(location, plugins=filter(None, [edited])) as store:
        before = store.changes()
        for use in (store.load, store.fork, lambda i: store.play(i, 0, "pass")):
            with pytest.raises(StoreError, match=cause) as caught:
                use(game_id)
            assert "of 'club' (rules_version 1) as they were" in str(caught.value)
            assert "older_versions" in str(caught.value)
        assert (store.summary(game_id).outcome, store.changes()) == (game.outcome, before)
    with tablegame.open_store(location, plugins=[club()]) as store:
        assert store.load(game_id).events == game.events


def test_a_running_process_refuses_a_move_made_under_other_rules(location):
    game = rami("7H 8H 9H", other="KS", variants=["club"], plugins=[old := club()])
    with tablegame.open_store(location, plugins=[old]) as running:
        running.load(game_id := running.create(game))
        with tablegame.open_store(location, plugins=[club(king=12)]) as deployed:
            deployed.play(game_id, 0, "meld 7H 8H 9H")
        with pytest.raises(StoreError, match="another 'totals'"):
            running.view(game_id, 0)


def test_a_new_key_that_stays_blank_changes_no_game(location):
    game_id, game = stored(location, limit=100)
    later = club(memory=[Memory.per_seat("fines", int, 0)])
    with tablegame.open_store(location, plugins=[later]) as store:
        assert step(store, game_id) > game.version


@pytest.mark.parametrize("edited", [club(king=12), None])
def test_what_needs_no_rules_works_without_them(location, edited):
    game_id, game = stored(location, limit=100)
    with tablegame.open_store(location, plugins=filter(None, [edited])) as store:
        store.rename(game_id, 0, "Anne")
        with pytest.raises(StoreError, match="work without the rules"):
            store.end(game_id, "new rules", forfeit=[0])
        with pytest.raises(tablegame.VersionConflict):
            store.end(game_id, "new rules", expected_version=0)
        for _ in range(2):
            assert store.end(game_id, "new rules", key="k") == game.version + 1
        with pytest.raises(UsageError, match="already been used"):
            store.end(game_id, "tea", key="k")
        with pytest.raises(IllegalMove, match="over"):
            store.end(game_id, "tea")
        (outcome,) = [change.outcome for change in store.changes() if change.outcome]
        assert (outcome.winners, outcome.scores, outcome.reason) == ((), (), "new rules")
        assert store.find(user="anne", over=False) == store.find(user="bruno", to_move=True) == []
        store.forget("bruno")
    with tablegame.open_store(location, plugins=[club()]) as store:
        again = store.load(game_id)
        assert again.outcome == store.summary(game_id).outcome == outcome
        assert again.players[0] == "Anne"
        assert "Scores" not in again.show(0) and "<svg" in again.picture(0) and again.to_html()
        assert tablegame.from_text(again.to_text(), plugins=[club()]).events == again.events
    with tablegame.open_store(location) as store:
        store.delete(game_id)
        assert store.games() == []


def test_a_table_that_is_ended_without_its_rules_is_over_and_wakes_who_waits(location):
    with tablegame.open_store(location, plugins=[club()]) as store:
        seats = [("anne", "Anne"), ("bruno", "Bruno")]
        table_id = tablegame.Tables(store).open(
            "rami", variants=["club"], seats=seats, clock=timedelta(1)
        )

    async def end_while_waiting(store):
        waiting = asyncio.create_task(store.wait_async(table_id, 2, timeout=60))
        await asyncio.to_thread(store.end, table_id, "new rules")
        return await waiting

    with tablegame.open_store(location) as store:
        assert asyncio.run(end_while_waiting(store)) == 3
        (table,) = tablegame.Tables(store).find(status="over")
        assert [seat.deadline for seat in table.seats] == [None, None]


def test_an_option_that_was_renamed_and_has_a_new_default_keeps_its_stored_value(location):
    @attrs.frozen
    class Old:
        cost: int = option(15)

    @attrs.frozen
    class New:
        fine: int = option(25, was="cost")

    game_id, _ = stored(location, limit=100, plugin=club(options=Old))
    with tablegame.open_store(location, plugins=[club(options=New)]) as store:
        assert store.load(game_id).options["fine"] == 15


def test_check_finds_changed_rules_and_missing_bots_at_open_tables_too(location):
    changed, _ = stored(location, limit=15)
    bot = SimpleNamespace(plugin=tablegame.Bot("sly", choose=lambda asked: asked.moves[0]))
    with tablegame.open_store(location, plugins=[bot]) as store:
        tables = tablegame.Tables(store)
        botless = [tables.open("rami", seats=["sly", other]) for other in (None, (1, "Anne"))]
        tables.resign(tables.open("rami", seats=["sly", (1, "Anne")]), 1)
        store.create(played("keezen", 9, variants=["dog"]))
    with open("club.py", "w") as file:
        file.write("import tablegame\nplugin = tablegame.Variant('club', extends='rami')")
    checked = cli("store", "check", location, "--plugin", "club.py", status=1)
    assert checked.stdout == "2 good, 3 bad\n"
    told = checked.stderr.splitlines()
    assert changed in told[0] and "'club'" in told[0]
    assert [line.split(";")[0].split(" (")[0] for line in told[1:]] == [
        f"{table_id}: unknown bot 'sly'" for table_id in botless
    ]
