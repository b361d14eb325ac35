"""Every error that tablegame raises."""

from typing import Self


class TablegameError(Exception):
    """The base of all tablegame's errors. The message is fit to show to a person."""


class IllegalMove(TablegameError):
    """The rules refuse a move. `code` is stable; the message is in a player's words."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[type[Self], tuple[str, str]]:
        return type(self), (self.code, str(self))


class SetupError(TablegameError):
    """A game can't start: a bad name, player count, option or position."""


class RecordError(TablegameError):
    """A record or event can't be read, replayed or written. The message says where and why."""


class PluginError(TablegameError):
    """A plugin is at fault. The message names it."""


class UsageError(TablegameError, ValueError):
    """An argument makes no sense, such as a seat or a version that the game doesn't have."""


class StoreError(TablegameError):
    """A store can't be opened, read or written."""


class UnknownGame(StoreError):
    """A store has no game with that id."""


class VersionConflict(TablegameError):
    """A move was made on a stale view: another writer got there first."""
