import gc
import json
import multiprocessing
import os
import statistics
import subprocess
import sys
import tracemalloc
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest

import pig
import tablegame
from plugins.making import altered_pig
from processes import cli, run, until
from tablegame import hookimpl, simulate


def test_the_results_of_a_seed_do_not_depend_on_how_the_work_is_split():
    plan = {"games": 300, "seed": 5, "plugins": [pig], "options": {"goal": 10}}
    expected = simulate("pig", **plan)
    assert expected != simulate("pig", **plan | {"seed": 6})
    with ThreadPoolExecutor(3) as threads:
        assert simulate("pig", executor=threads, **plan) == expected
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as processes:
        assert simulate("pig", executor=processes, **plan) == expected


def test_the_report_agrees_with_the_records():
    report = simulate("rami", games=9, players=3, seed=2, out="games")
    games = [tablegame.load(path) for path in Path("games").iterdir()]
    lengths = [sum(isinstance(e, tablegame.Moved) for e in game.events) for game in games]
    assert report.wins == tuple(sum(s in game.outcome.winners for game in games) for s in range(3))
    assert (report.games, report.length.median) == (9, statistics.median(lengths))
    assert report.length.mean == pytest.approx(statistics.mean(lengths))
    assert report.length.deviation == pytest.approx(statistics.stdev(lengths))


def test_an_interval_is_wilsons():
    share = simulate("rami", games=10, bots=["greedy", "random"], seed=1).by_bot["greedy"]
    assert (share.wins, round(share.low, 4), share.high) == (10, 0.7225, 1)


def test_rotating_moves_the_bots_round_the_table():
    simulate("rami", games=2, bots=["greedy", "random"], rotate=True, out=".", options={"limit": 1})
    seated = [tablegame.load(name).meta["bots"] for name in sorted(os.listdir())]
    assert seated == ["greedy, random", "random, greedy"]


def test_an_earlier_record_is_never_replaced():
    for seed in (1, 2, 1):
        simulate("rami", games=1, seed=seed, out=".")
    assert sorted(os.listdir()) == ["rami-00001-2.tgr", "rami-00001.tgr"]


def test_a_game_that_crashes_is_reported_with_its_seed():
    @hookimpl
    def apply_chance(state, event):
        assert state.at_stake < 18
        return pig.apply_chance(state, event)

    plugins = [altered_pig(apply_chance)]
    report = simulate("hog", games=12, seed=1, plugins=plugins, options={"goal": 20})
    assert 0 < report.crashed == 12 - report.games < 12
    failure = report.failures[-1]
    again = simulate("hog", games=1, seed=failure.seed, plugins=plugins, options={"goal": 20})
    assert again.failures[0].error == failure.error


def test_memory_does_not_grow_with_the_number_of_games():
    def peak(games):
        tracemalloc.start()
        simulate("pig", games=games, seed=1, plugins=[pig], options={"goal": 1})
        return (tracemalloc.get_traced_memory()[1], tracemalloc.stop())[0]

    # The interpreter keeps up to 2,000 spare tuples of each size until its next full collection.
    gc.disable()
    try:
        simulate("pig", games=2500, seed=1, plugins=[pig], options={"goal": 1})
        assert min(peak(600), peak(600)) < min(peak(50), peak(50)) + 15_000
    finally:
        gc.enable()


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_results_though_a_worker_is_killed():
    from distributed import Client, LocalCluster

    expected = simulate("rami", games=200, seed=3)
    loopback = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "worker_dashboard_address": "127.0.0.1:0",
    }
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        Client(cluster) as client,
    ):
        victims = list(client.run(os.getpid).values())

        def kill_one(done):
            if done == 5:
                os.kill(victims[0], 9)

        executor = client.get_executor(pure=False)
        assert simulate("rami", games=200, seed=3, executor=executor, progress=kill_one) == expected
        assert victims[0] not in client.run(os.getpid).values()
        flags = "--games", 200, "--seed", 3, "--json", "--scheduler", cluster.scheduler_address
        assert json.loads(cli("simulate", "rami", *flags).stdout) == expected.to_data()
        found = cli("compare", "rami", "--variant", "rami-rounds", "--games", 6, *flags[2:]).stdout
        here = tablegame.compare("rami", variants=["rami-rounds"], games=6, seed=3)
        assert json.loads(found)["rows"] == here.to_data()["rows"]


def test_a_script_without_a_guard_is_told_to_add_one():
    Path("script.py").write_text(
        "import multiprocessing, tablegame\nmultiprocessing.set_start_method('spawn', True)\n"
        "try: tablegame.simulate('rami', jobs=2)\n"
        "except tablegame.UsageError as error: print(error)"
    )
    done = run(sys.executable, "script.py")
    assert ('if __name__ == "__main__"' in done.stdout, done.stderr) == (True, "")


def test_the_workers_end_with_a_parent_that_is_terminated():
    words = "simulate", "rami", "--games", "1000000", "--jobs", "2", "--out", "games"
    with subprocess.Popen([sys.executable, "-m", "tablegame", *words], stdout=subprocess.PIPE) as p:
        until(lambda: any(Path().glob("games/*.tgr")))
        p.terminate()
        assert p.communicate(timeout=60)[0] == b""  # the workers hold this pipe open too
