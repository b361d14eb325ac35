"""What both formats say before the events."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

import attrs

from tablegame._game.opening import Opening, open_table
from tablegame._game.positions import write_position
from tablegame._game.table import Table
from tablegame._model.errors import RecordError, SetupError
from tablegame._model.plain import Data, Misfit, from_plain
from tablegame._model.wording import brief, is_text
from tablegame._plugins.discovery import Catalogue
from tablegame._records.limits import MOST_BYTES

FORMAT = 1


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


def header_of(game: Table) -> Header:
    """A game's header. Refuses `meta` and `notes` that couldn't be read back."""
    for key, value in game.meta.items():
        if not is_text(key, MOST_BYTES) or not is_text(value, MOST_BYTES):
            raise RecordError(f"meta holds text only, not {brief(key)}: {brief(value)}")
    for index, note in game.notes.items():
        if type(index) is not int or not 0 <= index < game.version or not is_text(note, MOST_BYTES):
            raise RecordError(f"notes hold text by event index, not {brief(index)}: {brief(note)}")
    rules = game._rules
    options = rules.option_values()
    ruleset, *variants = (
        PluginEntry(name, version, {o.name: value for o, value in options if o.plugin == name})
        for name, version in rules.versions.items()
    )
    language: Any = game._language()
    notes = {str(index): note for index, note in sorted(game.notes.items())}
    start = starting_position(game._opening)
    return Header(
        FORMAT, ruleset, tuple(variants), game.players, start, language, dict(game.meta), notes
    )


def read_header(data: object) -> Header:
    """A header from plain data. The format comes first: a newer one may differ in all else."""
    if isinstance(data, Mapping):
        check_format(data.get("format"))
    try:
        return from_plain(data, Header)
    except Misfit as misfit:
        raise RecordError(f"bad header: {misfit}") from None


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
    """`open_table` for what a record asks: a bad request is then the record's fault."""
    catalogue = Catalogue(plugins)
    try:
        return open_table(game, variants=variants, plugins=catalogue.extras, **rest)
    except SetupError as error:
        for name in (game, *variants):
            if name not in catalogue:
                missing = f"missing plugin: {brief(name)} is not installed"
                raise RecordError(f"{missing}; {error}") from error
        raise RecordError(str(error)) from error


def annotate(game: Table, header: Header) -> None:
    """Give a game the free text in a header."""
    for key in header.notes:
        if not (key.isascii() and key.isdigit() and len(key) < 8):
            raise RecordError(f"bad header: a note's key is an event's index, not {brief(key)}")
    game.meta = header.meta
    game.notes = {int(key): note for key, note in header.notes.items()}
    game.language = header.language


def starting_position(opening: Opening) -> Data | None:
    """The position that a game was started from, if any."""
    if not opening.from_position:
        return None
    try:
        return write_position(opening.rules, opening.state, opening.ended)
    except Exception as error:
        raise opening.rules.hooks.blame(error) from error
