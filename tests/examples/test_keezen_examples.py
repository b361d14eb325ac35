"""The examples that change the board, a split, or who still plays."""

import pytest

import back_out
import five_pawns
import partner_seven
import places
import tablegame
from playing import keezen, legal, played, refusal, using


def test_a_pawn_backs_out_of_its_home_and_is_told_so():
    game = keezen("ah2|||", "4", **using(back_out))
    assert legal(game) == ["4 ah2-d13"]
    game.play(0, "4 ah2-d13")
    assert game.narrate(1) == ["Seat 0 plays a 4 and takes a pawn out of its home, in 4 steps."]


def test_it_backs_out_by_the_way_that_it_came_and_passes_no_pawn_at_home():
    assert legal(keezen("ah2|||", "4", **using(back_out, "dog"))) == ["4 ah2-d14"]
    assert legal(keezen("ah2|||", "4", **using(back_out, "tock"))) == ["4 ah2-d15"]
    assert legal(keezen("ah1 ah3|||", "4", **using(back_out))) == ["4 ah1-d12"]


def test_a_seat_that_finishes_takes_its_place_and_leaves():
    hands = [["A", "5"], ["2"], ["3"]]
    game = keezen("c15 ah2 ah3 ah4|b1|c1", "", hands=hands, **using(places, "keezen-solo"))
    game.play(0, "A c15-ah1")
    assert game.narrate(1)[0].endswith("Seat 0 has finished, and leaves the game.")
    assert (game.position()["discard"], game.to_move) == (["A", "5"], (1,))
    assert "1. Seat 0" in game.show(1)
    table = using(places, "keezen-solo")
    assert tablegame.new("keezen", position=game.position(), **table).to_move == (1,)
    game.play(1, "2 b1-b3")
    game.play(2, "3 c1-c4")
    assert game.view(0)["hand_sizes"] == [0, 5, 5]


def test_the_places_are_the_order_of_finishing():
    game = played("keezen", players=4, **using(places, "keezen-solo", "keezen-head-start"))
    left = [e["seat"] for entry in game.feed(0) for e in entry["effects"] if e["type"] == "out"]
    assert [game.outcome.ranks[seat] for seat in left] == [1, 2, 3]
    assert (game.outcome.winners, max(game.outcome.ranks)) == ((left[0],), 4)


def test_five_pawns_enter_and_fill_a_home_of_five():
    assert "A enter" in legal(keezen("a1 a3 a5 a7|||", "A", **using(five_pawns)))
    assert refusal(keezen("a1 a3 a5 a7 a9|||", "A", **using(five_pawns)), "A enter").code == (
        "nest_empty"
    )
    game = keezen("d15 ah2 ah3 ah4 ah5||ch1 ch2 ch3 ch4 ch5|", "A", **using(five_pawns))
    assert 'data-mark="square:ah5"' in game.picture(0)
    game.play(0, "A d15-ah1")
    assert (game.outcome.winners, game.outcome.scores) == ((0, 2), (5, 0, 5, 0))
    with pytest.raises(tablegame.SetupError, match="ah5"):
        keezen("ah5|||", "A")


def test_a_seven_is_shared_with_a_partner_but_never_left_to_one():
    game = keezen("a1|b1|c1 c9|", "7", **using(partner_seven))
    assert len(legal(game)) == 1 + 6 + 6
    assert refusal(game, "7 c1-c4 c9-c13").code == "none_of_yours"
    assert refusal(game, "7 c1-c8").code == refusal(game, "7 a1-a4 b1-b5").code == "not_your_pawn"
    game.play(0, "7 c1-c4 a1-a5")
    assert game.position()["pawns"] == [["a5"], ["b1"], ["c4", "c9"], []]


def test_in_dog_a_partners_leg_sweeps():
    game = keezen("a1|c3|c1|", "7", **using(partner_seven, "dog"))
    game.play(0, "7 a1-a4 c1-c5")
    assert game.position()["pawns"] == [["a4"], [], ["c5"], []]
