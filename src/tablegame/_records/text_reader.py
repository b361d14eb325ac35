"""Reading the events and the ending of a text record, as written or as typed."""

import re
from collections.abc import Iterable

from tablegame import cards
from tablegame._core.admission import legal_moves
from tablegame._core.log import Log
from tablegame._model.errors import IllegalMove, RecordError, with_catalogues
from tablegame._model.events import Ended
from tablegame._model.plain import Word
from tablegame._model.wording import brief, folded, is_text, nearest, printable, tidy, unknown
from tablegame._records import limits
from tablegame._records.digests import history_digest, position_digest
from tablegame._records.record import Record
from tablegame._records.text_header import NEEDS_LANGUAGE, TextHeader, header_key, seems_foreign
from tablegame._records.text_syntax import (
    Line,
    count_events,
    read_names,
    read_text,
    read_words,
)

_NUMBER = re.compile(r"\s*+[0-9]++\s*+[.)]++\s*+")
_BARE_NUMBER = re.compile(r"[0-9]++\s++(?=\S)")
_SEAT_NUMBER = re.compile(r"(?:seat ?)?([0-9]{1,3})")
_END = re.compile(r"end(?:\s++forfeit\s++(.+))?", re.IGNORECASE)
_REASON = re.compile(r";\s*+reason\b", re.IGNORECASE)
_LONGEST_EVENT = 100_000
_EDITED = "if you changed the record on purpose, delete its check, result and digest lines"


def read_text_record(text: str, plugins: Iterable[object], language: str | None) -> Record:
    """The record in a text, with every event checked. Its cards are in its own language, if any."""
    limits.check_bytes(len(text))
    if not is_text(text, len(text)):
        raise RecordError("the text holds half of a surrogate pair")
    limits.check_bytes(len(text.encode()))
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    header = TextHeader(text, language)
    if text.count("\n") > limits.MOST_EVENTS:
        limits.check_events(count_events(text[header.end :]))
    body = _Body(Log(header.open(plugins)), header)
    for line in header.body:
        try:
            body.read(line)
        except RecordError as error:
            raise line.error(error) from error
    return body.finish(language or header.language, ends_mid_line=not text.endswith("\n"))


class _Body:
    """Plays a record's lines, one after another."""

    def __init__(self, log: Log, header: TextHeader) -> None:
        self._log = log
        self._notes: dict[int, str] = {}
        self._header = header
        self._language = header.language
        self._closing: dict[str, Line] = {}
        self._seats: dict[str, list[int]] = {}
        for seat, name in enumerate(log.opening.names):
            self._seats.setdefault(folded(name), []).append(seat)

    def read(self, line: Line) -> None:
        version = self._log.now.version
        if line.key in ("note", "notes"):
            if not version:
                raise RecordError("a note follows the event that it is about")
            earlier = [self._notes[version - 1]] if version - 1 in self._notes else []
            if earlier and len(earlier[0]) > _LONGEST_EVENT:
                raise RecordError("this note goes on for too many lines")
            self._notes[version - 1] = "\n".join([*earlier, read_text(line.value)])
        elif line.key in ("result", "digest"):
            if self._closing.setdefault(line.key, line) is not line:
                raise RecordError(f"the {line.key} is given twice")
        elif self._closing:
            raise RecordError(f"no event may follow the result or the digest; {_EDITED}")
        elif header_key(line) and line.key not in self._seats:
            raise RecordError("this line belongs in the header, above the first event")
        elif len(line.text) > _LONGEST_EVENT:
            raise RecordError("this line is too long to be an event")
        else:
            limits.check_events(version + 1)
            self._read_event(*self._split(line))

    def finish(self, language: str | None, *, ends_mid_line: bool) -> Record:
        last, header = self._log.now, self._header
        record = Record.of(self._log, header.meta, self._notes, language)
        if header.check is not None:
            count, digest = header.check
            if last.version < count:
                problem = f"the record is cut short: it has {last.version} of its {count} events"
                raise header.lines["check"].error(f"{problem}; {_EDITED}")
            if history_digest(record, count) != digest:
                problem = "the header or the events are not those that were saved"
                raise header.lines["check"].error(f"{problem}; {_EDITED}")
            # The digest leaves an ending's reason out, so only this shows a cut inside it.
            if ends_mid_line and last.version == count and last.ended and not self._closing:
                problem = "the record is cut short, in the line that ends the game"
                raise header.lines["check"].error(f"{problem}; {_EDITED}")
        waiting = last.chance is not None
        if waiting and not last.version and "position" not in header.lines:
            raise RecordError("the record has neither a position nor an event to start from")
        if "result" in self._closing:
            line = self._closing["result"]
            try:
                self._check_result(line.value)
            except RecordError as error:
                raise line.error(error) from error
        if "digest" in self._closing:
            line = self._closing["digest"]
            if waiting or folded(read_words(line.value[:200])) != position_digest(last):
                raise line.error(f"the events lead to another position than was saved; {_EDITED}")
        return record

    def _split(self, line: Line) -> tuple[str, str]:
        """Who acts, and what follows, without the move number."""
        if line.key is not None:
            number = _NUMBER.match(line.label) or _BARE_NUMBER.match(line.label)
            if number is None or line.key in self._seats:
                return line.label, line.value
            return line.label[number.end() :], line.value
        number = _NUMBER.match(line.text)
        words = read_words(line.text[number.end() if number else 0 :]).split(" ")
        for count in range(min(len(words) - 1, 5), 0, -1):
            who = folded(" ".join(words[:count]))
            if who == "chance" or who in self._seats or _SEAT_NUMBER.fullmatch(who):
                return who, " ".join(words[count:])
        raise RecordError("an event is a seat, a colon and a move, as in `0: MOVE`")

    def _read_event(self, who: str, value: str) -> None:
        if ending := _END.fullmatch(tidy(who)):
            forfeit = tuple(map(self._seat, read_names(ending[1] or "")))
            self._log.replay(Ended(read_text(value), forfeit))
            return
        words = cards.read(value.partition("#")[0], self._language)
        seat = None if who.lower() == "chance" else self._seat_of(who)
        if seat is None:
            words = " ".join(words.replace(",", " ").split())
        try:
            self._log.replay(f"{'*' if seat is None else seat} {words}")
        except RecordError as error:
            raise RecordError(self._explain(error, seat, words)) from error

    def _explain(self, error: RecordError, seat: int | None, words: str) -> str:
        cause = error.__cause__
        if not words:
            return "the move is missing"
        unread = not isinstance(cause, IllegalMove) or cause.code in ("bad_notation", "bad_chance")
        if unread and self._language is None and seems_foreign(words):
            return NEEDS_LANGUAGE
        if not isinstance(cause, IllegalMove):
            return str(error)
        english = with_catalogues(cause, ()).translate(self._language)  # with the record's cards
        told = f"event {self._log.now.version + 1}: {english}"
        if seat is None:
            return told
        close = nearest(words, map(str, legal_moves(self._log.now, seat)), 3, cutoff=0)
        advice = f"\n  nearest legal moves: {cards.show('; '.join(close), self._language)}"
        return f"{told} [{cause.code}]{advice if close else ''}"

    def _seat_of(self, label: str) -> int:
        return self._seat(read_text(label) if label[:1] in ('"', "“") else Word(label))

    def _seat(self, name: str) -> int:
        names, key = self._log.opening.names, folded(name)
        number = _SEAT_NUMBER.fullmatch(key) if isinstance(name, Word) else None
        if number and (key.isdigit() or key not in self._seats):
            if int(number[1]) >= len(names):
                raise RecordError(f"the seats are numbered 0 to {len(names) - 1}")
            return int(number[1])
        seats = self._seats.get(key)
        if seats is None:
            raise RecordError(unknown("player", name, names))
        exact = [seat for seat in seats if names[seat] == name]
        if len(exact or seats) > 1:
            raise RecordError(f"{brief(name)} is the name of several seats; give the seat's number")
        return (exact or seats)[0]

    def _check_result(self, value: str) -> None:
        outcome = self._log.now.outcome
        clauses, *reason = _REASON.split(value, 1)
        clauses = read_words(clauses[:_LONGEST_EVENT])
        if (folded(clauses) in ("unfinished", "*")) != (outcome is None):
            state = "is not over" if outcome is None else "is over"
            raise RecordError(f"by its events the game {state}; {_EDITED}")
        if outcome is None:
            return
        for clause in clauses.split(";"):
            word, _, rest = clause.strip().partition(" ")
            if (word := word.lower()) in ("scores", "ranks"):
                actual = outcome.scores if word == "scores" else outcome.ranks
                same = rest.replace(",", " ").split() == list(map(str, actual))
            else:
                names = read_names(rest if word in ("winners", "winner") else clause)
                nobody = [folded(name) for name in names] in (["none"], ["nobody"])
                word, actual = "winners", outcome.winners
                same = tuple(sorted([] if nobody else map(self._seat, names))) == actual
            if not same:
                found = ", ".join(map(str, actual)) or "none"
                raise RecordError(f"by the events, the {word} are {found}; {_EDITED}")
        if reason and folded(read_text(reason[0])) != folded(outcome.reason):
            raise RecordError(f"by the events, the reason is {printable(outcome.reason)}")
