"""A seat that goes out takes a bonus off its total."""

from collections.abc import Generator

import attrs

import tablegame_rami as rami
from tablegame import Variant, hookimpl, option

__all__ = ["plugin"]


@attrs.frozen
class _Options:
    bonus: int = option(10, "the points taken off for going out", allowed=range(1, 101))


plugin = Variant("rami-bonus", extends="rami", summary="Going out earns a bonus", options=_Options)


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
