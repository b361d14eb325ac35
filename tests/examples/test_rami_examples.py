"""The examples that end a round, add to a score, or look ahead."""

import pytest

import contract
import knock
import partnerships
import rearrange
import rummy_500
import second_discard
import tablegame
import take_to_lay
from playing import legal, played, rami, refusal, using


def scored(game):
    return next(e for entry in game.feed(None) for e in entry["effects"] if "lines" in e)


def lines(game):
    return [[(line["reason"], line["points"]) for line in some] for some in scored(game)["lines"]]


def offer(game, text):
    return next(one for one in game.offers(game.to_move[0]) if one["text"] == text)


def test_only_a_hand_worth_five_or_less_may_knock_and_only_in_place_of_a_deposit():
    assert legal(rami("2H 3C", **using(knock))) == ["knock", "pass"]
    assert refusal(rami("2H 4C", **using(knock)), "knock").code == "too_high_to_knock"
    assert "knock" not in legal(rami("2H", phase="swap", **using(knock)))


@pytest.mark.parametrize("table", [{}, {"stock": []}], ids=["a stock", "one to renew"])
def test_a_knock_ends_the_round_at_once_and_is_told_as_such(table):
    game = rami("2H 3C", **table, **using(knock, "rami-reshuffle"))
    assert offer(game, "knock")["label"] == "Knock! End the round"
    game.play(0, "knock")
    assert (scored(game)["reason"], lines(game)) == ("knock", [[("cards", 5)], [("cards", 12)]])
    assert game.narrate(1)[0].startswith("Seat 0 knocks; the round ends; Seat 0 takes 5 points")


def test_a_knocker_who_is_undercut_pays_25_as_a_line_of_its_own():
    game = rami("2H 3C", other="5C", **using(knock))
    game.play(0, "knock")
    assert lines(game) == [[("cards", 5), ("undercut", 25)], [("cards", 5)]]
    assert "30 for the round (cards in hand: +5, undercut after a knock: +25)" in game.narrate(1)[0]


def test_the_discard_is_taken_only_to_be_laid_first():
    game = rami("6S 7S 9C 9D 9H", phase="swap", **using(take_to_lay))
    taking = [move for move in legal(game) if move.endswith("discard")]
    assert taking == ["swap 9C discard", "swap 9D discard", "swap 9H discard"]
    assert refusal(game, "swap 6S discard").code == "cannot_lay_it"
    game.play(0, "swap 9C discard")
    assert legal(game) == ["meld 5S 6S 7S"]
    assert "5♠ must be laid first" in game.show(1)
    game.play(0, "meld 5S 6S 7S")
    assert "must be laid" not in game.show(1)


def test_a_card_is_not_taken_for_a_deposit_that_another_variant_forbids():
    table = {"phase": "draw", "melds": ["6S 7S 8S"], **using(take_to_lay, "rami-51")}
    assert legal(rami("2H 9C", **table)) == ["draw stock"]
    assert legal(rami("2H 9C", opened=[True, True], **table)) == ["draw discard", "draw stock"]


@pytest.mark.parametrize(
    ("round", "due", "melds"),
    [
        (1, "a set", ["meld 9C 9D 9S"]),
        (2, "a run", ["meld 2H 3H 4H", "meld 2H 3H 4H 5H", "meld 3H 4H 5H"]),
        (3, "a run of four or more", ["meld 2H 3H 4H 5H"]),
        (4, "a set", ["meld 9C 9D 9S"]),
    ],
)
def test_a_first_deposit_meets_the_contract_that_the_table_shows(round, due, melds):
    game = rami("2H 3H 4H 5H 9C 9D 9S", melds=["6H 7H 8H"], round=round, **using(contract))
    assert legal(game) == [*melds, "pass"]
    assert f"Contract: {due}\n" in game.show(0)
    assert f"Contract: {due}<" in game.picture(0)


def test_a_contract_is_met_for_one_round():
    game = rami("2H 3H 4H 9C 9D 9S", **using(contract, "rami-deposits"))
    game.play(0, "meld 9C 9D 9S")
    assert game.view(1)["contract_met"] == [True, False]
    game.play(0, "meld 2H 3H 4H")
    assert game.view(1)["contract_met"] == [False, False]


def four(*also, **position):
    hands = [["7H", "8H", "9H"], ["2C"], ["KS"], ["3C", "4C"]]
    return rami("", hands=hands, **position, **using(partnerships, *also))


def test_partners_pay_for_both_hands_and_nothing_if_either_went_out():
    game = four()
    assert "with Seat 2" in game.show(0)
    assert "with Seat 2" in game.picture(0)
    game.play(0, "meld 7H 8H 9H")
    assert game.position()["totals"] == [0, 9, 0, 9]
    assert lines(game)[1:3] == [[("cards", 2), ("partner", 7)], [("cards", 10), ("team_out", -10)]]


def test_partners_are_eliminated_together_and_the_last_team_wins():
    game = four("rami-elimination", totals=[0, 95, 0, 40])
    game.play(0, "meld 7H 8H 9H")
    assert (game.outcome.winners, game.position()["out"]) == ((0, 2), [0, 1, 0, 1])


def test_a_count_of_players_must_suit_every_variant():
    table = using(partnerships, "rami-deal") | {"options": {"cards": 5}}
    assert tablegame.new("rami", players=6, **table).teams == ((0, 3), (1, 4), (2, 5))
    with pytest.raises(tablegame.SetupError, match="4 or 6 players, not 8"):
        tablegame.new("rami", players=8, **table)


def test_a_scoop_needs_its_deepest_card_laid_at_once():
    game = rami("8H 9H 2D", phase="draw", discard=["KC", "5S", "7H", "QD"], **using(rummy_500))
    assert legal(game) == ["draw discard", "draw stock", "scoop 3"]
    assert offer(game, "scoop 3")["marks"] == ["pile:discard-3"]
    assert 'data-mark="pile:discard-3"' in game.picture(0)
    game.play(0, "scoop 3")
    assert game.narrate(1) == ["Seat 0 takes K♣ 5♠ 7♥ from the discard."]
    assert legal(game) == ["meld 7H 8H 9H"]


def test_cards_laid_score_and_cards_left_count_against():
    game = rami("7H 8H 9H 2D", laid=[6, 30], totals=[480, 0], **using(rummy_500))
    game.play(0, "meld 7H 8H 9H")
    game.play(0, "discard 2D")
    assert lines(game) == [[("laid", 30)], [("laid", 30), ("cards", -12)]]
    assert (game.outcome.winners, game.outcome.scores) == ((0,), (510, 18))


def test_rummy_500_ends_after_twelve_rounds():
    game = rami("2D", round=12, totals=[5, 40], **using(rummy_500))
    game.play(0, "discard 2D")
    assert game.outcome.winners == (1,)


@pytest.mark.parametrize(
    ("also", "total"), [("rachat", 510), ("rami-bonus", 520), ("rami-elimination", 510)]
)
def test_where_high_is_good_the_other_scorers_follow(also, total):
    game = rami("2D", laid=[30, 0], totals=[480, 0], **using(rummy_500, also))
    game.play(0, "discard 2D")
    assert (game.outcome.winners, game.outcome.scores) == ((0,), (total, -12))


@pytest.mark.parametrize(
    "table",
    [
        using(knock, "rachat", "rami-bonus", "rami-call"),
        using(partnerships, "rami-51", "rami-elimination"),
        using(rummy_500, "rami-bonus"),
    ],
    ids=lambda table: table["variants"][0],
)
def test_the_lines_add_up_to_every_total(table):
    game = played("rami", players=4, options={"limit": 120}, **table)
    totals = [0] * 4
    for effect in (e for entry in game.feed(None) for e in entry["effects"] if "lines" in e):
        for seat, some in enumerate(effect["lines"]):
            totals[seat] += sum(line["points"] for line in some)
        assert totals == effect["new_totals"]
    assert tuple(totals) == game.outcome.scores


def test_either_discard_is_taken_from_and_given_to():
    game = rami("7H", side=["9C", "4S"], phase="swap", **using(second_discard))
    assert legal(game) == [
        *("swap 7H discard", "swap 7H discard side", "swap 7H side", "swap 7H side discard"),
        "swap 7H stock",
    ]
    assert offer(game, "swap 7H side")["marks"] == ["card:7H", "pile:side"]
    assert [offer(game, move)["label"] for move in legal(game)[1:4]] == [
        "Take 5♠ · 7♥ → second discard",
        "Trade 7♥ for 9♣",
        "Take 9♣ · Discard 7♥",
    ]
    assert 'aria-label="Second discard, 9♣"' in game.picture(0)
    game.play(0, "swap 7H side discard")
    assert (game.view(1)["side"], game.view(1)["discard"]) == (["4S"], ["7H", "5S"])
    assert game.narrate(1) == ["Seat 0 takes 9♣ from the second discard; Seat 0 discards 7♥."]


def test_a_renewed_stock_is_made_of_both_discards():
    table = {"stock": [], "discard": ["5S", "6S"], "side": ["9C", "4S"]}
    game = rami("7H 8H", **table, **using(second_discard, "rami-51"))
    game.play(0, "discard 7H side")
    position = game.position()
    assert (position["side"], position["discard"], len(position["stock"])) == (["7H"], ["5S"], 103)
    assert legal(game) == ["draw discard", "draw side", "draw stock"]


def test_a_meld_spares_a_card_for_a_new_one():
    assert legal(rami("8C 8D 2S", melds=["6H 7H 8H"], **using(rearrange))) == ["pass"]
    assert legal(rami("7C 7D 2S", melds=["5H 6H 7H 8H"], **using(rearrange))) == ["pass"]
    game = rami("8C 8D 2S", melds=["JK=5H 6H 7H 8H"], **using(rearrange))
    offer = next(offer for offer in game.offers(0) if offer["text"] == "borrow 1 8H for 8C 8D 8H")
    assert offer["marks"] == ["card:8C", "card:8D", "meld:1"]
    game.play(0, offer["text"])
    assert game.view(1)["melds"] == [["JK=5H", "6H", "7H"], ["8C", "8D", "8H"]]
    assert game.narrate(1)[0].startswith("Seat 0 takes 8♥ from meld 1; Seat 0 lays three of a kind")


def test_in_rami_51_only_a_seat_that_has_opened_may_rearrange():
    table = {"melds": ["10H JH QH KH"], **using(rearrange, "rami-51")}
    hand = "KC KD 10S JS QS 2S"
    assert not any("borrow" in move for move in legal(rami(hand, **table)))
    assert "borrow 1 KH for KC KD KH" in legal(rami(hand, opened=[True, False], **table))
