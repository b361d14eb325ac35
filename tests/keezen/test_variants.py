import pytest

import tablegame
from playing import keezen, legal, refusal

JOKERS, SOLO, TOURNAMENT = ["keezen-jokers"], ["keezen-solo"], ["keezen-tournament"]


def test_jokers_join_the_pack_and_the_deals_stay_as_they_are():
    view = tablegame.new("keezen", variants=JOKERS, options={"jokers": 3}).view(None)
    assert (view["hand_sizes"], view["stock_size"]) == ([5] * 4, 55 - 20)


def test_a_joker_moves_no_guard_but_your_own():
    game = keezen("a0*|b0*|c1|", "JK", variants=JOKERS)
    assert legal(game) == ["JK a0-a13", "JK c1-c14"]
    assert refusal(game, "JK b0-b13").code == "guard"


def test_a_joker_can_win_the_game_for_the_opponents():
    game = keezen("|a3 bh2 bh3 bh4||dh1 dh2 dh3 dh4", "JK", variants=JOKERS)
    game.play(0, "JK a3-bh1")
    assert game.outcome.winners == (1, 3)


@pytest.mark.parametrize("players", range(2, 9))
def test_solo_seats_two_to_eight_without_gifts(players):
    game = tablegame.new("keezen", players=players, variants=SOLO)
    assert game.view(None)["teams"] == [[seat] for seat in range(players)]
    assert len(game.to_move) == 1


def test_solo_takes_no_team_size():
    with pytest.raises(tablegame.SetupError, match="team_size can't be given with keezen-solo"):
        tablegame.new("keezen", variants=SOLO, options={"team_size": 2})


@pytest.mark.parametrize("variants", [SOLO, TOURNAMENT])
def test_a_game_without_gifts_has_no_give_phase(variants):
    with pytest.raises(tablegame.SetupError, match="no gifts"):
        keezen("|||", "2", variants=variants, phase="give")


def test_the_tournament_king_only_enters():
    assert legal(keezen("a1|||", "K", variants=TOURNAMENT)) == ["K enter"]


def test_a_solo_tournament_scores_each_seat_as_a_team():
    game = keezen("c15 ah2 ah3 ah4|bh4|", "A", variants=SOLO + TOURNAMENT)
    game.play(0, "A c15-ah1")
    assert game.outcome.scores == (18, 2, 0)
