"""The errors that tablegame raises, except for `IllegalMove`, which is beside `Refusal`."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, TypeVar

from tablegame._words.catalogues import ENGINE
from tablegame._words.courts import LANGUAGES
from tablegame._words.literals import without_literals
from tablegame._words.messages import ForPlayers, Phrase, Translator
from tablegame._words.wording import (
    Worded,
    plugin_named,
    printable,
    quoted,
    readable,
    reworded,
    translatable,
    unknown,
)

E = TypeVar("E", bound="TablegameError")


class TablegameError(Exception):
    """The base of all tablegame's errors. The message is fit to show to a person."""

    _words: str | None = None
    """The message with its template and facts, where the error's argument is only its text."""
    _folders: tuple[str, ...] = (ENGINE,)
    _titles: Mapping[str, str] = {}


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
        self._words = Worded.later(phrase, **facts)
        self.code = code
        self.phrase = phrase
        self.facts = facts

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.code, self.phrase, **self.facts), ()


class SetupError(TablegameError):
    """A game can't start: a bad name, player count, option or position.

    Give a `Phrase` and its facts for a message that catalogues can translate:
    `SetupError(Phrase("this rule is for {most} players at most"), most=5)`.
    If the message names an option's key, `for_players` is a `Phrase` that does without.
    """

    def __init__(self, *args: object, for_players: Phrase | None = None, **facts: Any) -> None:
        if args and isinstance(words := args[0], Phrase | Worded):
            words = words.filled(**facts) if isinstance(words, Phrase) else words
            args = (printable(str(words)),)
        else:
            words = Worded(str(Exception(*args)))
        super().__init__(*args)
        self._words = reworded(words, for_players.filled(**facts)) if for_players else words

    def translate(self, language: str | None) -> str:
        """The message for a player who reads `"en"`, `"fr"` or `"nl"`.

        It has an option's summary and a plugin's title, where `str(error)` has a key and a name.
        """
        return for_a_player(self, language)


class Conflict(SetupError, PluginError):
    """Two variants can't be played together. Some conflicts show only when a move meets them."""


def conflict(variants: Iterable[str], subject: str, *, unless: str = "") -> Conflict:
    """The error for variants that replace the same thing. `unless` is a player's way out."""
    problem = Phrase("the variants {names:and} conflict: each replaces {subject}")
    names = sorted(variants)
    plainly = at_odds(names)
    if unless:
        plainly = Worded("{problem}, unless {remedy}", problem=plainly, remedy=unless)
    return Conflict(reworded(problem.filled(names=[*map(repr, names)], subject=subject), plainly))


def at_odds(variants: Iterable[str]) -> str:
    """What a player is told of variants that conflict, whatever the cause."""
    titles = [quoted(plugin_named(name)) for name in variants]
    return Phrase("{titles:and} can't be played together").filled(titles=titles)


def bad_position(problem: str) -> SetupError:
    """The error for a position that can't be."""
    return SetupError(Phrase("bad position: {problem}"), problem=translatable(problem))


def card_too_many(card: object, count: int, most: int) -> SetupError:
    """The error for a position that has a card more often than its pack does."""
    problem = "it has {card} {count} times, and the pack has {most}"
    return bad_position(Worded(problem, card=card, count=count, most=most))


def words_of(problem: object) -> str:
    """An error's message, or any text, as a fact for the message of another error."""
    if isinstance(problem, TablegameError) and len(problem.args) == 1:
        problem = problem._words or problem.args[0]  # noqa: SLF001
    if isinstance(problem, Worded):
        return problem
    return reworded(str(problem), without_literals(str(problem)))


def for_a_player(error: TablegameError, language: str | None) -> str:
    """An error's message in a player's terms, and in their language as far as catalogues go."""
    say = ForPlayers(checked_language(language), error._folders, error._titles)  # noqa: SLF001
    return readable(say("{words}", words=words_of(error)))


def for_a_programmer(error: SetupError, language: str | None) -> str:
    """An error's message with its keys and names, in a language."""
    say = Translator(checked_language(language), error._folders)  # noqa: SLF001
    return printable(say("{words}", words=words_of(error)))


def with_plugins(error: E, folders: tuple[str, ...], titles: Mapping[str, str]) -> E:
    """Give an error the catalogues and the titles of the plugins that it is about."""
    error._folders, error._titles = folders, titles  # noqa: SLF001
    return error


def record_error(message: str, cause: object) -> RecordError:
    """The error for a message that quotes its `cause`, whose catalogues and titles it keeps."""
    error = RecordError(message)
    if isinstance(cause, TablegameError):
        with_plugins(error, cause._folders, cause._titles)  # noqa: SLF001
    return error


def checked_language(language: str | None) -> str | None:
    """A language that is known, or `None`. Raises `UsageError`."""
    if language is not None and language not in LANGUAGES:
        raise UsageError(unknown("language", language, LANGUAGES))
    return language
