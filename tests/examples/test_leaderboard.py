import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import leaderboard
import tablegame
from playing import rami
from processes import python, until

KILLED = """
import os, sqlite3, sys, leaderboard, tablegame
site, counts = sqlite3.connect("site.db"), iter(range(int(sys.argv[1])))
site.set_trace_callback(lambda sql: next(counts, None) is None and os._exit(0))
leaderboard.catch_up(tablegame.open_store("games.db"), site)
sys.exit("it was not killed")
"""


def finish(store, winner, loser):
    game_id = store.create(rami("7H 8H 9H", totals=[0, 99]), users=[winner, loser])
    store.play(game_id, 0, "meld 7H 8H 9H")
    return game_id


@pytest.mark.parametrize("statements", [3, 6, 8])
def test_the_leaderboard_survives_a_kill_and_counts_no_game_twice(statements):
    with tablegame.open_store("games.db") as store, closing(sqlite3.connect("site.db")) as site:
        site.executescript(leaderboard.TABLES)
        finish(store, "anne", "bruno")
        leaderboard.catch_up(store, site)
        store.delete(finish(store, "bruno", "anne"))
        finish(store, "anne", None)
        store.fork(last := finish(store, "anne", "bruno"))
        store.play(store.fork(last, at=0), 0, "meld 7H 8H 9H")
        python(KILLED, statements, env={"PYTHONPATH": leaderboard.__file__.rpartition("/")[0]})
        with subprocess.Popen([sys.executable, leaderboard.__file__, "games.db", "site.db"]) as job:
            try:
                finish(store, "chloé", "bruno")
                until(
                    lambda: site.execute(
                        "SELECT 1 FROM leaderboard WHERE user = 'chloé'"
                    ).fetchall()
                )
            finally:
                job.kill()
        rows = site.execute("SELECT * FROM leaderboard ORDER BY user").fetchall()
    assert rows == [("anne", 4, 3), ("bruno", 4, 1), ("chloé", 1, 1)]


def test_a_leaderboard_of_one_game_leaves_out_its_cousins():
    with tablegame.open_store("games.db") as store, closing(sqlite3.connect("site.db")) as site:
        site.executescript(leaderboard.TABLES)
        finish(store, "anne", "bruno")
        store.end(
            store.create(tablegame.new("rami-51", players=2), users=["anne", "els"]),
            "tea",
            forfeit=[0],
        )
        leaderboard.catch_up(store, site, "rami-51")
        rows = site.execute("SELECT * FROM leaderboard ORDER BY user").fetchall()
    assert rows == [("anne", 1, 0), ("els", 1, 1)]
