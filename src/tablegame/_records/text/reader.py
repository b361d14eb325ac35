"""Reading the lines of a text record that follow its header, as written or as typed."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile

import attrs

from tablegame._core.log import Opening
from tablegame._model import limits
from tablegame._model.errors import RecordError
from tablegame._model.events import Ended, TakenBack
from tablegame._records.deals.entries import Entry, Found
from tablegame._records.record import Record, Source, with_game_so_far
from tablegame._records.text import checks, rows
from tablegame._records.text.events import (
    Table,
    is_about_cards,
    read_chance,
    read_seen,
    read_take_back,
)
from tablegame._records.text.games import GameText
from tablegame._records.text.header import TextHeader
from tablegame._records.text.moves import TypedMove
from tablegame._records.text.playing import Playing
from tablegame._records.text.results import is_unfinished, read_result, result_alone
from tablegame._records.text.syntax import (
    BODY_KEYS,
    ENDING_WORDS,
    HOW_TO_END,
    LONGEST_EVENT,
    Line,
    comments_in,
    count_events,
    line_at,
    lines_of,
    read_text,
    read_words,
    unbulleted,
)
from tablegame._words.wording import tidy

_NUMBER = re.compile(r"\s*+[0-9]++\s*+[.)]++\s*+")
_BARE_NUMBER = re.compile(r"[0-9]++[\s;,|]++(?=\S)")
_CHANCE = re.compile(r"[\W\d]*+chance\b", re.IGNORECASE)
_MOST_TITLES = 3
_WORD = re.compile(r"\w+")
_TAKE_BACK = re.compile(r"take[ _-]?back", re.IGNORECASE)
_AND_SHUFFLE = re.compile(r",? and shuffle ", re.IGNORECASE)
_BACK_TO = re.compile(r"(?:to )?(event |version |move )?([0-9]{1,18})\.?", re.IGNORECASE)
_END = re.compile(r"end(?:\s++forfeit\s++(.+))?", re.IGNORECASE)
_NO_EVENT = "an event is a seat, a colon and a move, as in `0: MOVE`"
_NO_ROW = f"{_NO_EVENT}; or a row with a player and a move, and this one names no player"


def read_text_record(game: GameText, plugins: Iterable[object], language: str | None) -> Record:
    """A game's record, with every event checked.

    Cards are read in the language that the record names, or else in `language`.
    """
    header = TextHeader(game.text, game.number, language)
    if game.text.count("\n") > limits.MOST_EVENTS:
        limits.check_events(count_events(game.text[header.end :]))
    body = _Body(header.open(plugins), header, game.text, language or header.language)
    for line in body.unwrapped(body.without_titles(header.body)):
        try:
            body.read(line)
        except RecordError as error:
            is_ending = ENDING_WORDS.search(line.text[:200]) and not line.label.count("end forfeit")
            hint = f"\n  {HOW_TO_END}" if is_ending and line.key != "result" else ""
            raise body.stopped(line.error(f"{error}{hint}")) from error
    return body.finish()


class _Body:
    """Reads a record's lines, one after another. An entry is a line that isn't free text."""

    def __init__(
        self, opening: Opening, header: TextHeader, text: str, language: str | None
    ) -> None:
        self._header, self._text, self._language = header, text, language
        self._table = Table(opening, header.language)
        self._seats = self._table.seats
        checked = header.check[0] if header.check else 0
        self._playing = Playing(opening, header.piles(opening), self._table, checked)
        self._notes: dict[int, list[str]] = {}  # by the number of entries above them
        self._lines: list[tuple[int, int]] = []  # the offset and the number of each entry's line
        self._typed: list[tuple[str, str]] = []  # who and what, for each entry that is kept
        self._closing: list[Line] = []
        self._is_closed = False
        self._heading: rows.Heading | None = None

    def without_titles(self, lines: Iterator[Line]) -> Iterator[Line]:
        """A sheet may have a title above the heading of its columns. It is kept as a comment."""
        first = list(islice(lines, _MOST_TITLES + 1))
        above = list(takewhile(lambda line: not rows.heading_in(line.text), first))
        titles = list(filter(self._is_title, above)) if len(above) < len(first) else []
        self._header.titles += [" ".join(rows.cells_of(t.text, None)).strip() for t in titles]
        return chain([line for line in first if line not in titles], lines)

    def _is_title(self, line: Line) -> bool:
        words = _WORD.findall(line.text[:200])[:2] or [""]
        is_known = line.header_key or line.key == "notes" or words[0].lower() in BODY_KEYS
        is_alone = len(cells := rows.cells_of(line.text, None)) > 1 and not any(cells[1:])
        may_be_a_date = is_alone or line.key is not None
        is_who = self._seats.is_name if may_be_a_date else self._seats.is_seat
        has_a_seat = any(map(is_who, words)) or self._seats.is_seat(self._who(line))
        return not (is_known or has_a_seat or _CHANCE.match(line.text))

    def unwrapped(self, lines: Iterator[Line]) -> Iterator[Line]:
        """The lines, with a chance line that wraps joined to the lines of values under it."""
        line = next(lines, None)
        while line is not None:
            following, now = next(lines, None), self._playing.log.now
            if (now.chance or self._playing.must_search) and (start := _CHANCE.match(line.text)):
                parts = [line.text.partition("#")[0]]
                if now.chance and not self._playing.must_search:
                    lacking = 1 + (now.chance.picks or len(now.chance.items))
                else:
                    lacking = 1 + len(now.rules.setup.pack)
                lacking -= len(_WORD.findall(parts[0], start.end()))
                while lacking > 0 and following is not None and self._is_bare(following):
                    parts.append(unbulleted(following.text.partition("#")[0]))
                    lacking -= len(_WORD.findall(parts[-1]))
                    following = next(lines, None)
                line = line_at(line.number, line.start, " ".join(parts))
            yield line
            line = following

    def _is_bare(self, line: Line) -> bool:
        return line.key is None and not any(map(self._seats.is_name, line.text[:200].split()[:2]))

    def read(self, line: Line) -> None:
        count = self._playing.count
        if line.key in ("note", "notes"):
            self._notes.setdefault(count, []).append(read_text(line.value))
        elif line.key in ("result", "digest"):
            if any(one.key == line.key for one in self._closing):
                raise RecordError(f"the {line.key} is given twice")
            self._closing.append(line)
            self._is_closed = bool(count) or line.key == "digest"
        elif line.header_key and not self._seats.is_name(line.key):
            raise RecordError("this line belongs in the header, above the first event")
        elif self._is_closed and not self._is_shows(line):
            advice = checks.advice([one.key for one in self._closing])
            raise RecordError(f"no event may follow the {self._closing[-1].key}; {advice}")
        elif len(line.text) > LONGEST_EVENT:
            raise RecordError("this line is too long to be an event")
        elif line.key is not None and not self._is_row(line):
            self._read_event(line, self._who(line), line.value)
        else:
            self._read_row(line)

    def finish(self) -> Record:
        """The record of all the lines. Raises `RecordError`."""
        header, results = self._header, [one for one in self._closing if one.key == "result"]
        is_finished = bool(results) and not is_unfinished(results[0].value)
        is_undealt = self._playing.log.now.chance is not None and "position" not in header.lines
        if is_finished and is_undealt and not (self._playing.count or header.check):
            try:
                said = read_result(results[0].value, self._seats)
                log = result_alone(self._playing.log.opening, said)
            except RecordError as error:
                raise results[0].error(error) from error
            return self._record(Found(log, (), None))
        is_confirmed = bool(self._closing) or "format" in header.lines
        record = self._played(is_finished=is_finished, is_confirmed=is_confirmed)
        checks.check_history(record, header, self._closing, self._text)
        if is_undealt and not record.events:
            raise RecordError(f"the record has neither a position nor an event; {HOW_TO_END}")
        checks.check_ending(record, self._closing, self._seats)
        return record

    def stopped(self, error: RecordError) -> RecordError:
        """The error of a line, with the game above it. A fault in that game is raised instead."""
        return with_game_so_far(error, self._played(is_finished=False, is_confirmed=True))

    def _played(self, *, is_finished: bool, is_confirmed: bool) -> Record:
        found = self._playing.finish(is_finished=is_finished, is_confirmed=is_confirmed)
        if found.fault is None:
            return self._record(found)
        start, number = self._lines[found.fault.index]
        line = next(lines_of(self._text, start, number))
        raise with_game_so_far(line.error(found.fault), self._record(found)) from found.fault

    def _record(self, found: Found) -> Record:
        versions, entries = [0, *found.versions], self._playing.entries
        said = {count: [*lines] for count, lines in self._notes.items()}
        for count, entry in enumerate(entries, 1) if self._playing.must_search else ():
            if isinstance(entry, TypedMove) and entry.remark not in ("", *said.get(count, ())):
                said.setdefault(count, []).insert(0, entry.remark)
        by_version: dict[int, list[str]] = {}
        for count in sorted(count for count in said if count < len(versions)):
            by_version.setdefault(versions[count], []).extend(said[count])
        notes = {version - 1: "\n".join(lines) for version, lines in by_version.items()}
        meta = dict(self._header.meta)
        if -1 in notes:  # a note before the first event is about the whole game
            meta["note"] = "\n".join(filter(None, [meta.get("note"), notes.pop(-1)]))
        comments = {0: [*self._header.titles]} if self._header.titles else {}
        for start, comment in comments_in(self._text):
            count = bisect_right(self._lines, (start, math.inf))
            comments.setdefault(versions[min(count, len(versions) - 1)], []).append(comment)
        record = Record.of(found.log, meta, notes, self._language, comments)
        if not (self._playing.must_search or record.veiled):
            return record
        lines = zip(found.versions, self._typed, strict=False)
        source = Source(self._text, self._header.language, (*lines,), record.about())
        return attrs.evolve(record, source=source)

    def _is_shows(self, line: Line) -> bool:
        seen = read_seen(self._table, self._who(line), line.value) if line.key else None
        return seen is not None and seen.kind == "shows"

    def _who(self, line: Line) -> str:
        """Who acts, without the move number."""
        if self._seats.is_name(line.label):
            return line.label
        label = unbulleted(line.label)
        number = _NUMBER.match(label) or _BARE_NUMBER.match(label)
        return label[number.end() :] if number and not self._seats.is_name(label) else label

    def _is_row(self, line: Line) -> bool:
        """Whether a line's colon is in a later cell, such as a note's."""
        return bool(self._heading) and len(rows.cells_of(line.label, self._heading)) > 2

    def _read_row(self, line: Line) -> None:
        """A line with no colon: the cells of a spreadsheet or a table, or else just words."""
        row = line.text if self._heading else unbulleted(line.text)
        cells = rows.cells_of(row, self._heading)
        if heading := rows.heading_in(row):
            self._heading = heading
        elif self._heading and len(cells) > 1:
            who, move, note = rows.by_heading(self._heading, cells)
            if not who:
                raise RecordError("the player's cell is empty")
            self._read_event(line, who.rstrip(":"), move)
            if note:
                self._notes.setdefault(self._playing.count, []).append(note)
        else:
            cells = [cell.rstrip(":") for cell in cells if cell]
            words = read_words(" ".join(cells)).split(" ")
            readings = [*self._readings(cells, is_cut=True), *self._readings(words, is_cut=False)]
            if not readings:
                raise RecordError(_NO_ROW if len(cells) > 1 else _NO_EVENT)
            self._read_event(line, *readings[0])

    def _readings(self, parts: list[str], *, is_cut: bool) -> Iterator[tuple[str, str]]:
        """Who acts and what follows, the likeliest first. A number may be a move's or a seat's."""
        first = "".join(parts[:1])
        if number := _NUMBER.match(first):
            parts = list(filter(None, [first[number.end() :], *parts[1:]]))
        elif first.isdigit() and len(parts) > 2 and not self._starts_with_seat(parts, is_cut):
            yield from self._actors(parts[1:])
        yield from self._actors(parts)

    def _starts_with_seat(self, parts: list[str], is_cut: bool) -> bool:
        """Whether two numbers are a seat and a card, as in `0 5 a3-a8`.

        If they are cells and both could be the seat to move, the first is the move's number.
        """
        is_sure, seats = not self._playing.must_search, range(len(self._seats.names))
        due = list(map(str, (is_sure and self._playing.log.now.to_move) or seats))
        if parts[0] not in due or not parts[1].isdigit():
            return False
        return not (is_cut and parts[1] in due)

    def _actors(self, parts: list[str]) -> Iterator[tuple[str, str]]:
        for count in range(min(len(parts) - 1, 5), 0, -1):
            who = " ".join(parts[:count])
            is_ending = count == 1 and who.lower().startswith("end forfeit ")
            if (
                who.lower() == "chance"
                or is_ending
                or _TAKE_BACK.fullmatch(who)
                or self._seats.is_seat(who)
                or (
                    count == 1
                    and len(parts) > 1
                    and self._playing.count
                    and self._seats.is_initial(who)
                    and who.isupper()
                )
                or is_about_cards(self._table, who)
            ):
                yield who, " ".join(parts[count:])

    def _taken_back_to(self, who: str, value: str) -> int | None:
        """The version that a take-back line returns to, or `None` for any other line.

        A move by a player who is called "take back" is not a take-back.
        """
        if who[:4].lower() != "take" or not _TAKE_BACK.fullmatch(tidy(who)):
            return None
        found = _BACK_TO.fullmatch(_AND_SHUFFLE.split(read_words(value))[0])
        if self._seats.is_name(who) and not (found and found[1]):
            return None
        if found is None:
            raise RecordError("a take-back is written `take back: to event NUMBER`")
        return int(found[2])

    def _read_event(self, line: Line, who: str, value: str) -> None:
        entry = self._entry(who, value)
        self._playing.take(entry)
        self._lines.append((line.start, line.number))
        if len(self._typed) < len(self._playing.entries):
            self._typed.append((who, value))
        if isinstance(entry, TypedMove) and entry.remark and not self._playing.must_search:
            self._notes[self._playing.count] = [entry.remark]

    def _entry(self, who: str, value: str) -> Entry | TakenBack:
        if who[:3].lower() == "end" and (ending := _END.fullmatch(tidy(who))):
            reason, forfeit = read_text(value), self._seats.several(ending[1] or "")
            is_typed = self._header.check is None
            if is_typed and not forfeit and reason.lower().startswith("forfeit "):
                raise RecordError("the colon comes after the name of whoever forfeits")
            return Ended(reason, tuple(forfeit))
        if (to := self._taken_back_to(who, value)) is not None:
            shuffles = _AND_SHUFFLE.split(read_words(value))[1:]
            return read_take_back(to, shuffles, self._header.language)
        if who.lower() == "chance":
            return read_chance(self._table, value.partition("#")[0])
        seen = read_seen(self._table, who, value) if " " in who else None
        return seen or TypedMove(self._table, self._seats.one(who), value)
