import pytest

import tablegame
from playing import legal, play_on, rami, refusal

RUN = "9H 10H JH"


@pytest.mark.parametrize(
    ("hand", "melds", "move", "code", "words"),
    [
        ("8H QH", [RUN], "add 1 8H QH", "two_deposits", "that would be two deposits"),
        ("AH 2H 3H 7C 7D 7S", [], "meld AH 2H 3H 7C 7D 7S", "two_deposits", "one meld"),
        ("AH 2H 3H 7C 7D 7S", [], "meld AH 2H 3H / 7C 7D 7S", "two_deposits", "one meld"),
        ("QH KH AH", [], "meld QH KH AH", "ace_is_low", "the ace is low only"),
        ("AH", ["JH QH KH"], "add 1 AH", "ace_is_low", "the ace is low only"),
        ("7H 8H", [], "meld 7H 8H", "meld_too_short", "at least three"),
        ("7H 8H 10H", [], "meld 7H 8H 10H", "not_in_sequence", "follow one another"),
        ("7H 8H 9S", [], "meld 7H 8H 9S", "not_a_meld", "neither a run"),
        ("7H 8H", [], "meld 7H 8H 9H", "card_not_held", "you don't hold 9H"),
        ("7H 7S JK", [], "meld 7H 7S JK=7H", "card_twice", "7H twice"),
        ("JH", ["9H 10H JK=JH"], "add 1 JH", "card_twice", "a joker stands for JH"),
        ("7H", [RUN], "add 1 7H", "does_not_fit", "doesn't fit meld 1"),
        ("8H", [RUN], "add 2 8H", "no_such_meld", "no meld 2"),
        ("JK", ["7C 7D 7H 7S"], "add 1 JK", "meld_complete", "complete"),
        ("7H", [], "swap 7H stock", "already_exchanged", "deposit or pass"),
        ("9H 10H JK", [], "meld 9H 10H JK", "ambiguous", "JK=8H 9H 10H or meld 9H 10H JK=JH"),
        ("7H", [], "meld 7X", "bad_notation", "looks like"),
    ],
)
def test_a_refusal_names_the_rule(hand, melds, move, code, words):
    error = refusal(rami(hand, melds=melds), move)
    assert error.code == code
    assert words in str(error)


def test_the_exchange_comes_first():
    assert refusal(rami("7H", phase="swap"), "pass").code == "exchange_first"


def test_the_deal_goes_one_card_at_a_time_from_the_dealers_left():
    game = tablegame.new("rami", players=3, seed=4)
    (dealer,), pack = (event.values for event in game.events)
    first, position = (dealer + 1) % 3, game.position()
    assert game.to_move == (first,)
    assert sorted(position["hands"][first]) == sorted(pack[0:21:3])
    assert sorted(position["hands"][dealer]) == sorted(pack[2:21:3])
    assert position["discard"] + position["stock"] == list(pack[21:])
    assert len(pack) == len(set(pack)) == 53


def test_the_deal_passes_left_and_the_scored_hands_stay_in_view():
    game = rami("7H 8H 9H", other="JK KS AC 5D")
    game.play(0, "meld 7H 8H 9H")
    view = game.view(None)
    assert (view["dealer"], view["to_move"], view["totals"]) == (0, [1], [0, 36])
    assert view["last_round"] == {"hands": [[], ["AC", "5D", "KS", "JK"]], "points": [0, 36]}
    effects = [effect["type"] for entry in game.feed(None) for effect in entry["effects"]]
    assert effects == ["meld", "round_scored", "deal"]


@pytest.mark.parametrize("players", [2, 5])
@pytest.mark.parametrize("pile", ["discard", "stock"])
def test_a_round_ends_after_five_idle_turns_each(players, pile):
    game = tablegame.new("rami", players=players, options={"stock_return": "top"}, seed=1)
    for _ in range(5 * players):
        assert game.view(None)["last_round"] is None
        seat = game.to_move[0]
        game.play(seat, f"swap {game.view(seat)['hand'][0]} {pile}")
        game.play(seat, "pass")
    assert game.view(None)["last_round"] is not None


def test_a_total_exactly_at_the_limit_ends_the_match():
    game = rami("7H 8H 9H", totals=[50, 88])
    game.play(0, "meld 7H 8H 9H")
    assert game.outcome == tablegame.Outcome((0,), (50, 100), (1, 2), "finished")


def test_a_pass_is_made_even_when_it_is_the_only_move():
    game = rami("7H", phase="swap")
    game.play(0, "swap 7H stock")
    assert (game.to_move, legal(game)) == ((0,), ["pass"])


@pytest.mark.parametrize(
    ("stock_return", "seen"),
    [("under", "swap ? stock"), ("top", "swap ? stock"), ("discard", "swap 7H stock")],
)
def test_the_others_see_a_returned_card_only_on_the_discard(stock_return, seen):
    game = rami("7H 8H", phase="swap", options={"stock_return": stock_return})
    assert "3D" not in str(game.preview(0, "swap 7H stock"))
    game.play(0, "swap 7H stock")
    assert "3D" in str(game.feed(0))
    for other in (1, None):
        assert game.feed(other)[0]["move"] == seen
        assert "3D" not in str([game.feed(other), game.view(other)])
        assert ("7H" in str([game.feed(other), game.view(other)])) == ("7H" in seen)


def test_a_hand_is_shown_sorted_whatever_the_order_of_arrival():
    assert rami("9H JK 2S AH").view(0) == rami("AH 2S 9H JK").view(0)


@pytest.mark.parametrize(
    ("hand", "change", "words"),
    [
        ("2C", {}, "2C 2 times"),
        ("JK JK", {}, "JK 2 times"),
        ("7H", {"melds": ["9H 10H QH"]}, "invalid meld"),
        ("7H", {"melds": ["9H 10H JK"]}, "names its card"),
        ("", {}, "seat 0 has 0"),
        ("AH 2H 3H 4H 5H 6H 7H 8H", {}, "seat 0 has 8"),
        ("7H", {"discard": []}, "discard can't be empty"),
        ("7H", {"stock": [], "phase": "swap"}, "stock can't be empty"),
        ("1H", {}, "'1H' is not a card"),
        ("7H", {"totals": [0]}, "one total for each seat"),
        ("7H", {"over": True}, "by its totals it isn't"),
    ],
)
def test_an_impossible_position_is_refused(hand, change, words):
    with pytest.raises(tablegame.SetupError, match=words):
        rami(hand, **change)


@pytest.mark.parametrize("stock_return", ["under", "top", "discard"])
@pytest.mark.parametrize("players", range(2, 7))
def test_every_table_plays_to_the_limit(players, stock_return):
    game = tablegame.new("rami", players=players, options={"stock_return": stock_return}, seed=2)
    scores = play_on(game).outcome.scores
    assert max(scores) >= 100
    assert {scores[seat] for seat in game.outcome.winners} == {min(scores)}
