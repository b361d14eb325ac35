"""Bots and clocks with nobody looking."""

import asyncio
import random
import threading
import time
from datetime import timedelta
from types import SimpleNamespace

import pytest

import tablegame
from playing import rami
from processes import start_python, until
from store.storing import and_pooled
from tablegame import Bot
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
        assert [store.version(table_id) for table_id in stuck] == [0] * 10
        go_on.set()
        tables.tick()
        assert [store.version(table_id) for table_id in stuck] == [1] * 9 + [0]
    assert f"table {stuck[-1]} can't go on" in caplog.text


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
