"""Rami: in place of a deposit, a hand worth 5 or less may knock, and so end the round."""

import attrs

import tablegame_rami as rami
from tablegame import Paragraph, Phrase, Refusal, Variant, hookimpl

plugin = Variant(
    "knock", extends="rami", title="Knocking", summary="A hand worth 5 or less may end the round"
)


@attrs.frozen
class Knock(rami.Move):
    """Written `knock`."""


@hookimpl
def add_moves(state, seat):
    """A knock takes the place of a deposit."""
    return [Knock()] if state.phase == "deposit" else None


@hookimpl
def resolve_move(state, seat, move):
    """`None` leaves all other moves to Rami."""
    if not isinstance(move, Knock):
        return None
    if state.points(state.hand(seat)) > 5:
        return Refusal("too_high_to_knock", "you may knock only with a hand worth 5 or less")
    return [rami.RoundEnded(seat, "knock", Phrase("{seat:name} knocks"))]


@hookimpl(wrapper=True)
def score_round(state, move):
    """The knocker pays 25 more if an opponent's hand is worth no more."""
    points, worth = (yield), lambda seat: state.points(state.hand(seat))
    opponents = set(state.seats_in) - set(state.setup.team_of(state.turn))
    if isinstance(move, Knock) and min(map(worth, opponents)) <= worth(state.turn):
        return rami.plus(points, rami.Scored(state.turn, 25, "undercut", "undercut after a knock"))
    return points


@hookimpl
def how_to_play(say):
    """A paragraph of its own."""
    text = "In place of a deposit, a hand worth 5 or less may knock, which ends the round."
    undercut = "If an opponent's hand is worth no more, the knocker pays 25 more."
    return [Paragraph("knock", f"{say(text)} {say(undercut)}", title=say("Knocking"))]
