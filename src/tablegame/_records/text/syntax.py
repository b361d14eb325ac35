"""The small syntax of the text format: lines, keys, free text, lists of names, and data."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import attrs

from tablegame._data.plain import Data
from tablegame._data.typed import Word
from tablegame._model import limits
from tablegame._model.errors import RecordError, record_error, words_of
from tablegame._words.wording import (
    Worded,
    brief,
    folded,
    is_text,
    large_number,
    printable,
    reworded,
    tidy,
)

SETUP_KEYS = (
    *("format", "check", "check defaults"),
    *("game", "variants", "players", "options", "language", "position"),
)
META_KEYS = ("title", "date", "event", "site", "club", "round", "bots")
BODY_KEYS = ("chance", "end", "note", "result", "digest")
SEEN_KEYS = {
    **dict.fromkeys(["hand", "main"], "hand"),
    **dict.fromkeys(["shows", "montre", "toont"], "shows"),
    **dict.fromkeys(["pile", "tas", "stapel"], "pile"),
}

LONGEST_EVENT = 100_000
MOST_TYPED_WORDS = 2000  # each is tried in every spelling of a card, which is slow
ENDING_WORDS = re.compile(
    r"(?i)\b(?:forfeit|walk-?over|resign|winner|forfait|abandon|gagnant|opgave|winnaar)"
)
HOW_TO_END = "a walkover or a resignation is written `end forfeit NAME: REASON`"

_PLURALS = {"variant": "variants", "option": "options", "player": "players"}
_RESULT = ("résultat", "resultat", "resultaat", "uitslag")
_BULLETS = "-*>•◦▪· "
_STRING = r'(?<!\\)"(?:[^"\\\n]|\\.)*+"'
_QUOTED = re.compile(rf"{_STRING}|[“„«][^“”„«»\n]*+[”“»]")
_CONTENT = re.compile(r"^[^\w#\n]*+\w[^\n]*+", re.MULTILINE)
_EVENT = re.compile(r"(?im)^[^\w#\n]*+(?!(?:notes?|result|digest)\b)\w")
_KEYED = re.compile(rf'((?:{_STRING}|[^:：#"])*+)[:：](.*)', re.DOTALL)
_COMMENT = re.compile(r"(?<!\S)#(?!\d)")
_NAMES = {
    gaps: re.compile(rf"[\s{gaps}]*+(?:({_QUOTED.pattern})\s*?(?=[{gaps}#]|$)|([^{gaps}]*+))")
    for gaps in (",;", ";", "\t")
}
_COMMENTED = re.compile(r"^[^#\n]*+#[^\n]*+", re.MULTILINE)
_GAP = re.compile(r"(?:[\s,;]++|#[^\n]*+)*+")
_BARE_KEY = re.compile(r'[^\s,;:=\[\]{}"#]++')
_BARE_VALUE = re.compile(r'[^\s,;\[\]{}"#]++')
_JSON_WORD = re.compile(r"[-+.\deE]++|true|false|null")
_BINDER = re.compile(r"\s*+[:=]\s*+")
_MOST_VALUES = 100_000
_MOST_NAMES = 1000


@attrs.frozen
class Line:
    """A line that isn't blank or a comment, split at its first colon if it has one."""

    number: int
    start: int
    text: str
    label: str
    key: str | None
    value: str

    @property
    def header_key(self) -> str | None:
        """The line's key in its standard spelling, or `None` if this is not a header line."""
        key = _PLURALS.get(self.key or "", self.key or "")
        if key in SETUP_KEYS or key in META_KEYS:
            return key
        return "meta" if key.startswith("meta ") else None

    def error(self, problem: object) -> RecordError:
        """An error that gives this line's number and its text."""
        text = " ".join(self.text[:400].split())
        shown = text if len(text) <= 120 else text[:117] + "..."
        facts = {"number": self.number, "text": shown, "problem": words_of(problem)}
        exactly = f"line {self.number}: {printable(shown)}\n  {problem}"
        plainly = Worded("line {number} ({text}): {problem}", **facts)
        return record_error(reworded(exactly, plainly), problem)


def lines_of(text: str, start: int = 0, number: int = 1) -> Iterator[Line]:
    """The lines that aren't blank or comments, from the offset `start` on line `number`."""
    for found in _CONTENT.finditer(text, start):
        number += text.count("\n", start, found.start())
        start = found.start()
        yield line_at(number, start, found[0])


def line_at(number: int, start: int, text: str) -> Line:
    """Split a line at its first colon. The key loses any leading bullet or e-mail `>`."""
    keyed = _KEYED.match(text)
    label, value = keyed.groups() if keyed else ("", "")
    key = folded(label[:500]).lstrip(_BULLETS) if keyed else None
    return Line(number, start, text, label.strip(), "result" if key in _RESULT else key, value)


def unbulleted(text: str) -> str:
    """A line without the bullet of a list, or the `>` of a quoted e-mail."""
    return text.strip().lstrip(_BULLETS + "–—\t")


def comments_in(text: str) -> Iterator[tuple[int, str]]:
    """Each comment, with the offset of its line."""
    for found in _COMMENTED.finditer(text):
        line = line_at(0, 0, found[0])
        blanked = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), found[0][:LONGEST_EVENT])
        is_free = line.header_key in (*META_KEYS, "meta", "players") or line.key == "note"
        if mark := _COMMENT.search(blanked) if is_free else re.search("#", blanked):
            yield found.start(), found[0][mark.end() :].strip()


def count_events(body: str) -> int:
    """The events in the lines after a header, counted no further than just past the limit."""
    return sum(1 for _ in islice(_EVENT.finditer(body), limits.MOST_EVENTS + 1))


def quote(text: str, *, unless_free_of: str = "") -> str:
    """Text as it is if it would read back the same, or else in JSON's quotes."""
    plain = text and text.isprintable() and text == " ".join(text.split())
    if plain and text[0] not in "“„«" and set(text).isdisjoint('#"' + unless_free_of):
        return text
    return write_data(text)


def write_data(data: object) -> str:
    """JSON on one line, with nothing in it that a terminal or an editor would act on."""
    text = json.dumps(data, ensure_ascii=False)
    return "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in text)


def read_words(value: str) -> str:
    """A value that holds no free text, without its comment."""
    return tidy(value.partition("#")[0])


def read_text(value: str) -> str:
    """Free text, quoted or not.

    A `#` at the start of a word begins a comment, unless a digit follows, as in `#3`.
    """
    value = value.strip()
    if (found := _QUOTED.match(value)) and value[found.end() :].lstrip()[:1] in ("", "#"):
        return _unquote(found[0])
    return _COMMENT.split(value, 1)[0].rstrip()


def read_players(value: str) -> list[str]:
    """Names separated by commas, tabs or semicolons. Semicolons allow for `Martin, Anne`."""
    has_semicolon = ";" in _QUOTED.sub("", value[:LONGEST_EVENT])
    if has_semicolon and len(names := read_names(value, ";")) > 1:
        return names
    return names if len(names := read_names(value)) > 1 else read_names(value.strip(" ,;"), "\t")


def read_names(value: str, gaps: str = ",;") -> list[str]:
    """Names between any of the `gaps`. An unquoted name comes back as a `Word`."""
    names: list[str] = []
    at, pattern, value = 0, _NAMES[gaps], value[: _MOST_NAMES * 1000]
    while at < len(value) and (found := pattern.match(value, at)) and len(names) < _MOST_NAMES:
        bare, *comment = _COMMENT.split(found[2] or "", 1)
        if found[1] or bare.strip():
            names.append(_unquote(found[1]) if found[1] else Word(" ".join(bare.split())))
        if comment or value[found.end() : found.end() + 1] == "#":
            break
        at = found.end() + 1
    return names


class DataReader:
    """Reads JSON in which quotes, commas and the outer braces may be left out."""

    def __init__(self, text: str, start: int = 0) -> None:
        self._text = text
        self.values = self._words = 0
        self.at = start

    def mapping(self) -> Data:
        """A mapping in braces, over any number of lines, or else the rest of this line."""
        if self._next() == "{":
            return dict(self._value(2))
        end = self._text.find("\n", self.at)
        self._text = self._text[:end] if end >= 0 else self._text
        return self._pairs("", 2)

    def _next(self) -> str:
        gap = _GAP.match(self._text, self.at)
        self.at = gap.end() if gap else self.at
        return self._text[self.at : self.at + 1]

    def _pairs(self, closer: str, depth: int) -> Data:
        pairs: Data = {}
        while self._next() != closer:
            key = self._word(_BARE_KEY)
            key = tidy(key) if isinstance(key, Word) else key
            if not (binder := _BINDER.match(self._text, self.at)):
                raise RecordError(
                    Worded("{key} needs a colon or = and then a value", key=brief(key))
                )
            if key in pairs:
                raise RecordError(Worded("{key} is given twice", key=brief(key)))
            self.at = binder.end()
            pairs[key] = self._value(depth + 1)
        self.at += len(closer)
        return pairs

    def _value(self, depth: int) -> Any:
        self.values += 1
        if self.values > _MOST_VALUES:
            problem = "there are more values here than the limit of {most}"
            raise RecordError(Worded(problem, most=large_number(_MOST_VALUES)))
        opener = self._next()
        if opener not in ("[", "{"):
            return self._word(_BARE_VALUE)
        if depth > limits.DEEPEST:
            raise RecordError(limits.TOO_DEEP)
        self.at += 1
        if opener == "{":
            return self._pairs("}", depth)
        items = []
        while self._next() != "]":
            items.append(self._value(depth + 1))
        self.at += 1
        return items

    def _word(self, bare: re.Pattern[str]) -> str:
        if quoted := _QUOTED.match(self._text, self.at):
            self.at = quoted.end()
            return _unquote(quoted[0])
        if not (found := bare.match(self._text, self.at)):
            here = self._text[self.at : self.at + 20].partition("\n")[0]
            where = Worded("at {text}", text=brief(here)) if here else Worded("at the end")
            problem = "a bracket or a quote is missing or out of place, {where}"
            raise RecordError(Worded(problem, where=where))
        self.at = found.end()
        self._words += not _JSON_WORD.fullmatch(found[0])
        if self._words > MOST_TYPED_WORDS:
            problem = "more words here lack quotes than the limit of {most}"
            raise RecordError(Worded(problem, most=large_number(MOST_TYPED_WORDS)))
        return Word(found[0])


def _unquote(quoted: str) -> str:
    try:
        text: str = json.loads(quoted, strict=False) if quoted[0] == '"' else quoted[1:-1]
    except ValueError:
        problem = "{text} has a backslash that JSON doesn't allow"
        raise RecordError(Worded(problem, text=brief(quoted))) from None
    if not is_text(text, limits.MOST_BYTES):
        raise RecordError(Worded("{text} has half of a surrogate pair", text=brief(quoted)))
    return text
