"""Stores as the releases wrote them."""

import json
import shutil

import psycopg

from playing import ROOT
from store.storing import sql

SAMPLES = ROOT / "tests" / "release" / "samples" / "schema-1"
OLD_IDS = [f"{0x7000000000000 + n:014x}{'0' * 20}" for n in range(3)]


def restored(location, samples):
    if location.endswith(".db"):
        shutil.copy(samples / "store.sqlite", location)
    else:
        script = (samples / "store.sql").read_text("utf-8")
        with psycopg.connect(location) as connection:
            connection.execute(f"{script}; RESET ALL")
    return location


def add_old_game(location, game_id, game, events=None):
    sql(location, "INSERT INTO tablegame_games VALUES (?, ?)", game_id, json.dumps(game.header()))
    lines = events or "\n".join(map(str, game.events))
    sql(
        location,
        "INSERT INTO tablegame_commits VALUES (?, 0, ?, ?, NULL)",
        game_id,
        game.version,
        lines,
    )
