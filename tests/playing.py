"""Games for tests to start from."""

import itertools
import json
import random
import re
from pathlib import Path

import pytest

import tablegame

ROOT = Path(__file__).parent.parent
VARIANTS = {
    "rami": ("rachat", "rami-call", "rami-jokers"),
    "keezen": ("keezen-jokers", "keezen-solo", "keezen-tournament"),
}
HOUSE = {
    "rami": (
        *("rami-51", "rami-bonus", "rami-deal", "rami-deposits", "rami-elimination"),
        *("rami-reshuffle", "rami-rounds"),
    ),
    "keezen": (
        *("dog", "tock", "keezen-bounce", "keezen-discard-one", "keezen-head-start"),
        *("keezen-king-enters", "keezen-no-self-capture", "keezen-passing-dealer"),
    ),
}
EXAMPLES = sorted(
    path.stem
    for path in ROOT.glob("docs/examples/*.py")
    if re.search('extends="(rami|keezen)"', path.read_text("utf-8"))
)


def combinations(name):
    """Every set of a game's first three variants, the empty one first."""
    return [list(some) for n in range(4) for some in itertools.combinations(VARIANTS[name], n)]


def allowed(name, variants):
    declared = [plugin for plugin in tablegame.installed() if plugin.name in variants]
    return not any(set(plugin.conflicts) & set(variants) for plugin in declared)


def ones_and_pairs(name):
    """A game's name with each of its bundled variants, and with each allowed pair of them."""
    variants = (*VARIANTS[name], *HOUSE[name])
    some = [*itertools.combinations(variants, 1), *itertools.combinations(variants, 2)]
    return [(name, *chosen) for chosen in some if allowed(name, chosen)]


TABLES = [(name, variants) for name in VARIANTS for variants in combinations(name)]
TABLES += [
    ("rami", ["rami-51"]),
    ("rami", ["rami-51", "rami-bonus", "rami-elimination"]),
    ("rami", ["rami-deal", "rami-deposits", "rami-jokers", "rami-reshuffle", "rami-rounds"]),
    ("keezen", ["dog"]),
    ("keezen", ["tock", "keezen-head-start", "keezen-king-enters", "keezen-no-self-capture"]),
    ("keezen", ["keezen-bounce", "keezen-discard-one", "keezen-passing-dealer"]),
]


def stock_return(name, variants, choice):
    """The options with which a card goes under the stock, on it or on the discard, if it can."""
    exchanges = name == "rami" and "rami-51" not in variants
    return {"stock_return": ["under", "top", "discard"][choice % 3]} if exchanges else {}


def play_on(game, moves=None, seed=0):
    """Make random moves: so many, or to the end. They are the same on every Python."""
    dice = random.Random(seed)
    for _ in itertools.count() if moves is None else range(moves):
        if game.over:
            break
        seat = game.to_move[int(dice.random() * len(game.to_move))]
        legal = game.legal_moves(seat)
        game.play(seat, legal[int(dice.random() * len(legal))])
    return game


def played(name, moves=None, seed=0, **table):
    return play_on(tablegame.new(name, seed=seed, **table), moves, seed)


def using(example, *also):
    return {"variants": [example.plugin.name, *also], "plugins": [example]}


def legal(game):
    return sorted(map(str, game.legal_moves(game.to_move[0])))


def refusal(game, move, seat=None):
    with pytest.raises(tablegame.IllegalMove) as caught:
        game.play(game.to_move[0] if seat is None else seat, move)
    return caught.value


def cases(folder):
    files = sorted(folder.glob("cases*.json"))
    listed = [case for file in files for case in json.loads(file.read_text("utf-8"))]
    return [pytest.param(case, id=case.pop("name")) for case in listed]


def rami(hand, *, melds=(), other="2C KS", variants=(), options=None, plugins=(), **position):
    """Seat 0 about to deposit, unless the position says otherwise."""
    position = {
        "hands": [hand.split(), other.split()],
        "melds": [meld.split() for meld in melds],
        "stock": ["3D", "4D"],
        "discard": ["5S"],
        "phase": "deposit",
    } | position
    return tablegame.new(
        "rami", position=position, variants=variants, options=options, plugins=plugins, seed=0
    )


def keezen(pawns, hand, *, variants=(), options=None, plugins=(), **position):
    """Seat 0 about to play. Colours are written between bars: `a3 a0* | b2 | |`."""
    colours = [colour.split() for colour in pawns.split("|")]
    others = [[card] for card in ("2", "3", "5", "6", "8", "9", "10")]
    position = {"pawns": colours, "hands": [hand.split(), *others[: len(colours) - 1]]} | position
    return tablegame.new(
        "keezen", position=position, variants=variants, options=options, plugins=plugins, seed=0
    )
