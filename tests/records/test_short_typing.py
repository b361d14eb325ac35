"""Short ways to type a move, a name and a result."""

import pytest

import tablegame
from processes import cli
from records.onlooker import KEEZEN, RAMI, REAL
from tablegame import RecordError

OPENING = "Anne: K enter\nBruno: fold\nChris: A enter\nDaan: fold\nAnne: Q a0-a12\n"
TURNS = "Anne: swap ? stock\nAnne: meld 3H 4H 5H\nBruno: swap JS discard\nBruno: add 1 6H\n"


def events_of(text):
    return [*map(str, tablegame.from_text(text).events)]


@pytest.mark.parametrize(
    "lines",
    [
        "Deal 1\nAnne: K enters\nBruno: folds\nChris: A\nDaan: pass\nAnne: Q\n",
        "A: K\nb: fold\nCh: A\nD fold\nA: Q\n",
        "language: fr\nAnne: R sort\nBruno: se couche\nChris: A sortie\nDaan: passe\nAnne: D\n",
        "language: nl\nAnne: H opzetten\nBruno: pas\nChris: A zet op\nDaan: past\nAnne: V a0-a12\n",
    ],
)
def test_keezen_in_short_and_in_three_languages(lines):
    assert events_of(KEEZEN + lines) == events_of(KEEZEN + OPENING)


@pytest.mark.parametrize(
    "lines",
    [
        "language: fr\nA: échange ? talon\nA: pose 3♥ 4♥ 5♥\nB: echange V♠ défausse\nB: ajoute 1 6",
        "language: nl\nA: ruil ? stok\nA: leg 3H 4H 5H\nB: ruil BS aflegstapel\nB: leg aan 1 6H",
    ],
)
def test_rami_in_french_and_dutch(lines):
    assert events_of(RAMI + lines) == events_of(RAMI + TURNS)


@pytest.mark.parametrize(
    "line", ["hand Anne: 5 ? ?", "main Anne: 5 ? ?", "hand\xa0A: ? 5 ?", "A: hand 5 ? ?"]
)
def test_a_hand_line(line):
    assert tablegame.from_text(KEEZEN + OPENING + line).view(0)["hand"] == ["5", "?", "?"]


@pytest.mark.parametrize("seat", range(4))
def test_a_card_alone_is_played_and_not_given(seat):
    assert events_of(f"{KEEZEN}{'ABCD'[seat]}: K")[-1] == f"{seat} K enter"


def test_a_card_alone_needs_one_reading():
    with pytest.raises(RecordError, match="that could mean swap QC stock or"):
        tablegame.from_text(RAMI + "Anne: swap Q stock")
    hand = "hand Anne: QH 2C 3C 4C 9D 9S KS\n"
    assert events_of(RAMI + hand + "Anne: swap Q stock")[-1] == "0 swap QH stock"


def test_an_initial_must_fit_one_name():
    header = "game: keezen\nplayers: Anne, Arno, Jean-Paul, Zoé de Vries\n"
    assert events_of(header + "An: K\nAr: fold\nJP: fold\nZoé: fold")[-1] == "3 fold"
    assert events_of(header + "zoe de vries: K")[-1] == "3 K enter"
    with pytest.raises(RecordError, match=r"Anne.*Arno"):
        tablegame.from_text(header + "A: K")


@pytest.mark.parametrize(
    ("text", "winners", "scores", "ranks"),
    [
        (KEEZEN + "result: winners Anne, Chris", (0, 2), (), (1, 2, 1, 2)),
        (KEEZEN + "result: winners Bruno", (1, 3), (), (2, 1, 2, 1)),
        (KEEZEN + "result: Anne and Chris; scores 4, 2, 4, 1", (0, 2), (4, 2, 4, 1), (1, 2, 1, 2)),
        (KEEZEN + "result: ranks 2 1 2 1", (1, 3), (), (2, 1, 2, 1)),
        (KEEZEN + "uitslag: Anne+Chris", (0, 2), (), (1, 2, 1, 2)),
        (RAMI + "Résultat : Anne 22, Bruno 47", (0,), (22, 47), (1, 2)),
        (RAMI + "result: winners Anne, scores 22, 47", (0,), (22, 47), (1, 2)),
        (RAMI + "result: 22, 47", (0,), (22, 47), (1, 2)),
        (RAMI + "result: scores 22, 47", (0,), (22, 47), (1, 2)),
        (RAMI + "result: scores Bruno 10, Anne 101", (1,), (101, 10), (2, 1)),
    ],
)
def test_a_result_alone(text, winners, scores, ranks):
    game = tablegame.from_text(text)
    outcome = game.outcome
    assert (outcome.winners, outcome.scores, outcome.ranks) == (winners, scores, ranks)
    assert (game.over, game.events) == (True, ())
    assert tablegame.from_bytes(game.to_bytes()).outcome == outcome


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (KEEZEN + "result: winners Anne, Bruno", "the winners are no team"),
        (KEEZEN + "result: scores 1, 2, 3, 4", "name the winners"),
        (RAMI + "result: ranks 2, 2", "the best rank is 1"),
        (KEEZEN + "result: winners Zed", "unknown player 'Zed'"),
        (KEEZEN + "result: Anne\nresult: Anne", "the result is given twice"),
        (RAMI + "result: winners Bruno; scores 22, 47", "somebody else has won"),
    ],
)
def test_a_result_that_cannot_be(text, why):
    with pytest.raises(RecordError, match=why):
        tablegame.from_text(text)


def test_a_result_alone_has_no_replay():
    assert "no moves to replay" in cli("replay", REAL / "result-only.txt").stdout
