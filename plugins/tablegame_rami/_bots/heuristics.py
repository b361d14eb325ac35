"""What looks good, for the bots. Only the seat's own cards and the table count."""

from collections.abc import Sequence
from functools import lru_cache

import tablegame
from tablegame import hookimpl
from tablegame.cards import PACK, suit
from tablegame_rami import hooks
from tablegame_rami._masks import (
    ALL_RANKS,
    BIT,
    EVERY_SUIT,
    JOKER_SHIFT,
    Mask,
    mask_of,
    next_on,
)
from tablegame_rami._rules.melds import SHORTEST, Shape, Shapes
from tablegame_rami._rules.moves import Add, Lay, Move, Pass
from tablegame_rami._rules.state import State
from tablegame_rami._rules.steps import Gave, Reclaimed, Step, Took

LAYABLE = 12.0
A_JOKER = 2 * LAYABLE
A_FRESH_CARD = -2.0
_A_FREE_DRAW = 11.0  # so that the discard is drawn only if it can be laid
_PLACE = {card: (1 << n, n - n % 13, n % 13, EVERY_SUIT << n % 13) for n, card in enumerate(PACK)}
# By the bits of the two ranks on either side of a card: their count, and if they make a run.
_AROUND = [
    (
        (around & 0b01010).bit_count() + (around & 0b10001).bit_count() / 2,
        any(around & pair == pair for pair in (0b00011, 0b01010, 0b11000)),
    )
    for around in range(0b100000)
]


@hookimpl
def rate_move(state: State, seat: int, move: tablegame.Move, steps: Sequence[Step]) -> float:
    """Lay all that you can. Keep cards that go together, and shed the costliest of the rest."""
    first = steps[0] if steps else None
    if isinstance(first, Reclaimed):  # a joker is better than any card, and deposits may follow
        return 1000.0
    if not isinstance(first, Took | Gave):  # between deposits of the same cards, a variant's wins
        cards = move.cards if isinstance(move, Move) else ()
        return 10.0 * len(cards) + state.points(cards) + (type(move) not in (Lay, Add, Pass))
    rest, fits, gain = list(state.hands[seat]), next_on(state.settings.shapes, state.melds), 0.0
    builds = state.settings.draws and cards_cost_nothing(state, seat, move)
    fresh = _A_FREE_DRAW if state.settings.draws else A_FRESH_CARD
    worth = _worth_to_an_opening if builds else card_worth
    for step in reversed(steps):
        if isinstance(step, Gave) and step.card in rest:
            rest.remove(step.card)
            gain -= worth(state, step.card, rest, fits)
        elif isinstance(step, Took):
            gain += fresh if step.pile == "stock" else worth(state, step.card, rest, fits)
    return gain


def cards_cost_nothing(state: State, seat: int, move: tablegame.Move) -> bool:
    """Whether the seat would pay the same whatever it held, as before an opening."""
    lighter = state.exchanged(seat, state.hands[seat][1:])
    costs = [state.setup.ask(hooks.score_round, one, move)[seat] for one in (state, lighter)]
    return costs[0] == costs[1] and len(state.hands[seat]) > 1


def _worth_to_an_opening(state: State, card: str, others: Sequence[str], fits: Mask) -> float:
    """High cards that go together are best, and most of all in a run that needs no joker."""
    if card in state.settings.wild:
        return 4 * LAYABLE
    if card in others:
        return 0.0
    held, weight = {card, *others}, 1 + min(state.settings.points[card], 10) / 10
    threes = _threes_with(state.settings.shapes, card)
    counts = [(len(held.intersection(three)), is_run) for three, is_run in threes]
    if made := [is_run for count, is_run in counts if count == SHORTEST]:
        return weight * (LAYABLE + 4 * any(made))
    pairs = sum(1.5 if is_run else 0.75 for count, is_run in counts if count == SHORTEST - 1)
    return weight * min(pairs, 4) + 2 * bool(fits & BIT[card]) + weight / 10


@lru_cache(256)
def _threes_with(shapes: Shapes, card: str) -> list[tuple[Shape, bool]]:
    threes = [shape for shape in shapes.all if len(shape) == SHORTEST and card in shape]
    return [(three, suit(three[0]) == suit(three[1])) for three in threes]


def card_worth(state: State, card: str, others: Sequence[str], fits: Mask) -> float:
    """What a card is worth beside the rest of a hand."""
    if card in state.settings.wild:
        return A_JOKER
    return natural_worth(card, state.settings.points[card], mask_of(others), len(others), fits)


def natural_worth(card: str, points: int, rest: Mask, others: int, fits: Mask) -> float:
    """The same for a card that isn't wild, beside so many `others`, which are the mask `rest`."""
    bit, shift, rank, its_rank = _PLACE[card]
    if fits & bit:
        return LAYABLE + points / 10
    if rest & bit:  # a second copy goes with nothing that the first doesn't
        return -points
    neighbours, in_run = _AROUND[(rest >> shift & ALL_RANKS) << 2 >> rank & 0b11011]
    alike = (rest & its_rank).bit_count()
    friends = alike + neighbours
    if in_run or alike > 1 or (friends and rest >> JOKER_SHIFT):
        return LAYABLE + points / 10 + friends
    return (4 * friends if friends and others > 1 else 0) - points
