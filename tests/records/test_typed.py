"""Records as people type and save them."""

import re
from pathlib import Path

import pytest

import tablegame
from playing import played
from tablegame import RecordError

TYPED = """\
game: rami
players: Anne, Chloé
position: hands: [[9H 10H JH KS 2C] [QH 3D 4D]], stock: [QS 5C 6C], discard: [KD]

1. Anne: swap KS stock
2. Anne: meld 9H 10H JH
3. Chloé: swap 3D discard
4. Chloé: add 1 QH
"""
FRENCH = re.sub(r"\b[JQK](?=[CDHS])", lambda found: "VDR"["JQK".index(found[0])], TYPED)
DUTCH = re.sub(r"\b[JQK](?=[CDHS])", lambda found: "BVH"["JQK".index(found[0])], TYPED)

HABITS = {
    "upper case": str.upper,
    "lower case": str.lower,
    "suit symbols": lambda text: re.sub(r"(?<=[0-9AJQK])H\b", "♥", text),
    "emoji": lambda text: re.sub(r"(?<=[0-9AJQK])S\b", "♠\ufe0f", text),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "typographic dashes": lambda text: text.replace("-", "–"),
    "blank lines": lambda text: text.replace("\n", "\n \n\n"),
    "indents": lambda text: text.replace("\n", "  \n   "),
    "a space before a colon": lambda text: text.replace(":", "\u202f:"),
    "a title": lambda text: "Friday at the club\n==================\n\n" + text,
    "a title with a comma": lambda text: "Game, set and match\n" + text,
    "a title with a colon": lambda text: "Final: table 2\n" + text,
    "comments": lambda text: "# typed up\n" + text.replace("\n", "  # so it was\n"),
    "no move numbers": lambda text: re.sub(r"(?m)^\d+\. ", "", text),
    "other move numbers": lambda text: re.sub(r"(?m)^(\d+)\. ", r"\1) ", text),
    "seats by number": lambda text: text.replace("Anne:", "0:").replace("Chloé:", "seat 1:"),
    "no colon after the seat": lambda text: text.replace("Anne:", "Anne"),
    "decomposed accents": lambda text: text.replace("é:", "e\u0301:"),
    "no versions, defaults or digests": lambda text: re.sub(
        r"(?m)^(format|check|options|result|digest):.*\n|(?<=[a-z]) 1(?=,|\n\w+:)", "", text
    ),
    "no last line break": str.rstrip,
}


def saved():
    names = ["Anne", "Chloé", "Daan", "Eef"]
    return played("keezen", 40, players=names, variants=["keezen-jokers"]).to_text()


def essence(game):
    return game.events, game.position(), len(game.players)


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("clean", [TYPED, saved()], ids=["typed", "saved"])
def test_a_habit_of_typing_changes_nothing(clean, habit):
    assert essence(tablegame.from_text(HABITS[habit](clean))) == essence(tablegame.from_text(clean))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_way_of_saving_changes_nothing(encoding, newline):
    Path("game.txt").write_text(TYPED, encoding, newline=newline)
    game = tablegame.load("game.txt")
    assert (game.players, game.events) == (("Anne", "Chloé"), tablegame.from_text(TYPED).events)


@pytest.mark.parametrize(("language", "text"), [("fr", FRENCH), ("nl", DUTCH)])
def test_court_cards_are_read_and_written_in_the_records_language(language, text):
    expected = essence(tablegame.from_text(TYPED))
    assert essence(tablegame.from_text(text, language=language)) == expected
    game = tablegame.from_text(f"language: {language}\n{text}")
    assert essence(game) == essence(tablegame.from_text(game.to_text())) == expected
    assert text.splitlines()[-1] in game.to_text()


@pytest.mark.parametrize("text", [FRENCH, DUTCH, TYPED.replace("1 QH", "1 VH")])
def test_without_a_language_a_v_is_never_guessed(text):
    with pytest.raises(RecordError, match="add the line `language: fr` or `language: nl`"):
        tablegame.from_text(text)


@pytest.mark.parametrize("language", ["fr", "nl"])
def test_keezens_squares_are_not_taken_for_court_cards(language):
    game = played("keezen", 300)
    game.language = language
    for text in (game.to_text(), game.to_text().upper(), game.to_text().lower()):
        assert tablegame.from_text(text).events == game.events


def test_a_disputed_move_gets_its_line_the_rule_and_the_nearest_legal_moves():
    with pytest.raises(RecordError) as caught:
        tablegame.from_text(TYPED.replace("9H 10H JH\n", "10H JH QS\n"))
    fault, table = str(caught.value).split("\n\n")
    assert table.startswith("The position above that line, which `replay --to 1` shows too:\nRami")
    assert fault.splitlines() == [
        "line 6: 2. Anne: meld 10H JH QS",
        "  event 2: 10H JH QS is neither a run in one suit nor a set of one rank [not_a_meld]",
        "  nearest legal moves: meld 9H 10H JH; pass",
    ]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("1. Anne", "1. Ane", r"line 5: .*\n.*did you mean 'Anne'"),
        ("1. Anne", "1. Chloé", r"line 5: .*\n.*Anne is to move"),
        ("1. Anne", "1. 2", "numbered 0 to 1"),
        ("players", "plyers", r"line 2: .*\n.*did you mean 'players'"),
        ("rami", "ramy", r"line 1: .*\n.*did you mean 'rami'"),
        ("game: rami", "game: rami\noptions: limit=0", r"line 2: .*\n.*1 to 10000"),
        ("[KD]", "[KD", r"line 3: .*\n.*a bracket or a quote is missing"),
        ("[KD]", "[KS]", r"line 3: .*\n.*KS 2 times"),
        ("add 1 QH", "add 1 QH\nresult: Anne", "the game is not over"),
        ("add 1 QH", "add 1 QH\nvariants: rachat", "belongs in the header"),
        ("Anne, Chloé", "Anne, Anne", "the name of several seats"),
    ],
)
def test_what_is_wrong_is_named_with_its_line(old, new, words):
    with pytest.raises(RecordError, match=words):
        tablegame.from_text(TYPED.replace(old, new))


def test_notes_meta_and_an_ending_can_be_typed():
    game = tablegame.from_text(
        f"date: 1 May\n{TYPED}note: at last\nnote: well seen\nend forfeit Chloé: had to leave\n"
    )
    assert (game.meta, game.notes) == ({"date": "1 May"}, {3: "at last\nwell seen"})
    assert (game.outcome.winners, game.outcome.reason) == ((0,), "had to leave")


def test_a_saved_record_may_be_carried_on_by_hand():
    game = played("rami", 1)
    text = game.to_text().partition("result:")[0] + f"{game.to_move[0]}: pass\n"
    assert tablegame.from_text(text).version == game.version + 1
