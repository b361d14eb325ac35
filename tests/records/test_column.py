"""Records in one column of a spreadsheet, and saving under the name of a text or a sheet."""

import csv
import io
from pathlib import Path

import pytest

import tablegame
from playing import played
from processes import cli
from tablegame import RecordError, UsageError
from tablegame._records.text.column import from_column, to_column

FOLDER = Path(__file__).parent / "typed/rows"
NOTE = '=1+1, a "bold" move;=2+2\t#2\n@slow'


def noted(name):
    game = played(name, 6, players=["Anne", "Bruno", "Chloé", "Daan"])
    game.meta["club"], game.notes[3] = "-Les Amis, Lyon", NOTE
    return game


def content(game):
    return game.players, game.events, game.notes, game.meta


def pasted(lines, gap, before=0, after=0, quoting=csv.QUOTE_MINIMAL):
    rows = [[""] * before + [line] + [""] * after if line else [] for line in lines]
    csv.writer(sheet := io.StringIO(), delimiter=gap, quoting=quoting).writerows(rows)
    return sheet.getvalue()


def test_the_sample_gives_the_clean_game_and_keeps_its_note():
    game = tablegame.load(FOLDER / "one-column.csv")
    assert content(game) == content(tablegame.load(FOLDER / "clean.txt"))
    assert game.notes == {0: "safe"}


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize(("before", "after"), [(0, 0), (0, 1), (0, 3), (1, 0), (2, 2)])
@pytest.mark.parametrize(("gap", "encoding"), [(",", "utf-8"), (";", "cp1252"), ("\t", "utf-16")])
def test_saved_games_may_be_pasted_into_any_column(gap, encoding, before, after, quoting):
    games = [noted("rami"), noted("keezen")]
    games[0].end("late, and tired", forfeit=[1])
    lines = f"Friday, late\n{games[0].to_text()}\n{games[1].to_text()}Cheers,\nAnne".split("\n")
    Path("a.csv").write_bytes(pasted(lines, gap, before, after, quoting).encode(encoding))
    assert list(map(content, tablegame.load_all("a.csv"))) == list(map(content, games))


@pytest.mark.parametrize("after", [0, 2])
@pytest.mark.parametrize("gap", ",;\t")
def test_a_cell_may_hold_a_row_or_a_note_of_two_lines(gap, after):
    lines = (FOLDER / "clean.txt").read_text().splitlines()
    assert tablegame.from_text(pasted(lines, gap, 0, after)).notes == {0: "safe"}
    lines[3:] = ["Anne: swap 2C stock", 'note: "safe"\nbut slow']
    assert tablegame.from_text(pasted(lines, gap, 0, after)).notes == {0: '"safe"\nbut slow'}
    with pytest.raises(RecordError, match=r"^line 7: Anne: fly, high\n"):
        tablegame.from_text(pasted([*lines, "Anne: fly, high"], gap, 0, after))


def test_one_cell_may_hold_the_whole_record():
    game = noted("rami")
    assert content(tablegame.from_text(pasted([game.to_text()], ","))) == content(game)


def test_a_sheets_events_need_no_numbers_and_its_result_may_fill_several_cells():
    rows = (FOLDER / "clean.txt").read_text().splitlines()[2:3]
    text = "game,rami\nplayers,Anne,Bruno\n" + pasted(rows, ",")
    text += "Player,Move,Note\nAnne,swap 2C stock,safe\nend forfeit Bruno,left\n"
    game = tablegame.from_text(text + "result,winners,Anne,ranks,1,2")
    assert (game.notes, game.outcome.winners) == ({0: "safe"}, (0,))


def test_a_folders_columns_are_found():
    for name, gap, encoding in [("a.csv", ",", "utf-8"), ("b.tsv", "\t", "utf-16")]:
        lines = noted("rami").to_text().split("\n")
        Path(name).write_bytes(pasted(lines, gap).encode(encoding))
    Path("c.csv").write_text(pasted(lines, ";", 1, 1), "utf-8-sig")
    noted("keezen").save("d.csv")
    assert cli("verify", ".").stdout == "4 good, 0 bad\n"


@pytest.mark.parametrize("file", ["a.csv", "a.TSV", "a.text", "a.md", "a.log"])
@pytest.mark.parametrize("name", ["rami", "keezen"])
def test_a_name_for_text_gets_text_that_reads_back(name, file):
    game = noted(name)
    game.save(file)
    assert f"game: {name}" in Path(file).read_text("utf-8")
    assert content(tablegame.load(file)) == content(game)


@pytest.mark.parametrize("gap", ",;\t")
def test_a_saved_sheet_is_one_column_whichever_separator_is_expected(gap):
    game = noted("rami")
    game.save("a.csv")
    with open("a.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file, delimiter=gap))
    assert rows == [[line] if line else [] for line in game.to_text().splitlines()]


def test_no_cell_is_a_formula():
    text = "game: rami\n=1+1\n - Anne: pass\n@home\n+31\n"
    assert [row[0][0] for row in csv.reader(to_column(text).splitlines())] == list("g''''")
    assert from_column(to_column(text).replace("\r", "")) == text


@pytest.mark.parametrize("file", ["a.xlsx", "a.ods", "a.JSON", "a.html"])
def test_a_name_for_another_format_is_refused(file):
    with pytest.raises(UsageError, match=r"can't be saved as .* \.csv for a spreadsheet"):
        noted("rami").save(file)
    assert not Path(file).exists()


def test_a_line_that_no_cell_can_hold_is_refused():
    game = noted("rami")
    game.notes[0] = "x" * 40_000
    with pytest.raises(RecordError, match="too long for a cell"):
        game.save("a.csv")


def test_convert_writes_several_games_and_their_comments_to_a_sheet():
    Path("a.txt").write_text(
        f"Friday\n{noted('rami').to_text()}{noted('keezen').to_text()}", "utf-8"
    )
    cli("convert", "a.txt", "a.csv")
    cli("convert", "a.csv", "b.txt")
    assert "# Friday" in Path("b.txt").read_text("utf-8")
    assert list(map(content, tablegame.load_all("b.txt"))) == [
        content(noted(name)) for name in ("rami", "keezen")
    ]
    assert "can't be saved as .xlsx" in cli("convert", "a.txt", "a.xlsx", status=2).stderr
