"""What each route takes: its query, and its body. The OpenAPI document is made from these types."""

from typing import Annotated, Any, Literal

import attrs

Empty = dict[str, Any]
"""The body of a route that takes nothing: none, or any object."""

Part = Literal["view", "picture", "feed", "narration", "moves", "offers", "frames"]
_Key = Annotated[
    str | None, "Secret random text of at least 20 characters, which makes a retry harmless."
]
_Version = Annotated[int, "The `version` that the player has seen."]


@attrs.frozen
class Following:
    """Which news to give."""

    after: Annotated[int | None, "Tell of each event after this `version`."] = None
    revision: Annotated[int | None, "The `revision` seen. Any other is news too."] = None
    parts: Annotated[tuple[Part, ...], "The parts wanted."] = ("view", "picture", "feed", "moves")
    recap: Annotated[bool, "With no `after`, start at the seat's last move."] = False


@attrs.frozen
class Looking(Following):
    """Which news to give, and whether to wait for it."""

    wait: Annotated[bool, "Whether to wait up to 25 seconds for news."] = True


@attrs.frozen
class Touched:
    """Some parts of the picture."""

    marks: Annotated[str, "Their marks, with spaces between."] = ""


@attrs.frozen
class WhichGame:
    """A game of a record."""

    game: Annotated[int, "Its number, in a file of several."] = 1


@attrs.frozen
class WhichTurn(WhichGame):
    """A seat at one moment of a game."""

    version: int = 0
    seat: int = 0


@attrs.frozen(kw_only=True)
class SetUp:
    """A choice of rules."""

    game: str
    variants: tuple[str, ...] = ()
    seats: Annotated[int, "The number of players."]
    options: dict[str, Any] | None = None


@attrs.frozen(kw_only=True)
class NewTable:
    """A table to open."""

    game: str
    variants: tuple[str, ...] = ()
    names: Annotated[tuple[str | None, ...], "A name for each person, and a blank for each bot."]
    options: dict[str, Any] | None = None
    clock: Annotated[int | None, "A person's seconds for each turn."] = None
    key: _Key = None
    open: Annotated[tuple[int, ...], "The blank seats that wait for an invited person."] = ()
    bots: Annotated[tuple[str | None, ...] | None, "Each seat's bot, or null for the usual."] = None
    me: Annotated[int | None, "The seat of the user who is logged in."] = None
    hints: bool = False


@attrs.frozen
class Join:
    """Taking an open seat."""

    name: str
    seat: Annotated[int | None, "By default the first that is open."] = None
    key: _Key = None


@attrs.frozen
class Play:
    """A move."""

    move: Annotated[str | dict[str, Any], "Its notation, its data, or one of the `moves` whole."]
    version: _Version


@attrs.frozen
class HandOver:
    """Giving a seat to a bot, or taking it back."""

    bot: bool
    seat: Annotated[int | None, "For the `host`: a seat that is open, or still absent."] = None


@attrs.frozen
class Replace:
    """Asking for a bot in the seat of somebody who holds the game up."""

    seat: int


@attrs.frozen
class TakeBack:
    """Asking for a take-back, or answering."""

    version: _Version
    agree: Annotated[bool | None, "The answer. Leave it out to ask."] = None
