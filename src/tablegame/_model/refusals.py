"""A rule's no: the `Refusal` that a hook returns, and the error that a player gets."""

from collections.abc import Mapping
from typing import Any, Self, TypeVar

import attrs

from tablegame._data.plain import to_plain
from tablegame._model.errors import SetupError, TablegameError, UsageError, checked_language
from tablegame._words.messages import Phrase, Translator
from tablegame._words.wording import printable

E = TypeVar("E", bound="IllegalMove | SetupError")


@attrs.frozen
class Refusal:
    """A rule's no: a stable `code`, and what you would say at the table.

    `params` are the facts, as JSON-ready data. If there are any, the message is a template like a
    `Phrase`: `Refusal("card_not_held", "you don't hold {card:cards}", {"card": "QH"})`.
    """

    code: str
    _template: str = attrs.field(alias="message")
    params: Mapping[str, Any] = attrs.field(factory=dict, hash=False)

    @property
    def message(self) -> str:
        """The sentence in English."""
        return Phrase(self._template).filled(**self.params)


class IllegalMove(TablegameError):
    """The rules refuse a move. The arguments are those of a `Refusal`."""

    code: str
    """Names the rule, and is stable."""

    params: dict[str, Any]
    """The facts that the message tells, as JSON-ready data."""

    def __init__(self, code: str, message: str, params: Mapping[str, Any] | None = None) -> None:
        self.code = code
        self.params = dict(params or {})
        self._template = message
        super().__init__(self.translate(None))

    def translate(self, language: str | None) -> str:
        """The message for a player who reads `"en"`, `"fr"` or `"nl"`."""
        return in_words(self, self.params, Translator(checked_language(language), self._folders))

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...], dict[str, object]]:
        return type(self), (self.code, self._template, self.params), {"_folders": self._folders}


def error_of(refusal: Refusal) -> IllegalMove:
    """The error that `play` raises for a refusal."""
    return IllegalMove(refusal.code, refusal._template, to_plain(refusal.params))  # noqa: SLF001


def in_words(error: IllegalMove, facts: Mapping[str, Any], say: Translator) -> str:
    """An error's message, filled in with these facts."""
    return printable(say(error._template, **facts))  # noqa: SLF001


def with_catalogues(error: E, folders: tuple[str, ...]) -> E:
    """Make the error use the catalogues in these folders for its translations, and return it."""
    error._folders = folders  # noqa: SLF001
    return error


class NoSuchSeat(IllegalMove, UsageError):
    """A move was asked of something that isn't a seat of the game."""
