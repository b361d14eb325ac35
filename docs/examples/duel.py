"""Each of two seats has three cards, and shows one. The higher wins."""

import attrs

import tablegame
from tablegame import OUT_OF_PLAY, Chance, Pile, Shown, Transfer, hookimpl

PACK = range(1, 11)
HANDS = Pile("hands", per_seat=True, seen_by="owner")


@attrs.frozen
class State(tablegame.State):
    """The engine keeps the hands."""

    played: tuple[int, ...] = ()


@attrs.frozen
class Play(tablegame.Move):
    """Written `play 7`."""

    card: int


plugin = tablegame.Ruleset(
    "duel",
    title="Duel",
    summary="The higher card wins",
    players=[2],
    state=State,
    piles=[HANDS],
    pack=PACK,
    shown=["played"],
    seats_key="hands",
)


@hookimpl
def start(setup):
    """Nobody has a card."""
    return State(setup)


@hookimpl
def next_chance(state):
    """There is one deal."""
    return None if HANDS[0].get(state) else Chance.shuffle("deal", PACK)


@hookimpl
def apply_chance(state, event):
    """Each seat gets three cards."""
    dealt = event.values[:3], event.values[3:6]
    return state.after([Transfer(OUT_OF_PLAY, HANDS[seat], dealt[seat]) for seat in (0, 1)])


@hookimpl
def to_move(state):
    """Seat 0, and then seat 1."""
    return (len(state.played),) if HANDS[0].get(state) and len(state.played) < 2 else ()


@hookimpl
def list_moves(state, seat):
    """Any card in hand."""
    return [Play(card) for card in HANDS[seat].get(state)]


@hookimpl
def resolve_move(seat, move):
    """The card is shown."""
    return [Shown(HANDS[seat], [move.card])]


@hookimpl
def apply_move(state, move, steps):
    """The card counts for its seat."""
    return state.after(steps).replace(played=(*state.played, move.card))


@hookimpl
def scores(state):
    """A seat scores the card that it played."""
    return (*state.played, 0, 0)[:2]


@hookimpl
def rate_move(move):
    """The higher, the better."""
    return move.card
