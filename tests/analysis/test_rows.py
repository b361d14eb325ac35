"""Games as a flat table."""

import csv
import itertools
import json

import pytest

import tablegame
from playing import TABLES, played
from processes import cli


def test_gifts_hands_and_face_down_cards_are_all_there():
    game = played("keezen", 4)
    found = list(tablegame.rows([game]))
    gifts = [(row["seat"], row["card"]) for row in found if row["type"] == "give"]
    assert gifts == [(event.seat, event.move.card) for event in game.events[2:]]
    assert found[1]["hand_2"] == " ".join(game.at(2).view(2)["hand"])

    game = played("rami", 200)
    given = [row["gave"] for row in tablegame.rows([game]) if row["type"] == "exchange"]
    assert given == [str(event).split()[2] for event in game.events if " swap " in str(event)]


def test_rows_are_flat_and_a_column_has_one_type_over_all_games():
    kinds = {}
    for row in tablegame.rows(played(name, 150, variants=variants) for name, variants in TABLES):
        assert {"game", "version", "seat", "type"} <= set(row)
        for key, value in row.items():
            kinds.setdefault(key, set()).update([] if value is None else [type(value)])
    assert {frozenset(found) for found in kinds.values()} == {
        frozenset([kind]) for kind in (int, str, bool)
    }


def test_a_game_is_read_only_when_its_rows_are_wanted():
    games = (played("rami", 2, seed) for seed in itertools.count())
    assert next(row for row in tablegame.rows(games) if row["game"] == 3)["type"] == "dealer"


def test_export_gives_the_same_rows_as_json_lines_and_as_csv():
    (game := played("rami", 40)).save("a.tgr")
    wanted = [{"file": "a.tgr"} | row for row in tablegame.rows([game])]
    assert list(map(json.loads, cli("export", "a.tgr").stdout.splitlines())) == wanted
    table = csv.DictReader(cli("export", "a.tgr", "--csv").stdout.splitlines())
    assert [{key: cell for key, cell in row.items() if cell} for row in table] == [
        {key: str(value) for key, value in row.items() if value is not None} for row in wanted
    ]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "＝1"])
def test_a_cell_is_never_a_formula(name):
    game = played("rami", 2, players=[name, "Bruno"])
    game.end(name)
    game.save("a.tgr")
    table = list(csv.DictReader(cli("export", "a.tgr", "--csv").stdout.splitlines()))
    cells = {row["player"] for row in table if row["seat"] == "0"} | {table[-1]["reason"]}
    assert [cell[0] for cell in cells] == ["'"]


def test_a_bad_file_is_named_and_the_rest_are_exported():
    played("rami", 2).save("a.tgr")
    done = cli("export", "missing.tgr", "a.tgr", status=1)
    assert "missing.tgr" in done.stderr and '"type": "deal"' in done.stdout
