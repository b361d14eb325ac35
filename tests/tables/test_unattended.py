"""Bots and clocks with nobody looking."""

import asyncio
import logging
import random
import sys
import threading
import time
from datetime import timedelta
from functools import partial
from types import SimpleNamespace

import pytest

import tablegame
from playing import rami
from processes import start_python, until
from store.storing import and_pooled
from tablegame import Bot
from tablegame._store.results import as_microseconds
from tablegame._store.store import repository_of
from tables.sitting import ANNE, BRUNO

SHORT = {"options": {"limit": 10}}
WORKER = """
import asyncio, sys, tablegame
async def rematches(tables):
    while True:
        for table in await asyncio.to_thread(tables.find, user="anne", status="over", limit=6):
            if table.id in sys.argv[2:]:
                await asyncio.to_thread(tables.again, table.id, "anne")
        await asyncio.sleep(0.01)
async def main(tables):
    print("ready")
    await asyncio.gather(tables.run(), rematches(tables))
asyncio.run(main(tablegame.Tables(tablegame.open_store(sys.argv[1]))))
"""


def bot(name, choose):
    return SimpleNamespace(plugin=Bot(name, choose=choose))


def while_running(tables, work):
    async def both():
        running = asyncio.create_task(tables.run())
        try:
            return await asyncio.to_thread(work)
        finally:
            running.cancel()

    return asyncio.run(both())


def test_slow_and_broken_bots_hold_up_no_other_table(caplog):
    go_on = threading.Event()
    bots = [
        bot("slow", lambda asked: go_on.wait() and asked.moves[0]),
        bot("broken", lambda _: 1 / 0),
    ]
    with tablegame.open_store(":memory:", plugins=bots) as store:
        tables = tablegame.Tables(store)
        stuck = [tables.open(rami("7H"), seats=[name, ANNE]) for name in ["slow"] * 9 + ["broken"]]
        quick = tables.open("rami", seats=["greedy", "random"], **SHORT)
        while_running(tables, lambda: until(lambda: tables.get(quick).status == "over"))
        assert [store.version(table_id) for table_id in stuck] == [0] * 9 + [1]
        go_on.set()
        tables.tick()
        assert [store.version(table_id) for table_id in stuck] == [1] * 10
    assert f"table {stuck[-1]}: a stand-in moves for seat 0: plugin 'broken'" in caplog.text


def test_a_bots_move_does_not_land_once_the_person_is_back(store, monkeypatch):
    tables = tablegame.Tables(store)
    tables.hand_over(table_id := tables.open(rami("7H"), seats=[ANNE, BRUNO]), "anne")

    def choose(*_, **__):
        tables.hand_over(table_id, "anne", False)
        return "pass"

    monkeypatch.setattr("tablegame._tables.unattended.choose", choose)
    assert (tables.tick(), store.version(table_id)) == (0, 0)


def test_of_two_workers_that_think_about_one_turn_only_one_moves(store, monkeypatch):
    tables = tablegame.Tables(store)
    table_id = tables.open(rami("7H 8H 9H QD", phase="swap"), seats=["random", BRUNO])
    moves = iter(["swap QD stock", "meld 7H 8H 9H", "pass"])

    def choose(*_, **__):
        if store.version(table_id) == 0:
            store.play(table_id, 0, next(moves))  # as the other worker would
        return next(moves)

    monkeypatch.setattr("tablegame._tables.unattended.choose", choose)
    tables.tick()
    assert [str(event.move) for event in store.load(table_id).events] == ["swap QD stock", "pass"]


@pytest.mark.slow
@and_pooled
def test_workers_killed_at_random_do_everything_exactly_once(store, location):
    tables, dice = tablegame.Tables(store), random.Random(1)
    first = [
        tables.open("rami", seats=[ANNE, "random", "greedy"], options={"limit": 60}, **terms)
        for terms in [{"clock": timedelta(seconds=0.5), "on_timeout": "forfeit"}, {}] * 3
    ]
    for table_id in first[1::2]:
        tables.hand_over(table_id, "anne")

    def worker():
        process = start_python(WORKER, location, *first)
        assert process.stdout.readline() == "ready\n"
        return process

    workers, kills = [worker(), worker()], 0
    try:
        while kills < 8 or not all(tables.get(table_id).next for table_id in first):
            time.sleep(dice.uniform(0, 0.2))
            with workers.pop(dice.randrange(2)) as killed:
                killed.kill()
            workers.append(worker())
            kills += 1
            assert kills < 200
    finally:
        for process in workers:
            with process:
                process.kill()
    assert sorted(store.games()) == sorted([*first, *(tables.get(i).next for i in first)])
    changes = store.changes(limit=10_000)
    for table_id in first:
        own, events = [c for c in changes if c.game == table_id], store.load(table_id).events
        assert [c.since for c in own] == [0, *(c.version for c in own[:-1])]
        moves = sum(isinstance(event, tablegame.Moved) for event in events)
        assert [c.kind for c in own].count("moved") == moves
        assert [c.kind for c in own].count("ended") == (table_id in first[::2])
        assert sum(c.outcome is not None for c in own) == 1


def test_a_clock_fires_among_many_tables_of_bots(store):
    tables = tablegame.Tables(store)
    for _ in range(20):
        tables.open("rami", seats=["random", "random"], options={"limit": 10_000})
    clock = {"clock": timedelta(seconds=0.1), "on_timeout": "forfeit"}
    late = tables.open("rami", seats=[ANNE, BRUNO], **clock)
    while_running(tables, lambda: until(lambda: tables.get(late).status == "over"))
    assert len(tables.find(status="playing")) == 20


@and_pooled
def test_what_has_been_due_longest_comes_first_whether_bot_or_clock(store, location, tables, time):
    def late(seconds):
        return tables.open(rami("7H"), seats=[ANNE, BRUNO], clock=timedelta(seconds=seconds))

    just, long = late(3600), late(1)
    bots = [tables.open(rami("7H"), seats=["random", BRUNO]) for _ in range(2)]
    time.passes(seconds=3600)
    due = partial(repository_of(store).queries.due, as_microseconds(time.now))
    assert (due(), due(2)) == ([long, *bots, just], [long, bots[0]])


def test_finding_what_is_due_reads_no_more_of_a_long_queue_than_of_a_short_one(store, tables, time):
    repository, steps = repository_of(store), []
    repository.db._kept.set_progress_handler(lambda: steps.append(1), 1)

    def cost(more):
        for _ in range(more):
            tables.open(rami("7H"), seats=[ANNE, BRUNO], clock=timedelta(seconds=1))
            tables.open(rami("7H"), seats=["random", BRUNO])
        time.passes(hours=1)
        steps.clear()
        assert len(repository.queries.due(as_microseconds(time.now), 5)) == 5
        return len(steps)

    assert cost(10) == cost(200)


def test_tables_that_cannot_go_on_do_not_block_the_queue():
    variant = SimpleNamespace(plugin=tablegame.Variant("gone", extends="rami"))
    with tablegame.open_store("s.db", plugins=[variant]) as store:
        for _ in range(50):
            tablegame.Tables(store).open("rami", variants=["gone"], seats=["random"] * 2)
    with tablegame.open_store("s.db") as store:
        tables = tablegame.Tables(store)
        good = tables.open("rami", seats=["random"] * 2, **SHORT)
        while_running(tables, lambda: until(lambda: tables.get(good).status == "over"))


@pytest.mark.parametrize(("failures", "by"), [(2, None), (3, "bot")])
def test_a_bot_gets_three_tries_and_then_a_stand_in_moves(failures, by):
    answers = iter(["nonsense"] * failures)
    shaky = bot("shaky", lambda asked: next(answers, asked.moves[0]))
    with tablegame.open_store(":memory:", plugins=[shaky]) as store:
        tables = tablegame.Tables(store)
        table_id = tables.open(rami("7H"), seats=["shaky", ANNE], clock=timedelta(minutes=1))
        assert (tables.tick(), store.changes()[-1].by) == (1, by)
        assert [(s.bot, bool(s.deadline)) for s in tables.get(table_id).seats] == [
            ("shaky", False),
            (None, True),
        ]


def test_a_bot_that_exits_gets_a_stand_in_too():
    with tablegame.open_store(":memory:", plugins=[bot("quitter", sys.exit)]) as store:
        tablegame.Tables(store).open(rami("7H"), seats=["quitter", ANNE])
        assert tablegame.Tables(store).tick() == 1


def test_random_stands_in_where_a_house_rule_breaks_the_usual_bot(store, monkeypatch):
    def choose(game, seat, bot=None, **_):
        if bot != "random":
            raise tablegame.PluginError("the heuristic raised")
        return game.legal_moves(seat)[0]

    monkeypatch.setattr("tablegame._tables.unattended.choose", choose)
    tables = tablegame.Tables(store)
    tables.open(rami("7H"), seats=["greedy", ANNE])
    assert tables.tick() == 1


def test_a_tables_life_is_logged_without_its_people_or_cards(tables, time, caplog):
    caplog.set_level(logging.INFO, "tablegame.tables")
    table_id = tables.open(rami("7H"), seats=[ANNE, None], clock=timedelta(minutes=1))
    tables.join(table_id, *BRUNO)
    time.passes(minutes=2)
    tables.tick()
    tables.ask_take_back(table_id, "anne")
    tables.answer(table_id, BRUNO[0], True)
    tables.hand_over(table_id, BRUNO[0])
    tables.resign(table_id, "anne")
    assert [line.removeprefix(f"table {table_id}: ") for line in caplog.messages] == [
        "opened for rami, with 2 seats",
        "seat 1 is taken",
        "the game starts",
        "seat 0 is out of time, and a bot moves for it",
        "seat 0 asks for a take-back to version 0",
        "seat 1 agrees to the take-back",
        "the game is taken back to version 0",
        "seat 1 goes to the bot greedy",
        "the game is over (resignation), won by [1]",
    ]
