"""The engine's answers for a `CardGame`, which its own hooks may replace."""

from typing import Any

from tablegame import dealing
from tablegame._model.chance import Chance
from tablegame._model.errors import SetupError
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
def check_start(state: CardState) -> None:
    """A position's seats and lists must fit its number of players."""
    players = state.setup.players
    for key in ("totals", "old_totals", "out"):
        if len(getattr(state, key)) != players:
            raise SetupError(f"bad position: {key} needs one entry for each seat")
    for key in ("turn", "dealer"):
        if not 0 <= getattr(state, key) < players:
            raise SetupError(f"bad position: {key} is a seat from 0 to {players - 1}")
    if state.round < 0 or min(state.out) < 0:
        raise SetupError("bad position: round and out can't be negative")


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
    """A match ends when a total reaches its limit. With no limit it is one round."""
    limit = limit_of(state.setup)
    return limit is None or max(state.totals) >= limit


def limit_of(setup: Setup) -> int | None:
    """The option `limit`, if the game has it."""
    declared: Any = setup._rules.ruleset  # noqa: SLF001
    if getattr(declared, "limit", None) is None or setup.is_dropped("limit"):
        return None
    return int(setup.options(declared.options).limit)


@hookimpl
def scores(state: CardState) -> tuple[int, ...]:
    """The totals."""
    return state.totals


@hookimpl
def merit(state: CardState, seat: int) -> tuple[int]:
    """Partners' scores are added up."""
    setup = state.setup
    scores = setup.caller("scores")(state)
    points = sum([scores[partner] for partner in setup.team_of(seat)])
    return (-points if setup._rules.ruleset.lowest_wins else points,)  # noqa: SLF001
