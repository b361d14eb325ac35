"""The errors that tablegame raises. Those that a player reads in translation are in `_model`."""


class TablegameError(Exception):
    """The base of all tablegame's errors. The message is fit to show to a person."""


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
