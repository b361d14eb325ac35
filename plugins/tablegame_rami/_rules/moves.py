"""Rami's moves."""

import attrs

import tablegame
from tablegame_rami._rules.melds import Meld


@attrs.frozen
class Move(tablegame.Move):
    """The base of Rami's moves, and of those that variants add."""

    derived = ("cards",)

    @property
    def cards(self) -> tuple[str, ...]:
        """The cards that leave the hand."""
        return ()

    @property
    def melds(self) -> tuple[Meld, ...]:
        """The new melds that it lays."""
        return ()


@attrs.frozen
class Swap(Move):
    """The exchange of a card for the top of a pile."""

    card: str
    pile: str

    @property
    def cards(self) -> tuple[str, ...]:
        """The card given up."""
        return (self.card,)

    def __str__(self) -> str:
        return f"swap {self.card} {self.pile}"


@attrs.frozen
class Draw(Move):
    """The top of a pile, where a turn starts with a draw and not an exchange."""

    pile: str


@attrs.frozen
class Discard(Move):
    """The card face up on the discard that ends a turn which started with a draw."""

    card: str

    @property
    def cards(self) -> tuple[str, ...]:
        """The card given up."""
        return (self.card,)


@attrs.frozen
class Lay(Move):
    """A deposit of new melds. Rami lists one at a time; it makes and checks subclasses too."""

    melds: tuple[Meld, ...]

    @property
    def cards(self) -> tuple[str, ...]:
        """The cards of all its melds."""
        return tuple([card for meld in self.melds for card in meld.cards])

    def __str__(self) -> str:
        return f"meld {' / '.join(map(str, self.melds))}"


@attrs.frozen
class Add(Move):
    """A deposit of cards on the meld with this number. Melds count from 1."""

    number: int
    added: Meld

    @property
    def cards(self) -> tuple[str, ...]:
        """The cards added."""
        return self.added.cards

    def __str__(self) -> str:
        return f"add {self.number} {self.added}"


@attrs.frozen
class Reclaim(Move):
    """Put a card in the place of the joker that stands for it in a meld, and take the joker."""

    number: int
    card: str

    @property
    def cards(self) -> tuple[str, ...]:
        """The card put down."""
        return (self.card,)


@attrs.frozen
class Pass(Move):
    """No deposit this turn."""

    def __str__(self) -> str:
        return "pass"


PASS = Pass()
