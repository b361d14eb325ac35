"""Keezen's validator: it walks a move square by square, and says what is in the way."""

from collections.abc import Sequence
from typing import NamedTuple

import tablegame
from tablegame import Refusal, hookimpl
from tablegame.cards import JOKER
from tablegame_keezen._actions import Action, Enters, Splits, Swaps, Walks
from tablegame_keezen._board import BIT, COLOURS, PAWNS, STARTS, colour_at, is_home, lane
from tablegame_keezen._moves import Enter, Fold, Give, Leg, Move, Swap, Walk
from tablegame_keezen._pawns import walk
from tablegame_keezen._state import State


class Stride(NamedTuple):
    """A leg as it is made: whose pawn, the squares that it steps on, and the colour captured."""

    colour: int
    leg: Leg
    path: tuple[str, ...]
    captured: int | None


@hookimpl
def validate_move(state: State, seat: int, move: tablegame.Move) -> Refusal | None:
    """A move fits the phase, uses a card in hand as that card allows, and meets no wall."""
    if state.phase == "give" and isinstance(move, Move | Fold) and not isinstance(move, Give):
        return Refusal("give_first", "first give a card to your partner")
    if state.phase != "give" and isinstance(move, Give):
        return Refusal("no_gift_now", "this is no time for a gift: play a card")
    if not isinstance(move, Move):
        return None
    if move.card not in state.hands[seat]:
        return Refusal("card_not_held", f"you don't hold {_a(move.card)}")
    actions, colour = state.tables.actions[move.card], state.playing[seat]
    if isinstance(move, Enter):
        return _check_entry(state, colour, move, actions)
    if isinstance(move, Swap):
        return _check_swap(state, colour, move, actions)
    if isinstance(move, Walk) and isinstance(walked := follow(state, seat, move), Refusal):
        return walked
    return None


def follow(state: State, seat: int, move: Walk) -> list[Stride] | Refusal:
    """A walk's legs as they would be made, or why they can't be."""
    actions = state.tables.actions[move.card]
    plans: list[tuple[Walks, ...]] = [(action,) for action in actions if isinstance(action, Walks)]
    totals = [action.steps for action in actions if isinstance(action, Splits)]
    plans += [(Walks(first), Walks(n - first)) for n in totals for first in range(1, n)]
    if not plans:
        return Refusal("wrong_card", f"{_a(move.card)} doesn't move a pawn along")
    refusal = Refusal(
        "too_many_legs", f"{_a(move.card)} moves {'one or two pawns' if totals else 'one pawn'}"
    )
    for plan in plans:
        if len(plan) == len(move.legs):
            result = _follow_plan(state, seat, move, plan)
            if not isinstance(result, Refusal):
                return result
            if refusal.code in ("too_many_legs", "wrong_distance"):
                refusal = result
    return refusal


def _follow_plan(
    state: State, seat: int, move: Walk, plan: Sequence[Walks]
) -> list[Stride] | Refusal:
    pawns, walls, taken = state.pawns, state.walls, state.taken
    strides: list[Stride] = []
    for leg, action in zip(move.legs, plan, strict=True):
        if strides and strides[0].leg.target == leg.origin:
            if strides[0].captured is not None:
                return Refusal("pawn_captured", f"the first leg captures the pawn on {leg.origin}")
            return Refusal("same_pawn", "a split is made with two different pawns")
        owner = colour_at(pawns, leg.origin)
        if owner is None:
            return _no_pawn(leg.origin)
        played = (state.tables.colours_played(walls) or state.playing)[seat]
        if refusal := _check_owner(walls, played, owner, leg.origin, action.any_colour):
            return refusal
        path = state.tables.routes[owner, action.steps][leg.origin].path
        if path[-1:] != (leg.target,):
            return _wrong_distance(state, move, plan, owner, path)
        for square in path:
            if square != leg.origin and walls & BIT[square]:
                return _blocked(square, "landed on" if square == leg.target else "passed")
        captured = None if leg.target == leg.origin else colour_at(pawns, leg.target)
        strides.append(Stride(owner, leg, path, captured))
        pawns, walls, taken = walk(
            (pawns, walls, taken), owner, leg.origin, leg.target, state.tables.walls_of
        )
    return strides


def _check_owner(
    walls: int, played: int, owner: int, square: str, any_colour: bool
) -> Refusal | None:
    if not any_colour:
        return None if owner == played else _not_yours(square)
    if is_home(square):
        return Refusal("pawn_at_home", f"the pawn on {square} has left the track")
    if owner != played and walls & BIT[square]:
        return Refusal("guard", f"only its own colour may move the guard on {square}")
    return None


def _wrong_distance(
    state: State, move: Walk, plan: Sequence[Walks], owner: int, path: tuple[str, ...]
) -> Refusal:
    origin, steps = move.legs[0].origin, sum(action.steps for action in plan)
    if len(plan) > 1:
        return Refusal("wrong_distance", f"the two legs go forward, and add up to exactly {steps}")
    if path:
        way = f"{abs(steps)} {'forward' if steps > 0 else 'backward'}"
        return Refusal("wrong_distance", f"{_a(move.card)} goes {way}: from {origin} to {path[-1]}")
    if steps < 0:
        return Refusal("pawn_at_home", "a pawn at home never moves backward")
    squares = lane(state.setup.players, owner)
    beyond = squares.index(origin) + steps + 1 - len(squares)
    if beyond > 0:
        return Refusal("overshoot", f"that overshoots the home by {beyond}")
    return Refusal("wrong_distance", f"the pawn on {origin} can't go {steps} forward")


def _check_entry(
    state: State, colour: int, move: Enter, actions: Sequence[Action]
) -> Refusal | None:
    if Enters() not in actions:
        return Refusal("wrong_card", f"{_a(move.card)} doesn't enter a pawn")
    if len(state.pawns[colour]) == PAWNS:
        return Refusal("nest_empty", f"colour {COLOURS[colour]} has no pawn left in its nest")
    return _blocked(STARTS[colour], "landed on") if state.is_guard(STARTS[colour]) else None


def _check_swap(state: State, colour: int, move: Swap, actions: Sequence[Action]) -> Refusal | None:
    swaps = [action for action in actions if isinstance(action, Swaps)]
    if not swaps:
        return Refusal("wrong_card", f"{_a(move.card)} doesn't swap pawns")
    owners = []
    for square in (move.own, move.other):
        owners.append(owner := state.colour_at(square))
        if owner is None:
            return _no_pawn(square)
        if is_home(square):
            return Refusal("pawn_at_home", f"the pawn on {square} is home, and is never swapped")
        if state.is_guard(square) and not (owner == colour and any(s.own_guard for s in swaps)):
            return _blocked(square, "swapped")
    if colour not in owners:
        return _not_yours(move.own)
    if owners[0] == owners[1]:
        return Refusal("same_colour", "a swap is with a pawn of another colour")
    return None


def _blocked(square: str, verb: str) -> Refusal:
    if is_home(square):
        return Refusal("home_blocked", f"the pawn at home on {square} can't be {verb}")
    return Refusal("guard", f"the guard on {square} can't be {verb}")


def _no_pawn(square: str) -> Refusal:
    return Refusal("no_pawn", f"there is no pawn on {square}")


def _not_yours(square: str) -> Refusal:
    return Refusal("not_your_pawn", f"the pawn on {square} is not yours to move")


def _a(card: str) -> str:
    names = {"A": "an ace", "8": "an 8", "J": "a jack", "Q": "a queen", "K": "a king"}
    return "a joker" if card == JOKER else names.get(card, f"a {card}")
