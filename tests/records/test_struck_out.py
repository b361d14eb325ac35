"""Whole games, written down without their secrets, read back to the true board and totals."""

import json
import random
import re

import pytest

import hearts
import tablegame
from playing import EXAMPLES, HOUSE, VARIANTS
from processes import cli
from records.onlooker import HEARTS, RAMI, REAL, check_is_true, played, struck_out, table_for

SHORT = {"limit": 25}
KINDS = {
    "keezen": ("keezen", (), {}),
    "rami": ("rami", (), {"options": SHORT}),
    "hearts": ("hearts", (), {"options": SHORT, "bot": "random"}),
    "dog": ("keezen", ("dog",), {}),
    "rami-51": ("rami", ("rami-51",), {"options": {"limit": 100}}),
    "on-top": ("rami", (), {"options": SHORT | {"stock_return": "top"}}),
    "reshuffled": ("rami", ("rami-reshuffle",), {"options": SHORT, "players": 5, "bot": "random"}),
}


def read_back(table, seed, own=None, **how):
    game = played(seed=seed, **table)
    read = tablegame.from_text(struck_out(game, own, **how), plugins=table["plugins"])
    check_is_true(read, game, stride=41)


def of_kind(kind):
    name, variants, table = KINDS[kind]
    return table_for(name, variants, **table)


@pytest.mark.parametrize("kind", KINDS)
def test_an_onlookers_record_is_true(kind):
    read_back(of_kind(kind), 1)


@pytest.mark.parametrize("kind", ["keezen", "rami", "hearts"])
def test_a_player_may_add_their_own_hand(kind):
    read_back(of_kind(kind), 2, own=0)


@pytest.mark.parametrize("kind", ["keezen", "rami"])
def test_gifts_and_passes_may_be_written_out(kind):
    read_back(of_kind(kind), 3, leaves_out=False)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["keezen", "rami", "hearts"])
def test_more_records_are_true(kind):
    for seed in range(10, 20):
        read_back(of_kind(kind), seed, own=[None, 0][seed % 2])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "variant"), [(name, one) for name in HOUSE for one in VARIANTS[name] + HOUSE[name]]
)
def test_a_record_is_true_under_each_bundled_variant(name, variant):
    options = SHORT if name == "rami" and variant != "rami-rounds" else {}
    read_back(table_for(name, (variant,), options=options), 1)


@pytest.mark.slow
@pytest.mark.parametrize("example", EXAMPLES)
def test_a_record_is_true_under_each_example(example):
    plugin = __import__(example).plugin
    is_rami = plugin.extends == "rami"
    table = {"options": SHORT, "players": 4} if is_rami else {}
    read_back(table_for(plugin.extends, (plugin.name,), **table), 1)


@pytest.mark.parametrize("kind", ["keezen", "rami"])
def test_a_player_may_forget_some_of_their_own_cards(kind):
    game, luck = played(seed=4, **of_kind(kind)), random.Random(4)
    lines = [
        re.sub(r"(: swap|: give|hand \w+:) \w+", r"\1 ?", line) if luck.random() < 0.5 else line
        for line in struck_out(game, 0, leaves_out=False).splitlines()
    ]
    assert any(line.startswith("hand Anne: ?") for line in lines)
    check_is_true(tablegame.from_text("\n".join(lines)), game, stride=41)


@pytest.mark.parametrize(
    ("name", "winners", "scores"), [("keezen", (1, 3), (1, 4, 3, 4)), ("rami", (0,), (22, 47))]
)
def test_an_evening_has_its_result_and_is_saved_as_it_was_typed(name, winners, scores):
    game, text = tablegame.load(REAL / f"{name}.txt"), (REAL / f"{name}.txt").read_text()
    assert (game.outcome.winners, game.outcome.scores) == (winners, scores)
    assert game.to_text() == text
    assert tablegame.from_bytes(game.to_bytes()).to_text() == text


def test_a_card_that_is_played_may_be_either_of_its_copies():
    """Anne is dealt AC, melds one, and discards one when she has too few cards to have kept it."""
    assert str(tablegame.load(REAL / "two-packs.txt").events[-1]) == "0 discard 3S"


@pytest.mark.parametrize(
    "text",
    [
        RAMI + "Anne: swap 8S discard",
        RAMI + "pile discard: 5C\nAnne: swap ? discard\nBruno: swap ? discard",
        RAMI + "pile discard: 5C\nAnne: swap 8S discard\nBruno: swap ? discard",
        RAMI + "variants: rami-51\nBruno: draw stock\nBruno: meld AC AH AS",
        HEARTS + "Anne: play 2C\nBruno: play ?\nChris: play ?",
    ],
    ids=["unknown top", "unknown gifts", "known top", "half an opening", "in a trick"],
)
def test_a_move_that_needs_certain_unknown_cards_gets_them(text):
    last = tablegame.from_text(text, plugins=[hearts]).events[-1]
    assert str(last).partition(" ")[2] == text.rpartition(": ")[2]


def test_a_hand_that_is_shown_explains_the_knock_before_it():
    read_back(table_for("rami", ("knock",), players=4, options={"limit": 40}), 20, own=0)


def test_a_changed_game_is_saved_with_its_typed_lines_and_no_guess():
    game = tablegame.load(REAL / "rami.txt")
    game.meta["date"], game.notes[4] = "1 May", "too slow"
    again = tablegame.from_text(text := game.to_text())
    assert (again.meta, again.notes, again.outcome) == (game.meta, game.notes, game.outcome)
    assert "chance" not in text
    assert "pass" not in text
    assert tablegame.from_text(game.at(70).to_text()).view(None) == game.at(70).view(None)


def test_the_commands_take_an_evening():
    files = [REAL / f"{name}.txt" for name in ("keezen", "rami", "result-only")]
    assert "3 good, 0 bad" in cli("verify", *files).stdout
    assert "Won by Anne. Scores: 22, 47" in cli("replay", files[1]).stdout
    rows = json.loads(cli("standings", *files, "--json").stdout)["standings"]
    wins = {(row["game"], row["player"]): row["wins"] for row in rows}
    assert wins == {("keezen", name): 1 for name in ("Anne", "Bruno", "Chris", "Daan")} | {
        ("rami", "Anne"): 1,
        ("rami", "Bruno"): 0,
    }
    first = next(row for row in tablegame.rows(tablegame.load(files[1])) if "gave" in row)
    assert (first["player"], first["gave"], first["won"]) == ("Anne", "?", True)
