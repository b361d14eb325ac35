"""Records that no deal explains, and results that would rest on a guess."""

import pytest

import go_fish
import hearts
import tablegame
from processes import cli
from records.onlooker import HEARTS, KEEZEN, RAMI, REAL
from tablegame import RecordError
from tablegame._records.deals import search

MATCH = (REAL / "rami.txt").read_text()
MELD = RAMI + "Anne: swap ? stock\nAnne: meld 3H 4H 5H\n"
SHORT_STOCK = RAMI + (
    "position: {hands: [[8H, 2C], [9S, KD]], stock: [3D, 4D], discard: [5S]}\n"
    "Anne: swap 2C stock\nBruno: swap KD stock\nBruno: pass\n"
)


def refusal(text):
    with pytest.raises(RecordError) as caught:
        tablegame.from_text(text, plugins=[hearts, go_fish])
    return str(caught.value)


@pytest.mark.parametrize(
    ("text", "line", "why"),
    [
        ((REAL / "fifth-king.txt").read_text(), 9, "Bruno can't have a fifth king since the"),
        (KEEZEN + "A: K\nB: fold 3 9 Q 2 A\n", 4, "Bruno holds A, so the rules don't allow"),
        (KEEZEN + "A: K\nB: fold 3 9\n", 4, "Bruno's hand has 5 cards here, not 2"),
        (KEEZEN + "A: K\nB: fold\nC: fold\nD: fold\nA: 5 a0-a7\n", 7, "from a0 to a5"),
        (KEEZEN + "hand Anne: A 2 6 7 K\nAnne: give 3\n", 4, "Anne's hand is A 2 6 7 K"),
        (KEEZEN + "hand Anne: A 2 6 7 K\nAnne: fold\n", 4, "Anne holds A K"),
        (KEEZEN + "hand Anne: A 2 6 7 X\n", 3, "'X' is no card of this game"),
        (KEEZEN + "Anne: K enter\nChris: K enter\n", 4, "Bruno is to move"),
        (KEEZEN + "chance: dealer Daan\nBruno: K enter\n", 4, "Anne is to move"),
        (KEEZEN + "Anne: K enter\ntake back: to event 6\n", 4, "delete the lines"),
        (MELD + "Bruno: swap 4H discard\n", 5, "Bruno can't have 4H, which is in a meld"),
        (MELD + "shows Anne: 2C\n", 5, "the round isn't over"),
        (RAMI + "Anne: swap ? stock\nAnne: meld 3H 4H 6H\n", 4, "[not_in_sequence]"),
        (RAMI + "Anne: swap ? stock\nAnne: meld ? ? ?\n", 4, "name them in place of ?"),
        (KEEZEN + "A: K\nB: K\nC: K\nD: K\nA: K\n", 7, "Anne can't have a fifth king"),
        (KEEZEN + "Anne: 5\n", 3, "no move can be made with '5' alone"),
        (HEARTS + "Anne: 3C\n", 3, "the 2 of clubs leads"),
        (HEARTS + "Chris: 3C\n", 3, "the 2 of clubs leads"),
        (HEARTS + "C: 2C\nD: AC\nA: 3D\nB: 5C\nD: KC\nA: 4C\n", 8, "Anne can't have 4C"),
        (MATCH.replace("shows Anne: AS 2S", "shows Anne: AS 3C", 1), 41, "3C, which is in a meld"),
        (MATCH.replace("shows Anne: AS 2S", "shows Anne: AS", 1), 41, "2 cards here, not 1"),
        (MATCH + "result: winners Bruno\n", 169, "the game is won by Anne"),
        (MATCH + "Anne: swap ? stock\n", 169, "the game is over"),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_the_first_line_that_cannot_be_is_named(text, line, why):
    first, reason, *_ = refusal(text).splitlines()
    assert first.startswith(f"line {line}: ")
    assert why in reason


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (MATCH.replace("shows Anne: AS 2S\n", "", 1), "add `shows Anne: CARDS` after this line"),
        (MATCH.replace("shows Bruno: 10D", "shows Bruno: ?"), "add `shows Bruno: CARDS`"),
        (MATCH[: MATCH.rindex("shows")], "add `shows Bruno: CARDS`"),
        ("game: go-fish\nplayers: Anne, Bruno\nAnne: ask Bruno 7\n", "add `hand Bruno: CARDS`"),
        (SHORT_STOCK, "Write ? for each further card of its stock"),
    ],
    ids=["first round", "a question mark", "last round", "an answer", "short stock"],
)
def test_what_rests_on_unknown_cards_asks_for_a_line(text, advice):
    assert advice in refusal(text)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("Anne: K erop", "nearest legal moves: K enter"),
        ("dealer: Anne", "write `chance: dealer NAME`"),
        ("scores: 1, 2", "write `result: scores NUMBER, NUMBER`"),
    ],
)
def test_the_advice_rests_on_no_guess(line, advice):
    assert refusal(KEEZEN + line).split("\n\n")[0].endswith(advice)


def test_a_short_stock_reads_once_it_is_mended_either_way():
    longer = tablegame.from_text(SHORT_STOCK.replace("4D]", "4D, ?, ?]"))
    assert longer.view(None)["totals"] == [0, 0]
    ran_out = tablegame.from_text(SHORT_STOCK + "shows Anne: 8H 3D\n")
    assert ran_out.view(None)["totals"] == [11, 13]


def test_a_fault_shows_the_table_and_can_be_replayed_up_to_there():
    path = REAL / "fifth-king.txt"
    table = cli("verify", path, status=1).stderr.partition("`replay --to 11` shows too:\n")[2]
    assert "Last: Anne, 5 a0-a5" in table
    done = cli("replay", path, "--to", "11")
    assert table in done.stdout
    assert "line 9" in done.stderr
    assert "a fifth king" in cli("replay", path, "--to", "12", status=1).stderr


def test_a_long_record_is_refused_before_any_search(monkeypatch):
    monkeypatch.delattr(search._Search, "run")
    assert "10,000" in refusal(RAMI + "Anne: swap ? stock\nBruno: swap ? stock\n" * 5001)


def test_the_search_gives_up_and_says_what_to_add(monkeypatch):
    monkeypatch.setattr(search._Search, "_replay", lambda *_: "the rules refuse it")
    assert "reached its limit; if they are right, add `hand NAME: CARDS`" in refusal(MELD)
