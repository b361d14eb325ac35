"""Why one move is better than another: by their steps, and by how the round then went."""

from collections import Counter
from collections.abc import Iterator, Sequence

import tablegame
from tablegame import Phrase, RoundEnded, Step, Translator, hookimpl
from tablegame_rami._rules.state import State
from tablegame_rami._rules.steps import Added, Laid

_SCORES = Phrase("{seat:name} scores {better} for the round, against {played}")
_THEY_SCORE = Phrase("the opponents score {better} for the round, against {played}")
_PAYS = Phrase("{seat:name} pays {better} points for the round, against {played}")
_THEY_PAY = Phrase("the opponents pay {better} points for the round, against {played}")
_GOES_OUT = Phrase("{seat:name} goes out {better} times in 100, against {played}")


@hookimpl
def count_playout(states: Sequence[State], seat: int) -> dict[str, float]:
    """What the round costs, and whether the seat goes out."""
    end = next((state for state in states if state.phase in ("deal", "over")), states[-1])
    if not (scored := end.last_round) or end.phase not in ("deal", "over"):
        return {_GOES_OUT: False}
    others = set(range(len(end.hands))) - set(end.setup.team_of(seat))
    own, theirs = (_SCORES, _THEY_SCORE) if end.high_is_good else (_PAYS, _THEY_PAY)
    return {
        own: scored.points[seat],
        theirs: sum(scored.points[other] for other in others),
        _GOES_OUT: not scored.hands[seat],
    }


@hookimpl
def compare_moves(
    state: State,
    seat: int,
    move: tablegame.Move,
    better: tablegame.Move,
    say: Translator,
    shown: str,
) -> str:
    """What the better move does with the cards, and what the playouts show."""
    ours, theirs = (state.steps_of(seat, one) for one in (move, better))
    if does := next(_differences(state, seat, ours, theirs, say), None):
        return say("; ").join([say("the better move {does}", does=does), shown])
    return shown


def _differences(
    state: State, seat: int, played: Sequence[Step], better: Sequence[Step], say: Translator
) -> Iterator[str]:
    """What the better move does differently, with the most telling difference first."""
    laid, more = _laid(played), _laid(better)
    ends, would_end = (any(isinstance(s, RoundEnded) for s in steps) for steps in (played, better))
    if len(more) == state.hand_size(seat) > len(laid):
        yield say("goes out at once")
    if len(laid) == state.hand_size(seat) > len(more) or ends > would_end:
        yield say("keeps the round going")
    if would_end > ends:
        yield say("ends the round")
    if (points := state.points(more) - state.points(laid)) > 0:
        lays = "lays {points} {points:point|points} that the move played keeps in hand"
        if len(state.stock) < len(state.hands):
            lays = "lays {points} {points:point|points} before the stock runs out"
        yield say(lays, points=points)
    if kept := list((Counter(laid) - Counter(more)).elements()):
        yield say("keeps {cards:faces} in hand", cards=kept)


def _laid(steps: Sequence[Step]) -> tuple[str, ...]:
    melds = [card for step in steps if isinstance(step, Laid) for card in step.meld.cards]
    return (*melds, *(card for step in steps if isinstance(step, Added) for card in step.cards))
