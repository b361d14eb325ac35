"""Sentences as data: a template and its facts, which become words only for a reader."""

import string
from collections.abc import Mapping, Sequence
from typing import Any

from tablegame._model import courts

_RANKS = {"A": "an ace", "J": "a jack", "Q": "a queen", "K": "a king", "JK": "a joker", "8": "an 8"}


class Phrase(str):
    """An effect's `text` as a template, which the effect's own keys fill in for each reader.

    A field may say what it holds: `{took:cards}` is notation, `{card:rank}` a rank in words,
    `{seat:name}` a player, and `{count:card|cards}` the singular or the plural. A list has commas
    between its items; `{moves:or}` is a choice of notations.
    """

    __slots__ = ()


def in_words(
    template: str, facts: Mapping[str, Any], language: str | None = None, names: Sequence[str] = ()
) -> str:
    """The sentence for a reader. With no facts there is nothing to fill in, braces or not."""
    return _Filler(language, names).vformat(template, (), facts) if facts else str(template)


class _Filler(string.Formatter):
    def __init__(self, language: str | None, names: Sequence[str]) -> None:
        self._language = language
        self._names = names

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, list | tuple):
            gap = {"cards": " ", "or": " or "}.get(format_spec, ", ")
            return gap.join([self.format_field(item, format_spec) for item in value])
        if format_spec in ("cards", "or"):
            return courts.show(str(value), self._language)
        if format_spec == "rank":
            return _RANKS.get(value, f"a {value}")
        if format_spec == "name":
            return self._names[value] if self._names else f"seat {value}"
        if "|" in format_spec:
            return format_spec.split("|")[bool(value != 1)]
        return format(value, format_spec)
