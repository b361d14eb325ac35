"""A seat that goes out takes a bonus off its total."""

from collections.abc import Generator
from typing import Literal

import attrs

import tablegame_rami as rami
from tablegame import Effect, Paragraph, Phrase, Translator, Variant, hookimpl, option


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
    title="Bonus for going out",
    summary="Going out earns a bonus",
    options=_Options,
    effects=[_Bonus],
)


@hookimpl(wrapper=True, tryfirst=True)
def score_round(state: rami.State) -> Generator[None, tuple[int, ...], tuple[int, ...]]:
    """This wrapper runs outermost, so the bonus is never doubled."""
    points, bonus = (yield), state.setup.options(_Options).bonus
    if state.hand(state.turn):
        return points
    change, text = -bonus, Phrase("{seat:name} takes off a bonus of {bonus}")
    if state.high_is_good:
        change, text = bonus, Phrase("{seat:name} earns a bonus of {bonus}")
    line = rami.Scored(state.turn, change, "bonus", text, effect={"bonus": bonus})
    return rami.plus(points, line)


@hookimpl(wrapper=True)
def match_over(state: rami.State) -> Generator[None, bool, bool]:
    """Where low totals win, a match also ends at minus its limit, so that every match ends."""
    may_win_so = not (state.setup.is_dropped("limit") or state.high_is_good)
    return (yield) or (may_win_so and min(state.totals) <= -state.setup.options(rami.Options).limit)


@hookimpl
def how_to_play(state: rami.State, say: Translator) -> list[Paragraph]:
    """The bonus, and the end that it may bring."""
    setup, bonus = state.setup, state.setup.options(_Options).bonus
    if state.high_is_good:
        return [Paragraph("scoring", say("Whoever goes out adds a bonus of {bonus}.", bonus=bonus))]
    text = say("Whoever goes out takes {bonus} off their total.", bonus=bonus)
    if setup.is_dropped("limit"):
        return [Paragraph("scoring", text)]
    end = say(
        "The match also ends when a total falls to {low}.", low=-setup.options(rami.Options).limit
    )
    return [Paragraph("scoring", text), Paragraph("end", end)]
