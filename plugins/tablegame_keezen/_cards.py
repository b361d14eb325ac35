"""Every move that a card allows."""

from tablegame_keezen._actions import Enters, Splits, Walks
from tablegame_keezen._board import BIT, PAWNS, STARTS, at_home, is_home
from tablegame_keezen._moves import Leg, Move, Swap, Walk
from tablegame_keezen._state import State
from tablegame_keezen._tables import Route


def moves_with(state: State, colour: int, card: str) -> list[Move]:
    """The moves of one card for the colour being played, each once."""
    tables, walls, own = state.tables, state.walls, state.pawns[colour]
    moves: list[Move] = []
    walked = False
    for action in tables.actions[card]:
        if isinstance(action, Walks):
            if action.any_colour:
                moves += _walks_of_any_colour(state, colour, card, action.steps)
            elif own:
                walks = tables.walks[card, colour, action.steps]
                for square in own:
                    over, walk = walks[square]
                    if not over & walls:
                        moves.append(walk)
            if walked:
                moves = list(dict.fromkeys(moves))
            walked = True
        elif isinstance(action, Enters):
            if len(own) < PAWNS and not walls & BIT[STARTS[colour]]:
                moves.append(tables.entries[card])
        elif isinstance(action, Splits):
            if len(own) > 1:
                moves += [Walk(card, legs) for legs in _splits(state, colour, action.steps)]
        elif own:
            moves += _swaps(state, colour, card, action.own_guard)
    return moves


def _walks_of_any_colour(state: State, colour: int, card: str, steps: int) -> list[Move]:
    """Pawns on the track go by their own path. Of the guards, only your own may be moved."""
    walls = state.walls
    fixed = walls & ~BIT[STARTS[colour]]
    moves: list[Move] = []
    for owner, squares in enumerate(state.pawns):
        walks = state.tables.walks[card, owner, steps]
        for square in squares:
            over, walk = walks[square]
            if not (over & walls or BIT[square] & fixed):
                moves.append(walk)
    return moves


def _swaps(state: State, colour: int, card: str, own_guard: bool) -> list[Swap]:
    """Both pawns are on the track, and neither is a guard."""
    walls = state.walls
    own_walls = walls & ~BIT[STARTS[colour]] if own_guard else walls
    ours = [square for square in state.pawns[colour] if not own_walls & BIT[square]]
    theirs = [
        square
        for owner, squares in enumerate(state.pawns)
        if owner != colour
        for square in squares
        if not walls & BIT[square]
    ]
    return [Swap(card, own, other) for own in ours for other in theirs]


def _splits(state: State, colour: int, total: int) -> list[tuple[Leg, Leg]]:
    """Each way to share the steps between two pawns, once, in an order that is legal."""
    tables, walls, own = state.tables, state.walls, state.pawns[colour]
    new_walls = tables.walls_of[colour]
    routes = [tables.routes[colour, steps] for steps in range(1, total)]
    shares = list(zip(routes, reversed(routes), strict=True))

    def in_order(first: Route, second: Route) -> bool:
        leg = first.leg
        if first.over & walls or leg.target == second.leg.origin:
            return False
        return not second.over & (walls & ~BIT[leg.origin] | BIT[leg.target] & new_walls)

    splits: dict[tuple[str, str, str, str], tuple[Leg, Leg]] = {}
    for place, one in enumerate(own):
        for other in own[place + 1 :]:
            for ones, others in shares:
                first, second = ones[one], others[other]
                ends = (one, first.leg.target, other, second.leg.target)
                if in_order(first, second):
                    splits[ends] = first.leg, second.leg
                elif in_order(second, first):
                    splits[ends] = second.leg, first.leg
    last_one_out = at_home(walls, colour) == PAWNS - 1 and len(own) == PAWNS
    return [*splits.values(), *(_handovers(state, colour, total) if last_one_out else ())]


def _handovers(state: State, colour: int, total: int) -> list[tuple[Leg, Leg]]:
    """When the first leg brings the last pawn home, the next teammate's pawn makes the second."""
    tables = state.tables
    last = next(square for square in state.pawns[colour] if not is_home(square))
    splits = []
    for steps in range(1, total):
        over, first, _ = tables.routes[colour, steps][last]
        if over & state.walls or not is_home(first.target):
            continue
        walls = state.walls & ~BIT[last] | BIT[first.target]
        if (helped := tables.colour_played(colour, walls)) is not None:
            routes = [tables.routes[helped, total - steps][pawn] for pawn in state.pawns[helped]]
            splits += [(first, route.leg) for route in routes if not route.over & walls]
    return list(dict.fromkeys(splits))
