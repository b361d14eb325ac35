"""Rami: four or six play with partners opposite, and each pays for both hands."""

import tablegame_rami as rami
from tablegame import Variant, hookimpl

plugin = Variant(
    "partnerships",
    extends="rami",
    title="Partnerships",
    summary="Partners sit opposite, and each pays for both hands unless either went out",
    players=[4, 6],
)


@hookimpl
def teams(setup):
    """Partners sit opposite."""
    half = setup.players // 2
    return [[seat, seat + half] for seat in range(half)]


@hookimpl(wrapper=True)
def score_round(state):
    """Each pays for both hands, and nothing if either went out."""
    points, lines = (yield), []
    for one, other in state.setup.teams:
        for seat, partner in (one, other), (other, one):
            if state.hand(seat) and state.hand(partner):
                lines.append(rami.Scored(seat, points[partner], "partner", "the partner's hand"))
            else:
                lines.append(rami.Scored(seat, -points[seat], "team_out", "the team went out"))
    return rami.plus(points, *lines)
