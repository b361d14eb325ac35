import pytest

import ace_high
import any_five
import bounce_back
import misere
import opening_thirty
import pig
import tablegame
from playing import ROOT, VARIANTS, keezen, legal, rami, refusal
from processes import cli, install
from tablegame.testing import check_case, check_plugin

EXAMPLES = [opening_thirty, ace_high, misere, bounce_back, any_five]


def using(example, *also):
    return {"variants": [example.plugin.name, *also], "plugins": [example]}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.plugin.name)
def test_an_example_keeps_the_laws_alone_and_with_the_bundled_variants(example):
    game = example.plugin.extends
    short = {"options": {"limit": 40}} if game == "rami" else {"players": 4}
    check_plugin(example, games=1, together_with=VARIANTS[game], **short)


def test_a_first_meld_must_be_worth_thirty():
    game = rami("2H 3H 4H KC KD JK", **using(opening_thirty))
    assert refusal(game, "meld 2H 3H 4H").code == "opening_too_low"
    game.play(0, "meld KC KD JK=KH")
    assert game.view(1)["opened"] == [True, False]
    assert "meld 2H 3H 4H" in legal(rami("2H 3H 4H", opened=[True, False], **using(opening_thirty)))


def test_the_opening_binds_a_call_and_starts_afresh_each_round():
    table = using(opening_thirty, "rami-call")
    low = rami("AC AD AS 2H 3H 4H 5H", **table)
    assert refusal(low, "rami AC AD AS / 2H 3H 4H 5H").code == "opening_too_low"
    game = rami("AC AD AS 6H 7H 8H 9H", **table)
    game.play(0, "rami AC AD AS / 6H 7H 8H 9H")
    assert (game.position()["totals"], game.position()["opened"]) == ([0, 24], [False, False])


def test_a_high_ace_ends_a_run_and_costs_eleven():
    assert legal(rami("QH KH AH 2H", **using(ace_high))) == ["meld QH KH AH", "pass"]
    game = rami("AH", melds=["JH QH KH"], other="AS 2S", **using(ace_high))
    game.play(0, "add 1 AH")
    assert game.position()["totals"] == [0, 13]


@pytest.mark.parametrize("also", [[], ["rachat"]])
def test_in_misere_the_highest_total_wins(also):
    lives = {"buybacks": [0, 2]} if also else {}
    game = rami("7H 8H 9H", totals=[10, 95], **lives, **using(misere, *also))
    game.play(0, "meld 7H 8H 9H")
    assert game.outcome.winners == (1,)


def test_a_pawn_bounces_off_the_end_of_its_home():
    game = keezen("d15|||", "6 10", **using(bounce_back))
    assert legal(game) == ["10 d15-d13", "6 d15-ah2"]
    assert game.preview(0, "6 d15-ah2")[1]["path"] == ["ah1", "ah2", "ah3", "ah4", "ah3", "ah2"]
    assert legal(keezen("d15 ah4|||", "6", **using(bounce_back))) == ["fold"]


def test_a_pawn_may_bounce_back_to_where_it_stood():
    game = keezen("d15|||", "8", **using(bounce_back))
    game.play(0, "8 d15-d15")
    assert game.position()["pawns"][0] == ["d15"]


def test_a_five_moves_any_pawn_but_anothers_guard():
    game = keezen("a0* a12|b0* b13||", "5", **using(any_five))
    assert legal(game) == ["5 a0-a5", "5 b13-c2"]


def test_pig_keeps_the_laws_and_its_rules():
    check_plugin(pig)
    check_case("pig", {"banked": [0, 0]}, plugins=[pig], refused={"hold": "roll_first"})
    position = {"banked": [95, 0], "at_stake": 5}
    check_case("pig", position, plugins=[pig], play=["hold"], outcome={"winners": [0]})
    game = tablegame.from_text(
        "game: pig\n0: roll\nchance: die 4\n0: roll\nchance: die 1", plugins=[pig]
    )
    assert (game.to_move, game.view(0)["scores"], game.view(0)["at_stake"]) == ((1,), [0, 0], 0)


def test_once_installed_pig_has_the_command_line(tmp_path):
    env = install(ROOT / "docs" / "examples", tmp_path / "site")
    cli("simulate", "pig", "--games", 2, "--out", "games", env=env)
    assert "2 good" in cli("verify", "games", env=env).stdout
    assert "chance: die (a " in cli("replay", "games/pig-00001.tgr", env=env).stdout
    assert "Wrote" in cli("replay", "games/pig-00001.tgr", "--html", "pig.html", env=env).stdout
