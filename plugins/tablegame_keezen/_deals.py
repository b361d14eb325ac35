"""The teams, the lot, the deals and the gifts."""

from tablegame import Chance, Drawn, Setup, SetupError, hookimpl
from tablegame_keezen._options import Options
from tablegame_keezen._state import State, set_out
from tablegame_keezen._tables import DEALS


@hookimpl
def teams(setup: Setup) -> list[range]:
    """Partners sit opposite each other. Teams of three take every other seat."""
    size = setup.options(Options).team_size
    if size == 3 and setup.players != 6:
        raise SetupError(f"the option team_size=3 needs six players, not {setup.players}")
    count = setup.players // size
    return [range(first, setup.players, count) for first in range(count)]


@hookimpl
def has_gifts(setup: Setup) -> bool:
    """There are gifts wherever there are partners."""
    return len(setup.teams) < setup.players


@hookimpl
def start(setup: Setup) -> State:
    """All pawns are in their nests, and the first dealer is named or drawn by lot."""
    state = set_out(setup)
    dealer = setup.options(Options).first_dealer
    return state if dealer is None else state.replace(dealer=dealer, phase="shuffle")


@hookimpl
def next_chance(state: State) -> Chance | None:
    """The lot, and then a shuffle for every three deals."""
    return {"lot": state.tables.lot, "shuffle": state.tables.shuffle}.get(state.phase)


@hookimpl
def apply_chance(state: State, event: Drawn) -> State:
    """After three deals the seat left of the dealer shuffles all the cards."""
    if state.phase == "lot":
        return state.replace(dealer=event.values[0], phase="shuffle")
    dealer = left_of_dealer(state) if state.deal else state.dealer
    return next_deal(state.replace(dealer=dealer, stock=event.values, discard=(), deal=0))


def left_of_dealer(state: State) -> int:
    """The seat that gets the first card, and plays first."""
    return (state.dealer + 1) % len(state.hands)


def next_deal(state: State) -> State:
    """Deal 5, then 4, then 4 cards each, one at a time from the dealer's left."""
    if state.deal == len(DEALS):
        return state.replace(phase="shuffle")
    tables, players, first = state.tables, len(state.hands), left_of_dealer(state)
    dealt = DEALS[state.deal] * players
    hands = [state.stock[(seat - first) % players : dealt : players] for seat in range(players)]
    return state.replace(
        hands=tuple(map(tables.sorted_hand, hands)),
        stock=state.stock[dealt:],
        gifts=(None,) * players,
        deal=state.deal + 1,
        phase="give" if tables.has_gifts else "play",
        turn=first,
    )


def still_to_give(gifts: tuple[str | None, ...]) -> tuple[int, ...]:
    """The seats that haven't chosen their gift."""
    return tuple([seat for seat, gift in enumerate(gifts) if gift is None])


def give(state: State, seat: int, card: str) -> State:
    """A gift leaves the hand when it is chosen."""
    hands, gifts, kept = [*state.hands], [*state.gifts], [*state.hands[seat]]
    kept.remove(card)
    hands[seat], gifts[seat] = tuple(kept), card
    return deliver_gifts(state.replace(hands=tuple(hands), gifts=tuple(gifts)))


def deliver_gifts(state: State) -> State:
    """Gifts arrive only when all have chosen, so nobody can pass one on."""
    if None in state.gifts:
        return state
    hands = list(state.hands)
    for partner, gift in zip(state.tables.partner, state.gifts, strict=True):
        hands[partner] = state.tables.sorted_hand((*hands[partner], str(gift)))
    return state.replace(hands=tuple(hands), phase="play")
