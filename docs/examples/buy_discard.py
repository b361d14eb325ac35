"""Rami: when the seat in turn draws from the stock, the others may buy the discard."""

import attrs

import tablegame_rami as rami
from tablegame import Asked, Move, Variant, hookimpl

plugin = Variant(
    "buy-discard",
    extends="rami",
    title="Buying the discard",
    summary="When you draw from the stock, the others may buy the discard, with an extra card",
    players=range(3, 7),
)


@attrs.frozen
class Buy(Move, answers="buy"):
    """Written `buy`."""


@attrs.frozen
class Decline(Move, answers="buy"):
    """Written `decline`."""


@hookimpl
def follow_step(state, step):
    """The others are asked in order, until one buys."""
    is_a_draw = isinstance(step, rami.Took) and step.pile == "stock" and step.seat == state.turn
    if is_a_draw and state.discard and state.stock:
        text = "Buy the discard, with a card from the stock?"
        return [Asked(state.seats_after(step.seat), "buy", text, in_order=True, until=Buy)]


@hookimpl
def add_moves(state):
    """The answers."""
    return [Buy(), Decline()] if state.question else None


@hookimpl
def resolve_move(state, seat, move):
    """Declining takes no step."""
    if isinstance(move, Buy):
        return [
            rami.Took(seat, state.discard[0], "discard"),
            rami.Took(seat, state.stock[0], "stock"),
        ]
