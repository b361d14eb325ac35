import pytest

import tablegame
from playing import legal, rami, refusal
from plugins.making import new_with, variant
from tablegame import hookimpl

RACHAT, CALL, JOKERS = ["rachat"], ["rami-call"], ["rami-jokers"]
SEVEN = "6C 7C 8C 9C 9D 9H 9S"


def test_a_seat_is_bought_back_twice_and_then_the_match_is_over():
    for buybacks, over in ((0, False), (1, False), (2, True)):
        game = rami("7H 8H 9H", variants=RACHAT, totals=[40, 95], buybacks=[0, buybacks])
        game.play(0, "meld 7H 8H 9H")
        assert game.over == over
        assert game.view(None)["totals"] == [40, 107 if over else 40]
        assert game.view(None)["buybacks"] == [0, buybacks + (not over)]


def test_buybacks_stay_under_the_lives():
    with pytest.raises(tablegame.SetupError, match="buybacks are 0 to 1"):
        rami("7H", variants=RACHAT, options={"lives": 2}, buybacks=[0, 2])


def test_a_doubled_score_counts_towards_a_buy_back():
    game = rami(SEVEN, variants=CALL + RACHAT, totals=[10, 80])
    game.play(0, "rami 9S 9H 9D 9C / 8C 7C 6C")
    assert (game.position()["totals"], game.position()["buybacks"]) == ([10, 10], [0, 1])


def test_a_call_is_listed_for_each_way_to_split_the_hand():
    calls = [move for move in legal(rami(SEVEN, variants=CALL)) if move.startswith("rami")]
    assert calls == ["rami 6C 7C 8C / 9C 9D 9H 9S", "rami 9D 9H 9S / 6C 7C 8C 9C"]


def test_a_call_needs_seven_cards():
    game = rami("6C 7C 8C 9D 9H 9S", variants=CALL)
    assert refusal(game, "rami 6C 7C 8C / 9D 9H 9S").code == "call_needs_seven"


def test_a_reclaimed_joker_may_go_straight_into_a_call():
    game = rami("6C 7C JH 9C 9D 9H 9S", melds=["JK=JH QH KH"], variants=CALL + JOKERS)
    game.play(0, "reclaim 1 JH")
    game.play(0, "rami 6C 7C JK=8C / 9C 9D 9H 9S")
    assert game.position()["totals"] == [0, 24]


def test_a_reclaim_keeps_a_turn_from_being_idle():
    game = rami("JH 2D", melds=["JK=JH QH KH"], variants=JOKERS, idle=9)
    game.play(0, "reclaim 1 JH")
    game.play(0, "pass")
    assert (game.position()["idle"], game.position()["round"]) == (0, 1)


@pytest.mark.parametrize(
    ("hand", "options", "move", "code"),
    [
        ("JK", {}, "add 1 JK=10H", "too_many_jokers"),
        ("JK JK JK", {"jokers": 4, "jokers_per_meld": 3}, "meld JK=AC JK=2C JK=3C", "no_real_card"),
        ("JH", {"reclaim": False}, "reclaim 1 JH", "no_reclaiming"),
        ("10H", {}, "reclaim 1 10H", "no_such_joker"),
        ("10H", {}, "reclaim 1 JH", "card_not_held"),
    ],
)
def test_a_joker_refusal_names_the_rule(hand, options, move, code):
    game = rami(hand, melds=["JK=JH QH KH"], variants=JOKERS, options=options)
    assert refusal(game, move).code == code


def exchanging(give, take):
    @hookimpl(wrapper=True)
    def read_position():
        return (yield).exchanged(0, give, take)

    return rami(
        "7H KS",
        other="2C",
        variants=["house", "rami-deal"],
        options={"packs": 2},
        plugins=[variant(hooks=[read_position])],
        phase="swap",
    )


def test_a_second_copy_of_a_card_is_that_card():
    game = exchanging((), ("KS",))
    assert game.view(0)["hand"] == ["7H", "KS", "KS"]
    assert len(legal(game)) == 4
    game.play(0, "swap KS stock")
    game.play(0, "pass")
    assert game.view(0)["hand"] == ["3D", "7H", "KS"]


@pytest.mark.parametrize(
    ("give", "take", "words"),
    [(["4H"], [], "no 4H to give up"), (["7H", "7H"], [], "no 7H"), ([], ["7X"], "not a card")],
)
def test_an_exchange_of_a_card_that_is_not_there_is_the_variants_fault(give, take, words):
    with pytest.raises(tablegame.PluginError, match=f"'house'.*{words}"):
        exchanging(give, take)


def test_a_table_that_the_pack_cannot_serve_is_refused():
    house = variant(players=range(2, 9))
    assert new_with(house, players=7).view(0)["hand_sizes"] == [7] * 7
    with pytest.raises(tablegame.SetupError, match="53 is too small to deal 7 cards each to 8"):
        new_with(house, players=8)


def test_a_game_without_a_limit_shows_none():
    game = new_with(variant(without_options=["limit"]))
    assert "playing to" not in game.show(0) + game.picture(0)
    assert "playing to 100" in new_with().picture(0)


def test_a_call_does_not_double_what_another_variant_gives_the_caller():
    @hookimpl
    def score_round():
        return 5, 7

    table = {"variants": ["rami-call", "house"], "plugins": [variant(hooks=[score_round])]}
    game = rami("2H 3H 4H 9C 9D 9H 9S", **table)
    game.play(0, "rami 2H 3H 4H / 9C 9D 9H 9S")
    assert game.position()["totals"] == [5, 14]
