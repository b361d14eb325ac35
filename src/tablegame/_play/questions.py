"""Which moves fit a moment: only answers while a question is open, and otherwise no answer."""

from collections.abc import Sequence

from tablegame._model.moves import Move
from tablegame._model.refusals import Refusal
from tablegame._model.state import State

ANSWER_FIRST = Refusal("answer_first", "first answer the question")
_NOT_ASKED = Refusal("not_asked", "that answers a question which isn't being asked")


def untimely(state: State, move: Move) -> Refusal | None:
    """Why a move doesn't fit this moment."""
    return untimely_for(state, type(move))


def untimely_for(state: State, kind: type[Move]) -> Refusal | None:
    """The same for a class of move."""
    if not state._due:
        return _NOT_ASKED if kind.answers else None
    return None if kind.answers == state.question.question else ANSWER_FIRST


def resolvable(
    state: State, seat: int, listed: Sequence[Move], moves: Sequence[Move]
) -> list[Move]:
    """A sieve for the moves that `resolve_move` allows."""
    resolve = state.setup.caller("resolve_move")
    return [move for move in moves if not isinstance(resolve(state, seat, move, False), Refusal)]


def target_of(answer: Move) -> int | None:
    """The seat that an answer picks, in a field named `seat`."""
    seat = getattr(answer, "seat", None)
    return seat if type(seat) is int else None


def no_answer(state: State, seat: int) -> str:
    """What is wrong with a rule that asks a seat which has no answer."""
    question = state.question.question
    return (
        f"asks {question!r} of seat {seat}, for which add_moves lists no move with"
        f" answers={question!r}: ask only seats that can answer, or let them decline"
    )


def without_answers(
    state: State, seat: int, listed: Sequence[Move], moves: Sequence[Move]
) -> list[Move]:
    """A sieve for the moves of a turn."""
    return [move for move in moves if not move.answers]


def each_once(state: State, seat: int, listed: Sequence[Move], moves: Sequence[Move]) -> list[Move]:
    """A sieve for a pack that has a card twice, and so may have a move listed twice."""
    return [*dict.fromkeys(moves)]
