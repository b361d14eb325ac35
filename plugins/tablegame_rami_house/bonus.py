"""A seat that goes out takes a bonus off its total."""

from collections.abc import Generator
from typing import Literal

import attrs

import tablegame_rami as rami
from tablegame import Effect, Phrase, Variant, hookimpl, option

__all__ = ["plugin"]


@attrs.frozen
class _Options:
    bonus: int = option(10, "the points taken off for going out", allowed=range(1, 101))


class _Bonus(Effect):
    """A seat takes the bonus off its total."""

    type: Literal["bonus"]
    seat: int
    bonus: int


plugin = Variant(
    "rami-bonus",
    extends="rami",
    summary="Going out earns a bonus",
    options=_Options,
    effects=[_Bonus],
)


@hookimpl(wrapper=True, tryfirst=True)
def score_round(state: rami.State) -> Generator[None, tuple[int, ...], tuple[int, ...]]:
    """This has the last word, so the bonus is never doubled."""
    points = list((yield))
    if not state.hand(state.turn):
        points[state.turn] -= state.setup.options(_Options).bonus
    return tuple(points)


@hookimpl(wrapper=True)
def match_over(state: rami.State) -> Generator[None, bool, bool]:
    """So that every match ends, one with a limit also ends at minus the limit."""
    has_limit, limit = not state.setup.is_dropped("limit"), state.setup.options(rami.Options).limit
    return (yield) or (has_limit and min(state.totals) <= -limit)


@hookimpl(tryfirst=True)
def describe_change(before: rami.State, after: rami.State) -> list[_Bonus]:
    """Everybody hears of it."""
    scored, bonus = after.last_round, after.setup.options(_Options).bonus
    if scored is None or scored is before.last_round or scored.hands[before.turn]:
        return []
    text = Phrase("{seat:name} takes off a bonus of {bonus}")
    return [{"type": "bonus", "seat": before.turn, "bonus": bonus, "text": text}]
