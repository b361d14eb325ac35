"""The state of a match."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any, Self

import attrs

import tablegame
from tablegame import OUT_OF_PLAY, Left, Phrase, Remembered, Scored, Setup, Transfer, dealing
from tablegame_rami._rules import hooks
from tablegame_rami._rules.melds import Cards, Meld
from tablegame_rami._rules.moves import Add
from tablegame_rami._rules.piles import HANDS, STOCK
from tablegame_rami._rules.settings import OUT, PLACE, Settings

IN_A_TURN = "swap", "draw", "deposit"
_WRONG_HAND = Phrase("a hand has 1 to {most} cards, and seat {seat} has {count}")


@attrs.frozen
class ScoredRound:
    """The hands that were shown at the end of a round, and what each cost."""

    hands: tuple[tuple[str, ...], ...]
    points: tuple[int, ...]


@attrs.frozen
class Drew(tablegame.Step):
    """A seat gets a card from the stock, because a variant has changed the state."""

    seat: int
    card: str

    def expand(self, state: tablegame.State) -> list[Transfer]:
        """The card goes into the hand."""
        return [Transfer(STOCK, HANDS[self.seat], (self.card,))]

    def tell(self, state: tablegame.State, viewer: int | None) -> list[dict[str, Any]] | None:
        """A `draw`, for the seat that sees the card."""
        text = Phrase("draws {card:cards}")
        return (
            [{"type": "draw", "seat": self.seat, "card": self.card, "text": text}]
            if self.card
            else None
        )


@attrs.frozen
class _HandedIn(tablegame.Step):
    """The cards of a seat that leaves are out of play. Its leaving says so."""

    seat: int

    def expand(self, state: tablegame.State) -> list[Transfer]:
        return [Transfer(HANDS[self.seat], OUT_OF_PLAY)]

    def tell(self, state: tablegame.State, viewer: int | None) -> tuple[()]:
        return ()

    def marks(self, state: tablegame.State, viewer: int | None) -> tuple[()]:
        return ()


@attrs.frozen(kw_only=True)
class State(tablegame.State):
    """A match of Rami. `stock` and `discard` are top first.

    The `phase` is `lot`, `deal` or `reshuffle` while chance is due, `swap` or `draw` and then
    `deposit` in a turn, and at last `over`. In a phase that a variant names, nobody is to move.
    `idle` counts the complete idle turns in a row, and `progress` says that this turn isn't idle.
    `settings`, `fixed`, `hands`, `notes` and `untold` are internal. The `notes` are this round's
    endings and scores, and `untold` has those of them that were taken as a round was scored.
    """

    fixed: Settings | None = attrs.field(eq=False, repr=False)
    hands: tuple[Cards, ...]
    totals: tuple[int, ...]
    stock: tuple[str, ...] = ()
    discard: tuple[str, ...] = ()
    melds: tuple[Meld, ...] = ()
    phase: str = "lot"
    turn: int = 0
    dealer: int = 0
    idle: int = 0
    progress: bool = False
    round: int = 0
    last_round: ScoredRound | None = None
    notes: tuple[tablegame.Step, ...] = attrs.field(default=(), eq=False, repr=False)
    untold: tuple[tablegame.Step, ...] = attrs.field(default=(), eq=False, repr=False)

    @property
    def settings(self) -> Settings:
        """What the hooks decide for this round. They are `fixed` unless a variant varies them."""
        return self.fixed or Settings.of(self.setup, self.round, self.memory)

    @property
    def pack(self) -> tuple[str, ...]:
        """Every card of the game."""
        return self.settings.pack

    @property
    def high_is_good(self) -> bool:
        """Whether the highest total wins."""
        return self.settings.high_is_good

    @property
    def seats_in(self) -> Sequence[int]:
        """The seats that still play."""
        return self.setup.caller(hooks.seats_in)(self)

    def is_out_of_game(self, seat: int) -> bool:
        """A seat that only sits out this round is still in the match."""
        return seat not in self.forget("round").seats_in

    def is_bust(self, seat: int) -> bool:
        """Whether a seat's total has reached the limit or, where high is good, minus the limit."""
        return (-1 if self.high_is_good else 1) * self.totals[seat] >= self.settings.limit

    def hand(self, seat: int) -> tuple[str, ...]:
        """A seat's cards, sorted."""
        return self.hands[seat]

    def hand_size(self, seat: int) -> int:
        """How many cards a seat has."""
        return len(self.hands[seat])

    def holds(self, seat: int, card: str) -> bool:
        """Whether a seat has this card."""
        return card in self.hands[seat]

    def points(self, cards: tuple[str, ...]) -> int:
        """What these cards would cost in a hand."""
        return sum(map(self.settings.points.__getitem__, cards))

    def melds_in(self, cards: Iterable[str]) -> list[Meld]:
        """Every valid meld that can be made from these cards."""
        return self.settings.melds_in(sorted_hand(cards))

    def additions_in(self, cards: Iterable[str]) -> list[Add]:
        """Every valid addition to a meld on the table that can be made from these cards."""
        arranged, found = (
            self.settings.shapes.arranged,
            self.settings.additions(self.melds, sorted_hand(cards)),
        )
        return [
            Add(n, added) for n, added in found if self.is_meld(arranged(self.melds[n - 1] + added))
        ]

    def might_lay(self, card: str, others: Iterable[str]) -> bool:
        """A quick test before looking ahead. If false, no deposit of these cards has this card."""
        settings, held = self.settings, [card, *others]
        if card in settings.wild:
            return True
        wilds, present = sum(map(settings.wild.__contains__, held)), set(held)
        shapes = [*settings.shapes.threes_with(card)]
        for meld in self.melds:
            shapes += [more for more in settings.shapes.additions(meld.values) if card in more]
        if not wilds:
            return any(map(present.issuperset, shapes))
        return any(len(shape) - len(present.intersection(shape)) <= wilds for shape in shapes)

    def is_meld(self, meld: Meld) -> bool:
        """Whether these cards, as they are written, make a valid meld."""
        return self.settings.refusal(meld) is None

    def exchanged(self, seat: int, give: tuple[str, ...], take: tuple[str, ...] = ()) -> Self:
        """A copy in which a seat has given up some of its cards and taken others.

        Raises `ValueError` for a card that it doesn't hold, or that is no card.
        """
        for card in take:
            if card not in PLACE:
                raise ValueError(f"{card!r} is not a card")
        hands = list(self.hands)
        kept = dealing.without(hands[seat], give) if give else hands[seat]
        hands[seat] = sorted_hand((*kept, *take)) if take else kept
        return self.replace(hands=tuple(hands))

    def noting(self, before: Self, steps: Sequence[tablegame.Step]) -> Self:
        """A turn isn't idle if it draws or changes a meld. Scores and leavings are noted."""
        has_drawn = len(self.stock) < len(before.stock) and self.phase == "deposit"
        is_progress = (has_drawn or self.melds != before.melds) and before.phase != "deal"
        state = self.replace(progress=True) if is_progress else self
        if self.totals is before.totals and self.memory is before.memory:
            return state
        taken = takewhile(lambda step: not step.waits, steps)
        noted = [step for step in taken if isinstance(step, Scored | Left)]
        return state.replace(notes=(*self.notes, *noted)) if noted else state

    def steps_to_leave(self, seat: int) -> list[tablegame.Step]:
        """The seat hands in its cards, and `OUT` has the round in which it left."""
        if not self.settings.seats_may_leave:
            raise ValueError("a variant in which seats leave declares memory=[rami.OUT]")
        return [_HandedIn(seat), Remembered(OUT, self.round, seat)]

    def oddity(self) -> str | None:
        """By the plain rules no hand grows, nothing is empty, and only the totals end a match."""
        settings, is_over = self.settings, self.phase == "over"
        if self.round == 0:
            return None
        has_drawn = settings.draws and self.phase != settings.first_phase
        for seat, hand in enumerate(self.hands):
            if len(hand) > (most := settings.deal_size + (has_drawn and seat == self.turn)):
                return _WRONG_HAND.filled(most=most, seat=seat, count=len(hand))
        is_waiting = is_over or self.question or self.phase not in IN_A_TURN
        for seat in () if is_waiting else self.seats_in:
            if not self.hands[seat]:
                return _WRONG_HAND.filled(most=settings.deal_size, seat=seat, count=0)
        if not (self.discard or has_drawn):
            return Phrase("the discard can't be empty")
        if not self.stock and self.phase == settings.first_phase:
            if settings.draws:
                return Phrase("the stock can't be empty before the draw")
            return Phrase("the stock can't be empty before the exchange")
        if settings.seats_may_leave and self.round in OUT.get(self) and not is_over:
            return Phrase("out is 0, or a round before this one")
        if is_over and not self.setup.ask("match_over", self):
            return Phrase("it says that the match is over, and by its totals it isn't")
        return None

    def steps_to(self, after: Self, transfers: Sequence[Any]) -> list[tablegame.Step]:
        """A card from the stock to a hand is a draw."""
        steps: list[tablegame.Step] = []
        for one in transfers:
            is_a_draw = one.source is STOCK and one.target.whole is HANDS
            steps += [Drew(one.target.index, card) for card in one.cards] if is_a_draw else [one]
        return steps


def sorted_hand(cards: Iterable[str]) -> Cards:
    """Cards by suit and then rank, jokers last: the order of arrival would betray a draw."""
    return tuple(sorted(cards, key=PLACE.__getitem__))


def set_out(setup: Setup) -> State:
    """A state with no points scored, before any card is dealt."""
    players, settings = setup.players, Settings.of(setup)
    fixed = None if setup.varies_by_round else settings
    return State(setup, fixed=fixed, hands=((),) * players, totals=(0,) * players)
