"""Verdicts as the replay page shows them: each with both of its moves on the board."""

from collections.abc import Iterable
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
    moment, names = log.moment_at(verdict.version - 1), log.opening.names
    say, seat = moment.rules.translator(language, names), verdict.seat
    legal = {str(move): move for move in moment.rules.legal_moves(moment.state, seat)}
    if verdict.best not in legal:
        raise UsageError(f"{brief(verdict)} is no verdict on a move of this game")
    best, played = staging.offers(
        moment, seat, [legal[verdict.best], legal[verdict.move]], names, say
    )
    if best["label"] == played["label"]:
        best["label"] += f" ({say('{move:cards}', move=verdict.best)})"
    reason = getattr(verdict.reason, "in_each", {}).get(language, verdict.reason)
    return {"best": best, "played": played, "reason": reason}
