"""Records as people really send them. Each file in `typed` stands for a kind."""

import re
import sys
import unicodedata
from pathlib import Path

import pytest

import tablegame
from playing import keezen, played, rami
from processes import run
from tablegame import RecordError

FOLDER = Path(__file__).parent / "typed"
CLEAN = (FOLDER / "clean.txt").read_text()
HEADER = CLEAN.partition("\n\n")[0] + "\n"
KEEZEN = """\
game: keezen
players: Anne, Bruno, Chris, Daan
position: {pawns: [[c8] [] [] []], hands: [[10 Q A] [K] [2] [3]]}
Anne: 10 c8-d2
"""


def same(game, text=CLEAN):
    clean = tablegame.from_text(text)
    return (game.players, game.events, game.position()) == (
        (clean.players, clean.events, clean.position())
    )


def sent(name):
    return tablegame.load(FOLDER / f"{name}.txt")


@pytest.mark.parametrize(
    "name",
    [
        *("invisible-mark", "annotations", "card-spellings", "spreadsheet-rows"),
        *("opening-note", "result-first", "comment"),
    ],
)
def test_it_is_the_clean_game(name):
    assert same(sent(name))


def test_annotations_and_an_opening_note_are_kept():
    assert sent("annotations").notes == {0: "!", 1: "?!"}
    assert tablegame.from_text(sent("opening-note").to_text()).meta == {"note": "the last round"}


@pytest.mark.parametrize(
    ("after", "note"),
    [
        ("!!", "!!"),
        (" ⁉", "!?"),
        (" (at last)", "at last"),
        ("? {a slip}", "? a slip"),
        (".", None),
    ],
)
def test_a_remark_after_a_move_becomes_its_note(after, note):
    for text in (CLEAN, KEEZEN):
        game = tablegame.from_text(text.rstrip() + after)
        assert same(game, text)
        assert game.notes.get(game.version - 1) == note


def test_no_invisible_character_makes_a_difference():
    marks = [chr(n) for n in range(sys.maxunicode) if unicodedata.category(chr(n)) == "Cf"]
    for mark in marks:
        assert same(tablegame.from_text(re.sub(r"\b|(?<=n)", mark, CLEAN))), ascii(mark)
    assert str(rami("7H 8H 9H").parse(0, "\u202ameld 7H\u2069 8\ufe01H 9H")) == "meld 7H 8H 9H"


def test_a_joiner_that_spells_a_name_stays():
    name = "علی\u200cرضا"
    assert tablegame.from_text(CLEAN.replace("Bruno", name)).players[1] == name


@pytest.mark.parametrize(
    "ten", ["TC", "t♣", "♣10", "♣T", "C10", "ct", "0C", "10-C", "🃚", "klaveren10", "ten-clubs"]
)
def test_a_card_may_be_spelt_otherwise_in_moves_positions_and_shuffles(ten):
    assert same(tablegame.from_text(CLEAN.replace("10C", ten)))
    wrapped = (FOLDER / "wrapped-shuffle.txt").read_text()
    assert same(tablegame.from_text(wrapped.replace("10C", ten)), wrapped)


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        *[(typed, "QH") for typed in ("queen of hearts", "dame de cœur", "hartenvrouw", "♥ Q")],
        *[(typed, "AS") for typed in ("1S", "as de pique", "schoppen aas", "A S", "SA")],
        *[(typed, "JK") for typed in ("joker", "🃏")],
    ],
)
def test_a_card_may_be_said_in_words(typed, card):
    assert rami("QH AS JK", phase="swap").parse(0, f"swap {typed} stock").card == card


@pytest.mark.parametrize("ten", ["T", "TH", "♥10", "H10", "ten", "10♥"])
def test_in_keezen_a_square_is_never_taken_for_a_card(ten):
    assert same(tablegame.from_text(KEEZEN.replace("10", ten)), KEEZEN)
    assert str(keezen("c8|||", "A").parse(0, "1 c8-c9")) == "A c8-c9"


@pytest.mark.parametrize(
    "rows",
    [
        "No\tPlayer\tMove\n1\tAnne\tswap 10C stock\t\t\n2\tAnne\tadd 1 8H",
        "N\tPlayer\tMove\tTime\n1\tAnne\tswap 10C stock\t20:15\n\tAnne\tadd 1 8H\t20:16",
        "1;Anne;swap 10C stock;\n2;Anne;add 1 8H;",
        '1,Anne,"swap 10C stock"\n2,Anne,"add 1 8H"',
        "1\t0\tswap\t10C\tstock\n2\t0\tadd\t1\t8H",
        "1 Anne swap 10C stock\n2 0 add 1 8H",
        "| N | Joueur | Coup |\n|--|--|--|\n| 1 | Anne | swap 10C stock |\n| 2 | Anne | add 1 8H |",
        "- Anne: swap 10C stock\n> 2. Anne: add 1 8H",
        "Anne: swap 10C stock\x00\n\x1b[1mAnne\x1b[0m: add 1 8H\x1a",
        "Anne: swap 10C stock\u2028Anne: add 1 8H",
    ],
)
def test_events_may_be_rows_or_a_list(rows):
    assert same(tablegame.from_text(HEADER + rows))


@pytest.mark.parametrize("gap", "\t;,")
def test_a_whole_record_may_be_a_sheet(gap):
    position = '"' + HEADER.partition("position: ")[2].strip() + '"'
    rows = [
        *(["game", "rami", ""], ["players", "Anne", "Bruno"], ["position", position, ""], ["", ""]),
        *(["N", "Player", "Move", "Note"], ["1", "Anne", "swap 10C stock", "why: luck"]),
        ["2", "Anne", "add 1 8H", ""],
    ]
    game = tablegame.from_text("\n".join(map(gap.join, rows)))
    assert same(game)
    assert game.notes == {0: "why: luck"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("names", [("Åsa", "ñ€"), ("Таня", "李明"), ("😀" * 60, "→←↑↓" * 20)])
def test_no_name_is_too_unusual_for_its_encoding(names, encoding):
    for title in ("", "\u200e", "🎉 Finale\n", "-" * 31 + "\n"):
        Path("a.txt").write_text(title + tablegame.new("rami", players=names).to_text(), encoding)
        assert tablegame.load("a.txt").players == names


def test_a_file_in_no_encoding_that_we_read_is_refused():
    Path("a.txt").write_bytes(b"game: rami \x81\n")
    with pytest.raises(RecordError, match="can't be decoded"):
        tablegame.load("a.txt")


def test_french_spacing_in_windows_1252_is_not_taken_for_utf8():
    text = CLEAN.replace("Anne:", "RENÉ\xa0:").replace("Anne", "RENÉ") + "note: un «\xa0café\xa0»"
    Path("a.txt").write_text(text, "cp1252")
    assert tablegame.load("a.txt").notes == {1: "un «\xa0café\xa0»"}


def test_a_shuffle_may_be_wrapped():
    assert str(sent("wrapped-shuffle").events[2]) == "0 swap AC stock"
    game = played("keezen", 3)
    text = re.sub(r"((?:\w+ ){9})(?=\w+ \w)", "\\1\n", game.to_text().replace(": give", " give"))
    assert tablegame.from_text(text).events == game.events


def test_surnames_may_come_first():
    assert sent("surname-first").players == ("Martin, Anne", "Petit, Bruno")
    text = CLEAN.replace("Anne, Bruno", "Anne; Petit, Bruno").replace("Anne", "Martin, Anne")
    game = tablegame.from_text(f"{text}end forfeit Petit, Bruno: left\nresult: Martin, Anne")
    assert game.outcome.winners == (0,)
    with pytest.raises(RecordError, match="a comma is a part of a name"):
        tablegame.from_text(KEEZEN.replace("Bruno,", "Bruno;"))


@pytest.mark.parametrize(
    ("players", "loser", "count"),
    [
        ("Anne and Tom", "Anne", 2),
        ("Anne, Tom et Els", "Els", 3),
        ("Anne, Tom en Els", "Tom en Els", 2),
    ],
)
def test_an_and_parts_two_players_unless_the_record_calls_them_one(players, loser, count):
    game = tablegame.from_text(f"game: rami\nplayers: {players}\nend forfeit {loser}: left")
    assert len(game.players) == count
    assert tablegame.from_text(game.to_text()).players == game.players


def test_a_card_in_words_may_stand_in_a_position_in_quotes():
    assert same(tablegame.from_text(CLEAN.replace("QH", '"queen of hearts"')))


def test_a_result_at_the_top_is_checked_too():
    with pytest.raises(RecordError, match=r"line 3: .*\n.*not over"):
        tablegame.from_text(CLEAN.replace("position", "result: Anne\nposition"))


def test_a_lot_may_name_a_player():
    game = tablegame.from_text("game: rami\nplayers: Anne, Bruno\nchance: dealer Bruno")
    assert str(game.events[0]) == "* dealer 1"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CLEAN.replace("swap 10C", "swap 1OC"), "'1OC' is not a card"),
        (CLEAN.replace("add 1 8H", "meld TC 8X QH"), "'8X' is not a card"),
        (CLEAN.replace("QH 10C", "TC QX"), "'QX' is not a card"),
        ("game: rami\nchance: dealer 0\nchance: shuffle AC TC 1X", "can't give '1X'"),
        (KEEZEN.replace("Anne: 10", "Anne: 11"), "'11' is not a card"),
        (CLEAN.replace("add 1 8H", "add 1 9C!"), "you don't hold 9C"),
        (CLEAN.replace("stock\n", "stock; pass\n"), "can't be read"),
        (HEADER + "N\tPlayer\tMove\n1\t\tswap 10C stock", "the player's cell is empty"),
        (CLEAN.replace("position", "limit: 200\nposition"), "did you mean `options: limit=200`"),
        ("game: rami\nhouse rules: rachat\n" + CLEAN[11:], "did you mean `variants: rachat`"),
        (CLEAN.replace("rami", "Rami 51"), "`variants: rami-51`"),
        ("game: rami\nplayers: Anne, Tom and Els\nend forfeit Anne: x", "name in quotes"),
        *[
            (f"game: rami\nplayers: Anne, Bruno\n{ending}", "`end forfeit NAME: REASON`")
            for ending in ("end: forfeit Bruno", "Bruno: resigns", "winner: Anne")
        ],
        (CLEAN + "end forfeit Anne: left\nresult: Anne", "won by Bruno$"),
    ],
)
def test_an_error_names_its_cause(text, words):
    with pytest.raises(RecordError, match=words):
        tablegame.from_text(text)


@pytest.mark.parametrize(
    ("old", "new"),
    [("2. Anne: add 1 8H", "2. Anne: pass"), ("result:", "Bruno: swap KS stock\nresult:")],
)
def test_the_lines_that_an_error_says_to_delete_are_those_in_the_way(old, new):
    text = tablegame.from_text(CLEAN).to_text().replace(old, new)
    with pytest.raises(RecordError, match="delete its") as caught:
        tablegame.from_text(text)
    named = re.findall("check|result|digest", str(caught.value).partition("delete its")[2])
    assert ("check" in named) == ("pass" in new)
    assert tablegame.from_text(re.sub(rf"(?m)^({'|'.join(named)}):.*", "", text)).version > 1


@pytest.mark.parametrize(
    "text",
    [
        "'game: rami\\nposition: hands: [' + '«a ' * 90_000",
        "'game: rami\\noptions: a=[' + '„a ' * 90_000",
        "'game: rami\\nplayers: ' + '«a,' * 10**6",
        "'game: rami\\nplayers: ' + ',' * 10**7",
        "'game: rami\\nplayers: «a»' + ' ' * 10**6 + 'b'",
        "'game: rami\\nchance: dealer 0\\n' + '\\\\\"' * 10**6 + '#\\nx'",
        "'game: rami\\nposition: {\\n' * 30_000",
        "'game: rami\\nposition: {\\n' + 'position: {\\n' * 50_000 + 'game: rami'",
    ],
)
@pytest.mark.slow
def test_no_long_text_makes_the_reader_quadratic(text):
    program = (
        "import resource, tablegame; resource.setrlimit(resource.RLIMIT_CPU, (30, 30))\n"
        f"tablegame.from_text({text})"
    )
    assert "RecordError" in run(sys.executable, "-c", program, status=1).stderr
