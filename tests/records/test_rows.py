"""Rows as spreadsheets and chats save them."""

import csv
import io
import json
from pathlib import Path

import pytest

import tablegame
from playing import played
from processes import cli
from tablegame import RecordError

FOLDER = Path(__file__).parent / "typed/rows"
NOTE = 'a "bold", move:\tsee; #2\nbut slow'


@pytest.mark.parametrize(
    ("name", "note"),
    [
        *(("note-of-two-lines", "safe\nbut slow"), ("tab-in-a-note", "safe\tenough")),
        *(("sep-line", "safe"), ("title-row", "safe")),
    ],
)
def test_each_kind_gives_the_clean_game_and_keeps_its_note(name, note):
    game = tablegame.load(FOLDER / f"{name}.txt")
    assert (game.events, game.notes) == (tablegame.load(FOLDER / "clean.txt").events, {0: note})


def sheet(game, gap, is_all_in_cells):
    header = [["game", game.ruleset], ["players", *game.players]]
    header.append(["position", json.dumps(game.at(2).position())])
    rows = [["Club night", "", "", ""], ["1 May: first table", "", "", ""], [""] * 4]
    rows.append(["No", "Player", "Move", "Note"])
    for number, event in enumerate(game.events[2:], 1):
        rows.append([number, game.players[event.seat], event.move, NOTE * (number == 2)])
    text = io.StringIO()
    text.write("" if is_all_in_cells else "".join(f"{k}: {', '.join(v)}\n" for k, *v in header))
    csv.writer(text, delimiter=gap).writerows(header * is_all_in_cells + rows)
    return text.getvalue()


@pytest.mark.parametrize("wrapping", ["{}", "sep={1}\n{0}", "```csv\n{}```\n", "~~~ text\n{}~~~"])
@pytest.mark.parametrize("is_all_in_cells", [False, True])
@pytest.mark.parametrize("gap", ",;\t")
@pytest.mark.parametrize("name", ["rami", "keezen"])
def test_a_sheet_of_either_game_is_read_however_it_is_saved(name, gap, is_all_in_cells, wrapping):
    game = played(name, 6, players=["Anne", "Bruno", "Chloé", "Daan"])
    read = tablegame.from_text(wrapping.format(sheet(game, gap, is_all_in_cells), gap))
    assert (read.events, read.notes) == (game.events[2:], {1: NOTE})


def test_a_move_above_the_heading_is_no_title_and_an_error_keeps_its_line():
    text = (FOLDER / "note-of-two-lines.txt").read_text()
    early = text.replace("No,", "Anne swap 8H stock\nAnne pass\nNo,").replace(",Anne,", ",Bruno,")
    assert tablegame.from_text(early.replace("2C stock", "KS discard")).events[0].seat == 0
    with pytest.raises(RecordError, match=r"^line 7: 2,Anne,fly"):
        tablegame.from_text(text.replace("pass", "fly"))


def test_a_folders_sheets_are_verified_and_its_exports_left_alone():
    game = played("rami", 6, players=["Zoë", "Bruno", "Łukasz", "Daan"])
    Path("night.csv").write_text(sheet(game, ";", True), "utf-8-sig")
    windows = {"PYTHONUTF8": "0", "PYTHONIOENCODING": "cp1252"}
    exported = cli("export", "night.csv", "--csv", env=windows).stdout
    assert "Zoë" in exported and "Łukasz" in exported
    Path("export.csv").write_text(exported, "utf-8")
    assert "1 good, 0 bad" in cli("verify", ".").stdout


def test_a_position_of_endless_words_is_refused_at_its_limit():
    with pytest.raises(RecordError, match="lack quotes than the limit of 2,000"):
        tablegame.from_text("game: rami\nposition: {hands: [[" + "„ " * 60_000 + "]]}")
