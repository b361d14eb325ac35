"""The engine's answers for a `CardGame`, which its own hooks may replace."""

from tablegame import dealing
from tablegame._model.chance import Chance
from tablegame._model.events import Drawn
from tablegame._model.setup import Setup
from tablegame._play.card_rounds import DealDue, Deals
from tablegame._play.card_state import STOCK, CardState
from tablegame._play.card_steps import Shuffled
from tablegame._play.flow_steps import RoundBegan
from tablegame._plugins.markers import hookimpl
from tablegame._words.messages import Phrase


@hookimpl
def start(setup: Setup) -> CardState:
    """A match opens with the lot for the first dealer."""
    return CardState(setup, ((),) * setup.players, phase="lot", round=0)


@hookimpl
def to_move(state: CardState) -> tuple[int, ...]:
    """One seat has the turn."""
    return (state.turn,) if state.phase == "play" else ()


@hookimpl
def next_chance(state: CardState) -> Chance | None:
    """The lot, and a shuffle before each round."""
    if state.phase == "lot":
        return dealing.lot(state.setup.players)
    return state.setup.table(_shuffle) if state.phase == "deal" else None


def _shuffle(setup: Setup) -> Chance:
    return Chance.shuffle("deal", setup.pack)


@hookimpl
def apply_chance(state: CardState, event: Drawn) -> CardState:
    """The lot picks the dealer, and a shuffle begins a round."""
    if state.phase == "lot":
        drawn = Deals(int(event.values[0]), Phrase("{seat:name} is drawn to deal first"))
        return state.take([drawn]).replace(phase="deal")
    state = state.replace(phase="play", turn=state.left_of(state.dealer), old_totals=state.totals)
    return state.after([RoundBegan(), Shuffled(STOCK, event.values), DealDue()])


@hookimpl
def score_round() -> tuple[()]:
    """The end of a round scores nothing."""
    return ()


@hookimpl
def match_over(state: CardState) -> bool:
    """A match ends when a score reaches its limit. With no limit it is one round."""
    limit = state.limit
    return limit is None or max(state.setup.caller("scores")(state)) >= limit


@hookimpl
def next_dealer(state: CardState) -> int:
    """The deal passes left."""
    return state.left_of(state.dealer)


@hookimpl
def scores(state: CardState) -> tuple[int, ...]:
    """Partners' totals are added up."""
    setup, totals = state.setup, state.totals
    if len(setup.teams) == len(totals):
        return totals
    return tuple(sum(totals[one] for one in setup.team_of(seat)) for seat in range(len(totals)))


@hookimpl
def merit(state: CardState, seat: int) -> tuple[int]:
    """The highest score wins, or else the lowest."""
    points = state.setup.caller("scores")(state)[seat]
    return (-points if state.setup._rules.ruleset.lowest_wins else points,)  # noqa: SLF001
