"""The state of a game."""

from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest
from typing import Any, Self

import attrs

import tablegame
from tablegame import Phrase, Setup
from tablegame_keezen._rules import flow
from tablegame_keezen._rules.board import COLOURS, STARTS
from tablegame_keezen._rules.fields import Fields
from tablegame_keezen._rules.moves import Move
from tablegame_keezen._rules.piles import DISCARD, HANDS
from tablegame_keezen._rules.settings import Settings
from tablegame_keezen._rules.steps import Captured, Discarded, Entered, Played, TurnEnded, Walked

_TWO_PAWNS = Phrase("there are two pawns on {square}")


@attrs.frozen(kw_only=True)
class State(Fields):
    """A game of Keezen. `pawns` has the squares of each colour's pawns that have left the nest.

    The `phase` is `lot` or `shuffle` while chance is due, then `give` and `play`, and at last
    `over`. In a phase that a variant names, nobody is to move.
    `gifts` are the cards given in this deal, which are under way during the `give` phase.
    `playing` is the colour that each seat moves: its own, or that of the teammate it is helping.
    `settings`, `entered` (the starts whose pawn hasn't moved since), `last`, `last_seen` (its
    mask, if it has one) and `endings` are internal.
    """

    def with_pawns(self, colour: int, squares: Iterable[str]) -> Self:
        """A copy in which a colour's pawns are on these squares, and the rest in its nest.

        `"a0*"` makes a guard, and a guard that stays is still one. The game is over if
        `match_over` then says so. Raises `ValueError` for a square that a pawn can't take.
        """
        state = self.placing(colour, squares)
        is_over = state.phase in ("give", "play") and state.setup.ask("match_over", state)
        return flow.Closed(flow.BY_THE_RULES).apply(state) if is_over else state

    def placing(self, colour: int, squares: Iterable[str]) -> Self:
        """As `with_pawns`, but the game goes on. It is internal."""
        start, placed, guard = STARTS[colour], [], False
        for word in squares:
            square = word.removesuffix("*")
            if square not in self.board.lane(colour):
                problem = Phrase("a pawn of colour {colour} can't stand on {square!r}")
                raise ValueError(problem.filled(colour=COLOURS[colour], square=square[:20]))
            if square in placed or self.colour_at(square) not in (None, colour):
                raise ValueError(_TWO_PAWNS.filled(square=square))
            if word != square and square != start:
                problem = Phrase("a guard stands on its own start, not on {square}")
                raise ValueError(problem.filled(square=square))
            guard |= word != square or (square == start and self.is_guard(start))
            placed.append(square)
        if len(placed) > (most := self.board.pawns):
            count = Phrase("four") if most == 4 else most
            problem = Phrase("colour {colour} has more than {count} pawns")
            raise ValueError(problem.filled(colour=COLOURS[colour], count=count))
        pawns = list(self.pawns)
        pawns[colour] = tuple(sorted(placed))
        entered = self.entered | {start} if guard else self.entered - {start}
        return flow.after_homecoming(self.replace(pawns=tuple(pawns), entered=entered))

    def plays_of(self, seat: int, cards: Iterable[str]) -> dict[Move, list[tablegame.Step]]:
        """The ordinary moves that a seat could make in its turn if it held these cards.

        Each comes with the steps of its pawns. Every variant's validators are asked.
        """
        hands = (*self.hands[:seat], tuple(cards), *self.hands[seat + 1 :])
        state, ask = self.replace(hands=hands, turn=seat, phase="play", _due=()), self.setup.ask
        return {
            move: [s for s in state.steps_of(seat, move) if not isinstance(s, Played | TurnEnded)]
            for move in (ask("list_moves", state, seat) if hands[seat] else ())
            if not any(self.setup.ask_all("validate_move", state, seat, move))
        }

    def steps_to_leave(self, seat: int) -> list[tablegame.Step]:
        """The seat's cards are discarded. Its pawns stay where they are."""
        if not self.settings.seats_may_leave:
            raise ValueError("a variant in which seats leave declares memory=[keezen.OUT]")
        return [Discarded(seat, card) for card in self.hands[seat]]

    def round_key(self) -> object:
        """A round is one deal."""
        return self.deal, self.dealer

    def oddity(self) -> str | None:
        """By the plain rules, a shuffle is dealt at once, and only the pawns end a game."""
        if self.deal == 0 and self.stock and not self.question:
            return Phrase("deal is 1 to {most}").filled(most=len(self.settings.deals))
        if self.phase == "over" and not self.setup.ask("match_over", self):
            return Phrase("the phase is give or play: the pawns say whether a game is over")
        return None

    def flaw(self) -> str | None:
        """A square holds one pawn."""
        squares = [*chain.from_iterable(self.pawns)]
        if len(set(squares)) == len(squares):
            return None
        return _TWO_PAWNS.filled(square=max(squares, key=squares.count))

    def steps_to(self, after: Self, transfers: Sequence[Any]) -> list[tablegame.Step]:
        """Cards that go from a hand to the discard pile, and pawns that stand elsewhere."""
        steps: list[tablegame.Step] = []
        for one in transfers:
            is_lost = one.source.whole is HANDS and one.target is DISCARD
            steps += [Discarded(one.source.index, card) for card in one.cards] if is_lost else [one]
        if after.pawns == self.pawns:
            return steps
        for colour, (old, new) in enumerate(zip(self.pawns, after.pawns, strict=True)):
            left, reached = sorted({*old} - {*new}), sorted({*new} - {*old})
            for origin, target in zip_longest(left, reached):
                if target is None:
                    steps.append(Captured(colour, origin, colour))
                else:
                    steps.append(
                        Walked(colour, origin, (target,)) if origin else Entered(colour, target)
                    )
        return steps


def set_out(setup: Setup) -> State:
    """A state with every pawn in its nest, before any card is dealt."""
    return State(
        setup,
        settings=setup.table(Settings),
        pawns=((),) * setup.players,
        playing=tuple(range(setup.players)),
        hands=((),) * setup.players,
        gifts=(None,) * setup.players,
    )
