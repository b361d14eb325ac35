"""The steps of turns, rounds, scores and endings."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import Any, ClassVar, Self, TypeVar

import attrs

from tablegame._model.piles import OUT_OF_PLAY, places_of
from tablegame._model.state import OUT, Memory, State, with_values
from tablegame._model.steps import Step
from tablegame._play.card_steps import Told, Transfer, as_seats
from tablegame._words.messages import Phrase

S = TypeVar("S", bound=State)

TOTALS = Memory.per_seat(
    "totals", int, 0, shown="all", label=Phrase("{value} {value:point|points}"), lasts="match"
)
"""The points of a game that has no totals of its own. With it, the team with most points wins."""


@attrs.frozen
class TurnEnded(Step):
    """The seat's turn is complete. Among a move's steps, it has the turn pass to the next seat."""

    ends_turn = True

    seat: int

    def expand(self, state: Any) -> Sequence[Step]:
        """The turn passes once all else has happened."""
        return _PASSING

    def tell(self, state: State, viewer: int | None) -> Told:
        """It has no effect."""
        return ()


@attrs.frozen
class TurnPassed(Step):
    """The turn goes to a `seat`: by default the next that is in, as the hook `next_seat` says.

    It takes the place of the usual passing of the turn. A follower gets it with its `seat`.
    """

    ends_turn = True
    stage: ClassVar[str] = "turn"

    seat: int | None = None
    after: int | None = attrs.field(default=None, kw_only=True, eq=False)
    """Whose turn it was when this step was given. The engine fills it in."""
    regardless: bool = attrs.field(default=False, kw_only=True, eq=False)
    """Whether it comes with `PlayGoesOn`, and so must not end the round. The engine fills it in."""

    def put_off(self, state: Any) -> Self:
        """The step remembers whose turn it follows."""
        if self.after is not None:
            return self
        kind: Any = type(self)
        return _turn(kind, self.seat, state.turn, self.regardless)  # type: ignore[return-value]

    def to(self, state: State, seats: Sequence[int]) -> "TurnPassed":
        """For a ruleset: the step with its seat, which is the first in order among `seats`."""
        players, next_seat = state.setup.players, state.setup.caller("next_seat")
        if self.seat is not None and not 0 <= self.seat < players:
            raise state.setup.fault("follow_step", f"passes the turn to a seat {self.seat}")
        seat = next_seat(state, self.after) if self.seat is None else self.seat
        for _ in range(players):
            if not 0 <= seat < players:
                raise state.setup.fault("next_seat", f"gave {seat}, which is no seat")
            if seat in seats:
                return _turn(TurnPassed, seat)
            seat = next_seat(state, seat)
        return TurnPassed(min(seats, key=lambda other: (other - seat) % players))

    def apply(self, state: S) -> S:
        """What lasts a turn is forgotten."""
        return state.forget("turn").replace(turn=self.seat)


@lru_cache(1024)
def _turn(
    kind: Any, seat: int | None, after: int | None = None, regardless: bool = False
) -> TurnPassed:
    """Every move passes the turn, so these steps are shared."""
    return kind(seat, after=after, regardless=regardless)  # type: ignore[no-any-return]


@attrs.frozen
class UsualTurn(TurnPassed):
    """The passing that `TurnEnded` asks for, unless a rule gives a `TurnPassed` of its own."""

    stage: ClassVar[str] = "usual turn"


_PASSING = (UsualTurn(),)


@attrs.frozen
class RoundBegan(Step):
    """A ruleset takes this step as it deals. Follow it to act once the cards are dealt."""

    def apply(self, state: S) -> S:
        """What lasts a round is forgotten, and a state that has a `round` counts one more."""
        state, number = state.forget("round"), getattr(state, "round", None)
        return state if number is None else state.replace(round=number + 1)


@attrs.frozen
class RoundEnded(Step):
    """The round ends at the seat's move, for a `reason` that `text` puts into words.

    A follower acts before the round is scored. A `void` round isn't scored, and is dealt again.
    """

    stage: ClassVar[str] = "round"

    seat: int
    reason: str
    text: str = ""
    void: bool = attrs.field(default=False, kw_only=True)
    silent: bool = attrs.field(default=False, kw_only=True)
    """Whether the feed leaves it out, since what comes next says it all."""

    def tell(self, state: State, viewer: int | None) -> Told:
        """The effect `round_ends`."""
        effect = {"type": "round_ends", "seat": self.seat, "reason": self.reason}
        effect |= {"void": True} if self.void else {}
        return [] if self.silent else [effect | {"text": self.text} if self.text else effect]


@attrs.frozen
class Scored(Step):
    """A line of the seat's score: `points` for a `reason`, which `text` puts into words.

    A `Phrase` may name `{seat}` and `{points}`. With `effect`, the feed has an effect whose type is
    the `reason`, with those keys. Declare it among your variant's `effects`.
    """

    seat: int
    points: int
    reason: str
    text: str = ""
    effect: Mapping[str, Any] | None = attrs.field(default=None, kw_only=True, hash=False)

    def apply(self, state: S) -> S:
        """The points go on the seat's total."""
        totals = [*per_seat(state, TOTALS)]
        totals[self.seat] += self.points
        return with_values(state, {TOTALS.name: tuple(totals)})

    @property
    def words(self) -> str:
        """Its text, or else its reason."""
        return self.text or self.reason.replace("_", " ")

    def tell(self, state: State, viewer: int | None) -> Told:
        """The effect `scores`, or the effect that it has been given."""
        if self.effect is not None:
            return [{"type": self.reason, "seat": self.seat, **self.effect, "text": self.words}]
        keys = {"seat": self.seat, "points": self.points, "reason": self.reason}
        return [{"type": "scores", **keys, "text": self.words}]


@attrs.frozen
class Left(Step):
    """The seat is out of the game, and gets no more cards or turns."""

    seat: int
    text: str = Phrase("{seat:name} is out")

    def expand(self, state: State) -> list[Step]:
        """The ruleset says what becomes of the seat's cards."""
        return [*state.steps_to_leave(self.seat), _Out(self.seat, self.text)]


@attrs.frozen
class _Out(Step):
    seat: int
    text: str

    def apply(self, state: S) -> S:
        """The seat gets the next place, unless its ruleset has marked it in another way."""
        out = [*per_seat(state, OUT)]
        out[self.seat] = max(0, out[self.seat]) or max(0, *out) + 1
        return with_values(state, {OUT.name: tuple(out)})

    def tell(self, state: State, viewer: int | None) -> Told:
        return [{"type": "out", "seat": self.seat, "text": self.text}]


@attrs.frozen
class GameEnded(Step):
    """The game ends, for a `reason` that `text` puts into words.

    The `winners` win with their teams, and with `[]` nobody does. By default `merit` decides. A
    follower gets this step with every seat that has won.
    """

    stage: ClassVar[str] = "game"

    reason: str
    text: str = ""
    winners: tuple[int, ...] | None = attrs.field(default=None, kw_only=True, converter=as_seats)

    def tell(self, state: State, viewer: int | None) -> Told:
        """The effect `game_ends`."""
        named = {} if self.winners is None else {"winners": self.winners}
        text = self.text or Phrase("the game is over")
        return [{"type": "game_ends", "reason": self.reason, **named, "text": text}]


@attrs.frozen
class PlayGoesOn(Step):
    """Give it to follow `RoundEnded` or `GameEnded`, and that ending doesn't happen."""


@attrs.frozen
class GameBegan(Step):
    """Play starts afresh, as the next game of a match. Give it to follow `GameEnded`.

    Only memories with `lasts="match"` keep their values.
    """

    stage: ClassVar[str] = "new game"

    text: str = Phrase("the next game begins")

    def expand(self, state: State) -> list[Transfer]:
        """All the cards are gathered, from the last pile first."""
        return [Transfer(pile, OUT_OF_PLAY) for pile in places_of(state)[::-1] if pile.get(state)]

    def apply(self, state: S) -> Any:
        """The state is the ruleset's first."""
        state, setup = super().apply(state), state.setup
        fresh = setup.ask("start", setup)
        kept = {one.name: one.get(state) for one in setup.memories if one.lasts == "match"}
        memory = MappingProxyType({**fresh.memory, **kept})
        return fresh.replace(memory=memory, _trail=state._trail)

    def tell(self, state: State, viewer: int | None) -> Told:
        """The effect `game_begins`."""
        return [{"type": "game_begins", "text": self.text}]

    def marks(self, state: State, viewer: int | None) -> list[str]:
        """Nothing is touched."""
        return []

    def motions(self, state: State, viewer: int | None) -> Told:
        """Nothing is seen to move."""
        return []


def per_seat(state: State, memory: Memory[Any]) -> tuple[int, ...]:
    """The state's own field of a memory's name, or else a variant's memory of that name."""
    if (values := getattr(state, memory.name, None)) is not None:
        return tuple(values)
    for declared in state.setup.memories:
        if declared.name == memory.name:
            return tuple(declared.get(state))
    raise ValueError(f"a variant that takes this step declares memory=[{memory.name.upper()}]")
