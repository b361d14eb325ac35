"""Reading the lines of a text record that follow its header, as written or as typed."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile

from tablegame._model import limits
from tablegame._model.errors import RecordError
from tablegame._model.events import Ended, TakenBack
from tablegame._records.deals.entries import Entry, is_a_showing
from tablegame._records.record import Record
from tablegame._records.text import checks, rows
from tablegame._records.text.events import (
    is_about_cards,
    read_chance,
    read_seen,
    read_take_back,
)
from tablegame._records.text.games import GameText
from tablegame._records.text.header import TextHeader
from tablegame._records.text.minutes import Minutes
from tablegame._records.text.moves import TypedMove
from tablegame._records.text.prose import HAND_WORDS
from tablegame._records.text.syntax import (
    BODY_KEYS,
    LONGEST_EVENT,
    Line,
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
_ROUND = re.compile(r"(?i)\W*+(round|deal|manche|donne|ronde)\s[0-9]{1,3}\W*+")  # a heading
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
        limits.check_events(count_listed_events(game))
    minutes = Minutes(header.open(plugins), header, game.text, language or header.language)
    body = _Body(minutes, header)
    for line in body.unwrapped(body.without_titles(header.body)):
        try:
            body.read(line)
        except RecordError as error:
            raise minutes.stopped(line, error) from error
    return minutes.finish()


def count_listed_events(game: GameText) -> int:
    """The lines after a game's header that may be events."""
    return count_events(game.text[TextHeader(game.text, game.number, None).end :])


class _Body:
    """Reads a record's lines, one after another."""

    def __init__(self, minutes: Minutes, header: TextHeader) -> None:
        self._minutes, self._header = minutes, header
        self._table, self._seats = minutes.table, minutes.table.seats
        self._playing, self._closing = minutes.playing, minutes.closing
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
        if line.key in ("note", "notes"):
            self._minutes.note(read_text(line.value))
        elif line.key in ("result", "digest"):
            if any(one.key == line.key for one in self._closing):
                raise RecordError(f"the {line.key} is given twice")
            self._closing.append(line)
            self._is_closed = bool(self._playing.count) or line.key == "digest"
        elif (heading := _ROUND.fullmatch(line.text[:200])) and not self._seats.is_name(heading[1]):
            pass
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

    def _is_shows(self, line: Line) -> bool:
        return bool(line.key) and is_a_showing(read_seen(self._table, self._who(line), line.value))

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
                self._minutes.note(note)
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
            is_initial = count == 1 and who.isupper() and self._seats.is_initial(who)
            if (
                who.lower() == "chance"
                or is_ending
                or _TAKE_BACK.fullmatch(who)
                or self._seats.is_seat(who)
                or is_initial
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
        self._minutes.add(self._entry(who, value), line, who, value)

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
        if self._header.check is None:
            verb, _, rest = read_words(value).partition(" ")
            if verb.lower() in HAND_WORDS and self._table.faces(rest):
                who, value = f"{verb} {who}", rest  # as in `Anne: shows 2C`
        seen = read_seen(self._table, who, value) if len(who.split()) > 1 else None
        return seen or TypedMove(self._table, self._seats.one(who), value)
