import pytest

from tablegame import Chance, SetupError, dealing


def test_cards_are_dealt_one_at_a_time_from_the_dealers_left():
    hands, rest = dealing.deal("abcdefgh", 2, dealing.clockwise(2 + 1, 3))
    assert (hands, rest) == ({0: ("a", "d"), 1: ("b", "e"), 2: ("c", "f")}, ("g", "h"))
    assert dealing.clockwise(2, 4) == (2, 3, 0, 1)


def test_a_short_deal_is_refused():
    with pytest.raises(ValueError, match="5 cards are too few to deal 2 to 3 seats"):
        dealing.deal("abcde", 2, [0, 1, 2])


def test_copies_are_counted():
    assert dealing.without("aab", "a") == ("a", "b")
    assert dealing.unlisted("aabbc", "ab", "b") == ["a", "c"]
    dealing.check_pack(["a", "a"], ["a"], ["a"])
    with pytest.raises(SetupError, match="it has a 2 times, and the pack has 1"):
        dealing.check_pack(["a"], ["a"], ["a"])


def test_chance_cannot_be_asked_for_a_negative_number_of_picks():
    with pytest.raises(ValueError, match="negative"):
        Chance.pick("die", range(1, 7), -1)
