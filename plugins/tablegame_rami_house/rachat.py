"""Rachat: a seat that reaches the limit is bought back, until its lives run out."""

import sys
from collections.abc import Generator, Mapping
from typing import Any, Literal

import attrs

import tablegame_rami as rami
from tablegame import (
    Effect,
    Memory,
    Paragraph,
    Phrase,
    Remembered,
    Setup,
    SetupError,
    Translator,
    Variant,
    hookimpl,
    option,
)

_Data = Mapping[str, Any]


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
    title="Buy-backs",
    summary="A seat that reaches the limit is bought back",
    options=_Options,
    memory=[_BUYBACKS],
    effects=[_Buyback],
)


@hookimpl
def match_over(state: rami.State) -> bool:
    """The match ends when a seat goes bust on its last life, or reaches a limit that wins."""
    is_won = state.high_is_good and max(state.totals) >= state.setup.options(rami.Options).limit
    last = state.setup.options(_Options).lives - 1
    return is_won or any(n >= last and state.is_bust(s) for s, n in enumerate(_BUYBACKS.get(state)))


@hookimpl
def carry_over(state: rami.State) -> rami.State:
    """A seat that is bust comes back in at the worst total of those that aren't."""
    sign, limit = -1 if state.high_is_good else 1, state.setup.options(rami.Options).limit
    back_in = sign * max((sign * t for t in state.totals if sign * t < limit), default=limit - 1)
    text = Phrase("{seat:name} reaches {reached} and is bought back to {total}")
    for seat in filter(state.is_bust, range(len(state.totals))):
        facts = {"reached": state.totals[seat], "total": back_in}
        line = rami.Scored(seat, back_in - state.totals[seat], "buyback", text, effect=facts)
        state = state.after([line, Remembered(_BUYBACKS, _BUYBACKS.get(state)[seat] + 1, seat)])
    return state


@hookimpl(wrapper=True)
def merit(state: rami.State, seat: int) -> Generator[None, tuple[int, ...], tuple[int, ...]]:
    """Among equal totals, the fewest buy-backs win."""
    return (*(yield), -_BUYBACKS.get(state)[seat])


@hookimpl
def check_start(state: rami.State) -> None:
    """Every seat has a life left."""
    lives = state.setup.options(_Options).lives
    if not all(0 <= buybacks < lives for buybacks in _BUYBACKS.get(state)):
        problem = Phrase("bad position: with {lives} lives, buybacks are 0 to {most}")
        raise SetupError(problem, lives=lives, most=lives - 1)


@hookimpl(wrapper=True)
def stage_entry(setup: Setup, view: _Data, say: Translator) -> Generator[None, _Data, _Data]:
    """A round's summary has the lives that each seat has left, while the match goes on."""
    scene = yield
    for row in scene["summary"]["seats"] if scene.get("summary") and not view["outcome"] else ():
        lives = setup.options(_Options).lives - view["buybacks"][row["seat"]]
        row["notes"].append(say("{lives} {lives:life|lives} left", lives=lives))
    return scene


@hookimpl
def how_to_play(state: rami.State, say: Translator) -> list[Paragraph]:
    """Explain the buy-backs, and how they delay the end of the match."""
    limit = state.setup.options(rami.Options).limit * (-1 if state.high_is_good else 1)
    text = (
        "Whoever reaches {limit} is bought back, to the worst total of those who haven't. You can"
        " be bought back {times} {times:time|times}, and the match ends when you reach {limit} once"
        " more."
    )
    times = state.setup.options(_Options).lives - 1
    ties = say("Among equal totals, the fewest buy-backs win.")
    if not times:
        return [Paragraph("end", say("With one life each, nobody is bought back."))]
    return [Paragraph("end", say(text, limit=limit, times=times)), Paragraph("end", ties)]
