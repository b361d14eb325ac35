"""The listed deposits against a search of every subset of the hand."""

import itertools
import random

import pytest

import tablegame
from playing import legal, refusal

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
SUITS = "CDHS"


def place(written):
    card = written.removeprefix("JK=")
    return RANKS.index(card[:-1]), SUITS.index(card[-1])


def is_meld(cards, most_jokers):
    ranks, suits = zip(*sorted(map(place, cards)), strict=True)
    jokers = sum("=" in card for card in cards)
    run = len(set(suits)) == 1 and ranks == tuple(range(ranks[0], ranks[0] + len(cards)))
    group = len(set(ranks)) == 1 and len(set(suits)) == len(cards)
    return len(cards) >= 3 and (run or group) and jokers <= min(most_jokers, len(cards) - 1)


def choices(hand, beside=()):
    """Every part of a hand, with its jokers named as any card of a suit or rank in sight."""
    real = [card for card in hand if card != "JK"]
    for size in range(len(real) + 1):
        for some in itertools.combinations(real, size):
            ranks, suits = ({place(c)[i] for c in (*some, *beside)} for i in (0, 1))
            near = [f"JK={r}{SUITS[s]}" for r in RANKS for s in suits if len(suits) == 1]
            near += [f"JK={RANKS[r]}{s}" for s in SUITS for r in ranks if len(ranks) == 1]
            for count in range(hand.count("JK") + 1):
                for named in itertools.combinations(set(near), count):
                    if some or named:
                        yield sorted([*some, *named], key=place)


def deposits(hand, melds, most_jokers):
    found = {"pass", *(f"meld {' '.join(c)}" for c in choices(hand) if is_meld(c, most_jokers))}
    for number, meld in enumerate(melds, 1):
        for cards in choices(hand, meld):
            grown = sorted(meld + cards, key=place)
            is_set = place(grown[0])[0] == place(grown[-1])[0]
            if is_meld(grown, most_jokers) and (is_set or grown in (meld + cards, cards + meld)):
                found.add(f"add {number} {' '.join(cards)}")
    return sorted(found)


@pytest.mark.parametrize(("jokers", "most"), [(1, 1), (2, 1), (2, 2), (3, 3)])
def test_the_deposits_are_those_that_the_rules_allow(jokers, most):
    dice, elsewhere = random.Random(f"{jokers}/{most}"), []
    for _ in range(150):
        low = dice.randrange(13)
        pack = [RANKS[(low + n) % 13] + suit for n in range(6) for suit in SUITS]
        pack = dice.sample([*pack, *["JK"] * jokers], len(pack) + jokers)
        melds = [c for c in choices(pack[9:19]) if is_meld(c, most)] if jokers < 3 else []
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
