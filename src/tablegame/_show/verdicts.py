"""Verdicts and advice as the replay page shows them, with their moves on the board."""

from collections.abc import Iterable, Sequence
from typing import Any

from tablegame._core.log import Log
from tablegame._data.plain import Data
from tablegame._model.errors import UsageError
from tablegame._model.events import Moved
from tablegame._show import staging
from tablegame._words.courts import LANGUAGES
from tablegame._words.wording import brief


def shown_verdicts(log: Log, verdicts: Iterable[Any], seat: int | None) -> list[Data]:
    """One seat's verdicts, or every seat's. Raises `UsageError` for a verdict on another game."""
    checked = sorted([_checked(log, verdict) for verdict in verdicts], key=lambda one: one.version)
    return [_shown(log, verdict) for verdict in checked if seat in (None, verdict.seat)]


def shown_advice(log: Log, version: int, seat: int, advice: Sequence[Any]) -> list[Data]:
    """The advice for a seat at a version, in each language."""
    offers = {one: _offers(log, version, seat, [a.move for a in advice], one) for one in LANGUAGES}
    events = log.events(version, version + 1)
    played = [str(e.move) for e in events if isinstance(e, Moved) and e.seat == seat]
    return [
        one.to_data()
        | {"was_played": one.move in played}
        | {
            "shown": {
                key: {"offer": offers[key][place], "reason": _in(key, one.reason)} for key in offers
            }
        }
        for place, one in enumerate(advice)
    ]


def _checked(log: Log, verdict: Any) -> Any:
    version = getattr(verdict, "version", 0)
    match log.events(max(0, version - 1), version):
        case [Moved(seat, move)] if (seat, str(move)) == (verdict.seat, verdict.move):
            return verdict
    raise UsageError(f"{brief(verdict)} is no verdict on a move of this game")


def _shown(log: Log, verdict: Any) -> Data:
    data: Data = verdict.to_data()
    if verdict.best == verdict.move:
        return data
    return data | {"compared": {one: _compared(log, verdict, one) for one in LANGUAGES}}


def _compared(log: Log, verdict: Any, language: str) -> Data:
    moves = verdict.move, verdict.best
    try:
        played, best = _offers(log, verdict.version - 1, verdict.seat, moves, language)
    except KeyError:
        raise UsageError(f"{brief(verdict)} is no verdict on a move of this game") from None
    return {"best": best, "played": played, "reason": _in(language, verdict.reason)}


def _offers(log: Log, version: int, seat: int, moves: Sequence[str], language: str) -> list[Data]:
    """Each move as an offer, with a label of its own. Raises `KeyError` for an illegal move."""
    moment, names, labels = log.moment_at(version), log.opening.names, set()
    say = moment.rules.translator(language, names)
    legal = {str(move): move for move in moment.rules.legal_moves(moment.state, seat)}
    offers = staging.offers(moment, seat, [legal[move] for move in moves], names, say)
    for offer in offers:
        if offer["label"] in labels:
            offer["label"] += f" ({say('{move:cards}', move=offer['text'])})"
        labels.add(offer["label"])
    return offers


def _in(language: str, reason: str) -> str:
    return str(getattr(reason, "in_each", {}).get(language, reason))
