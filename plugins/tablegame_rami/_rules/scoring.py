"""The end of a round, and of the match."""

from tablegame import Move, hookimpl
from tablegame.cards import JOKER, RANKS, rank
from tablegame_rami import hooks
from tablegame_rami._rules.deals import left_of
from tablegame_rami._rules.state import ScoredRound, State


def end_round(state: State, move: Move) -> State:
    """Add each seat's points to its total. Then the match is over, or the deal passes left."""
    setup = state.setup
    points = setup.ask(hooks.score_round, state, move)
    if len(points) != setup.players:
        raise setup.fault(hooks.score_round, "must give points for each seat")
    playing = setup.ask(hooks.seats_in, state)
    points = tuple([cost if seat in playing else 0 for seat, cost in enumerate(points)])
    state = state.replace(
        totals=tuple([total + more for total, more in zip(state.totals, points, strict=True)]),
        last_round=ScoredRound(state.hands, points),
        idle=0,
        progress=False,
    )
    state = setup.ask(hooks.settle_round, state)
    if setup.ask(hooks.match_over, state):
        return state.replace(phase="over")
    state = setup.ask(hooks.carry_over, state)
    return state.replace(phase="deal", dealer=left_of(state, state.dealer))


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
    """The totals are all that a round leaves."""
    return state


@hookimpl
def match_over(state: State) -> bool:
    """The match ends when a total reaches the limit."""
    return max(state.totals) >= state.settings.limit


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
    """The lowest total wins."""
    return (-state.totals[seat],)
