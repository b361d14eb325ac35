"""Users' words in messages and comparisons: quoted, bounded, and never a control code."""

import copy
import reprlib
import sys
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Self

_BRIEF = reprlib.Repr()
_BRIEF.maxstring = _BRIEF.maxother = 80
_BRIEF.maxlevel = 2

_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")
_FILLERS = [0x034F, 0x115F, 0x1160, 0x17B4, 0x17B5, 0x3164, 0xFFA0]
_SELECTORS = [*range(0x180B, 0x1810), *range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)]
_KEYBOARD = {**_DASHES, **dict.fromkeys(_FILLERS + _SELECTORS), 0x2018: "'", 0x2019: "'"}
_JOINERS = "\u200c\u200d"
# Enough for any name or move. Normalising a long run of accents takes quadratic time.
_LONGEST_NORMALISED = 1000
_LONGEST_QUOTED = 60


class Worded(str):
    """A message in English that keeps its template and its facts, so that it can be translated."""

    template: str
    facts: dict[str, object]
    for_players: str | None = None
    """What a player reads instead, where the message has a key or a `repr` for a programmer."""

    def __new__(cls, template: str, /, **facts: object) -> Self:
        worded = super().__new__(cls, template.format(**facts) if facts else template)
        worded.template, worded.facts = template, facts
        return worded

    @classmethod
    def later(cls, template: str, /, **facts: object) -> Self:
        """A message that only a `Translator` can fill in. Until then its text is the template."""
        worded = cls(template)
        worded.facts = facts
        return worded


def translatable(message: str) -> Worded:
    """A message as a fact that is translated. Plain text is looked up in the catalogues whole."""
    return message if isinstance(message, Worded) else Worded(message)


def reworded(message: str, for_players: str) -> Worded:
    """A programmer's message, with what a player reads in its place."""
    worded = copy.copy(message) if isinstance(message, Worded) else Worded(message)
    worded.for_players = for_players
    return worded


def brief(value: object) -> str:
    """Quote a value of any size or depth in a few words."""
    if isinstance(value, int) and value.bit_length() > 64:
        return Worded("a huge number")
    try:
        written = _BRIEF.repr(str(value) if isinstance(value, str) else value)
    except ValueError:  # it holds an integer with more digits than Python will print
        written = f"a {type(value).__name__}"
    return reworded(written, _without_python(value))


def _without_python(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return str(value)
    if isinstance(value, str) and (text := readable(value[:_LONGEST_NORMALISED]).strip()):
        return quoted(text if len(text) <= _LONGEST_QUOTED else text[:_LONGEST_QUOTED] + "…")
    if value is None or isinstance(value, str):
        return Worded("a blank")
    if isinstance(value, list | tuple):
        return Worded("a list")
    return Worded("a mapping" if isinstance(value, Mapping) else "another kind of value")


def quoted(text: str) -> Worded:
    """A text between the quotation marks of the reader's language."""
    return Worded("“{text}”", text=text)


def large_number(number: int) -> Worded:
    """A number with commas, which a player doesn't get: in French or Dutch they mark decimals."""
    return reworded(f"{number:,}", str(number))


def plugin_named(name: str) -> Worded:
    """A plugin's name as a fact of a `SetupError`. A player reads its title."""
    return reworded(name, Worded.later("{name:title}", name=name))


def printable(text: str) -> str:
    """Spell out what a terminal or an XML parser would act on, line breaks included."""
    if text.isprintable():
        return text
    return "".join(c if _is_harmless(c) else ascii(c)[1:-1] for c in text)


def readable(text: str) -> str:
    """`printable` for a player: a line break or a tab is a space, and any other code a mark."""
    if text.isprintable():
        return text
    return "".join(c if _is_harmless(c) else " " if c.isspace() else "\ufffd" for c in text)


def _is_harmless(c: str) -> bool:
    return c.isprintable() or c in _JOINERS or unicodedata.category(c) == "Zs"


def format_marks(text: str) -> set[str]:
    """A text's invisible formatting characters: marks of direction, soft hyphens and the like."""
    return {c for c in set(text) if unicodedata.category(c) == "Cf"}


def tidy(text: str) -> str:
    """Undo what word processors do to typed text, and leave one space between words."""
    if not text.isascii():
        text = text.translate(dict.fromkeys(map(ord, format_marks(text))))
        text = unicodedata.normalize("NFKC", text) if len(text) <= _LONGEST_NORMALISED else text
        text = text.translate(_KEYBOARD)
    return " ".join(text.split())


def folded(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    return tidy(tidy(text).casefold())


def unaccented(text: str) -> str:
    """A text without its accents."""
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def nearest(word: str, known: Iterable[str], count: int = 1, cutoff: float = 0.6) -> list[str]:
    """The known words most like `word`, best first."""
    import difflib

    spellings = {name.casefold(): name for name in known}
    close = difflib.get_close_matches(word[:200].casefold(), spellings, count, cutoff)
    return [spellings[name] for name in close]


def unknown(kind: str, word: object, known: Iterable[str]) -> str:
    """The message for a name that isn't known, with the nearest one and the choices."""
    names = list(known)
    problem = _not_known(kind, word)
    if isinstance(word, str) and (close := nearest(word, names)):
        problem = Worded("{problem}; did you mean {name!r}?", problem=problem, name=close[0])
    if not names:
        return Worded("{problem} (there are none)", problem=problem)
    return Worded("{problem} (known: {names})", problem=problem, names=printable(", ".join(names)))


def unknown_to_the_lobby(kind: str, word: object, known: Iterable[str]) -> str:
    """`unknown` for a plugin or an option, whose names mean nothing to a player."""
    return reworded(unknown(kind, word, known), _not_known(kind, word))


def _not_known(kind: str, word: object) -> Worded:
    return Worded("unknown {kind} {word}", kind=kind, word=brief(word))


def one_of(values: Iterable[object]) -> str:
    """Name allowed values: `1 to 4`, `1 or more`, or `4, 6 or 8`."""
    if isinstance(values, range) and values.step == 1 and len(values) > 2:
        if values.stop >= sys.maxsize:
            return Worded("{least} or more", least=values[0])
        return Worded("{least} to {most}", least=values[0], most=values[-1])
    *most, last = map(str, values)
    return Worded("{most} or {last}", most=", ".join(most), last=last) if most else last


def is_text(value: object, longest: int) -> bool:
    """Whether this is a string of bounded length that UTF-8 can hold."""
    if not isinstance(value, str) or len(value) > longest:
        return False
    return value.isascii() or not any("\ud800" <= c <= "\udfff" for c in value)


def missing_extra(what: str, extra: str) -> str:
    """The message for a feature whose libraries aren't installed."""
    return f'{what} needs the extra {extra!r}: in tablegame\'s folder, run pip install ".[{extra}]"'
