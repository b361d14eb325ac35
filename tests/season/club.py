"""Records for a club's season, and what `standings` makes of them."""

import itertools
import json
from pathlib import Path

import tablegame
from processes import cli

_SEEDS = itertools.count()


def lost(players, loser, date=None, name="rami", **table):
    """The text of a game that one seat resigned after the deal. No two are copies."""
    names = players.split() if isinstance(players, str) else players
    game = tablegame.new(name, players=names, seed=next(_SEEDS), **table)
    game.end("resigned", forfeit=[loser])
    game.meta |= {"date": date} if date else {}
    return game.to_text()


def keep(path, *records):
    Path(path).write_text("\n\n".join(records), "utf-8")
    return path


def standings(*words):
    return json.loads(cli("standings", *words, "--json").stdout)


def column(found, key):
    return {row["player"]: row[key] for row in found["standings"]}
