"""How to play is true of the set-up in force, and so is the reason why a move can't be made."""

import importlib
import itertools
import pickle
import random
import re

import pytest

import tablegame
import tablegame_keezen as kz
from playing import EXAMPLES, HOUSE, TABLES, VARIANTS, keezen, legal, play_on, rami, using
from plugins.making import altered_pig, new_with, variant
from processes import cli
from tablegame import Paragraph, Refusal, SetupError, UsageError, hookimpl

SETUPS = [(n, {"variants": v}) for n in HOUSE for v in [[], *([v] for v in VARIANTS[n] + HOUSE[n])]]
SETUPS += [(e.plugin.extends, using(e)) for e in map(importlib.import_module, EXAMPLES)]


def of(game):
    tables = [table for name, table in SETUPS if name == game]
    return pytest.mark.parametrize("table", tables, ids=lambda table: "+".join(table["variants"]))


def texts(game, **language):
    return {paragraph["topic"]: paragraph["text"] for paragraph in game.how_to_play(**language)}


def page(name, table):
    return " ".join(texts(tablegame.new(name, **table)).values())


def number(pattern, text):
    return int(found[1]) if (found := re.search(pattern, text)) else None


@pytest.mark.parametrize(("name", "variants"), TABLES)
def test_the_rules_are_about_a_page_in_each_language(name, variants):
    game = tablegame.new(name, variants=variants)
    english, *others = (texts(game, language=language) for language in ("en", "fr", "nl"))
    assert {"aim", "deal", "turn", "cards", "scoring", "end"} <= english.keys()
    assert 180 < len(" ".join(english.values()).split()) < 560
    for local in others:
        assert local.keys() == english.keys()
        assert not re.search(r"\b(the|and|your?|with|cards?)\b|[{}]", " ".join(local.values()))


@of("rami")
def test_what_is_said_of_rami_is_what_happens(table):
    text, game = page("rami", table), tablegame.new("rami", seed=1, **table)
    seats, position = len(game.players), game.position()
    assert number(r"Everybody gets (\d+)", text) == len(position["hands"][0])
    cards = [*itertools.chain(*position["hands"]), *position["stock"], *position["discard"]]
    assert (number(r"has (\d+) cards", text), number(r"(\d+) joker", text)) == (
        len(cards),
        cards.count("JK"),
    )
    assert ("First draw" in text) == (position["phase"] == "draw")

    hands = [["AH"], *[[f"{5 + seat}C"] for seat in range(1, seats)]]
    last = "discard AH" if position["phase"] == "draw" else "pass"
    ended = rami("", hands=hands, idle=99, round=1, **table)
    ended.play(0, last)
    points = ended.position()["last_round"]["points"]
    if "Everybody then adds the cards left" in text:
        assert points[1] == 6
        assert last != "pass" or points[0] == number(r"an ace counts (\d+)", text)

    limit = number(r"ends when a total reaches (\d+)", text)
    rounds = number(r"at most (\d+) round", text)
    if limit or rounds:
        late = {"totals": [0, limit + 50, *[0] * (seats - 2)]} if limit else {"round": rounds}
        ended = rami("", hands=hands, idle=99, **late, **table)
        ended.play(0, last)
        best = min if "The lowest total wins" in text else max
        assert ended.outcome.scores[ended.outcome.winners[0]] == best(ended.outcome.scores)


@of("keezen")
def test_what_is_said_of_keezen_is_what_happens(table):
    text, game = page("keezen", table), tablegame.new("keezen", players=4, seed=1, **table)
    assert number(r"Everybody gets (\d+)", text) == len(game.view(0)["hand"])
    assert ("give your partner" in text) == (game.view(0)["phase"] == "give")
    pawns = game.picture(0).count('data-mark="square:ah')
    assert number(r"Bring your (\d+)", text) == (
        None if "race-to-two" in table["variants"] else pawns
    )

    ranks = {"an ace": "A", "a king": "K", "a queen": "Q", "a 4": "4", "a 5": "5", "a 7": "7"}
    for words, uses in re.findall(r"With (an? \w+), (.*)", text):
        if card := ranks.get(words):
            game = keezen("b5|||", card, **table)
            paths = [e for m in game.legal_moves(0) for e in game.preview(0, m) if "path" in e]
            said = re.findall(r"(?:go|track) (\d+) (?:for|back)ward", uses)
            assert {len(e["path"]) for e in paths if e["type"] == "walk"} == set(map(int, said))
            assert ("from your nest" in uses) == (f"{card} enter" in legal(game))

    assert ("You can capture your own" in text) == (
        "2 a1-a3" in legal(keezen("a1 a3|||", "2", **table))
    )
    assert ("throw in your hand" in text) == (legal(keezen("|||", "2", **table)) == ["fold"])
    backs_out = any(re.match("4 ah1-d", move) for move in legal(keezen("ah1|||", "4", **table)))
    assert ("can't go backward" in text) != backs_out
    jumps = "2 ah1-ah3" in legal(keezen("ah1 ah2|||", "2", **table))
    assert not ("can't be passed or landed on" in text and jumps)
    door = "d17" if "tock" in table["variants"] else "d15"
    game = keezen(f"{door}|||", "6", **table)
    paths = [e["path"] for m in game.legal_moves(0) for e in game.preview(0, m) if "path" in e]
    assert ("may not overshoot" in text) != any("ah4" in path for path in paths)


def test_a_strangers_rule_is_explained_with_no_help():
    @hookimpl(wrapper=True)
    def card_actions(card):
        usual = yield
        return [*usual, kz.Walks(11)] if card == "J" else usual

    rule = variant("long-jack", "keezen", hooks=[card_actions], summary="A jack also walks")
    game = new_with(rule, name="keezen")
    assert re.search("With a jack, swap .*; or go 11 forward", texts(game)["cards"])
    assert "déplacez un pion de 11 en avant" in texts(game, language="fr")["cards"]
    assert game.how_to_play()[-1] == {
        "topic": "long-jack",
        "title": "long-jack",
        "text": "A jack also walks.",
    }
    picture = keezen("|||", "J", variants=["long-jack"], plugins=[rule]).picture(0)
    assert re.findall(">([^<]+)<", picture.partition('"card:J"')[2])[:3] == ["J", "+11", "swap"]


def test_what_cannot_be_read_from_the_hooks_is_not_claimed():
    @hookimpl(wrapper=True)
    def score_round():
        return tuple(min(points, 15) for points in (yield))

    @hookimpl(wrapper=True)
    def merit():
        return tuple(-part for part in (yield))

    said = texts(new_with(variant(hooks=[score_round, merit], title="Upside down")))
    assert "adds the cards" not in said["scoring"]
    assert said["scoring"].endswith("This may differ under “Upside down”: see below.")
    assert "The highest total wins." in said["end"]


def test_a_variant_adds_to_a_paragraph_replaces_one_and_has_its_own():
    @hookimpl
    def how_to_play():
        return [
            Paragraph("aim", "Be kind."),
            Paragraph("deal", "Gran deals.", replaces=True),
            Paragraph("tea", "The loser makes tea.", title="Tea", after="aim"),
        ]

    aim, tea, deal, *rest = new_with(variant(hooks=[how_to_play], summary="Unused")).how_to_play()
    assert aim["text"].endswith("keep your total low. Be kind.")
    assert (tea["title"], deal["title"], deal["text"]) == ("Tea", "The deal", "Gran deals.")
    assert "Unused" not in str(rest)


def test_a_game_that_explains_nothing_has_its_summary_and_its_refusals():
    @hookimpl
    def offer_move(move):
        return {"marks": [f"pile:{move}"]}

    game = tablegame.new("hog", plugins=[altered_pig(offer_move)])
    assert texts(game) == {"hog": "Roll a die, and know when to stop."}
    assert game.why_not(0, ["pile:roll"]) is None
    assert game.why_not(0, ["pile:hold"]) == "You have nothing to hold yet."
    assert game.why_not(0, ["card:2C"]) == "The rules allow no move with that now."


def test_the_command_explains_a_game_of_its_own():
    lines = cli("rules", "rami-51", "--option", "opening=30", "--language", "fr").stdout
    assert lines.startswith("Rami 51\n\nLe but\n")
    assert "valent au moins 30" in " ".join(lines.split())


# Why not


@pytest.mark.parametrize(
    ("pawns", "hand", "marks", "reason"),
    [
        ("a14|b0*||", "5 2", "card:5", "The guard on Seat 1's start can't be passed."),
        ("|||", "5 A", "card:5", "You have no pawn on the board, and a 5 doesn't bring one out."),
        ("d15|||", "9 2", "card:9", "That overshoots the home by 5."),
        ("a3|||", "J", "card:J", "No other colour has a pawn on the track to swap with."),
        ("a3|b0*||", "J", "card:J", "The guard on Seat 1's start can't be swapped."),
        ("ah1|||", "4 2", "card:4", "A pawn at home never moves backward."),
        (
            "a3|b3||",
            "5",
            "card:5 pawn:b3",
            "The pawn on square 3 after Seat 1's start is not yours to move.",
        ),
        ("a3 a14|b0*||", "5", "card:5 pawn:a14", "The guard on Seat 1's start can't be passed."),
        ("a3|||", "5", "card:5 pawn:nest-a", "A 5 doesn't enter a pawn."),
        (
            "a3|||",
            "5",
            "card:5 pawn:a3 square:a9",
            "A 5 goes 5 forward: from square 3 after Seat 0's start"
            " to square 8 after Seat 0's start.",
        ),
        (
            "a3 a14|b0*||",
            "7",
            "card:7 pawn:a3 square:a6",
            "After that, 4 steps would be left that you can't make.",
        ),
        (
            "a3 a14|b0*||",
            "7",
            "card:7 pawn:a14 square:b1",
            "The guard on Seat 1's start can't be passed.",
        ),
        ("a3|||", "5", "card:9", "You don't hold a 9."),
        ("a3 a14|b0*||", "7", "card:7 pawn:a14 square:a15", None),
        ("a3|b3||", "J", "card:J pawn:a3 pawn:b3", None),
        ("a3|||", "5", "pawn:a3", None),
    ],
)
def test_why_a_pawn_cannot_move(pawns, hand, marks, reason):
    assert keezen(pawns, hand).why_not(0, marks.split()) == reason


@pytest.mark.parametrize(
    ("phase", "marks", "reason"),
    [
        ("deposit", "card:7H card:8H pile:table", "A meld needs at least three cards."),
        (
            "deposit",
            "card:7H card:8H card:KC pile:table",
            "7♥ 8♥ K♣ is neither a run in one suit nor a set of one rank.",
        ),
        ("deposit", "card:KC meld:1", "K♣ doesn't fit meld 1, 2♠ 3♠ 4♠."),
        ("deposit", "meld:1", "None of your cards fits that meld."),
        (
            "deposit",
            "card:KC",
            "No meld that you can lay has K♣, and none on the table takes that.",
        ),
        ("deposit", "pile:stock", "You have made your exchange: now deposit or pass."),
        (
            "swap",
            "card:7H card:8H card:9H pile:table",
            "A turn starts with an exchange: swap a card first.",
        ),
        ("deposit", "card:9H card:7H", None),
        ("swap", "card:KC pile:stock", None),
    ],
)
def test_why_cards_cannot_be_laid(phase, marks, reason):
    game = rami("7H 8H 9H KC", melds=["2S 3S 4S"], phase=phase)
    assert game.why_not(0, marks.split()) == reason


def test_a_variants_veto_is_the_reason_in_the_readers_language():
    game = rami("2H 3H 4H KC", variants=["rami-51"])
    marks = ["card:2H", "card:3H", "card:4H", "pile:table"]
    assert game.why_not(0, marks) == "With that meld you can't reach 51 this turn."
    game = keezen("a1 a3|b0*||", "2 5", variants=["keezen-no-self-capture"])
    assert game.why_not(0, ["card:2", "pawn:a1"], language="fr") == (
        "Un pion ne peut pas en prendre un de sa couleur, comme il le ferait en case 3 après le"
        " départ de Joueur 0."
    )


def test_a_refusal_from_a_wrapper_round_the_steps_is_the_reason_too():
    @hookimpl(wrapper=True)
    def resolve_move(move):
        steps = yield
        return Refusal("no_fives", "fives are unlucky") if "5" in move.cards else steps

    rule = variant("lucky", "keezen", hooks=[resolve_move])
    game = keezen("a3|||", "5 2", variants=["lucky"], plugins=[rule])
    assert game.why_not(0, ["card:5"]) == "Fives are unlucky."


def test_a_seat_that_is_not_to_move_is_told_so_and_senseless_marks_are_refused():
    game = keezen("a3|||", "5")
    assert game.why_not(1, ["card:2"]) == "It is not your turn: Seat 0 is to move."
    for marks in ("card:5", [5], ["card:5"] * 101, None):
        with pytest.raises(UsageError, match="marks are a list"):
            game.why_not(0, marks)


@pytest.mark.parametrize(
    ("name", "table"), SETUPS, ids=lambda v: "+".join(v["variants"]) if isinstance(v, dict) else v
)
def test_any_touches_get_a_reason_unless_a_move_has_them(name, table):
    game, dice = tablegame.new(name, seed=2, **table), random.Random(2)
    for _ in range(3):
        if play_on(game, 21, seed=game.version).over:
            break
        seat = game.to_move[0]
        offers = [offer["marks"] for offer in game.offers(seat)]
        assert game.why_not(seat, dice.choice(offers)) is None
        parts = re.findall(r'data-mark="([^"]+)"', game.picture(seat))
        cards = [mark for mark in parts if mark.startswith("card:")]
        things = [mark for mark in parts if not mark.startswith("square")]
        tries = [[card] for card in cards[:4]] + [[dice.choice(cards), dice.choice(things)]]
        for marks in [*tries, [*tries[-1], dice.choice(parts)], ["card:??", "meld:x"]]:
            reason = game.why_not(seat, marks, language="nl")
            assert reason is None or not re.search(r"\b[a-h]h?\d|[{}]|\d[CDHS]\b", reason)
            if len(marks) == 1:
                assert (reason is None) == any(marks[0] in offer for offer in offers)


# The picture, and the words of a set-up


def test_one_life_is_explained_as_no_buy_back():
    game = tablegame.new("rami", variants=["rachat"], options={"lives": 1})
    assert "nobody is bought back" in texts(game)["end"]


def test_rami_51_counts_towards_the_opening():
    game = rami("7C 7D 7S 10H JH QH 2C", variants=["rami-51"])
    game.play(0, "meld 7C 7D 7S")
    assert "21 of 51, and still no run without a joker" in game.picture(1)
    game.play(0, "meld 10H JH QH")
    assert "Seat 0 has opened" in game.show(0)
    assert "Opening: 0 of 51" in game.show(1)


def test_a_variant_may_be_a_game_of_its_own_with_a_title():
    game = tablegame.new("rami-51", variants=["rachat"])
    assert (game.ruleset, game.variants) == ("rami", ("rachat", "rami-51"))
    assert game.show(language="fr").startswith("Rami 51 + Rachat,")
    assert "Rami 51 · round 1" in game.picture()


@pytest.mark.parametrize(
    ("name", "table", "french"),
    [
        ("rami", {"options": {"limit": 0}}, "la partie » doit valoir de 1 à 10000, et non 0"),
        ("keezen", {"players": 5}, "Keezen demande 4, 6 ou 8 joueurs, et non 5"),
        ("dog", {"variants": ["tock"]}, "« Dog » et « Tock » ne se jouent pas ensemble"),
        ("keezen", {"options": {"team_size": 3}}, "les équipes de trois demandent six joueurs"),
        ("rami", {"variants": ["rami-deal"], "players": 5}, "en laisseraient 2 au talon"),
        ("ramy", {}, "jeu introuvable : « ramy »"),
    ],
)
def test_an_error_about_a_set_up_translates(name, table, french):
    with pytest.raises(SetupError) as caught:
        tablegame.new(name, **table)
    error = pickle.loads(pickle.dumps(caught.value))
    assert french in error.translate("fr")
    assert error.translate("nl") != error.translate("en")
    assert str(error) == str(caught.value)
