"""Heavy work: in other processes, within a limit, in turns, and only while somebody waits."""

import asyncio
import os
import threading
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

import pig
from processes import until
from tablegame import Bot, TablegameError, UsageError, Variant, hookimpl
from tablegame.web._jobs import Jobs
from tablegame.web._workers import Workers
from web import chores


@pytest.fixture(scope="module")
def workers():
    return Workers(())


def result(jobs, task, key=None):
    return asyncio.run(jobs.get(key or task, task).wait(60))


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


def starts():
    return list(map(int, Path("starts").read_text().split())) if Path("starts").exists() else []


@pytest.fixture
def spin():
    return partial(chores.spin, os.path.abspath("starts"))


def test_a_job_runs_in_another_process_which_is_used_again(workers):
    jobs = Jobs(workers, 60)
    first, second = (result(jobs, chores.own_pid, key) for key in "ab")
    assert first == second != os.getpid()


def test_work_is_done_once_and_its_process_is_killed_when_nobody_waits(workers, spin):
    jobs = Jobs(workers, 60)
    job = jobs.get("key", spin)
    until(lambda: asyncio.run(job.wait(0.1)) or job.progress == 0.5)
    assert jobs.get("key", spin) is job
    until(lambda: not is_running(starts()[0]))
    until(job.result.cancelled)
    Path("stop").touch()
    assert ([result(jobs, spin, "key") for _ in range(3)], len(starts())) == (["done"] * 3, 2)


def test_a_job_is_stopped_at_its_limit_and_is_not_tried_again(workers, spin):
    jobs = Jobs(workers, 1)
    for _ in range(2):
        with pytest.raises(UsageError, match="limit of 1 seconds"):
            result(jobs, spin)
    assert [is_running(pid) for pid in starts()] == [False]


def test_a_long_job_holds_up_no_other_and_those_that_find_no_place_take_turns(
    workers, spin, monkeypatch
):
    monkeypatch.setattr("tablegame.web._jobs._MOST_RUNNING", 2)
    jobs = Jobs(workers, 60)

    async def ask():
        long = asyncio.create_task(jobs.get("long", spin).wait(60))
        ends = await asyncio.gather(*(jobs.get(n, chores.doze).wait(60) for n in range(3)))
        assert not long.done()
        Path("stop").touch()
        return ends, await long

    ends, long = asyncio.run(ask())
    assert (ends, long) == (sorted(ends), "done")


def test_an_error_reaches_whoever_waits_and_a_dead_worker_is_replaced(workers):
    jobs = Jobs(workers, 60)
    with pytest.raises(UsageError, match=r"^no$"):
        result(jobs, chores.refuse)
    with pytest.raises(TablegameError, match="the server has a problem"):
        result(jobs, chores.die)
    assert result(jobs, chores.own_pid)


@pytest.mark.parametrize("holds", [None, threading.Lock()], ids=["nothing", "a lock"])
def test_plugins_are_taken_along_and_one_that_cannot_go_keeps_the_work_here(holds, caplog):
    hook = hookimpl(specname="status_line")(lambda: holds and None)
    own = SimpleNamespace(plugin=Variant("own", extends="pig"), hook=hook)
    bot = SimpleNamespace(plugin=Bot("locked", choose=print), lock=threading.Lock())
    pid, names = result(Jobs(Workers((pig, own, bot)), 60), chores.plugin_names)
    assert (names, pid == os.getpid()) == (["pig", "own"], bool(holds))
    assert ("no other can load a plugin" in caplog.text) == bool(holds)


def test_a_plugin_that_only_this_process_can_import_keeps_the_work_here_within_its_limit(spin):
    own = type(os)("made_here")
    own.plugin = Variant("own", extends="rami")
    with pytest.raises(UsageError, match="limit"):
        result(Jobs(Workers((own,)), 0.3), spin)
    assert starts() == [os.getpid()]
