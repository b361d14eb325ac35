"""The four kinds of event, and the outcome."""

import attrs

from tablegame._data.plain import Data, to_plain
from tablegame._model.moves import Move


@attrs.frozen
class Moved:
    """The event of a seat making a move."""

    seat: int
    move: Move

    def __str__(self) -> str:
        return f"{self.seat} {self.move}"

    def to_data(self) -> Data:
        """The event as JSON-ready data, which `Game.apply` takes."""
        return {"kind": "move", "seat": self.seat, "move": str(self.move)}


@attrs.frozen
class Drawn:
    """The event of chance deciding: the lot, the order of a shuffled pack, the dice."""

    name: str
    values: tuple[str | int, ...]

    def __str__(self) -> str:
        return " ".join(["*", self.name, *map(str, self.values)])

    def to_data(self) -> Data:
        """The event as JSON-ready data, which `Game.apply` takes."""
        return {"kind": "chance", "name": self.name, "values": list(self.values)}


@attrs.frozen
class Ended:
    """The event of the host ending the game."""

    reason: str
    forfeit: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"! {','.join(map(str, self.forfeit)) or '-'} {self.reason}"

    def to_data(self) -> Data:
        """The event as JSON-ready data, which `Game.apply` takes."""
        return {"kind": "end", "reason": self.reason, "forfeit": list(self.forfeit)}


@attrs.frozen
class TakenBack:
    """The event of the host returning the game to how it stood at the version `to`.

    `shuffled` has the new order of each face-down pile that the moves taken back had given away.
    It is chance's part of the event, and `==` skips it.
    """

    to: int
    shuffled: tuple[Drawn, ...] = attrs.field(default=(), eq=False)

    def __str__(self) -> str:
        return " ".join([f"< {self.to}", *map(str, self.shuffled)])

    def to_data(self) -> Data:
        """The event as JSON-ready data, which `Game.apply` takes."""
        shuffled = {"shuffled": to_plain(self.shuffled)} if self.shuffled else {}
        return {"kind": "take_back", "to": self.to, **shuffled}


Event = Moved | Drawn | Ended | TakenBack


@attrs.frozen
class Outcome:
    """How a game ended. `scores` and `ranks` have one entry for each seat; rank 1 is best."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]
    ranks: tuple[int, ...]
    reason: str
