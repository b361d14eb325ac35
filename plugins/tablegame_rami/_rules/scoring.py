"""The end of a round, and of the match."""

from collections.abc import Callable
from typing import Any

import attrs

import tablegame
from tablegame import Move, Phrase, Setup, Shown, hookimpl
from tablegame.cards import JOKER, RANKS, rank
from tablegame_rami._rules import hooks
from tablegame_rami._rules.deals import left_of
from tablegame_rami._rules.lines import GameEnded, Scored, ending_told, noting, unexplained
from tablegame_rami._rules.moves import PASS
from tablegame_rami._rules.piles import HANDS
from tablegame_rami._rules.settings import OUT
from tablegame_rami._rules.state import ScoredRound, State
from tablegame_rami._rules.steps import Step, Told

_FOR_CARDS = Phrase("cards in hand")


@attrs.frozen
class RoundEnded(Step):
    """The round ends at the seat's move, for a `reason` that `text` puts into words.

    Among the steps of a move it is taken last. A `void` round isn't scored, and is dealt again.
    """

    reason: str
    text: str = ""
    void: bool = attrs.field(default=False, kw_only=True)
    _move: Move = attrs.field(default=PASS, kw_only=True, eq=False, repr=False)

    def expand(self, state: State) -> tuple[Shown, ...]:
        """Every hand is shown."""
        return () if self.void else state.setup.table(_every_hand_shown)

    def apply(self, state: State) -> State:
        """The round is scored."""
        return _scored(super().apply(state), self._move, self)

    def tell(self, state: State, viewer: int | None) -> Told:
        """A `round_ends`."""
        return ending_told("round_ends", self.seat, self.reason, self.text)

    def marks(self, state: State, viewer: int | None) -> list[str]:
        """No card is touched."""
        return []


def _every_hand_shown(setup: Setup) -> tuple[Shown, ...]:
    return tuple(Shown(HANDS[seat]) for seat in range(setup.players))


def end_round(state: State, move: Move, ending: RoundEnded) -> State:
    """The state once a move has ended the round."""
    return tablegame.State.after(state, [attrs.evolve(ending, move=move)])


def _scored(state: State, move: Move, ending: RoundEnded) -> State:
    """Add each seat's points to its total. Then the match is over, or the deal passes left."""
    if ending.void:
        state = noting(state.forget("turn"), ending)
        return state.replace(phase="deal", round=state.round - 1, last_round=None)
    lines, points = _lines(state, move), [0] * len(state.totals)
    for line in lines:
        points[line.seat] += line.points
    state = noting(state.forget("turn"), ending, *lines).replace(
        totals=tuple([total + more for total, more in zip(state.totals, points, strict=True)]),
        last_round=ScoredRound(state.hands, tuple(points)),
        idle=0,
        progress=False,
    )
    return concluded(state, ending.seat, _credited)


def concluded(state: State, seat: int, ask: Callable[[Any, State], State]) -> State:
    """What follows once a round's points are in the totals. `ask` calls a hook on a state."""
    state = ask(hooks.settle_round, state)
    if GameEnded in map(type, state.notes):
        return state.replace(phase="over")
    if state.setup.caller(hooks.match_over)(state):
        return GameEnded(seat, "match_over").apply(state)
    state = ask(hooks.carry_over, state)
    return state.replace(phase="deal", dealer=left_of(state.forget("round"), state.dealer))


def _lines(state: State, move: Move) -> list[Scored]:
    """The score lines of the seats that are in. A variant's unexplained change also gets a line."""
    setup, so_far, lines = state.setup, (0,) * len(state.totals), list[Scored]()
    for plugin, points in setup.ask_in_turn(hooks.score_round, state, move):
        if len(points) != setup.players:
            raise setup.fault(hooks.score_round, "must give points for each seat")
        if plugin == "rami":
            lines = [Scored(seat, cost, "cards", _FOR_CARDS) for seat, cost in enumerate(points)]
        else:
            known = set(map(id, lines))
            added = [line for line in getattr(points, "lines", ()) if id(line) not in known]
            lines += [*added, *unexplained(added, so_far, points, plugin)]
        so_far = points
    playing = state.seats_in
    return [line for line in lines if line.seat in playing]


def _credited(hook: Any, state: State) -> State:
    """The state that a hook returns, with a line for each variant's unexplained change of total."""
    if not state.setup.is_changed(hook):
        return state
    notes = [*state.notes]
    for plugin, after in state.setup.ask_in_turn(hook, state):
        taken = after.notes[len(state.notes) :]
        notes += [*taken, *unexplained(taken, state.totals, after.totals, plugin)]
        state = after
    return state.replace(notes=tuple(notes))


def teams_left(state: State) -> int:
    """How many teams have a seat that hasn't left."""
    out = OUT.get(state)
    return sum(not all(out[seat] for seat in team) for team in state.setup.teams)


@hookimpl
def high_is_good() -> bool:
    """Points are a penalty."""
    return False


@hookimpl
def card_points(card: str) -> int:
    """A joker costs 20, a court card 10, an ace 1, and the others their number."""
    return 20 if card == JOKER else min(RANKS.index(rank(card)) + 1, 10)


@hookimpl
def score_round(state: State) -> tuple[int, ...]:
    """Every seat pays for the cards left in its hand."""
    return tuple(map(state.points, state.hands))


@hookimpl
def settle_round(state: State) -> State:
    """A round changes nothing but the totals."""
    return state


@hookimpl
def match_over(state: State) -> bool:
    """The match ends when a seat that hasn't left reaches the limit, or only one team is left."""
    if not state.settings.seats_may_leave:
        return max(state.totals) >= state.settings.limit
    totals = (total for total, out in zip(state.totals, OUT.get(state), strict=True) if not out)
    return teams_left(state) <= 1 or max(totals) >= state.settings.limit


@hookimpl
def carry_over(state: State) -> State:
    """The totals stand."""
    return state


@hookimpl
def scores(state: State) -> tuple[int, ...]:
    """The scores are the totals."""
    return state.totals


@hookimpl
def merit(state: State, seat: int) -> tuple[int, ...]:
    """The lowest total wins, unless high is good."""
    return (state.totals[seat] if state.high_is_good else -state.totals[seat],)
