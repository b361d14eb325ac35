"""Sentences as data: a template and its facts, which become words only for a reader."""

import re
import string
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from tablegame._words import courts
from tablegame._words.catalogues import translations
from tablegame._words.wording import Worded, brief

_UNNAMED = re.compile(r"Seat ([0-9]+)")
_ELIDED = re.compile(r"^de (?=[aeiouhàâéèêîô])", re.IGNORECASE)


class Phrase(str):
    """An effect's `text` as a template, which the effect's own keys fill in for each reader.

    A field may say what it holds: `{took:cards}` is notation, `{took:faces}` cards with their suit
    symbols, `{card:rank}` a rank and `{led:suit}` a suit in words, `{seat:name}` a player,
    `{seat:owner}` a player's, and `{count:card|cards}` the singular or the plural. A list has
    commas between its items; `{moves:or}` is a choice of notations, and `{items:and}` has an "and"
    before the last.
    """

    __slots__ = ()

    def filled(self, /, **facts: Any) -> str:
        """The sentence in English. As an error's message or fact, it can still be translated."""
        worded = Worded(in_english(self, facts))
        worded.template, worded.facts = self, facts
        return worded


_RANKS = {
    "A": Phrase("an ace"),
    "J": Phrase("a jack"),
    "Q": Phrase("a queen"),
    "K": Phrase("a king"),
    "JK": Phrase("a joker"),
    "8": Phrase("an 8"),
    courts.UNKNOWN: Phrase("a card"),
}
_SUITS = {
    "C": Phrase("clubs"),
    "D": Phrase("diamonds"),
    "H": Phrase("hearts"),
    "S": Phrase("spades"),
}


class Translator:
    """Puts messages into one reader's words: `say("you hold {card:faces}", card="QH")`.

    Get one from `setup.translator(language)`. A message that no catalogue has stays in English.
    """

    language: str | None
    """`"en"`, `"fr"` or `"nl"`, or `None` for English."""

    def __init__(
        self, language: str | None = None, folders: tuple[str, ...] = (), names: Sequence[str] = ()
    ) -> None:
        self.language = language
        self._local = {} if language in (None, "en") else translations(folders, str(language))
        self._filler = _Filler(self, names)

    def __call__(self, message: str, /, **facts: Any) -> str:
        """The message, filled in as a `Phrase` is. With no facts, braces are only braces."""
        local = self._local.get(message)
        if not facts:
            return str(local or message)
        if local is not None:
            try:
                return self._filler.filled(local, facts)
            except (LookupError, TypeError, ValueError, AttributeError):
                pass  # a slip in a catalogue costs a translation, and not the game
        return self._filler.filled(message, facts)


class ForPlayers(Translator):
    """Words an error for a player, with no key and no `repr`. `titles` are plugins', by name."""

    def __init__(
        self, language: str | None, folders: tuple[str, ...], titles: Mapping[str, str]
    ) -> None:
        super().__init__(language, folders)
        self._filler = _PlayersFiller(self, titles)


@lru_cache(256)
def called(say: Translator, name: str) -> str:
    """A player's name. A default name such as `Seat 0` is put into the reader's language."""
    unnamed = _UNNAMED.fullmatch(name)
    return say("Seat {seat}", seat=unnamed[1]) if unnamed else name


class _Filler(string.Formatter):
    def __init__(self, say: Translator, names: Sequence[str]) -> None:
        self._say = say
        self._names = names

    def filled(self, template: str, facts: Mapping[str, Any]) -> str:
        """Like `vformat`, but several times as fast where the fields are plain names."""
        if (parts := _simple_parts(template)) is None:
            return self.vformat(template, (), facts)
        words: list[str] = []
        for text, name, spec in parts:
            words += (text, self.format_field(facts[name], spec)) if name else (text,)
        return "".join(words)

    def format_field(self, value: Any, format_spec: str) -> str:
        if not format_spec and type(value) in (str, int):
            return str(value)
        say = self._say
        if isinstance(value, Worded):
            return say(value.template, **value.facts)
        if isinstance(value, Phrase):
            return say(value)
        if isinstance(value, (list, tuple)):
            return self._listed(value, format_spec)
        match format_spec:
            case "cards" | "or":
                return courts.show(str(value), say.language)
            case "faces":
                return say(_RANKS[value]) if value in ("JK", courts.UNKNOWN) else self._face(value)
            case "rank":
                if value in _RANKS:
                    return say(_RANKS[value])
                if str(value).startswith(("A", "E", "I", "O", "8")) or str(value) in ("11", "18"):
                    return say("an {rank}", rank=value)
                return say("a {rank}", rank=value)
            case "suit":
                return say(_SUITS[value]) if value in _SUITS else str(value)
            case "name" | "either" if isinstance(value, str):
                return called(say, value)
            case "name":
                return called(say, self._names[value] if self._names else f"Seat {value}")
            case "owner":
                return _ELIDED.sub("d'", say("{name}'s", name=self.format_field(value, "name")))
            case "and":
                return str(value)
        if "|" in format_spec:
            is_one = abs(value) < 2 if say.language == "fr" else abs(value) == 1
            singular, plural, *_ = format_spec.split("|")
            return singular if is_one else plural
        return format(value, format_spec)

    def _listed(self, values: Sequence[Any], spec: str) -> str:
        say = self._say
        count = values.count(courts.UNKNOWN) if spec in ("faces", "rank") and values[1:] else 0
        if count:
            values = [value for value in values if value != courts.UNKNOWN]
        if spec == "faces" and (count or len(values) > 1):
            items = [" ".join(map(self._face, values))] if values else []
        else:
            items = [self.format_field(value, spec) for value in values]
        if count:
            items.append(say("{count} unknown {count:card|cards}", count=count))
            spec = "and"
        if spec in ("and", "name", "rank") and len(items) > 1:
            return say("{most} and {last}", most=items[:-1], last=items[-1])
        gap = f" {say('or')} " if spec in ("or", "either") else " " if spec == "cards" else ", "
        return gap.join(items)

    def _face(self, written: str) -> str:
        card, _, value = str(written).partition("=")
        face = self._say("joker") if card == "JK" else courts.face(card, self._say.language)
        return f"{self._face(value)} ({face})" if value else face


class _PlayersFiller(_Filler):
    def __init__(self, say: Translator, titles: Mapping[str, str]) -> None:
        super().__init__(say, ())
        self._titles = titles

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        if conversion != "r":
            return super().convert_field(value, conversion)
        return value if isinstance(value, Worded) else brief(value)

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Worded) and value.for_players is not None:
            return self.format_field(value.for_players, "")
        if format_spec == "title":
            names = [value] if isinstance(value, str) else value
            return " + ".join(self._say(self._titles.get(name) or name) for name in names)
        return super().format_field(value, format_spec)


@lru_cache(1024)
def _simple_parts(template: str) -> list[tuple[str, str | None, str]] | None:
    parts = list(string.Formatter().parse(template))
    for _, name, spec, conversion in parts:
        if name is not None and (conversion or not name.isidentifier() or "{" in str(spec)):
            return None
    return [(text, name, spec or "") for text, name, spec, _ in parts]


def in_english(message: str, facts: Any) -> str:
    """A message as the code has it, filled in."""
    return _ENGLISH(message, **facts)


def in_players_english(words: str) -> str:
    """What a player who reads English gets for these words."""
    return _PLAYERS_ENGLISH("{words}", words=words)


_ENGLISH = Translator()
_PLAYERS_ENGLISH = ForPlayers(None, (), {})
