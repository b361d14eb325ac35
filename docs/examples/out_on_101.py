"""Rami: the limit is 101, and a total of exactly 100 falls back to 50."""

from tablegame import Scored, Variant, hookimpl

plugin = Variant(
    "out-on-101",
    extends="rami",
    title="Out on 101",
    summary="A total of exactly 100 falls back to 50",
    defaults={"limit": 101},
    prevails_over=["rami-51"],
)


@hookimpl(wrapper=True)
def settle_round():
    """The round's points are in the totals, and the limit hasn't been checked yet."""
    state = yield
    exact = [seat for seat in state.seats_in if state.totals[seat] == 100]
    return state.after([Scored(seat, -50, "fell_back", "exactly 100") for seat in exact])
