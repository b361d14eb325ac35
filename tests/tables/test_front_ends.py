"""What a front end of the host's own needs of a table: snapshots, arrivals and the record."""

import asyncio
import uuid
from datetime import timedelta

import pytest

import tablegame
from store.storing import on_disk
from tables.sitting import ANNE, BRUNO, move, of_seats


def test_a_snapshot_stays_as_it_was_and_the_next_has_a_later_revision(tables, store):
    table_id = tables.open("rami", variants=["rami-51"], seats=[ANNE, BRUNO], hints=True)
    before = tables.snapshot(table_id)
    move(tables, store, table_id)
    tables.hand_over(table_id, "anne")
    after = tables.snapshot(table_id)
    assert (before.game.version, before.table.seats[0].bot) == (2, None)
    assert (after.game.version, after.table) == (3, tables.get(table_id))
    assert after.revision == before.revision + 2
    assert (after.hints, after.secret) == (True, before.secret)
    assert before.secret not in repr(before)


def test_a_stored_game_gets_its_secret_when_it_becomes_a_table(tables, store):
    game_id = store.create(tablegame.new("rami"), users=["anne", 7])
    assert tables.snapshot(game_id).secret is None
    tables.arrive(game_id, "anne")
    assert tables.snapshot(game_id).secret == tables.snapshot(game_id).secret is not None


def test_no_clock_runs_until_all_have_arrived_or_have_a_bot(tables):
    waiting = {"seats": [ANNE, BRUNO], "clock": timedelta(minutes=1), "waits_for_all": True}
    table_id = tables.open("rami", **waiting)
    tables.arrive(table_id, "anne")
    assert tables.snapshot(table_id).absent == (1,)
    assert of_seats(tables, table_id, "deadline") == [None, None]
    with pytest.raises(tablegame.UsageError, match="no seat"):
        tables.arrive(table_id, "stranger")
    tables.arrive(table_id, 7)
    assert any(of_seats(tables, table_id, "deadline"))
    with pytest.raises(tablegame.UsageError, match="has come"):
        tables.hand_over(table_id, "anne", seat=1)
    tables.hand_over(other := tables.open("rami", **waiting), "anne", seat=1)
    assert of_seats(tables, other, "bot") == [None, "greedy"]


def test_following_a_table_moves_its_bots(tables):
    table_id = tables.open("keezen", variants=["dog"], seats=[ANNE, "greedy", "greedy", "greedy"])

    async def until_only_anne_is_to_move(**how):
        versions = []
        async for seen in tables.follow(table_id, 10, **how):
            versions.append(seen.game.version)
            if seen.game.to_move == (0,):
                return versions

    versions = asyncio.run(until_only_anne_is_to_move())
    assert (versions[0], versions[-1]) == (2, 5)
    tables.play(table_id, "anne", tables.snapshot(table_id).game.legal_moves(0)[0])
    assert len(asyncio.run(until_only_anne_is_to_move(skip_bots=True))) == 1


def test_following_ends_when_its_time_is_over(tables):
    async def follow(table_id):
        return [seen.table.status async for seen in tables.follow(table_id, 0.01)]

    assert asyncio.run(follow(tables.open("rami", seats=[ANNE, None]))) == ["open"]


def test_the_record_is_secret_until_the_game_and_its_copies_are_over(tables, store):
    table_id = tables.open("rami", seats=[ANNE, "casual"])
    with pytest.raises(tablegame.UsageError, match="until the game is over"):
        tables.record(table_id)
    fork = store.fork(table_id)
    tables.resign(table_id, "anne")
    with pytest.raises(tablegame.UsageError, match="a copy of this game"):
        tables.record(table_id)
    store.end(fork, "done")
    record = tables.record(table_id)
    assert (record.outcome.winners, record.meta["bots"]) == ((1,), "human, casual")


@on_disk
def test_a_site_lists_a_uuids_games_newest_first_with_their_rules_and_results(
    store, location, tables
):
    anne = uuid.uuid4()
    ids = [tables.open(name, seats=[(anne, "Anne"), BRUNO]) for name in ("rami", "rami-51", "pig")]
    tables.resign(ids[0], anne)
    first = tables.find(user=anne, newest_first=True, limit=2)
    rest = tables.find(user=str(anne), newest_first=True, after=first[-1].id)
    assert [table.id for table in first + rest] == ids[::-1]
    assert [one.id for one in store.find(newest_first=True)] == ids[::-1]
    for table in first + rest:
        game = store.load(table.id)
        told = table.ruleset, table.variants, table.to_move, table.outcome
        assert told == (game.ruleset, game.variants, game.to_move, game.outcome)
        assert (table.seats[0].user, tables.snapshot(table.id).table) == (str(anne), table)
        assert store.narrate(table.id, 1, language="nl") == game.narrate(1, language="nl")
    assert rest[0].to_data()["outcome"]["winners"] == [1]
    store.forget(anne)
    assert tables.find(user=anne) == []
