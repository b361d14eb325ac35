"""What each route takes as its JSON body."""

from typing import Any

import attrs

Empty = dict[str, Any]
"""The body of a route that takes nothing: `{}`, or any other object."""


@attrs.frozen
class SetUp:
    """A choice of rules."""

    game: str
    variants: tuple[str, ...]
    seats: int
    options: dict[str, Any] | None = None


@attrs.frozen
class NewTable:
    """A person for each name and a bot for each blank, except in the `open` seats."""

    game: str
    variants: tuple[str, ...]
    names: tuple[str | None, ...]
    options: dict[str, Any] | None = None
    clock: int | None = None
    key: str | None = None
    open: tuple[int, ...] = ()
    bots: tuple[str | None, ...] | None = None
    me: int | None = None
    hints: bool = False


@attrs.frozen
class Join:
    """Taking an open seat."""

    name: str
    seat: int | None = None
    key: str | None = None


@attrs.frozen
class Play:
    """A move, with the version at which it was chosen."""

    move: str
    version: int


@attrs.frozen
class HandOver:
    """Giving a seat to a bot, or taking it back."""

    bot: bool
    seat: int | None = None


@attrs.frozen
class TakeBack:
    """Asking for a take-back, or with `agree` answering."""

    version: int
    agree: bool | None = None
