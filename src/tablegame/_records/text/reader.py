"""Reading the lines of a text record that follow its header, as written or as typed."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile

from tablegame._core.log import Log
from tablegame._model import limits
from tablegame._model.errors import RecordError
from tablegame._model.events import Ended
from tablegame._records.record import Record
from tablegame._records.text import checks, rows
from tablegame._records.text.events import play_chance, play_move, play_take_back
from tablegame._records.text.games import GameText
from tablegame._records.text.header import TextHeader
from tablegame._records.text.seats import Seats
from tablegame._records.text.syntax import (
    BODY_KEYS,
    ENDING_WORDS,
    HOW_TO_END,
    LONGEST_EVENT,
    Line,
    comments_in,
    count_events,
    line_at,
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
    body = _Body(Log(header.open(plugins)), header)
    for line in body.unwrapped(body.without_titles(header.body)):
        try:
            body.read(line)
        except RecordError as error:
            is_ending = ENDING_WORDS.search(line.text[:200]) and not line.label.count("end forfeit")
            hint = f"\n  {HOW_TO_END}" if is_ending and line.key != "result" else ""
            raise line.error(f"{error}{hint}") from error
    return body.finish(game.text, language or header.language)


class _Body:
    """Plays a record's lines, one after another."""

    def __init__(self, log: Log, header: TextHeader) -> None:
        self._log = log
        self._header = header
        self._seats = Seats(log.opening.names)
        self._notes: dict[int, list[str]] = {}  # by version
        self._starts: list[int] = []  # the offset of each event's line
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
            following, chance = next(lines, None), self._log.now.chance
            if chance is not None and (start := _CHANCE.match(line.text)):
                parts = [line.text.partition("#")[0]]
                lacking = 1 + (chance.picks or len(chance.items))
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
        version = self._log.now.version
        if line.key in ("note", "notes"):
            self._notes.setdefault(version, []).append(read_text(line.value))
        elif line.key in ("result", "digest"):
            if len(self._closing) > 2:
                raise RecordError(f"the {line.key} is given twice")
            self._closing.append(line)
            self._is_closed = bool(version) or line.key == "digest"
        elif line.header_key and not self._seats.is_name(line.key):
            raise RecordError("this line belongs in the header, above the first event")
        elif self._is_closed:
            advice = checks.advice([one.key for one in self._closing])
            raise RecordError(f"no event may follow the {self._closing[-1].key}; {advice}")
        elif len(line.text) > LONGEST_EVENT:
            raise RecordError("this line is too long to be an event")
        elif line.key is not None and not self._is_row(line):
            self._read_event(line, self._who(line), line.value)
        else:
            self._read_row(line)

    def finish(self, text: str, language: str | None) -> Record:
        header, last = self._header, self._log.now
        notes = {version - 1: "\n".join(lines) for version, lines in self._notes.items()}
        if -1 in notes:  # a note before the first event is about the whole game
            header.meta["note"] = "\n".join(filter(None, [header.meta.get("note"), notes.pop(-1)]))
        comments = {0: header.titles} if header.titles else {}
        for start, comment in comments_in(text):
            comments.setdefault(bisect_right(self._starts, start), []).append(comment)
        record = Record.of(self._log, header.meta, notes, language, comments)
        checks.check_history(record, header, self._closing, text)
        if last.chance is not None and not last.version and "position" not in header.lines:
            raise RecordError(f"the record has neither a position nor an event; {HOW_TO_END}")
        checks.check_ending(record, self._closing, self._seats)
        return record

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
                self._notes.setdefault(self._log.now.version, []).append(note)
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
        due = list(map(str, self._log.now.to_move))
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
        log, language = self._log, self._header.language
        if who[:3].lower() == "end" and (ending := _END.fullmatch(tidy(who))):
            reason, forfeit = read_text(value), self._seats.several(ending[1] or "")
            is_typed = self._header.check is None
            if is_typed and not forfeit and reason.lower().startswith("forfeit "):
                raise RecordError("the colon comes after the name of whoever forfeits")
            log.replay(Ended(reason, tuple(forfeit)))
        elif (to := self._taken_back_to(who, value)) is not None:
            play_take_back(log, to, _AND_SHUFFLE.split(read_words(value))[1:], language)
        elif who.lower() == "chance":
            play_chance(log, value.partition("#")[0], self._seats, language)
        elif remark := play_move(log, self._seats.one(who), value, language):
            self._notes[log.now.version] = [remark]
        self._starts.append(line.start)
