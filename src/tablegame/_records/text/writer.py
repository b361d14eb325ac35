"""Writing the text format."""

import re
from collections.abc import Iterator, Sequence

import attrs

from tablegame import cards
from tablegame._core.outcomes import FINISHED
from tablegame._data.plain import Data
from tablegame._model import limits
from tablegame._model.errors import RecordError
from tablegame._model.events import Drawn, Ended, Event, Moved, Outcome, TakenBack
from tablegame._model.names import default_names
from tablegame._records.digests import history_digest, position_digest
from tablegame._records.header import Header, header_of
from tablegame._records.record import Record, Source
from tablegame._records.text.options import unstable_defaults
from tablegame._records.text.syntax import (
    BODY_KEYS,
    LONGEST_EVENT,
    META_KEYS,
    SETUP_KEYS,
    lines_of,
    quote,
    read_words,
    write_data,
)
from tablegame._words.wording import folded, printable, tidy

_PLAIN_NAME = re.compile(r"[^\W\d_][\w .'-]{0,39}")
_RESERVED = {*SETUP_KEYS, *META_KEYS, *BODY_KEYS, "variant", "option", "player", "notes"}
_RESERVED |= {"meta", "seat", "none", "nobody"}


def write_text(record: Record) -> str:
    """A record as text."""
    source = record.source
    if source and source.about == record.about() and source.language == record.language:
        return as_typed(source)
    if source and record.veiled:
        return _retyped(record, source)
    count, last = len(record.events), record.last
    limits.check_events(count)
    header = header_of(record)
    seats = _seat_labels(header.players)
    lines = [
        f"format: tablegame {header.format}",
        f"check: {count} events {history_digest(record, count)}",
        *_options_line("check defaults", unstable_defaults(record.opening)),
        *_header_lines(header),
        *_comment_lines(record, 0, ""),
        "",
    ]
    for version, event in enumerate(record.events, 1):
        lines.append(f"{version}. {_event_line(event, seats, record.language)}")
        if len(lines[-1]) > LONGEST_EVENT:
            raise RecordError(f"event {version} is too long for a line of text: save it in msgpack")
        if version - 1 in record.notes:
            lines.append(f"   note: {quote(record.notes[version - 1])}")
        lines += _comment_lines(record, version, "   ")
    lines += ["", f"result: {_result(last.outcome, seats)}"]
    lines += [""] if last.chance else [f"digest: {position_digest(last)}", ""]
    text = "\n".join(lines)
    limits.check_bytes(len(text.encode()))
    return text


def as_typed(source: Source) -> str:
    """A record's own text. It gains a `language` line if it needs one."""
    text = source.text.strip("\n")
    lines = lines_of(text)
    if source.language and not any(line.header_key == "language" for line in lines):
        game = next(line for line in lines_of(text) if line.header_key == "game")
        end = game.start + len(game.text)
        text = f"{text[:end]}\nlanguage: {source.language}{text[end:]}"
    return f"{text}\n"


def _retyped(record: Record, source: Source) -> str:
    """A record with guesses that has been cut short, or whose free text has changed.

    Its events would give the guesses away, so it keeps the lines that were typed.
    """
    header, last = attrs.evolve(header_of(record), language=source.language), record.last  # type: ignore[arg-type]
    lines = [*_header_lines(header), "", *_comment_lines(record, 0, "")]
    typed: dict[int, list[str]] = {}
    for version, (who, value) in source.lines:
        is_free = who[:3].lower() == "end" and isinstance(record.events[:version][-1], Ended)
        typed.setdefault(version, []).append(
            f"{who}: {value.strip() if is_free else read_words(value)}"
        )
    for version in range(last.version + 1):
        lines += typed.get(version, ())
        if (note := record.notes.get(version - 1)) is not None:
            lines.append(f"   note: {quote(note)}")
        lines += _comment_lines(record, version, "   ") if version else ()
    if last.outcome is not None:
        lines.append(f"result: {_result(last.outcome, _seat_labels(header.players))}")
    return "\n".join([*lines, ""])


def _comment_lines(record: Record, version: int, indent: str) -> list[str]:
    return [f"{indent}# {printable(text)}" for text in record.comments.get(version, ())]


def _header_lines(header: Header) -> Iterator[str]:
    yield f"game: {header.ruleset.name} {header.ruleset.version}"
    if header.variants:
        yield "variants: " + ", ".join(f"{v.name} {v.version}" for v in header.variants)
    if header.players == default_names(len(header.players)):
        yield f"players: {len(header.players)}"
    else:
        names = (quote(name, unless_free_of=",;0123456789") for name in header.players)
        yield "players: " + ", ".join(names)
    plugins = header.ruleset, *header.variants
    options = {f"{one.name}.{name}": v for one in plugins for name, v in one.options.items()}
    yield from _options_line("options", options)
    if header.language:
        yield f"language: {header.language}"
    for key, value in header.meta.items():
        yield f"{key if key in META_KEYS else 'meta ' + write_data(key)}: {quote(value)}"
    if header.position is not None:
        yield f"position: {write_data(header.position)}"


def _options_line(key: str, options: Data) -> list[str]:
    pairs = [f"{name}={write_data(value)}" for name, value in options.items()]
    return [f"{key}: {', '.join(pairs)}"] if pairs else []


def _seat_labels(names: Sequence[str]) -> Sequence[str]:
    """Seats go by name where no name could be read as anything else, and otherwise by number."""
    keys = {folded(name) for name in names}
    plain = all(_PLAIN_NAME.fullmatch(name) and name == tidy(name) for name in names)
    if plain and len(keys) == len(names) and _RESERVED.isdisjoint(key.split()[0] for key in keys):
        return names
    return [str(seat) for seat in range(len(names))]


def _event_line(event: Event, seats: Sequence[str], language: str | None) -> str:
    if isinstance(event, Moved):
        return f"{seats[event.seat]}: {cards.show(str(event.move), language)}"
    if isinstance(event, Drawn):
        return f"chance: {_drawn(event, language)}"
    if isinstance(event, TakenBack):
        shuffles = [f" and shuffle {_drawn(drawn, language)}" for drawn in event.shuffled]
        return f"take back: to event {event.to}{''.join(shuffles)}"
    forfeit = ", ".join(seats[seat] for seat in event.forfeit)
    return f"end{' forfeit ' if forfeit else ''}{forfeit}: {quote(event.reason)}"


def _drawn(event: Drawn, language: str | None) -> str:
    return f"{event.name} {cards.show(' '.join(map(str, event.values)), language)}"


def _result(outcome: Outcome | None, seats: Sequence[str]) -> str:
    if outcome is None:
        return "unfinished"
    clauses = [
        "winners " + (", ".join(seats[seat] for seat in outcome.winners) or "none"),
        *(["scores " + ", ".join(map(str, outcome.scores))] if outcome.scores else []),
        "ranks " + ", ".join(map(str, outcome.ranks)),
    ]
    if outcome.reason != FINISHED:
        clauses.append(f"reason {quote(outcome.reason)}")
    return "; ".join(clauses)
