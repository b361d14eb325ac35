"""Making a record of the entries and the free text that a reader finds."""

import math
from bisect import bisect_right

import attrs

from tablegame._core.log import Opening
from tablegame._model.errors import RecordError
from tablegame._model.events import TakenBack
from tablegame._records.deals.entries import Entry, Found, Lack, is_a_showing
from tablegame._records.record import Record, Source, with_game_so_far
from tablegame._records.text import checks
from tablegame._records.text.events import Table
from tablegame._records.text.header import TextHeader
from tablegame._records.text.moves import TypedMove
from tablegame._records.text.playing import Playing
from tablegame._records.text.results import is_unfinished, read_result, result_alone
from tablegame._records.text.syntax import ENDING_WORDS, HOW_TO_END, Line, comments_in, lines_of

_FORMS = (
    ("winner winners gagnant gagnants winnaar winnaars", "result: winners NAME, NAME"),
    ("score scores totals points punten", "result: scores NUMBER, NUMBER"),
    ("dealer donneur gever deler", "chance: dealer NAME"),
    ("discard défausse aflegstapel", "pile discard: CARD"),
)


class Minutes:
    """An entry is a line that isn't free text. `closing` has the `result` and `digest` lines."""

    def __init__(
        self, opening: Opening, header: TextHeader, text: str, language: str | None
    ) -> None:
        self.table = Table(opening, header.language)
        checked = header.check[0] if header.check else 0
        self.playing = Playing(opening, header.piles(opening), self.table, checked)
        self.closing: list[Line] = []
        self._header, self._text, self._language = header, text, language
        self._notes: dict[int, list[str]] = {}  # by the number of entries above them
        self._lines: list[tuple[int, int]] = []  # the offset and the number of each entry's line
        self._typed: list[tuple[str, str]] = []  # who and what, for each entry that is kept

    def add(self, entry: Entry | TakenBack, line: Line, who: str, what: str) -> None:
        """Take an entry. Raises `RecordError`."""
        self.playing.take(entry)
        self._lines.append((line.start, line.number))
        if len(self._typed) < len(self.playing.entries):
            self._typed.append((who, what))
        if isinstance(entry, TypedMove) and entry.remark and not self.playing.must_search:
            self.note(entry.remark)

    def note(self, text: str) -> None:
        """Take a note on the last entry."""
        self._notes.setdefault(self.playing.count, []).append(text)

    def finish(self) -> Record:
        """The record of all the lines. Raises `RecordError`."""
        header, playing, seats = self._header, self.playing, self.table.seats
        result = next((line for line in self.closing if line.key == "result"), None)
        is_finished = result is not None and not is_unfinished(result.value)
        is_undealt = playing.log.now.chance is not None and "position" not in header.lines
        if result and is_finished and is_undealt and not (playing.count or header.check):
            try:
                log = result_alone(playing.log.opening, read_result(result.value, seats))
            except RecordError as error:
                raise result.error(error) from error
            return self._record(Found(log, (), None))
        is_confirmed = is_finished or "format" in header.lines
        record = self._checked(playing.finish(is_finished=is_finished, is_confirmed=is_confirmed))
        checks.check_history(record, header, self.closing, self._text)
        if is_undealt and not record.events:
            raise RecordError(f"the record has neither a position nor an event; {HOW_TO_END}")
        checks.check_ending(record, self.closing, seats)
        return record

    def stopped(self, line: Line, error: RecordError) -> RecordError:
        """The error of a line, with the game above it. A fault in that game is raised instead."""
        if self.playing.is_too_long:
            return _error_in(line, error)
        found = self.playing.finish(is_finished=False, is_confirmed=True)
        later = self.playing.entries[found.fault.index + 1 :] if found.fault else ()
        if isinstance(found.fault, Lack) and all(map(is_a_showing, later)):
            found = found._replace(fault=None)  # this may be the line that the game lacks
        return with_game_so_far(_error_in(line, error), self._checked(found))

    def _checked(self, found: Found) -> Record:
        if found.fault is None:
            return self._record(found)
        line = next(lines_of(self._text, *self._lines[found.fault.index]))
        raise with_game_so_far(_error_in(line, found.fault), self._record(found)) from found.fault

    def _record(self, found: Found) -> Record:
        versions, header = [0, *found.versions], self._header
        notes, meta = self._notes_by_event(versions), dict(header.meta)
        if -1 in notes:  # a note before the first event is about the whole game
            meta["note"] = "\n".join(filter(None, [meta.get("note"), notes.pop(-1)]))
        comments = {0: [*header.titles]} if header.titles else {}
        for start, comment in comments_in(self._text):
            count = bisect_right(self._lines, (start, math.inf))
            comments.setdefault(versions[min(count, len(versions) - 1)], []).append(comment)
        record = Record.of(found.log, meta, notes, self._language, comments)
        if not (self.playing.must_search or record.veiled):
            return record
        lines = tuple(zip(found.versions, self._typed, strict=False))
        return attrs.evolve(
            record, source=Source(self._text, header.language, lines, record.about())
        )

    def _notes_by_event(self, versions: list[int]) -> dict[int, str]:
        said = {count: [*lines] for count, lines in self._notes.items()}
        for count, entry in enumerate(self.playing.entries, 1) if self.playing.must_search else ():
            if isinstance(entry, TypedMove) and entry.remark not in ("", *said.get(count, ())):
                said.setdefault(count, []).insert(0, entry.remark)
        by_event: dict[int, list[str]] = {}
        for count in sorted(count for count in said if count < len(versions)):
            by_event.setdefault(versions[count] - 1, []).extend(said[count])
        return {index: "\n".join(lines) for index, lines in by_event.items()}


def _error_in(line: Line, problem: object) -> RecordError:
    is_ending = ENDING_WORDS.search(line.text[:200]) and not line.label.count("end forfeit")
    hint = HOW_TO_END if is_ending and line.key != "result" else ""
    if "unknown player" in str(problem):
        forms = [f"write `{form}`" for keys, form in _FORMS if line.key in keys.split()]
        hint = "; ".join(filter(None, [*forms, hint]))
    return line.error(f"{problem}\n  {hint}" if hint else problem)
