"""The errors that tablegame raises, except for `IllegalMove`, which is beside `Refusal`."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from tablegame._words.catalogues import ENGINE
from tablegame._words.courts import LANGUAGES
from tablegame._words.messages import Phrase, Translator
from tablegame._words.wording import Worded, printable, unknown


class TablegameError(Exception):
    """The base of all tablegame's errors. The message is fit to show to a person."""


class RecordError(TablegameError):
    """A record or event can't be read, replayed or written. The message says where and why."""


class PluginError(TablegameError):
    """A plugin is at fault. The message names it."""


class PeekError(PluginError):
    """A plugin has looked at a card that its seat can't see."""


class UsageError(TablegameError, ValueError):
    """An argument makes no sense, such as a seat or a version that the game doesn't have."""


class StoreError(TablegameError):
    """A store can't be opened, read or written."""


class UnknownGame(StoreError):
    """A store has no game with that id."""


class VersionConflict(TablegameError):
    """A move was made on a stale view: another writer got there first."""


class Declined(UsageError):
    """A table refuses somebody. It has a stable `code`, and its phrase and facts to translate."""

    def __init__(self, code: str, phrase: Phrase, **facts: object) -> None:
        super().__init__(printable(phrase.format(**facts)) if facts else phrase)
        self.code = code
        self.phrase = phrase
        self.facts = facts

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.code, self.phrase, **self.facts), ()


class SetupError(TablegameError):
    """A game can't start: a bad name, player count, option or position.

    Give a `Phrase` and its facts for a message that catalogues can translate:
    `SetupError(Phrase("this rule is for {most} players at most"), most=5)`.
    """

    _folders: tuple[str, ...] = (ENGINE,)
    _message: tuple[str, dict[str, Any]] | None = None

    def __init__(self, *args: object, **facts: Any) -> None:
        if args and isinstance(args[0], Phrase):
            self._message = args[0], facts
        elif args and isinstance(args[0], Worded):
            self._message = args[0].template, args[0].facts
        super().__init__(*([self.translate(None)] if self._message else args))

    def translate(self, language: str | None) -> str:
        """The message for a player who reads `"en"`, `"fr"` or `"nl"`."""
        template, facts = self._message or (str(self), {})
        return printable(Translator(checked_language(language), self._folders)(template, **facts))


class Conflict(SetupError, PluginError):
    """Two variants can't be played together. Some conflicts show only when a move meets them."""


def conflict(variants: Iterable[str], subject: str) -> Conflict:
    """The error for variants that replace the same thing."""
    names = list(map(repr, sorted(variants)))
    problem = Phrase("the variants {names:and} conflict: each replaces {subject}")
    return Conflict(problem, names=names, subject=subject)


def checked_language(language: str | None) -> str | None:
    """A language that is known, or `None`. Raises `UsageError`."""
    if language is not None and language not in LANGUAGES:
        raise UsageError(unknown("language", language, LANGUAGES))
    return language
