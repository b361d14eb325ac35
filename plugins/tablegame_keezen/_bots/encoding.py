"""Views and moves as numbers, for learning agents. Colours are counted from the observer's."""

from collections.abc import Hashable, Iterator, Mapping
from functools import partial
from itertools import permutations, product
from typing import Any

import tablegame
from tablegame import Encoding, Setup, hookimpl
from tablegame_keezen._rules.actions import Enters, Splits, Walks
from tablegame_keezen._rules.board import PAWNS, Board
from tablegame_keezen._rules.moves import FOLD, Enter, Give, Swap, Walk
from tablegame_keezen._rules.settings import Settings

View = Mapping[str, Any]
Pawn = tuple[int, int]  # a colour, and a place among its pawns from the hindmost


@hookimpl
def encoding(setup: Setup) -> Encoding:
    """An action names a card and the pawns that it moves, not their squares."""
    return Encoding(
        observe=partial(_observe, setup),
        actions=list(dict.fromkeys(_actions(setup))),
        action=partial(_action, setup),
    )


def _actions(setup: Setup) -> Iterator[Hashable]:
    settings = setup.table(Settings)
    everyone = list(product(range(setup.players), range(PAWNS)))
    ours = [pawn for pawn in everyone if pawn[0] in settings.team[0]]
    yield FOLD
    yield from map(Give, settings.order) if settings.has_gifts else ()
    for card, actions in settings.actions.items():
        for action in actions:
            if isinstance(action, Enters):
                yield Enter(card)
            elif isinstance(action, Walks):
                yield from ((card, pawn) for pawn in (everyone if action.any_colour else ours))
            elif isinstance(action, Splits):
                shares = product(permutations(ours, 2), range(1, action.steps))
                yield from ((card, *pair, steps) for pair, steps in shares)
            else:
                yield from ((card, a, b) for a, b in product(ours, everyone) if a[0] != b[0])


def _action(setup: Setup, view: View, move: tablegame.Move) -> Hashable:
    pawns: dict[str, Pawn] = {
        square.rstrip("*"): ((colour - view["seat"]) % setup.players, place)
        for colour, squares in enumerate(view["pawns"])
        for place, square in enumerate(squares)
    }
    if isinstance(move, Swap):
        return (move.card, pawns[move.own], pawns[move.other])
    if not isinstance(move, Walk):
        return move
    first, *others = move.legs
    if not others:
        return (move.card, pawns[first.origin])
    squares = Board.of(setup).lane((pawns[first.origin][0] + view["seat"]) % setup.players)
    steps = squares.index(first.target) - squares.index(first.origin)
    return (move.card, pawns[first.origin], pawns[others[0].origin], steps)


def _observe(setup: Setup, view: View) -> list[float]:
    """Each colour's lane, guard and counts; then the cards by rank; then the phase and deal."""
    settings = setup.table(Settings)
    numbers: list[float] = []
    for seat in settings.clockwise[view["seat"]]:
        written = view["pawns"][seat]
        taken = {square.rstrip("*") for square in written}
        numbers += [square in taken for square in settings.board.lane(seat)]
        numbers += [any(square.endswith("*") for square in written), len(written) / PAWNS]
        numbers += [min(1, view["hand_sizes"][seat] / max(settings.deals)), view["given"][seat]]
        numbers += [seat == view["dealer"], seat in view["to_move"]]
    for card in settings.order:
        copies = settings.pack.count(card)
        numbers += [view["hand"].count(card) / copies, view["discard"].count(card) / copies]
        numbers += [view["gave"] == card, view["got"] == card]
    return [*numbers, view["phase"] == "give", view["deal"] / len(settings.deals)]
