"""The heuristic's ratings of gifts, walks and swaps, without resolving each move."""

from collections.abc import Collection, Sequence

import tablegame
from tablegame_keezen._bots.heuristics import Worth, gains_for, rate_gift, rate_move
from tablegame_keezen._fast.resolving import Resolver
from tablegame_keezen._rules.moves import Give, Swap, Walk
from tablegame_keezen._rules.state import State


def rate_moves(
    sweeping: Collection[str],
    resolver: Resolver,
    state: State,
    seat: int,
    moves: Sequence[tablegame.Move],
) -> list[float]:
    """Rate from the board alone. Terms are added in the heuristic's order, so ties stay ties."""
    worth, gain = state.setup.table(Worth), gains_for(state, seat)
    cards, direction = worth.cards, worth.direction
    colours = {square: colour for colour, pawns in enumerate(state.pawns) for square in pawns}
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
            steps = resolver.resolve_move(state, seat, move, True)
            rating = direction * rate_move(
                state, seat, steps if isinstance(steps, Sequence) else ()
            )
        ratings.append(direction * rating)
    return ratings
