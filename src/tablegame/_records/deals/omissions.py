"""The moves that a typed record may leave out: a gift, a `pass`, and a plain no to a question."""

from typing import NamedTuple

import attrs

from tablegame._core.admission import legal_moves
from tablegame._core.moment import Moment
from tablegame._model.events import Moved
from tablegame._model.moves import Move
from tablegame._play.card_steps import Transfer
from tablegame._words.courts import UNKNOWN


class Omission(NamedTuple):
    """One move that would do. For a gift, any of the seat's moves would."""

    event: Moved
    is_gift: bool
    is_legal: bool = True
    """A `pass` may be legal only with other cards in the hand."""


def omission(moment: Moment) -> Omission | None:
    """A move that the record may have left out here."""
    rules = moment.rules
    for seat in moment.to_move if rules.piles else ():
        legal = legal_moves(moment, seat)
        with rules.blaming():
            if _is_gift(moment, seat, legal[0]) and _is_gift(moment, seat, legal[-1]):
                return Omission(Moved(seat, legal[0]), True)
            moves = (*legal, *(() if moment.state._due else rules.fallbacks(moment.state, seat)))
            quiet = [*dict.fromkeys(move for move in moves if _is_quiet(moment, seat, move))]
        if len(quiet) == 1:
            return Omission(Moved(seat, quiet[0]), False, quiet[0] in legal)
    return None


def _is_gift(moment: Moment, seat: int, move: Move) -> bool:
    """Cards leave a hand face down, and there is no more to be seen of the move."""
    if len(moment.to_move) == 1 and not move.answers and len(str(move).split()) != 2:
        return False
    mask = moment.rules.mask_move(moment.state, seat, move) or ""
    if {*mask.split()[1:]} != {UNKNOWN}:
        return False
    steps = moment.rules.tracer.card_steps(moment.state, Moved(seat, move))
    return bool(move.answers) or any(isinstance(s, Transfer) and s.target.per_seat for s in steps)


def _is_quiet(moment: Moment, seat: int, move: Move) -> bool:
    if attrs.fields(type(move)):
        return False
    if not move.answers or str(move) == "pass":
        return str(move) == "pass"
    return not moment.rules.tracer.steps(moment.state, seat, move)
