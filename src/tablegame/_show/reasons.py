"""What to tell a seat that is to move, and why some marks make no move, by the rules' refusals."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby

from tablegame._core.admission import legal_moves, meant_move
from tablegame._core.moment import Moment
from tablegame._core.rules import Rules
from tablegame._data.plain import Data
from tablegame._model.errors import UsageError
from tablegame._model.moves import Move
from tablegame._model.refusals import IllegalMove, Refusal, error_of, in_words
from tablegame._play.questions import ANSWER_FIRST, untimely
from tablegame._plugins import hookspecs
from tablegame._show import offering, staging, touches
from tablegame._show.narration import as_sentence
from tablegame._show.staging import offers
from tablegame._words.messages import Translator, called
from tablegame._words.wording import brief, is_text

_MOST_MARKS = 100
_MOST_REASONS = 3
_MOST_FOR_A_PROMPT = 100
_NO_MOVE = Refusal("not_allowed", "the rules allow no move with that now")

Touch = tuple[str, ...]  # a mark, or a pawn with its square


def why_not(
    moment: Moment, seat: int, marks: Iterable[str], names: Sequence[str], say: Translator
) -> str | None:
    """Why these marks make no move, or `None` if they are all or part of a legal move."""
    rules, marks = moment.rules, _checked(marks)
    try:
        if seat not in moment.to_move:
            meant_move(moment, names, seat, "")
    except IllegalMove as error:
        return as_sentence(in_words(error, error.params, say))
    with rules.blaming():
        errors = map(error_of, _refusals(moment, seat, marks, names, say))
        clauses = list(dict.fromkeys(_in_a_players_words(rules, error, say) for error in errors))
    text = say("; ").join(clauses[:_MOST_REASONS])
    return as_sentence(text, [called(say, name) for name in names]) if clauses else None


def _in_a_players_words(rules: Rules, error: IllegalMove, say: Translator) -> str:
    facts = rules.ask(hookspecs.word_facts, rules.setup, error.params, say)
    return in_words(error, facts or error.params, say)


def _checked(marks: Iterable[str]) -> list[str]:
    is_list = isinstance(marks, list | tuple) and len(marks) <= _MOST_MARKS
    if not (is_list and all(is_text(mark, 100) for mark in marks)):
        raise UsageError(f"marks are a list of up to {_MOST_MARKS} texts, not {brief(marks)}")
    return list(marks)


def _refusals(
    moment: Moment, seat: int, marks: list[str], names: Sequence[str], say: Translator
) -> list[Refusal]:
    """A move that only a veto forbids is the likeliest to be meant, so its refusal comes first."""
    rules, state, legal = moment.rules, moment.state, legal_moves(moment, seat)

    def made_by_the_marks(moves: Sequence[Move]) -> list[Move]:
        offered = zip(moves, offers(moment, seat, moves, names, say), strict=True)
        return [move for move, offer in offered if _fits(marks, offer["marks"])]

    def refusal(move: Move) -> Refusal:
        return touches.refusal_of(rules, state, seat, move) or _NO_MOVE

    def may_be_meant(move: Move) -> bool:
        """Errors are ignored, since a plugin needn't be able to describe an illegal move."""
        with suppress(Exception):
            return bool(made_by_the_marks([move]))
        return False

    if staging.is_by_the_piles(rules) and not rules.is_answered(hookspecs.offer_move):
        found = touches.refusals(moment, seat, marks, names, say, _fits)
        if found is None or found or not rules.is_answered(hookspecs.parse_marks):
            return [] if found is None else found or [_NO_MOVE]
    if made_by_the_marks(legal):
        return []
    allowed = set(map(str, legal))
    timely = [move for move in rules.candidates(state, seat) if not untimely(state, move)]
    forbidden = [move for move in timely if str(move) not in allowed]
    vetoed = list(map(refusal, filter(may_be_meant, forbidden)))
    if vetoes := [one for one in vetoed if one is not touches.MUST_MOVE]:
        return vetoes
    if state.question is not None:
        return [ANSWER_FIRST]
    meant = rules.ask(hookspecs.parse_marks, state, seat, marks) or ()
    if any(one in legal for one in meant):
        return []
    return [m if isinstance(m, Refusal) else refusal(m) for m in meant] or vetoed or [_NO_MOVE]


def _fits(touched: Sequence[str], marks: Sequence[str]) -> bool:
    """Whether the marks `touched` are all or part of a move's `marks`.

    Once a later kind of mark is touched, each earlier kind that is touched must be complete: cards
    that are taken to a pile must be all of the move's cards.
    """
    given, whole = _touches(touched), _touches(marks)
    for touch in sorted(given, key=len, reverse=True):
        match = next((one for one in whole if touch in (one, one[:1], one[1:])), None)
        if match is None:
            return False
        whole.remove(match)
    kinds = {_kind(touch) for touch in given}
    order = [kind for kind, _ in groupby(_touches(marks), _kind) if kind in kinds]
    return set(map(_kind, whole)).isdisjoint(order[:-1])


def _touches(marks: Sequence[str]) -> list[Touch]:
    touches: list[Touch] = []
    for mark in marks:
        is_target = _kind((mark,)) == "square" and touches and _kind(touches[-1]) == "pawn"
        touches.append((*touches.pop(), mark) if is_target else (mark,))
    return touches


def _kind(touch: Touch) -> str:
    return touch[0].partition(":")[0]


def prompt(moment: Moment, view: Data, moves: Sequence[Move], say: Translator) -> str:
    """What to tell a seat that is to move."""
    if "question" in view:
        text = view["question"]["text"]
        return as_sentence(say(text) if text else say("choose your answer"))
    rules = moment.rules
    reason = partial(why_not, moment, view["seat"], names=view["players"], say=say)
    with rules.blaming():
        told = rules.ask(hookspecs.prompt_move, rules.setup, view, moves, say, reason)
    if told is None and staging.is_by_the_piles(rules):
        some = moves[:: len(moves) // _MOST_FOR_A_PROMPT + 1]
        told = as_sentence(
            offering.prompt(
                offers(moment, view["seat"], [*some, moves[-1]], view["players"], say), say
            )
        )
    return told or say("It is your move.")
