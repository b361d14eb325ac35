"""What one rehearsal hands on to the next, and to the real game."""

from collections.abc import Sequence
from typing import NamedTuple, cast

import attrs

from tablegame._core.admission import admit
from tablegame._core.moment import Moment
from tablegame._model.chance import Chance
from tablegame._model.events import Drawn, Event, Moved
from tablegame._model.moves import fields_of_several
from tablegame._model.piles import pack_order
from tablegame._records.deals.entries import Account
from tablegame._records.deals.tallies import Tallies
from tablegame._records.deals.wording import Wording
from tablegame._words.courts import UNKNOWN

MOST_OMITTED = 40
"""The most moves in a row that a record may leave out."""


@attrs.define
class Script:
    """A record's account, and what has been learnt of it.

    Attributes:
        hands_precede_gifts: Whether a `hand` line beside gifts that are left out comes before them.
        has_such_a_hand: Whether that has mattered.
        hints: By version, the cards that the last deal gave to a shuffle or to a move's `?`.
        picks: By version, what chance has picked where the record doesn't say.
        allowed: By version, the only cards that the mover's hand can have.
        retried: The entries for which stand-ins weren't enough, so that a real deal was found.
        refused: The versions at which the rules have refused a move in a real deal.
    """

    account: Account
    words: Wording
    tallies: Tallies
    hands_precede_gifts: bool = False
    has_such_a_hand: bool = False
    hints: dict[int, Sequence[str]] = attrs.Factory(dict)
    picks: dict[int, tuple[str | int, ...]] = attrs.Factory(dict)
    allowed: dict[int, set[str]] = attrs.Factory(dict)
    retried: set[int] = attrs.Factory(set)
    refused: set[int] = attrs.Factory(set)


class Cue(NamedTuple):
    """An event with stand-ins, and the bundles whose cards are to replace those."""

    event: Event
    line: int
    """Its entry. A move that is left out counts with the entry above."""
    bundles: list[int]
    words: Sequence[str] = ()
    """A move's notation, with a `?` for each of the bundles."""

    def with_blanks(self, guessed: Sequence[tuple[str, int]]) -> "Cue":
        """A move's cue, given the bundle of each stand-in."""
        (seat, *words), left, bundles = str(self.event).split(" "), [*guessed], []
        for place, word in enumerate(words):
            if found := next((pair for pair in left if pair[0] == word), None):
                left.remove(found)
                words[place] = UNKNOWN
                bundles.append(found[1])
        return self._replace(bundles=bundles, words=[seat, *words])

    def made_real(self, moment: Moment, names: Sequence[str], cards: Sequence[str]) -> Event:
        """The event with these cards, if the rules take it. Raises `RecordError`."""
        event = self.event
        if isinstance(event, Drawn) and cards:
            return admit(moment, names, Drawn(event.name, (*cards,)))
        if not isinstance(event, Moved):
            return admit(moment, names, event)
        if fields_of_several(cast(type, type(event.move))):  # the hand's order is quickest to read
            cards = sorted(cards, key=moment.rules.setup.table(pack_order).__getitem__)
        left = iter(cards)
        words = [next(left, word) if word == UNKNOWN else word for word in self.words]
        return admit(moment, names, " ".join(words))


class NeedsADeal(Exception):
    """The rehearsal should start again, from a deal that fits its network so far."""


class NeedsAPick(Exception):
    """The record doesn't say what chance has picked."""

    def __init__(self, version: int, chance: Chance, line: int) -> None:
        self.version, self.chance, self.line = version, chance, line
