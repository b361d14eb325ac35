import pytest

import tablegame
from playing import keezen, legal, played, refusal

EMPTY = {"pawns": [[], [], [], []], "hands": [["2"], ["2"], ["2"], ["2"]]}


@pytest.mark.parametrize(
    ("pawns", "hand", "move", "code", "words"),
    [
        ("a14 a2|b0*||", "5", "5 a14-b3", "guard", "the guard on b0 can't be passed"),
        ("a14 a2|b0*||", "2", "2 a14-b0", "guard", "the guard on b0 can't be landed on"),
        ("a0* a2|||", "4", "4 a2-d14", "guard", "the guard on a0 can't be passed"),
        ("a0*|||", "A", "A enter", "guard", "the guard on a0 can't be landed on"),
        ("a3|b0*||", "J", "J swap a3 b0", "guard", "the guard on b0 can't be swapped"),
        ("d15|||", "6", "6 d15-ah4", "overshoot", "that overshoots the home by 2"),
        ("a1|||", "5", "fold", "must_move", "you have a move, so you can't fold: 5 a1-a6"),
        ("d15 ah2|||", "3", "3 d15-ah3", "home_blocked", "on ah2 can't be passed"),
        ("ah2|||", "4", "4 ah2-d13", "pawn_at_home", "never moves backward"),
        ("ah2|b3||", "J", "J swap ah2 b3", "pawn_at_home", "is never swapped"),
        ("a1|||", "5", "6 a1-a7", "card_not_held", "you don't hold a 6"),
        ("a1|||", "5", "5 a1-a7", "wrong_distance", "from a1 to a6"),
        ("a1 a9|||", "7", "7 a1-a2 a9-a11", "wrong_distance", "add up to exactly 7"),
        ("a1|||", "5", "5 a2-a7", "no_pawn", "no pawn on a2"),
        ("a1||c1|", "5", "5 c1-c6", "not_your_pawn", "on c1 is not yours"),
        ("a1|||", "5", "5 enter", "wrong_card", "a 5 doesn't enter"),
        ("a1 a2 a3 a4|||", "K", "K enter", "nest_empty", "no pawn left"),
        ("a1 a2|||", "J", "J swap a1 a2", "same_colour", "another colour"),
        ("a1|||", "7", "7 a1-a4 a4-a8", "same_pawn", "two different pawns"),
        ("a1 a4|||", "7", "7 a1-a4 a4-a8", "pawn_captured", "captures the pawn on a4"),
        ("a1 a9|||", "5", "5 a1-a3 a9-a12", "too_many_legs", "moves one pawn"),
        ("a1|||", "5", "give 5", "no_gift_now", "play a card"),
        ("a1|||", "5", "5 a1-e6", "bad_notation", "no square 'e6'"),
    ],
)
def test_a_refusal_says_what_is_in_the_way(pawns, hand, move, code, words):
    error = refusal(keezen(pawns, hand), move)
    assert error.code == code
    assert words in str(error)


def test_gifts_come_before_cards():
    assert refusal(keezen("a1|||", "5", phase="give"), "5 a1-a6").code == "give_first"


def test_a_guard_that_has_moved_leaves_the_way_open():
    game = keezen("a0*|d15||", "5")
    game.play(0, "5 a0-a5")
    assert legal(game) == ["2 d15-a1"]


def test_in_a_team_of_three_a_gift_goes_to_the_next_teammate_clockwise():
    game = keezen("|||||", "Q", phase="give", options={"team_size": 3})
    for seat in range(6):
        game.play(seat, game.legal_moves(seat)[0])
    assert game.position()["hands"] == [["6"], ["8"], ["Q"], ["2"], ["3"], ["5"]]


def test_a_pawn_that_backs_onto_its_start_is_no_guard():
    game = keezen("a4|||", "4")
    game.play(0, "4 a4-a0")
    assert game.position()["pawns"][0] == ["a0"]


def test_the_second_leg_goes_to_the_next_unfinished_teammate():
    pawns = "f15 ah2 ah3 ah4||ch1 ch2 ch3 ch4||e3|"
    assert legal(keezen(pawns, "7", options={"team_size": 3})) == ["7 f15-ah1 e3-e9"]


def test_the_other_teams_rank_by_their_pawns_at_home():
    game = keezen("f15 ah2 ah3 ah4|bh4|ch3 ch4|dh1 dh2 dh3 dh4||fh4", "A")
    game.play(0, "A f15-ah1")
    assert game.outcome == tablegame.Outcome(
        (0, 3), (4, 1, 2, 4, 0, 1), (1, 3, 2, 1, 3, 2), "finished"
    )


def test_a_shuffle_gives_deals_of_five_four_and_four_from_the_dealers_left():
    game = played("keezen", 200, options={"first_dealer": 2})
    shuffles = [event.values for event in game.events if isinstance(event, tablegame.Drawn)]
    deals = [e for entry in game.feed(3) for e in entry["effects"] if e["type"] == "deal"]
    assert [(deal["dealer"], len(deal["hand"])) for deal in deals[:4]] == [
        *((2, 5), (2, 4), (2, 4), (3, 5))
    ]
    assert sorted(deals[0]["hand"]) == sorted(shuffles[0][0:20:4])
    assert sorted(deals[2]["hand"]) == sorted(shuffles[0][36:52:4])
    assert sorted(deals[3]["hand"]) == sorted(shuffles[1][3:20:4])


def test_whole_packs_leave_cards_undealt():
    assert tablegame.new("keezen", options={"packs": 2}).view(None)["stock_size"] == 104 - 20


def test_a_gift_shows_to_the_giver_and_once_it_arrives_to_the_receiver():
    def after_gifts(card, givers):
        game = keezen("|||", "Q K", phase="give")
        for seat in givers:
            game.play(seat, f"give {card}" if seat == 0 else game.legal_moves(seat)[0])
        return [(game.view(s), game.feed(s), game.picture(s)) for s in (0, 1, 2, 3, None)]

    def who_can_tell(givers):
        pairs = zip(after_gifts("Q", givers), after_gifts("K", givers), strict=True)
        return [seat for seat, (one, other) in enumerate(pairs) if one != other]

    assert who_can_tell([0, 1, 3]) == [0]
    assert who_can_tell([0, 2]) == [0]
    assert who_can_tell([0, 1, 2, 3]) == [0, 2]


def test_the_preview_and_the_feed_give_each_path_with_its_capture():
    game = keezen("a14 d14|b1||", "7")
    preview = game.preview(0, "7 a14-b1 d14-ah3")
    assert [effect["type"] for effect in preview] == ["card", "walk", "capture", "walk"]
    assert preview[1]["path"] == ["a15", "b0", "b1"]
    assert (preview[2]["colour"], preview[2]["square"]) == (1, "b1")
    assert preview[3]["path"] == ["d15", "ah1", "ah2", "ah3"]
    game.play(0, "7 a14-b1 d14-ah3")
    assert game.feed(None)[0]["effects"] == preview


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"pawns": [["a1"], ["a1"], [], []]}, "two pawns on a1"),
        ({"pawns": [["a1", "a2", "a3", "a4", "a5"], [], [], []]}, "more than four"),
        ({"pawns": [["bh1"], [], [], []]}, "can't stand on 'bh1'"),
        ({"pawns": [["b0*"], [], [], []]}, "own start"),
        ({"pawns": [[], [], []]}, "one entry for each seat"),
        ({"hands": [["2", "2"], ["2"], ["2"], ["2"]]}, "2 5 times"),
        ({"hands": [["JK"], [], [], []]}, "no card 'JK'"),
        ({"deal": 2}, "need 16 cards"),
        ({"phase": "give", "hands": [["2"], [], ["2"], ["2"]]}, "needs a card to give"),
        ({"pawns": [[f"{c}h{n}" for n in (1, 2, 3, 4)] for c in "abcd"]}, "two teams"),
        ({"turn": 4}, "seats, 0 to 3"),
    ],
)
def test_an_impossible_position_is_refused(change, words):
    with pytest.raises(tablegame.SetupError, match=words):
        tablegame.new("keezen", position=EMPTY | change)


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ({"players": 5}, "4, 6 or 8 players"),
        ({"options": {"team_size": 3}}, "needs six players"),
        ({"players": 6, "options": {"packs": 1}}, "at least 2"),
        ({"options": {"first_dealer": 4}}, "0 to 3"),
    ],
)
def test_an_impossible_table_is_refused(table, words):
    with pytest.raises(tablegame.SetupError, match=words):
        tablegame.new("keezen", **table)


def test_a_turn_with_an_empty_hand_passes_on():
    assert keezen("|||", "").to_move == (1,)


def test_a_position_already_won_is_over_at_once():
    assert keezen("|bh1 bh2 bh3 bh4||dh1 dh2 dh3 dh4", "2").outcome.winners == (1, 3)
