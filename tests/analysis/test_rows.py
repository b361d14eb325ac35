"""Games as a flat table."""

import csv
import itertools
import json
from pathlib import Path

import pytest

import duel
import hearts
import pig
import tablegame
from playing import ROOT, TABLES, played
from processes import cli
from tablegame._studies.columns import COLUMNS, SHARED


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


def exported(*words):
    return list(map(json.loads, cli("export", *words).stdout.splitlines()))


def test_a_row_has_the_date_the_variants_the_team_and_whether_it_won():
    game = played("tock", 12, variants=["keezen-bounce"])
    assert not any("won" in row for row in tablegame.rows(game))
    game.end("resigned", forfeit=[0])
    game.meta["date"] = "1er mars 2026"
    found = list(tablegame.rows(game))
    keys = "ruleset", "game_name", "variants", "date", "written_date"
    assert {tuple(map(row.get, keys)) for row in found} == {
        ("keezen", "tock", "keezen-bounce tock", "2026-03-01", "1er mars 2026")
    }
    assert {(row["seat"], row["team"], row["won"]) for row in found} == (
        {(None, None, None), (0, 0, False), (1, 1, True), (2, 0, False), (3, 1, True)}
    )


def test_export_names_an_ambiguous_date_and_does_not_guess():
    (game := played("rami", 0)).meta["date"] = "03/04/2026"
    game.save("a.tgr")
    assert "a.tgr: the date '03/04/2026' is ambiguous" in cli("export", "a.tgr").stderr
    assert [exported("a.tgr", *flag)[0].get("date") for flag in ([], ["--day-first"])] == (
        [None, "2026-04-03"]
    )


def test_game_is_the_number_in_its_file_even_after_a_bad_game():
    texts = [played("rami", 0, seed).to_text() for seed in range(2)]
    Path("a.txt").write_text(texts[0], "utf-8")
    Path("b.txt").write_text("\n\n".join([texts[0].replace("rami", "ramy"), texts[1]]), "utf-8")
    found = map(json.loads, cli("export", "a.txt", "b.txt", status=1).stdout.splitlines())
    assert {(row["file"], row["game"]) for row in found} == {("a.txt", 1), ("b.txt", 2)}


def test_a_column_does_not_depend_on_the_games_before_it():
    games = [played("rami", 30), played("keezen", 30), played("duel", plugins=[duel])]
    games += [played("hearts", 30, plugins=[hearts]), played("pig", 9, plugins=[pig])]
    alone = [row | {"game": 0} for game in games for row in tablegame.rows(game)]
    assert [row | {"game": 0} for row in tablegame.rows(games)] == alone
    kinds = {(key, type(cell)) for row in alone for key, cell in row.items() if cell is not None}
    assert len(kinds) == len(dict(kinds))
    assert {("to", str), ("give.to", int), ("die.pips", int), ("cards", str)} <= kinds


def test_the_manual_describes_every_shared_column():
    manual = (ROOT / "docs/replaying.md").read_text("utf-8")
    assert [name for name in [*COLUMNS, *SHARED] if f"`{name}`" not in manual] == []


def test_a_result_without_moves_gives_a_row_for_each_seat():
    game = tablegame.from_text("game: rami\nplayers: Anne, Bruno\nresult: winners Bruno")
    found = [
        [row[key] for key in ("type", "player", "won", "rank")] for row in tablegame.rows(game)
    ]
    assert found == [["result", "Anne", False, 2], ["result", "Bruno", True, 1]]


def test_a_move_does_not_name_a_card_that_the_reader_guessed():
    game = tablegame.from_text("game: keezen\nplayers: Anne, Bruno, Chris, Daan\nAnne: A enter")
    assert [row["move"] for row in tablegame.rows(game) if row["type"] == "give"] == ["give ?"] * 4
