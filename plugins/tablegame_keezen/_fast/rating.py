"""The heuristic's ratings of gifts, walks and swaps, without resolving each move."""

from collections.abc import Collection, Sequence

import tablegame
from tablegame_keezen._bots.heuristics import OUT_OF_THE_NEST, Worth, rate_gift, rate_move
from tablegame_keezen._rules.board import STARTS
from tablegame_keezen._rules.moves import Give, Swap, Walk
from tablegame_keezen._rules.resolve import resolve_move
from tablegame_keezen._rules.state import State


def rate_moves(
    sweeping: Collection[str], state: State, seat: int, moves: Sequence[tablegame.Move]
) -> list[float]:
    """It looks at the board alone, and adds in the heuristic's order so that ties stay ties."""
    worth, team = state.setup.table(Worth), state.settings.team[seat]
    rivals, squares, cards = len(state.setup.teams) - 1, worth.squares, worth.cards
    colours = {square: colour for colour, pawns in enumerate(state.pawns) for square in pawns}

    def gain(colour: int, origin: str, target: str | None) -> float:
        is_new = origin in state.entered and origin == STARTS[colour]
        before = OUT_OF_THE_NEST if is_new else squares[colour][origin]
        change = (squares[colour][target] if target else 0) - before
        return change if colour in team else -change / rivals

    ratings = []
    for move in moves:
        if type(move) is Walk and move.card not in sweeping:
            rating, standing = -cards[move.card], colours.copy()
            for leg in move.legs:
                colour = standing.pop(leg.origin)
                rating += gain(colour, leg.origin, leg.target)
                if leg.target in standing:
                    rating += gain(standing[leg.target], leg.target, None)
                standing[leg.target] = colour
        elif type(move) is Give:
            rating = rate_gift(state, seat, move.card) - cards[move.card]
        elif type(move) is Swap:
            one, other = move.own, move.other
            both = gain(colours[one], one, other) + gain(colours[other], other, one)
            rating = both - cards[move.card]
        else:
            steps = resolve_move(state, seat, move, True)
            rating = rate_move(state, seat, steps if isinstance(steps, Sequence) else ())
        ratings.append(rating)
    return ratings
