"""The fast generator, and the validator, against the slow generator on random positions."""

import copy
import random

import pytest

import tablegame
from keezen.slow_keezen import COLOURS, Board, moves, side_under
from playing import refusal

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
SEATINGS = [(4, 2), (6, 2), (6, 3), (8, 2), *((players, 1) for players in range(2, 9))]


def crowded_pawns(dice, players, side):
    """Pawns bunch round the starts and in the homes, where the rules are."""
    ring = [f"{colour}{n}" for colour in COLOURS[:players] for n in range(side)]
    taken, pawns = set(), []
    for colour in range(players):
        home = [f"{COLOURS[colour]}h{n}" for n in (1, 2, 3, 4)]
        squares = dice.choice([[], [], [], home[3:], dice.sample(home, 2), home[1:], home])[:]
        for _ in range(dice.randint(0, 8)):
            near = dice.choice([colour, colour, 0, dice.randrange(players)])
            square = ring[(side * near + dice.choice([0, *range(-8, 8)])) % len(ring)]
            if square not in taken and len(squares) < 4:
                taken.add(square)
                squares.append(
                    square + "*" * (square == ring[side * colour] and dice.random() < 0.7)
                )
        pawns.append(squares)
    return pawns


def one_spelling(text):
    return tuple(sorted(text.split()))


@pytest.mark.parametrize("tournament", [False, True])
@pytest.mark.parametrize(("players", "team_size"), SEATINGS)
def test_both_generators_give_the_same_moves_and_the_same_boards(players, team_size, tournament):
    compare(players, team_size, ["keezen-jokers", *["keezen-tournament"] * tournament], 120)


@pytest.mark.parametrize(("players", "team_size"), [(4, 2), (6, 3), (2, 1)])
@pytest.mark.parametrize(
    "names",
    [
        "dog",
        "dog no-self-capture discard-one",
        "tock jokers",
        "tock bounce no-self-capture king-enters",
        "bounce jokers",
        "bounce tournament no-self-capture",
    ],
)
@pytest.mark.slow
def test_and_so_they_do_in_the_cousins_and_under_house_rules(players, team_size, names):
    variants = [name if name in ("dog", "tock") else f"keezen-{name}" for name in names.split()]
    compare(players, team_size, variants, 30)


def compare(players, team_size, variants, positions):
    dice = random.Random(f"{players}/{team_size}/{variants}")
    variants = [*variants, "keezen-solo"] if team_size == 1 else variants
    options = {"team_size": team_size} if team_size > 1 else {}
    partners = "keezen-no-self-capture" in variants and players == 6
    options |= {"partners": True} if partners else {}
    special = ["7", "7", "J", "4", "JK" if {"dog", "keezen-jokers"} & {*variants} else "5"]
    checked, elsewhere = 0, []
    while checked < positions:
        pawns = crowded_pawns(dice, players, side_under(variants))
        seat = dice.choice([0, dice.randrange(players)])
        board = Board(pawns, team_size, variants, partners)
        if any(board.colour_played(other) is None for other in range(players)):
            continue
        hands = [[] for _ in pawns]
        hands[seat] = [dice.choice(special), *dice.sample(RANKS, checked % 3)]
        position = {"pawns": pawns, "hands": hands, "turn": seat}
        game = tablegame.new("keezen", position=position, variants=variants, options=options)
        expected = moves(board, seat, hands[seat])
        listed = [str(move) for move in game.legal_moves(seat)]

        assert set(listed) <= set(expected), position
        assert sorted(map(one_spelling, listed)) == sorted({*map(one_spelling, expected)}), position
        for text in dice.sample(sorted(expected), min(len(expected), 30 if positions > 100 else 8)):
            trial = copy.copy(game)
            trial.play(seat, text)
            assert list(map(sorted, trial.position()["pawns"])) == expected[text], (position, text)
        splits = [words for words in map(str.split, listed) if words[0] == "7" and len(words) > 2]
        for text in [*(" ".join(["7", *legs[::-1]]) for _, *legs in splits[:12]), *elsewhere]:
            if text not in expected and "swap" not in text:
                assert refusal(game, text).code != "not_allowed", (position, text)
        checked, elsewhere = checked + 1, listed[:6]
