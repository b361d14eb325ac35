"""Rachat: a seat that reaches the limit is bought back, until its lives run out."""

import sys
from collections.abc import Generator, Mapping
from typing import Any, Literal

import attrs

import tablegame_rami as rami
from tablegame import (
    Effect,
    Memory,
    Phrase,
    Setup,
    SetupError,
    Translator,
    Variant,
    hookimpl,
    option,
)

__all__ = ["plugin"]


@attrs.frozen
class _Options:
    lives: int = option(3, "how often a seat may reach the limit", allowed=range(1, sys.maxsize))


class _Buyback(Effect):
    """A seat that `reached` the limit comes back in at a `total`."""

    type: Literal["buyback"]
    seat: int
    reached: int
    total: int


_BUYBACKS = Memory.per_seat(
    "buybacks", int, 0, shown="all", label="{value} {value:buy-back|buy-backs}"
)

plugin = Variant(
    "rachat",
    extends="rami",
    summary="A seat that reaches the limit is bought back",
    options=_Options,
    memory=[_BUYBACKS],
    effects=[_Buyback],
)


def _at_the_limit(state: rami.State) -> list[bool]:
    return [total >= state.setup.options(rami.Options).limit for total in state.totals]


@hookimpl
def match_over(state: rami.State) -> bool:
    """The match ends when a seat reaches the limit on its last life."""
    lives = state.setup.options(_Options).lives
    seats = zip(_at_the_limit(state), _BUYBACKS.get(state), strict=True)
    return any(out and buybacks + 1 >= lives for out, buybacks in seats)


@hookimpl
def carry_over(state: rami.State) -> rami.State:
    """A seat at the limit comes back in at the highest total that is under it."""
    limit = state.setup.options(rami.Options).limit
    back_in = max((total for total in state.totals if total < limit), default=limit - 1)
    buybacks = map(sum, zip(_BUYBACKS.get(state), _at_the_limit(state), strict=True))
    totals = tuple(min(total, back_in) for total in state.totals)
    return _BUYBACKS.set(state.replace(totals=totals), tuple(buybacks))


@hookimpl(wrapper=True)
def merit(state: rami.State, seat: int) -> Generator[None, tuple[int, ...], tuple[int, ...]]:
    """Among equal totals, the fewest buy-backs win."""
    return (*(yield), -_BUYBACKS.get(state)[seat])


@hookimpl
def check_start(state: rami.State) -> None:
    """Every seat has a life left."""
    lives = state.setup.options(_Options).lives
    if not all(0 <= buybacks < lives for buybacks in _BUYBACKS.get(state)):
        raise SetupError(f"bad position: with {lives} lives, buybacks are 0 to {lives - 1}")


@hookimpl
def describe_change(before: rami.State, after: rami.State) -> list[_Buyback]:
    """Everybody sees a buy-back."""
    text = Phrase("{seat:name} reaches {reached} and is bought back to {total}")
    points = after.last_round.points if after.last_round else ()
    return [
        _Buyback(type="buyback", seat=seat, reached=old + more, total=after.totals[seat], text=text)
        for seat, (old, more) in enumerate(zip(before.totals, points, strict=False))
        if _BUYBACKS.get(after)[seat] > _BUYBACKS.get(before)[seat]
    ]


@hookimpl(wrapper=True)
def stage_entry(
    setup: Setup, view: Mapping[str, Any], say: Translator
) -> Generator[None, Mapping[str, Any], Mapping[str, Any]]:
    """A round's summary has the lives that each seat has left."""
    scene = yield
    for row in scene["summary"]["seats"] if scene.get("summary") else ():
        lost = view["buybacks"][row["seat"]] + (row["total"] >= setup.options(rami.Options).limit)
        lives = setup.options(_Options).lives - lost
        row["notes"].append(say("{lives} {lives:life|lives} left", lives=lives))
    return scene
