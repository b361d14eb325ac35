"""Why some touches on the engine's own picture make no move."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from tablegame._core import typed_moves
from tablegame._core.moment import Moment
from tablegame._core.rules import Rules
from tablegame._core.views import Viewer
from tablegame._model.moves import Move
from tablegame._model.refusals import Refusal
from tablegame._model.state import State
from tablegame._play.questions import ANSWER_FIRST, untimely, untimely_for
from tablegame._show import offering, staging
from tablegame._words.messages import Translator

_MOST_TRIED = 200
MUST_MOVE = Refusal("must_move", "you have a move, so you must make one")

Fits = Callable[[Sequence[str], Sequence[str]], bool]


def refusals(
    moment: Moment,
    seat: int,
    marks: Sequence[str],
    names: Sequence[str],
    say: Translator,
    fits: Fits,
) -> list[Refusal] | None:
    """The rules' refusals of the moves that these marks may mean, or `None` if one is legal.

    A move that has just the cards that are touched is likelier to be meant than one with more.
    """
    rules, state = moment.rules, moment.state
    view, legal = Viewer(seat, names, say).view(moment), rules.legal_moves(state, seat)
    cards = sorted(mark for mark in marks if mark.startswith("card:"))

    def ways_of(move: Move, *, loosely: bool = False) -> list[list[str]]:
        """An illegal move's steps may fail, but its fields still name its cards."""
        offer = offering.offer(rules, view, move, (), (), say)
        named = [mark for mark in offer["marks"] if mark.startswith("card:")]
        if named and "also" not in offer and not set(cards) <= set(named):
            return []
        with suppress(Exception):
            (offer,) = staging.offers(moment, seat, [move], names, say)
        return [
            way
            for way in [offer["marks"], *offer.get("also", ())]
            if fits(_on(way, marks) if loosely else marks, way)
        ]

    if any(map(ways_of, legal)):
        return None
    timely = [move for move in rules.candidates(state, seat) if not untimely(state, move)]
    meant = [(move, way) for move in timely if move not in legal for way in ways_of(move)]
    exact = [m for m, way in meant if len(_without_a_target(way)) <= len(marks)]

    def reasons(moves: Sequence[Move]) -> list[Refusal]:
        found = (refusal_of(rules, state, seat, move) for move in moves[:_MOST_TRIED])
        return [*filter(None, found)]

    if found := reasons(exact):
        return found
    built = [
        one for one in offering.meant_by(rules, view, marks) if not untimely_for(state, one[0])
    ]
    for kind, words in built:
        if refusal := typed_moves.objection(rules, state, seat, kind, words):
            return [refusal]
    if built and len(marks) > 1:  # a card on the table is meant, and not its pile
        return []
    if any(ways_of(move, loosely=True) for move in legal):
        return None
    begun = [move for move, _ in meant] if len(marks) == 1 else []
    aimed = [m for m in timely if m not in legal and not ways_of(m) and ways_of(m, loosely=True)]
    if found := reasons(begun or aimed):
        return found[:1]
    offered = (
        staging.offers(moment, seat, legal[:_MOST_TRIED], names, say) if state.question else ()
    )
    return [ANSWER_FIRST] if offered and not any(offer["marks"] for offer in offered) else []


def refusal_of(rules: Rules, state: State, seat: int, move: Move) -> Refusal | None:
    """Why a move isn't legal. A rule's own reason says more than that it is only a last resort."""
    own = rules.refusal(state, seat, move)
    return own or (MUST_MOVE if move in rules.fallbacks(state, seat) else None)


def _on(way: Sequence[str], marks: Sequence[str]) -> list[str]:
    """A card that lies on a move's pile stands for that pile."""
    return [
        next((whole for whole in way if mark not in way and mark.startswith(f"{whole}-")), mark)
        for mark in marks
    ]


def _without_a_target(way: Sequence[str]) -> Sequence[str]:
    """A move's marks but for the pile or the seat that its cards of the hand go to."""
    goes_somewhere = (
        len(way) > 1 and way[-2].startswith("card:") and not way[-1].startswith("card:")
    )
    return way[:-1] if goes_somewhere else way
