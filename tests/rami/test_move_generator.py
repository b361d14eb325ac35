"""The listed deposits against a search of every subset of the hand."""

import random

import pytest

import tablegame
from playing import legal, refusal
from rami.slow_rami import RANKS, SUITS, deposits, moves_of_51, new_melds


def close_cards(dice, copies, jokers, ranks=6):
    """Shuffled cards of a few neighbouring ranks, among which there are melds."""
    low = dice.randrange(13)
    pack = [RANKS[(low + n) % 13] + suit for n in range(ranks) for suit in SUITS] * copies
    return dice.sample([*pack, *["JK"] * jokers], len(pack) + jokers)


@pytest.mark.parametrize(("jokers", "most"), [(1, 1), (2, 1), (2, 2), (3, 3)])
def test_the_deposits_are_those_that_the_rules_allow(jokers, most):
    dice, elsewhere = random.Random(f"{jokers}/{most}"), []
    for _ in range(150):
        pack = close_cards(dice, 1, jokers)
        melds = new_melds(pack[9:19], most) if jokers < 3 else []
        melds = dice.sample(melds, min(1, len(melds)))
        position = {"hands": [pack[:7], pack[7:8]], "stock": [], "discard": pack[8:9]}
        options = {"jokers": jokers, "jokers_per_meld": most, "reclaim": False}
        game = tablegame.new(
            "rami",
            position=position | {"melds": melds, "phase": "deposit"},
            **({"variants": ["rami-jokers"], "options": options} if jokers > 1 else {}),
        )
        expected = deposits(pack[:7], melds, most)
        assert legal(game) == expected, (position, melds)
        for text in expected:
            words = text.split()
            head = 1 + (words[0] == "add")
            assert str(game.parse(0, " ".join(words[:head] + words[head:][::-1]))) == text
        for text in set(elsewhere) - set(expected):
            assert refusal(game, text).code != "not_allowed", (position, melds, text)
        elsewhere = expected[:8]


def test_two_packs_give_each_deposit_once():
    dice = random.Random(2)
    for _ in range(40):
        pack = close_cards(dice, 2, 1, ranks=5)
        melds = dice.sample(found := new_melds(pack[12:21], 1), min(1, len(found)))
        position = {"hands": [pack[:10], pack[10:11]], "stock": [], "discard": pack[11:12]}
        position |= {"melds": melds, "phase": "deposit"}
        game = tablegame.new(
            "rami", position=position, variants=["rami-deal"], options={"packs": 2}
        )
        assert legal(game) == deposits(pack[:10], melds, 1), position


@pytest.mark.parametrize("opening", [20, 51, 65])
def test_a_turn_of_rami_51_has_the_moves_that_the_rules_allow(opening):
    dice, openings = random.Random(opening), 0
    for number in range(60):
        pack = close_cards(dice, 2, 4, ranks=5)
        hand, opened = pack[: dice.randint(5, 12)], number % 3 == 0
        melds = dice.sample(found := new_melds(pack[13:21], 1, ace_high=True), min(1, len(found)))
        position = {"hands": [hand, pack[12:13]], "stock": pack[21:22], "discard": []}
        position |= {"melds": melds, "phase": "deposit", "opened": [opened, False]}
        game = tablegame.new(
            "rami", position=position, variants=["rami-51"], options={"opening": opening}
        )
        laid = []
        while game.view(0)["phase"] == "deposit":
            view = game.view(0)
            expected = moves_of_51(view["hand"], view["melds"], view["opened"][0], laid, opening)
            assert legal(game) == expected, game.position()
            game.play(
                0, move := dice.choice([m for m in expected if "discard" not in m] or expected)
            )
            laid += [move.split()[1:]] if move.startswith("meld") and not view["opened"][0] else []
        openings += bool(laid)
    assert openings > 1
