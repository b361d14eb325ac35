"""What both formats say before the events."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

import attrs

from tablegame._core.log import Log, Opening
from tablegame._core.opening import open_game
from tablegame._data.typed import InvalidData, from_plain
from tablegame._model.errors import RecordError, SetupError, record_error, words_of
from tablegame._model.events import TakenBack
from tablegame._model.limits import MOST_BYTES
from tablegame._plugins.discovery import PluginFinder
from tablegame._records.record import Record
from tablegame._words.wording import Worded, brief, is_text

FORMAT = 4  # the newest. A record is written in the oldest format that can hold it.


@attrs.frozen
class PluginEntry:
    """A ruleset or variant as a record names it."""

    name: str
    version: int
    options: dict[str, Any]


@attrs.frozen
class Header:
    """All of a record but its events and its ending."""

    format: int
    ruleset: PluginEntry
    variants: tuple[PluginEntry, ...]
    players: tuple[str, ...]
    position: dict[str, Any] | None
    language: Literal["en", "fr", "nl"] | None
    meta: dict[str, str]
    notes: dict[str, str]


def header_of(record: Record) -> Header:
    """A record's header. Refuses `meta` and `notes` that couldn't be read back."""
    for key, value in record.meta.items():
        if not is_text(key, MOST_BYTES) or not is_text(value, MOST_BYTES):
            raise RecordError(f"meta holds text only, not {brief(key)}: {brief(value)}")
    for index, note in record.notes.items():
        if (
            type(index) is not int
            or not 0 <= index < len(record.events)
            or not is_text(note, MOST_BYTES)
        ):
            raise RecordError(f"notes hold text by event index, not {brief(index)}: {brief(note)}")
    rules = record.opening.rules
    options = rules.option_values()
    ruleset, *variants = (
        PluginEntry(name, version, {o.name: value for o, value in options if o.plugin == name})
        for name, version in rules.versions.items()
    )
    language: Any = record.language
    notes = {str(index): note for index, note in sorted(record.notes.items())}
    names, start = record.opening.names, record.first_position()
    number = _oldest_format(record)
    return Header(
        number, ruleset, tuple(variants), names, start, language, dict(record.meta), notes
    )


def _oldest_format(record: Record) -> int:
    if TakenBack not in map(type, record.events):
        return 2 if record.is_ended_undealt else 1
    return 4 if any(type(event) is TakenBack and event.shuffled for event in record.events) else 3


def read_header(data: object) -> Header:
    """A header from plain data. The format is checked first, as a newer format may differ."""
    if isinstance(data, Mapping):
        check_format(data.get("format"))
    try:
        return from_plain(data, Header)
    except InvalidData as invalid:
        raise RecordError(Worded("bad header: {problem}", problem=str(invalid))) from None


def check_format(number: object) -> None:
    """Refuse a format that this release doesn't know."""
    if type(number) is not int or number < 1:
        raise RecordError("this is not a tablegame record: it names no valid format")
    if number > FORMAT:
        raise RecordError(
            f"the record is in format {brief(number)}, which is newer than this tablegame"
            f" (format {FORMAT}); upgrade tablegame to read it"
        )


def open_header(header: Header, plugins: Iterable[object]) -> Opening:
    """Set up the table that a header describes."""
    entries = (header.ruleset, *header.variants)
    return open_recorded(
        header.ruleset.name,
        [variant.name for variant in header.variants],
        plugins,
        players=header.players,
        options={f"{e.name}.{key}": value for e in entries for key, value in e.options.items()},
        position=header.position,
        versions={entry.name: entry.version for entry in entries},
    )


def open_recorded(
    game: str, variants: list[str], plugins: Iterable[object], **rest: Any
) -> Opening:
    """`open_game` for the set-up in a record. A `SetupError` becomes a `RecordError`."""
    finder = PluginFinder(plugins)
    try:
        opening = open_game(game, variants=variants, plugins=finder.extras, **rest)
        return opening._replace(made_from="record")
    except SetupError as error:
        for name in (game, *variants):
            if name not in finder:
                missing = "missing plugin: {name} is not installed; {problem}"
                problem = Worded(missing, name=brief(name), problem=words_of(error))
                raise record_error(problem, error) from error
        raise record_error(words_of(error), error) from error


def annotated(header: Header, log: Log) -> Record:
    """The record of a log, with the free text in its header."""
    for key in header.notes:
        if not (key.isascii() and key.isdigit() and len(key) < 8):
            raise RecordError(f"bad header: a note's key is an event's index, not {brief(key)}")
    notes = {int(key): note for key, note in header.notes.items()}
    return Record.of(log, header.meta, notes, header.language, {})


def empty_record(data: object, plugins: Iterable[object]) -> Record:
    """A record with no events yet, from a header given as plain data."""
    header = read_header(data)
    return annotated(header, Log(open_header(header, plugins)))
