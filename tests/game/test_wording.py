"""An error about a set-up or a position has keys for a programmer, and words for a player."""

import pickle
import re
from types import SimpleNamespace

import attrs
import pytest

import hearts
import opening_thirty
import tablegame
from processes import cli
from tablegame import Phrase, SetupError, Variant, option

RAMI = {"hands": [["2H"], ["3H"]], "stock": ["4H"], "discard": ["5H"]}
KEEZEN = {"pawns": [["a3"], [], [], []], "hands": [["5"], ["2"], ["K"], ["7"]]}
ENGLISH = re.compile(r"\b(the|not|must|and|be|has|are|bad|needs?|expected|unknown|four|more|at)\b")


def error_of(name, **table):
    with pytest.raises(SetupError) as caught:
        tablegame.new(name, **table)
    return pickle.loads(pickle.dumps(caught.value))


@pytest.mark.parametrize(
    ("variants", "position", "english"),
    [
        ([], RAMI | {"turn": "x"}, "turn: expected a whole number of at most 18 digits, not 'x'"),
        ([], RAMI | {"hands": [["2H"], 3]}, "hands[1]: expected a list, not 3"),
        ([], RAMI | {"tern": 1}, "unknown key 'tern'; did you mean 'turn'?"),
        ([], {"hands": RAMI["hands"]}, "'stock' is missing"),
        ([], RAMI | {"stock": ["2H"]}, "it has 2H 2 times, and the pack has 1"),
        ([], RAMI | {"stock": ["\n"]}, "'\\n' is not a card"),
        ([], RAMI | {"stock": ["4H"] * 100_001}, "it has more than 100,000 values"),
        ([], RAMI | {"turn": 2}, "turn and dealer are seats, 0 to 1"),
        ([], RAMI | {"melds": [["7C", "8C", "10C"]]}, "invalid meld: "),
        ([], RAMI | {"due": ["Nothing()"]}, "due can't have 'Nothing()': 'these rules have no"),
        ([], RAMI | {"due": ["("]}, "due can't have '(': "),
        ([], RAMI | {"ended": {"reason": "tea", "forfeit": [5]}}, "there is no seat 5 to forfeit"),
        (["rachat"], RAMI | {"discard": []}, "the discard can't be empty; if a house rule allows"),
        (["rachat"], RAMI | {"buybacks": [0]}, "buybacks needs one entry for each seat"),
        (["rachat"], RAMI | {"buybacks": [0, 3]}, "with 3 lives, buybacks are 0 to 2"),
        (["rami-rounds"], RAMI | {"round": 6}, "in a match of 5 rounds there is no round 6"),
        ([], KEEZEN | {"pawns": [["a3"], ["a3"], [], []]}, "there are two pawns on a3"),
        ([], KEEZEN | {"pawns": [[""], [], [], []]}, "a pawn of colour a can't stand on ''"),
        (
            [],
            KEEZEN | {"pawns": [[f"a{n}" for n in range(5)], [], [], []]},
            "colour a has more than four",
        ),
        ([], KEEZEN | {"deal": 9}, "deal is 1 to 3"),
        ([], KEEZEN | {"gifts": [["2", "3"]] * 4}, "a gift has more cards than the 1 allowed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_position_is_refused_in_three_languages(variants, position, english):
    game = "keezen" if "pawns" in position else "rami"
    error = error_of(game, variants=variants, position=position)
    assert str(error).startswith(f"bad position: {english}")
    assert not re.search(r"\\|''", error.translate("en"))
    for language, start in ("fr", "position incorrecte : "), ("nl", "ongeldige stelling: "):
        assert error.translate(language).startswith(start)
        assert not ENGLISH.search(error.translate(language))


def test_a_card_games_flaw_translates():
    error = error_of("hearts", plugins=[hearts], position={"hands": [[]] * 4, "turn": 4})
    assert str(error) == "bad position: turn is a seat from 0 to 3"
    assert error.translate("fr") == "position incorrecte : turn est un joueur de 0 à 3"


def test_a_programmer_gets_the_key_and_a_player_the_summary():
    error = error_of("rami", variants=["rachat"], options={"lives": "\n"})
    assert str(error) == "the option lives must be 1 or more, not '\\n'"
    assert error.translate("en") == (
        "the option “how often a seat may reach the limit” must be 1 or more, not a blank"
    )


def test_the_command_line_names_the_key_in_any_language():
    for language, words in ("en", "the option limit must"), ("fr", "l'option limit doit"):
        ran = cli("play", "rami", "--option", "limit=0", "--language", language, status=2)
        assert words in ran.stderr


def test_an_option_with_no_summary_and_a_plugin_with_no_title_go_by_their_names():
    options = attrs.make_class("Options", {"size": option(1, allowed=(1, 2))}, frozen=True)
    rule = SimpleNamespace(
        plugin=Variant("big", extends="rami", options=options, conflicts=["rachat"])
    )
    error = error_of("rami", variants=["big"], plugins=[rule], options={"size": 3})
    assert error.translate("en") == "the option “size” must be 1 or 2, not 3"
    error = error_of("rami", variants=["big", "rachat"], plugins=[rule])
    assert error.translate("en") == "“big” and “Buy-backs” can't be played together"


def test_house_rules_that_want_one_key_are_named_by_their_titles():
    error = error_of("rami-51", variants=["opening-thirty"], plugins=[opening_thirty])
    assert "the key 'opened' is taken" in str(error)
    assert error.translate("fr") == "« Ouverture à 30 » et « Rami 51 » ne se jouent pas ensemble"


def test_a_filled_phrase_is_its_english_text():
    assert Phrase("{count} {count:card|cards}").filled(count=2) == "2 cards"


def test_house_rules_with_rival_defaults_tell_a_player_what_to_choose():
    rule = SimpleNamespace(plugin=Variant("short", extends="rami", defaults={"limit": 50}))
    assert error_of("rami-51", variants=["short"], plugins=[rule]).translate("en") == (
        "“Rami 51” and “short” can't be played together,"
        " unless you choose the option “the total that ends the match”"
    )
