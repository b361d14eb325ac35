"""A guessed card is never shown, exported or judged as a fact."""

import base64
import json
import random
import re
import zlib

import pytest

import tablegame
from records.onlooker import HEARTS, KEEZEN, RAMI, REAL, played, struck_out, table_for
from tablegame import UsageError, svg
from tablegame._core.veiled import as_dealt
from tablegame._game import log_of
from tablegame._records.deals import dealing
from tablegame._show.page import replay_data

ROUND = RAMI + (
    "pile discard: 7C\nhand Anne: 3H 4H 9S 9D 9C KD 2S\n"
    "Anne: swap KD stock\nAnne: meld 9S 9D 9C\nBruno: swap 5H discard\nAnne: swap 2S discard\n"
)


def all_that_is_shown(game):
    page = replay_data(log_of(game), None, {}, {}, None)
    page = json.loads(zlib.decompress(base64.b64decode(page["packed"])))
    seats, versions = (None, *range(len(game.players))), range(2, game.version, 9)
    return {
        "page": (page["texts"], page["scores"]),
        "feeds": [game.feed(seat) for seat in seats],
        "positions": [game.at(version).position() for version in versions],
        "pictures": [game.at(version).picture(0) for version in versions],
        "events": [*map(str, game.events)],
        "rows": [*tablegame.rows(game)],
        "record": game.to_bytes(),
    }


@pytest.mark.parametrize(
    ("name", "variants", "own"),
    [
        ("keezen", (), None),
        ("keezen", ("dog",), 0),
        ("rami", (), None),
        ("rami", ("pass-left",), 0),
        ("hearts", (), None),
    ],
)
def test_other_guesses_change_nothing_that_is_shown(name, variants, own, monkeypatch):
    table = table_for(name, variants, bot="random")
    text = struck_out(
        played(seed=1, options={} if name == "keezen" else {"limit": 5}, **table), own
    )
    text, games = "\n".join(text.splitlines()[:40]), []
    for salt in (1, 2):
        monkeypatch.setattr(dealing, "Random", lambda seed, salt=salt: random.Random(seed + salt))
        games.append(tablegame.from_text(text, plugins=table["plugins"]))
    first, second = (as_dealt(log_of(game)).events(0, game.version) for game in games)
    assert first != second
    assert all_that_is_shown(games[0]) == all_that_is_shown(games[1])


def test_a_later_line_makes_a_card_known():
    text = KEEZEN + "A: K\nB: fold\nC: fold\nD: fold\n"
    assert tablegame.from_text(text).view(0)["hand"] == ["?"] * 4
    assert tablegame.from_text(text + "A: 5\n").at(10).view(0)["hand"] == ["5", "?", "?", "?"]


def test_a_stand_in_that_equals_a_named_card_stays_a_guess():
    """Bruno may have held both jokers, or have taken one."""
    game = tablegame.load(REAL / "two-jokers.txt")
    assert game.at(2).view(None)["discard"] == ["?"]


def test_a_guess_is_drawn_face_down():
    drawn = re.findall(r'"card:(.*?)"', tablegame.from_text(ROUND).picture(1))
    assert drawn == ["7C", *"??????"]
    assert "<text" not in svg.card(0, 0, "?")


def test_a_choice_is_judged_only_where_its_hand_is_known():
    game = played("keezen", 2)
    onlookers, annes = (
        tablegame.from_text("\n".join(struck_out(game, own).splitlines()[:16])) for own in (None, 0)
    )
    judged = [(read, tablegame.analyse(read, 0, jobs=1)) for read in (onlookers, annes)]
    assert len(judged[0][1]) < len(judged[1][1])
    for read, verdicts in judged:
        for before in (verdict.version - 1 for verdict in verdicts):
            assert read.at(before).view(0)["hand"] == game.at(before).view(0)["hand"]


def test_an_imagined_deal_keeps_what_is_known_and_deals_the_guesses_anew():
    game = tablegame.from_text(ROUND)
    hands = [game.imagine(0, seed=seed).position()["hands"] for seed in range(12)]
    assert all({"3H", "4H", "5H"} < {*annes} and "7C" in brunos for annes, brunos in hands)
    assert len({tuple(annes) for annes, _ in hands}) > 5


def test_a_game_with_guesses_is_not_played_on_or_stored():
    game = tablegame.load(REAL / "rami.txt").at(20)
    for deed in (
        lambda: game.play(1, "pass"),
        lambda: game.end("late"),
        lambda: game.take_back(4),
        lambda: game.legal_moves(1),
        game.header,
    ):
        with pytest.raises(UsageError, match="leaves cards unknown"):
            deed()
    with tablegame.open_store("evening.db") as store:
        with pytest.raises(UsageError, match="leaves cards unknown"):
            store.create(game)
        assert not [*store.find()]


@pytest.mark.parametrize(("line", "dealer"), [("", None), ("chance: dealer Bruno\n", 1)])
def test_a_dealer_that_no_move_reveals_is_shown_only_if_the_record_names_it(line, dealer):
    text = f"{HEARTS}{line}Chris: 2C\nDaan: 5C\n"
    game = tablegame.from_text(text, plugins=table_for("hearts")["plugins"])
    effects = [effect for entry in game.feed(None) for effect in entry["effects"]]
    assert {effect["seat"] for effect in effects if effect["type"] == "dealer"} == {dealer} - {None}
    assert game.view(0)["dealer"] == dealer
    assert str(game.events[0]) == f"* dealer {dealer or '?'}"
    assert ("dealer" in game.picture(0)) == bool(line)


def test_a_dealer_that_the_first_move_reveals_is_shown():
    text = "game: crazy-eights\nplayers: Anne, Bruno, Chris\npile discard: 5C\nChris: 7C\n"
    game = tablegame.from_text(text, plugins=table_for("crazy-eights")["plugins"])
    assert game.view(0)["dealer"] == 1
