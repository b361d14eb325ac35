"""A seat that reaches the limit is out, and the last one left wins."""

from collections.abc import Generator
from typing import Literal

import tablegame_rami as rami
from tablegame import Effect, Memory, Phrase, SetupError, Variant, hookimpl

__all__ = ["plugin"]


class _Out(Effect):
    """A seat is out of the match."""

    type: Literal["out"]
    seat: int


_OUT = Memory.per_seat("out", int, 0, shown="all", label="out in round {value}")

plugin = Variant(
    "rami-elimination",
    extends="rami",
    summary="A seat that reaches the limit is out",
    memory=[_OUT],
    effects=[_Out],
    conflicts=["rachat"],
)


@hookimpl
def seats_in(state: rami.State) -> list[int]:
    """A seat that is out gets no cards and pays nothing, and the turn and the deal pass over it."""
    return [seat for seat, out in enumerate(_OUT.get(state)) if not out]


@hookimpl(wrapper=True)
def settle_round() -> Generator[None, rami.State, rami.State]:
    """Each seat at or over the limit is out, and hands in its cards."""
    state = yield
    out = list(_OUT.get(state))
    for seat in seats_in(state):
        if state.totals[seat] >= state.setup.options(rami.Options).limit:
            out[seat], state = state.round, state.exchanged(seat, state.hand(seat))
    return _OUT.set(state, tuple(out))


@hookimpl
def match_over(state: rami.State) -> bool:
    """The match ends when at most one seat is left."""
    return len(seats_in(state)) <= 1


@hookimpl(wrapper=True, tryfirst=True)
def merit(state: rami.State, seat: int) -> Generator[None, tuple[int, ...], tuple[int, ...]]:
    """Whoever lasted longer ranks higher. Those that went out together rank as usual."""
    return (_OUT.get(state)[seat] or state.round + 1, *(yield))


@hookimpl
def check_start(state: rami.State) -> None:
    """While a match goes on, seats went out in earlier rounds, and two are in."""
    over = state.phase == "over"
    if not all(0 <= out < state.round + over or not out for out in _OUT.get(state)):
        raise SetupError("bad position: out is 0, or a round before this one")
    if match_over(state) and not over:
        raise SetupError("bad position: at least two seats must be in")


@hookimpl
def describe_change(before: rami.State, after: rami.State) -> list[_Out]:
    """Everybody sees who is out."""
    gone = sorted({*seats_in(before)} - {*seats_in(after)})
    return [
        {"type": "out", "seat": seat, "text": Phrase("{seat:name} is eliminated")} for seat in gone
    ]
