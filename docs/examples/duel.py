"""Each of two seats has three cards, and plays one face up. The higher wins."""

import attrs

import tablegame
from tablegame import Chance, dealing, hookimpl

PACK = range(1, 11)


@attrs.frozen
class State(tablegame.State):
    """The hands are secret."""

    hands: tuple[tuple[int, ...], ...] = ((), ())
    played: tuple[int, ...] = ()


@attrs.frozen
class Play(tablegame.Move):
    """Written `play 7`."""

    card: int


plugin = tablegame.Ruleset("duel", players=[2], state=State, seats_key="hands")


@hookimpl
def start(setup):
    """Nobody has a card."""
    return State(setup)


@hookimpl
def next_chance(state):
    """There is one deal."""
    return None if state.hands[0] else Chance.shuffle("deal", PACK)


@hookimpl
def apply_chance(state, event):
    """Each seat gets three cards."""
    return state.replace(hands=(tuple(sorted(event.values[:3])), tuple(sorted(event.values[3:6]))))


@hookimpl
def to_move(state):
    """Seat 0, and then seat 1."""
    return (len(state.played),) if state.hands[0] and len(state.played) < 2 else ()


@hookimpl
def list_moves(state, seat):
    """Any card in hand."""
    return [Play(card) for card in state.hands[seat]]


@hookimpl
def apply_move(state, move):
    """The card is shown."""
    return state.replace(played=(*state.played, move.card))


@hookimpl
def scores(state):
    """A seat scores the card that it played."""
    return (*state.played, 0, 0)[:2]


@hookimpl
def view(state, seat):
    """A seat sees its own hand."""
    return {"hand": None if seat is None else state.hands[seat], "played": state.played}


@hookimpl
def imagine(setup, view):
    """The other seat has what it has played, and cards that we haven't seen."""
    seat, own, played = view["seat"], tuple(view["hand"]), tuple(view["played"])
    known = [card for card in played if card not in own]
    unseen = dealing.unlisted(PACK, own, known)

    def deal(random):
        other = tuple(sorted(known + random.sample(unseen, 3 - len(known))))
        return State(setup, (other, own) if seat else (own, other), played)

    return deal


@hookimpl
def rate_move(move):
    """The higher, the better."""
    return move.card
