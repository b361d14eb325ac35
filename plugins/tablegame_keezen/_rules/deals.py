"""The teams, the pack, the lot and the shuffles."""

from tablegame import Chance, Drawn, Phrase, RoundBegan, Setup, SetupError, Shuffled, hookimpl
from tablegame.cards import RANKS
from tablegame_keezen._rules import flow
from tablegame_keezen._rules.options import Options
from tablegame_keezen._rules.piles import STOCK
from tablegame_keezen._rules.state import State, set_out


@hookimpl
def teams(setup: Setup) -> list[range]:
    """Partners sit opposite each other. Teams of three take every other seat."""
    size = setup.options(Options).team_size
    if size == 3 and setup.players != 6:
        problem = Phrase("the option team_size=3 needs six players, not {players}")
        plainly = Phrase("teams of three need six players, not {players}")
        raise SetupError(problem, for_players=plainly, players=setup.players)
    count = setup.players // size
    return [range(first, setup.players, count) for first in range(count)]


@hookimpl
def has_gifts(setup: Setup) -> bool:
    """There are gifts wherever there are partners."""
    return len(setup.teams) < setup.players


@hookimpl
def pack_cards(setup: Setup) -> tuple[str, ...]:
    """One card of each rank for each player, or whole packs of 52. Suits play no part."""
    packs = setup.options(Options).packs
    if packs is not None and 4 * packs < setup.players:
        problem = Phrase("{players} players need the option packs to be at least 2")
        plainly = Phrase("{players} players need at least two packs")
        raise SetupError(problem, for_players=plainly, players=setup.players)
    return RANKS * (setup.players if packs is None else 4 * packs)


@hookimpl
def deal_sizes() -> tuple[int, ...]:
    """One shuffle gives three deals."""
    return 5, 4, 4


@hookimpl
def deal_passes() -> bool:
    """The same seat makes all the deals of a shuffle."""
    return False


@hookimpl
def start(setup: Setup) -> State:
    """All pawns are in their nests, and the first dealer is named or drawn by lot."""
    state = set_out(setup)
    dealer = setup.options(Options).first_dealer
    return state if dealer is None else state.replace(dealer=dealer, phase="shuffle")


@hookimpl
def next_chance(state: State) -> Chance | None:
    """The lot, and then a shuffle for each series of deals."""
    return {"lot": state.settings.lot, "shuffle": state.settings.shuffle}.get(state.phase)


@hookimpl
def apply_chance(state: State, event: Drawn) -> State | None:
    """After the last deal the seat left of the dealer shuffles all the cards.

    Chance outside the phases `lot` and `shuffle` is left to the variant that asked for it.
    """
    if state.phase == "lot":
        return state.replace(dealer=event.values[0], phase="shuffle")
    if state.phase != "shuffle":
        return None
    dealer = state.left_of(state.dealer) if state.deal else state.dealer
    steps = [RoundBegan(), Shuffled(STOCK, event.values), flow.DealMade()]
    return state.replace(
        dealer=dealer if dealer in state.seats_in else state.left_of(dealer), deal=0
    ).after(steps)
