import importlib

import pytest

import ace_high
import any_five
import bottom_draw
import bounce_back
import deuces_wild
import home_from_back
import home_jump
import king_sweeps
import misere
import opening_thirty
import pig
import tablegame
import ten_strikes
from playing import EXAMPLES, ROOT, keezen, legal, rami, refusal, using
from processes import cli, install
from tablegame.testing import check_case, check_plugin


@pytest.mark.parametrize("name", EXAMPLES)
@pytest.mark.slow
def test_an_example_keeps_the_laws_alone_and_with_the_bundled_variants(name):
    example = importlib.import_module(name)
    short = {"options": {"limit": 40}} if example.plugin.extends == "rami" else {"players": 4}
    check_plugin(example, games=1, **short)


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


def test_in_misere_the_highest_total_wins_and_is_never_bought_back():
    for also in [], ["rachat"]:
        game = rami("7H 8H 9H", totals=[10, 95], **using(misere, *also))
        game.play(0, "meld 7H 8H 9H")
        assert (game.outcome.winners, game.outcome.scores) == ((1,), (10, 107))


def test_an_opening_outlasts_a_reshuffle():
    table = using(opening_thirty, "rami-reshuffle")
    game = rami("2H 3H", stock=[], opened=[True, False], **table)
    game.play(0, "pass")
    assert (game.events[-1].name, game.view(0)["opened"]) == ("reshuffle", [True, False])


@pytest.mark.parametrize(("also", "move"), [([], "swap 7H stock"), (["rami-51"], "draw stock")])
def test_a_draw_takes_the_bottom_card_and_only_its_taker_sees_which(also, move):
    game = rami("7H", stock=["3D", "4D", "QS"], phase=move[:4], **using(bottom_draw, *also))
    assert "QS" not in repr(game.preview(0, move))
    game.play(0, move)
    assert (game.position()["stock"], game.feed(0)[0]["effects"][1]["card"]) == (["3D", "4D"], "QS")
    assert "QS" not in repr(game.feed(1))


def test_a_deuce_stands_for_any_card_or_for_itself():
    game = rami("2H 3H 4H 9C 9D", **using(deuces_wild))
    assert legal(game) == [
        *("meld 2H 3H 4H", "meld 3H 4H 2H=5H", "meld 9C 9D 2H=9H", "meld 9C 9D 2H=9S", "pass")
    ]
    assert str(game.parse(0, "meld 4h 2h 3h")) == "meld 2H 3H 4H"
    assert refusal(game, "meld 9C 9D 2H").code == "ambiguous"
    assert refusal(game, "meld 9C 9D 3H=9H").code == "bad_notation"
    game.play(0, "meld 9C 9D 2H=9S")
    assert game.feed(1)[0]["effects"][0]["cards"] == ["9C", "9D", "2H"]
    assert game.position()["hands"][0] == ["3H", "4H"]


def test_a_wild_deuce_is_reclaimed_as_a_joker_is():
    game = rami("9S 5C", melds=["9C 9D 2H=9S"], **using(deuces_wild, "rami-jokers"))
    game.play(0, "reclaim 1 9S")
    assert (game.view(0)["hand"], game.feed(1)[0]["effects"][0]["took"]) == (["5C", "2H"], "2H")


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


def test_a_pawn_jumps_another_in_the_home_but_never_lands_on_it():
    game = keezen("d15 ah2|||", "2 3", **using(home_jump))
    assert legal(game) == ["2 ah2-ah4", "3 d15-ah3"]
    assert refusal(game, "2 d15-ah2").code == "home_blocked"
    game.play(0, "3 d15-ah3")
    assert game.feed(1)[0]["effects"][1:] == [
        {"type": "walk", "colour": 0, "from": "d15", "path": ["ah1", "ah2", "ah3"]}
    ]


def test_a_home_fills_from_the_back_also_within_a_split():
    game = keezen("d15|||", "2 4", **using(home_from_back, "dog"))
    assert legal(game) == ["2 d15-a1", "4 d15-a3", "4 d15-d11"]
    assert refusal(game, "2 d15-ah1").code == "closed"
    game = keezen("d15 ah1|||", "7", **using(home_from_back))
    assert legal(game) == ["fold"]
    game = keezen("d14 ah1|||", "7", **using(home_from_back))
    assert legal(game) == ["7 ah1-ah4 d14-ah3"]


def test_a_king_sweeps_and_so_does_a_joker_played_as_one():
    for card, also in ("K", []), ("JK", ["dog"]):
        game = keezen("a1 a3|a9|a14|", card, **using(king_sweeps, *also))
        game.play(0, f"{card} a1-a14")
        captured = [e["square"] for e in game.feed(1)[0]["effects"] if e["type"] == "capture"]
        assert (captured, game.position()["pawns"]) == (["a3", "a9", "a14"], [["a14"], [], [], []])


def test_a_ten_costs_the_next_seat_a_card_and_shows_no_other():
    hands = [["10", "2"], [], ["K", "Q"], ["3"]]
    game = keezen("|||", "", hands=hands, **using(ten_strikes))
    game.play(0, "10 strike")
    (kept,), (_, lost) = game.position()["hands"][2], game.position()["discard"]
    assert ({kept, lost}, game.to_move) == ({"K", "Q"}, (2,))
    told = game.feed(3)[-1]["effects"]
    assert [(e["type"], e["seat"], e["card"]) for e in told] == [("discard", 2, lost)]
    assert f"'{kept}'" not in repr(game.feed(3))
    assert legal(keezen("|||", "", hands=[["10"], [], [], []], **using(ten_strikes))) == ["fold"]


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
