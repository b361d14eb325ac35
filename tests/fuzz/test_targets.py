"""A few seeded mutations for each fuzz target, so that the targets and the parsers stay sound."""

import random

import pytest

from fuzz.targets import SEEDS


@pytest.mark.parametrize("target", SEEDS, ids=lambda target: target.__name__)
def test_nothing_but_our_own_errors_escapes(target):
    dice = random.Random(1)
    for _ in range(150):
        data, donor = dice.choice(SEEDS[target]), dice.choice(SEEDS[target])
        start, place = dice.randrange(len(data)), dice.randrange(len(donor))
        patch = dice.choice([dice.randbytes(1), donor[place : place + dice.randrange(9)]])
        target(data[:start] + patch + data[start + dice.randrange(3) :])
