"""The call of "Rami!": lay all seven cards at once, and the others pay double."""

from collections.abc import Generator, Sequence
from typing import Literal

import attrs

import tablegame_rami as rami
from tablegame import Effect, Move, Paragraph, Phrase, Refusal, Translator, Variant, hookimpl

_WHOLE_HAND = 7


@attrs.frozen
class Call(rami.Lay):
    """The whole hand as new melds: a three and then a four, or a run of seven."""

    def __str__(self) -> str:
        return f"rami {' / '.join(map(str, self.melds))}"


class _Called(Effect):
    """A seat calls Rami."""

    type: Literal["call"]
    seat: int


class _Doubled(Effect):
    """A seat whose cards come to `cost` pays `points`."""

    type: Literal["doubled"]
    seat: int
    cost: int
    points: int


plugin = Variant(
    "rami-call",
    extends="rami",
    title="Calling Rami",
    summary="Lay all seven cards at once, for double",
    moves=[Call],
    effects=[_Called, _Doubled],
)


@hookimpl
def add_moves(state: rami.State, seat: int, listed: Sequence[Move]) -> list[Call] | None:
    """A call is any choice of the listed melds that uses each of seven cards once."""
    if state.phase != "deposit" or len(listed) < 3 or state.hand_size(seat) != _WHOLE_HAND:
        return None
    return _calls(state, seat, listed) or None


def _calls(state: rami.State, seat: int, listed: Sequence[Move]) -> list[Call]:
    melds = [move.melds[0] for move in listed if isinstance(move, rami.Lay)]
    calls = [Call((meld,)) for meld in melds if len(meld) == _WHOLE_HAND]
    if fours := [meld for meld in melds if len(meld) == 4]:
        hand = sorted(state.hand(seat))
        pairs = ((three, four) for three in melds if len(three) == 3 for four in fours)
        calls += [Call(pair) for pair in pairs if sorted(pair[0].cards + pair[1].cards) == hand]
    return calls


@hookimpl
def parse_move(state: rami.State, seat: int, text: str) -> list[Call] | Refusal | None:
    """`rami MELD / MELD`, in either order."""
    verb, _, rest = text.partition(" ")
    if verb != "rami":
        return None
    calls = [Call(tuple(sorted(melds, key=len))) for melds in rami.read_melds(state, rest)]
    if not calls:
        return Refusal("bad_notation", "a call looks like rami 2C 3C 4C / 9C 9D 9H 9S")
    if len(calls[0].cards) != _WHOLE_HAND:
        return Refusal("call_needs_seven", "a call of Rami lays a whole hand of seven cards")
    return calls


@hookimpl(wrapper=True)
def score_round(state: rami.State, move: Move) -> Generator[None, tuple[int, ...], tuple[int, ...]]:
    """After a call the other seats pay double."""
    points = yield
    if not isinstance(move, Call):
        return points
    lines = [rami.Scored(state.turn, 0, "call", Phrase("{seat:name} has called Rami"), effect={})]
    text = Phrase("for {seat:name} that was {cost}, doubled for the call: {points}")
    for seat, cost in enumerate(points):
        if seat != state.turn:
            facts = {"cost": cost, "points": 2 * cost}
            lines.append(rami.Scored(seat, cost, "doubled", text, effect=facts))
    return rami.plus(points, *lines)


@hookimpl
def how_to_play(say: Translator) -> list[Paragraph]:
    """The call is a topic of its own."""
    text = (
        "If you still hold seven cards, you may call “Rami!” and lay them all at once as new melds."
        " The points of the other players are then doubled for the round."
    )
    return [Paragraph("call", say(text), after="melds")]
