"""Reading the header of a text record, as written or as typed."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any

from tablegame import cards
from tablegame._core.log import Opening
from tablegame._data.plain import Data
from tablegame._data.typed import Word
from tablegame._model import limits
from tablegame._model.errors import RecordError, record_error, words_of
from tablegame._plugins.discovery import PluginFinder
from tablegame._records.deals.entries import Piles
from tablegame._records.header import check_format, open_recorded
from tablegame._records.text import blanks
from tablegame._records.text.syntax import (
    BODY_KEYS,
    META_KEYS,
    MOST_TYPED_WORDS,
    SETUP_KEYS,
    DataReader,
    Line,
    lines_of,
    read_players,
    read_text,
    read_words,
    unbulleted,
)
from tablegame._words.spellings import respellers
from tablegame._words.wording import Worded, brief, folded, nearest, printable, reworded, unknown

_LANGUAGES = {
    **dict.fromkeys(["en", "english"], "en"),
    **dict.fromkeys(["fr", "french", "français", "francais"], "fr"),
    **dict.fromkeys(["nl", "dutch", "nederlands"], "nl"),
}
_PLUGIN = re.compile(r"([^\s,;]+)(?: v?([0-9]{1,9})(?![^\s,;]))?")
_AND = re.compile(r" (?:and|et|en|&|vs?\.?) ")
_RULES = ("rules", "house rules", "règles", "regels", "huisregels")
_MOST_LINES = 10_000
_LONGEST_WORDS = 10_000

NEEDS_LANGUAGE = Worded(
    "the cards seem to be French (V D R) or Dutch (B V H), and V differs between the two:"
    " add the line `language: fr` or `language: nl` to the header, or give --language"
)


def seems_foreign(text: str) -> bool:
    """Whether a text has French or Dutch court cards."""
    return not cards.read(text) == cards.read(text, "fr") == cards.read(text, "nl")


class TextHeader:
    """The header of a text record. It stops at the offset `end`; `body` has the other lines."""

    def __init__(self, text: str, number: int, language: str | None) -> None:
        self.language = language
        self.meta: dict[str, str] = {}
        self.check: tuple[int, str] | None = None
        self.options: Data = {}
        self.defaults: Data = {}
        self.lines: dict[str, Line] = {}
        self.titles: list[str] = []
        self._text = text
        self._rest = lines_of(text, 0, number)
        self._names: set[str] = set()
        self._plugins: dict[str, list[str]] = {"game": [], "variants": []}
        self._versions: dict[str, int] = {}
        self._players: int | list[str] | None = None
        self._position: Data | None = None
        self._with_blanks: Data = {}
        self._is_large = False
        self._strays: list[Line] = []
        self._early: list[Line] = []  # a note or a result that comes before any event
        self.body = self._read()
        self._split_last_name()

    def open(self, plugins: Iterable[object]) -> Opening:
        """Set up the table. A rule typed as free text would be ignored, so it is refused."""
        self._fill_in(plugins := list(plugins))
        opening = self._opened(plugins)
        options = {option.name for option, _ in opening.rules.option_values()}
        for line in self._strays:
            value = folded(read_words(line.value[:200]))
            if line.key in options:
                raise line.error(f"did you mean `options: {line.key}={printable(value)}`?")
            if line.key in _RULES and re.split("[ ,;]", value)[0] in PluginFinder(plugins):
                raise line.error(f"did you mean `variants: {printable(value)}`?")
        return opening

    def piles(self, opening: Opening) -> Piles | None:
        """The cards of the position, with `None` for each `?`, if the record starts from cards."""
        return blanks.piles_of(opening, self._with_blanks)

    def _fill_in(self, plugins: list[object]) -> None:
        """A position with `?` for cards opens with spare cards there."""
        position = self._with_blanks = self._position or {}
        if "game" in self.lines and blanks.has_some(position):
            players = self._players or blanks.seats_in(position)
            with suppress(RecordError):  # the same error comes again, with its line
                game, variants = self._plugins["game"][0], self._plugins["variants"]
                opening = open_recorded(
                    game, variants, plugins, players=players, options=self.options
                )
                listed = self._with_blanks = _in_notation(position, respellers(self.language)[0])
                self._position = blanks.filled_in(position, listed, opening.rules, self.language)

    def _split_last_name(self) -> None:
        """Split a typed `Anne, Bruno and Chris` at "and", unless the record names that pair."""
        names, line = self._players, self.lines.get("players")
        if line is None or not isinstance(names, list) or "format" in self.lines:
            return
        parts = [_AND.split(name[:500], 1) for name in names]
        with_and = [place for place, part in enumerate(parts) if len(part) > 1]
        if '"' in line.value or with_and != [len(names) - 1]:
            return
        rest = self._text[line.start + len(line.text) :].casefold()
        if names[-1].casefold() in rest:
            return
        if len(names) > 1 and not any(part.casefold() in rest for part in parts[-1]):
            raise line.error("put a comma between two players, or one player's name in quotes")
        self._players = [*names[:-1], *parts[-1]]

    def _opened(self, plugins: list[object]) -> Opening:
        """Set up the table, or raise an error that names the header line at fault.

        That line is found by adding the game, variants, players, options and position in turn,
        until the same error appears.
        """
        if "game" not in self.lines:
            raise RecordError("this is not a tablegame record: it has no line such as `game: NAME`")
        request: Data = {"versions": self._versions}
        variants: list[str] = []
        parts: Data = {"players": self._players, "options": self.options}
        opened = partial(
            open_recorded, self._plugins["game"][0], self._plugins["variants"], plugins, **request
        )
        if self._position is not None and {"format", "check"} & self.lines.keys():
            with suppress(RecordError):  # we wrote it, and respelling would change any other text
                return opened(**parts, position=self._position)
        position = _in_notation(self._position, partial(cards.read, language=self.language))
        try:
            return opened(**parts, position=position)
        except RecordError as error:
            fault = error
        if self._is_large:
            raise self.lines["position"].error(fault)
        respelt = [_in_notation(self._position, way) for way in respellers(self.language)]
        for other in (other for other in respelt if other != position):
            with suppress(RecordError):
                return opened(**parts, position=other)
        parts["position"] = position = respelt[0]
        try:
            opened(**parts)
        except RecordError as error:
            fault = error  # after respelling, so the error blames no card for its spelling alone
        for key in ("game", "variants", *parts):
            variants = self._plugins["variants"] if key != "game" else variants
            request |= {key: parts[key]} if key in parts else {}
            try:
                open_recorded(self._plugins["game"][0], variants, plugins, **request)
            except RecordError as error:
                if str(error) == str(fault):
                    break
        local = [_in_notation(position, partial(cards.read, language=one)) for one in ("fr", "nl")]
        foreign = key == "position" and self.language is None and local != [position] * 2
        hint = NEEDS_LANGUAGE if foreign else ""
        if " players, not " in str(fault) and any("," in name for name in self._names):
            hint = Worded("with semicolons between the names, a comma is a part of a name")
        game = self._plugins["game"][0]
        if (joined := f"{game}-{self._versions.get(game)}") in PluginFinder(plugins):
            advice = "for the variant, write `game: {game}` and the line `variants: {variant}`"
            hint = Worded(advice, game=game, variant=joined)
        line = self.lines.get(key, self.lines["game"])
        if hint:
            plainly = Worded("{problem}; {hint}", problem=words_of(fault), hint=hint)
            raise line.error(
                record_error(reworded(f"{fault}\n  {hint}", plainly), fault)
            ) from fault
        raise line.error(fault) from fault

    def _read(self) -> Iterator[Line]:
        """Read up to the last header line. Lines above the first header line are titles."""
        pending: list[Line] = []
        count = 0
        while (line := next(self._rest, None)) is not None:
            key = line.header_key
            if (count := count + (key != "meta")) > _MOST_LINES:
                raise line.error(f"a header can't be longer than {_MOST_LINES:,} lines")
            if self.lines and not pending and line.key in ("note", "result"):
                self._early.append(line)
                continue
            if key is None:
                self._refuse_misspelling(line)
                pending += [line] if self.lines else []
                self.titles += [] if self.lines else [line.text.partition("#")[0].strip()]
                if self.lines and self._starts_body(line, len(pending)):
                    break
                continue
            for stray in pending:
                self._read_stray(stray)
            pending = []
            try:
                self._read_line(key, line)
            except RecordError as error:
                raise line.error(error) from error
        for stray in self._strays:
            if self._is_player(stray):
                raise stray.error("moves come after the header")
        self.end = pending[0].start if pending else len(self._text)
        return chain(self._early, pending, self._rest)

    def _starts_body(self, line: Line, waiting: int) -> bool:
        if line.key is None or line.key in BODY_KEYS or waiting > 20:
            return True
        return line.key[:1].isdigit() or self._is_player(line)

    def _is_player(self, line: Line) -> bool:
        return line.key in self._names

    def _refuse_misspelling(self, line: Line) -> None:
        key = line.key or ""
        known = not key.isalpha() or key in BODY_KEYS or self._is_player(line)
        if not known and (close := nearest(key, SETUP_KEYS, cutoff=0.75)):
            raise line.error(f"unknown header line {brief(key)}; did you mean {close[0]!r}?")

    def _read_stray(self, line: Line) -> None:
        """A line such as `location: Utrecht` among the header's is free text about the game."""
        self._strays.append(line)
        try:
            self._remember(line.key or "", line)
        except RecordError as error:
            raise line.error(error) from error

    def _remember(self, key: str, line: Line) -> None:
        if key in self.meta:
            raise RecordError(f"{brief(key)} is given twice")
        self.meta[key] = read_text(line.value)

    def _read_line(self, key: str, line: Line) -> None:
        if key in self.lines and key not in ("meta", "variants", "options"):
            raise RecordError(f"{key!r} was already given on line {self.lines[key].number}")
        self.lines.setdefault(key, line)
        if key == "meta" or key in META_KEYS:
            self._remember(read_text(unbulleted(line.label)[4:]) if key == "meta" else key, line)
            return
        words = folded(read_words(line.value[:_LONGEST_WORDS]))
        if key == "format":
            found = re.fullmatch(r"(?:tablegame)? ?([0-9]{1,9})?", words)
            check_format(int(found[1] or 1) if found else None)
        elif key == "check":
            if not (found := re.fullmatch(r"([0-9]{1,18}) events? ([0-9a-f]{16})", words)):
                raise RecordError("this line is damaged; it reads `check: COUNT events DIGEST`")
            limits.check_events(int(found[1]))
            self.check = int(found[1]), found[2]
        elif key == "check defaults":
            self.defaults = DataReader(line.value).mapping()
        elif key in self._plugins:
            self._read_plugins(key, words)
        elif key == "players":
            counted = re.fullmatch(r"[0-9]{1,9}", words) and '"' not in line.value
            self._players = int(words) if counted else list(map(str, read_players(line.value)))
            self._names = set(map(folded, self._players if isinstance(self._players, list) else ()))
        elif key == "options" and words != "none":
            for name, value in DataReader(line.value).mapping().items():
                if (name := name.lower()) in self.options:
                    raise RecordError(f"{brief(name)} is given twice")
                self.options[name] = value
        elif key == "language":
            if words not in _LANGUAGES:
                raise RecordError(unknown("language", words, ["en", "fr", "nl"]))
            self.language = _LANGUAGES[words]
        elif key == "position":
            reader = DataReader(self._text, line.start + len(line.text) - len(line.value))
            self._position, self._is_large = reader.mapping(), reader.values > MOST_TYPED_WORDS
            number = line.number + self._text.count("\n", line.start, reader.at)
            self._rest = lines_of(self._text, reader.at, number)
            if read_words(self._text[reader.at : reader.at + 200].partition("\n")[0]):
                raise RecordError(Worded("nothing may follow the position on its last line"))

    def _read_plugins(self, key: str, words: str) -> None:
        found = [] if key == "variants" and words in ("none", "-") else _PLUGIN.findall(words)
        if key == "game" and len(found) != 1:
            raise RecordError("this line names one game; variants go on a line `variants: ...`")
        self._plugins[key] += [name for name, _ in found]
        self._versions |= {name: int(version) for name, version in found if version}


def _in_notation(data: Any, read: Callable[[str], str]) -> Any:
    """A typed position with its cards in plain notation."""
    if isinstance(data, dict):
        return {
            key: value if key == "ended" else _in_notation(value, read)
            for key, value in data.items()
        }
    if isinstance(data, list):
        return [_in_notation(item, read) for item in data]
    if isinstance(data, str) and len(data) <= 20 and " " not in (card := read(data).strip()):
        is_changed = card != data.strip()
        return (Word(card) if isinstance(data, Word) else card) if is_changed else data
    return data
