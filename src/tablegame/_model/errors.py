"""Every error that tablegame raises."""

from collections.abc import Mapping
from typing import Any, Self

from tablegame._model.wording import printable


class TablegameError(Exception):
    """The base of all tablegame's errors. The message is fit to show to a person."""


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
        self._folders: tuple[str, ...] | None = None
        super().__init__(self.translate(None))

    def translate(self, language: str | None) -> str:
        """The message for a player who reads `"en"`, `"fr"` or `"nl"`."""
        from tablegame._model.catalogues import ENGINE  # both need the errors of this module
        from tablegame._model.messages import Translator

        say = Translator(language, (ENGINE,) if self._folders is None else self._folders)
        return printable(say(self._template, **self.params))

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...], dict[str, object]]:
        return type(self), (self.code, self._template, self.params), {"_folders": self._folders}


def with_catalogues(error: IllegalMove, folders: tuple[str, ...]) -> IllegalMove:
    """The error, which is from now on translated by the catalogues in these folders."""
    error._folders = folders  # noqa: SLF001
    return error


class SetupError(TablegameError):
    """A game can't start: a bad name, player count, option or position."""


class RecordError(TablegameError):
    """A record or event can't be read, replayed or written. The message says where and why."""


class PluginError(TablegameError):
    """A plugin is at fault. The message names it."""


class UsageError(TablegameError, ValueError):
    """An argument makes no sense, such as a seat or a version that the game doesn't have."""


class NoSuchSeat(IllegalMove, UsageError):
    """A move was asked of something that isn't a seat of the game."""


class Conflict(SetupError, PluginError):
    """Two variants can't be played together. Some conflicts show only when a move meets them."""


class StoreError(TablegameError):
    """A store can't be opened, read or written."""


class UnknownGame(StoreError):
    """A store has no game with that id."""


class VersionConflict(TablegameError):
    """A move was made on a stale view: another writer got there first."""
