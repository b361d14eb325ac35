"""A card that the reader of a record has guessed. Rules play with it, and nobody is shown it."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import ParamSpec, TypeVar

from tablegame._words.courts import UNKNOWN

P = ParamSpec("P")
T = TypeVar("T")

ARE_HIDDEN = ContextVar("are_hidden", default=False)


class Guess(str):
    """It equals its card. Only inside `hiding` is it written `?`.

    Elsewhere it is like any other card, since a plugin's cache may hand it to a real game.
    """

    __slots__ = ()

    def __str__(self) -> str:
        return UNKNOWN if ARE_HIDDEN.get() else str.__str__(self)

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


def hiding(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a function, with every guess written as `?`."""
    token = ARE_HIDDEN.set(True)
    try:
        return function(*args, **kwargs)
    finally:
        ARE_HIDDEN.reset(token)


def put_unknown_last(cards: object) -> None:
    """Sort a list of cards, or each of several. A guess's place would tell something of it."""
    if isinstance(cards, list):
        for part in cards:
            put_unknown_last(part)
        cards.sort(key=lambda card: card == UNKNOWN)
