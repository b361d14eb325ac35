"""Checking a text record's events against its `check`, `result` and `digest` lines."""

from collections.abc import Sequence

from tablegame._model.errors import RecordError
from tablegame._model.events import Outcome
from tablegame._records.digests import history_digest, position_digest
from tablegame._records.record import Record
from tablegame._records.text.header import TextHeader
from tablegame._records.text.options import saved_options
from tablegame._records.text.results import is_unfinished, read_result
from tablegame._records.text.seats import Seats
from tablegame._records.text.syntax import Line, read_words
from tablegame._words.wording import folded, printable


def advice(keys: Sequence[str | None]) -> str:
    """Advice to delete the lines with these keys, in case the record was edited on purpose."""
    *most, last = dict.fromkeys(map(str, keys))
    lines = f"{', '.join(most)} and {last} lines" if most else f"{last} line"
    return f"if you changed the record on purpose, delete its {lines}"


def check_history(record: Record, header: TextHeader, closing: Sequence[Line], text: str) -> None:
    """Check that the set-up, and the events that the `check` line counts, are as saved."""
    if header.check is None:
        return
    (count, digest), last = header.check, record.last
    candidates = saved_options(record.opening, header.options, header.defaults)
    if last.version < count:
        problem = f"the record is cut short: it has {last.version} of its {count} events"
    elif not any(history_digest(record, count, options) == digest for options in candidates):
        problem = "the header or the events are not those that were saved"
    elif last.version == count and last.ended and not (closing or text.endswith("\n")):
        # The digest leaves out an ending's reason, so only the missing newline shows a cut there.
        problem = "the record is cut short, in the line that ends the game"
    else:
        return
    keys = ["check", *(line.key for line in closing)]
    raise header.lines["check"].error(f"{problem}; {advice(keys)}")


def check_ending(record: Record, closing: Sequence[Line], seats: Seats) -> None:
    """Check that the game stands as its `result` and `digest` lines say."""
    last = record.last
    for line in closing:
        try:
            if line.key == "result":
                problem = _against_result(line.value, last.outcome, seats)
            elif last.chance or folded(read_words(line.value[:200])) != position_digest(last):
                problem = "the events lead to another position than was saved"
            else:
                continue
        except RecordError as error:
            raise line.error(error) from error
        if problem:
            keys = [one.key for one in closing]
            raise line.error(f"{problem}; {advice(keys)}" if "digest" in keys else problem)


def _against_result(value: str, outcome: Outcome | None, seats: Seats) -> str | None:
    if outcome is None:
        return None if is_unfinished(value) else "by its events the game is not over"
    winners = printable(", ".join(seats.names[seat] for seat in outcome.winners)) or "nobody"
    if is_unfinished(value):
        return f"by its events the game is over, and won by {winners}"
    said = read_result(value, seats)
    if said.winners not in (None, outcome.winners):
        return f"by the events, the game is won by {winners}"
    for word in ("scores", "ranks"):
        if getattr(said, word) not in (None, actual := getattr(outcome, word)):
            return f"by the events, the {word} are {', '.join(map(str, actual))}"
    if said.reason is not None and folded(said.reason) != folded(outcome.reason):
        return f"by the events, the reason is {printable(outcome.reason)}"
    return None
