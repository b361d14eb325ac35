"""What looks good, for the bots. Only the seat's own cards and the table count."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

import tablegame
from tablegame import Setup, Step, Transfer, hookimpl
from tablegame.cards import PACK, suit
from tablegame_rami._bots.dead_cards import dead_cards
from tablegame_rami._masks import (
    ALL_RANKS,
    BIT,
    EVERY_SUIT,
    JOKER_SHIFT,
    Mask,
    mask_of,
    next_on,
)
from tablegame_rami._rules import hooks
from tablegame_rami._rules.aim import Aim, made_up_ending
from tablegame_rami._rules.melds import SHORTEST, Shapes
from tablegame_rami._rules.moves import PASS, Add, Lay, Move, Pass
from tablegame_rami._rules.piles import HANDS
from tablegame_rami._rules.settings import Settings
from tablegame_rami._rules.state import State
from tablegame_rami._rules.steps import Gave, Reclaimed, Took

LAYABLE = 12.0
A_JOKER = 2 * LAYABLE
A_FRESH_CARD = -2.0
A_FREE_DRAW = 11.0  # so that the discard is drawn only if it can be laid
AN_UNSEEN_CARD = 6.8  # points, on average
_MOST_ANSWERS = 4096
_A_SPARE_CARD = -1.0
_PLACE = {card: (1 << n, n - n % 13, n % 13, EVERY_SUIT << n % 13) for n, card in enumerate(PACK)}
# Indexed by five bits, for the ranks from two below a card to two above it. Each entry has the
# count of neighbours held (half for those two ranks away), and whether the card completes a run.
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
    if state.setup.table(Aim).keeps_cards:
        return _cost_gained(state, move, steps)
    if move.answers and not isinstance(move, Lay | Add):
        return _hand_gained(state, seat, steps)
    first = steps[0] if steps else None
    if isinstance(first, Reclaimed):  # a joker is better than any card, and deposits may follow
        return 1000.0
    if not isinstance(first, Took | Gave):  # on equal cards, prefer a variant's kind of deposit
        cards = move.cards if isinstance(move, Move) else ()
        return 10.0 * len(cards) + state.points(cards) + (type(move) not in (Lay, Add, Pass))
    rest, fits, gain = list(state.hands[seat]), next_on(state.settings.shapes, state.melds), 0.0
    builds = state.settings.draws and cards_cost_nothing(state, seat)
    fresh = A_FREE_DRAW if state.settings.draws else A_FRESH_CARD
    worth: Callable[..., float] = _opening_worth if builds else card_worth
    taken = [step.card for step in steps if isinstance(step, Took) and step.pile == "discard"]
    if len(taken) > 1:  # cards taken together may go together, and the others can be discarded
        for place, card in enumerate(taken):
            others = [*rest, *taken[:place], *taken[place + 1 :]]
            gain += max(_A_SPARE_CARD, worth(state, card, others, fits))
        return gain
    if dead := dead_cards(state, seat):
        worth = partial(_worth_unless_dead, dead)
    for step in reversed(steps):
        if isinstance(step, Gave) and step.card in rest:
            rest.remove(step.card)
            gain -= worth(state, step.card, rest, fits)
        elif isinstance(step, Took):
            gain += fresh if step.pile == "stock" else worth(state, step.card, rest, fits)
    return gain


def _worth_unless_dead(
    dead: Mask, state: State, card: str, others: Sequence[str], fits: Mask
) -> float:
    """A seat that can't lay every meld is taken to be unable to add, too."""
    if BIT[card] & dead and card not in state.settings.wild:
        return -LAYABLE
    return card_worth(state, card, [other for other in others if not BIT[other] & dead], 0)


def _hand_gained(state: State, seat: int, steps: Sequence[Step]) -> float:
    """An answer is no draw that must be made, so any card that can't be laid is a burden."""
    rest, fits, gain = [*state.hands[seat]], next_on(state.settings.shapes, state.melds), 0.0
    for step in steps:
        for one in step.expand(state) if isinstance(step, Took | Gave) else [step]:
            if not isinstance(one, Transfer):
                continue
            cards = one.in_full(state)[0].cards if one.source.is_seen_by(seat) else None
            if one.source is HANDS[seat]:
                for card in filter(rest.__contains__, cards or ()):
                    rest.remove(card)
                    gain -= card_worth(state, card, rest, fits)
            elif one.target is HANDS[seat] and cards is None:
                gain -= AN_UNSEEN_CARD * (one.cards if isinstance(one.cards, int) else 1)
            elif one.target is HANDS[seat]:
                gain += sum(card_worth(state, card, rest, fits) for card in cards or ())
    return gain


def _cost_gained(state: State, move: tablegame.Move, steps: Sequence[Step]) -> float:
    """Where a costly hand is good, take costly cards and give up as few points as possible."""
    taken = [step for step in steps if isinstance(step, Took)]
    gain = sum(AN_UNSEEN_CARD if t.pile == "stock" else state.points((t.card,)) for t in taken)
    return gain - (state.points(move.cards) if isinstance(move, Move) else 0)


def cards_cost_nothing(state: State, seat: int) -> bool:
    """Whether the seat would pay the same whatever it held, as before an opening.

    The scorers are asked about made-up hands, so no secret affects the answer, which is kept.
    """
    known, key = state.setup.table(_answers_by_memory), (seat, *map(repr, state.memory.items()))
    if (answer := known.get(key)) is None:
        if len(known) > _MOST_ANSWERS:
            known.clear()
        whole = made_up_ending(state.setup).replace(memory=state.memory)
        lighter = whole.exchanged(seat, whole.hands[seat][:1])
        score_round = state.setup.caller(hooks.score_round)
        answer = known[key] = score_round(whole, PASS)[seat] == score_round(lighter, PASS)[seat]
    return answer


def _answers_by_memory(setup: Setup) -> dict[tuple[object, ...], bool]:
    return {}


def _opening_worth(state: State, card: str, others: Sequence[str], fits: Mask) -> float:
    return worth_to_an_opening(state.settings, card, mask_of(others), fits)


def worth_to_an_opening(settings: Settings, card: str, rest: Mask, fits: Mask) -> float:
    """High cards that go together are best, and most of all in a run that needs no joker."""
    if card in settings.wild:
        return 4 * LAYABLE
    if rest & (bit := BIT[card]):
        return 0.0
    weight = 1 + min(settings.points[card], 10) / 10
    made, pairs = _company(settings.shapes, card, rest & _neighbours(settings.shapes, card))
    if made:
        return weight * made
    return weight * pairs + (2 if fits & bit else 0) + weight / 10


@lru_cache(256)
def _neighbours(shapes: Shapes, card: str) -> Mask:
    return mask_of([other for three in shapes.threes_with(card) for other in three])


@lru_cache(16384)
def _company(shapes: Shapes, card: str, rest: Mask) -> tuple[float, float]:
    """The worth of the best meld of three that a card completes, and of the pairs it makes."""
    counts = [
        ((mask_of(three) & (rest | BIT[card])).bit_count(), suit(three[0]) == suit(three[1]))
        for three in shapes.threes_with(card)
    ]
    made = [LAYABLE + 4 if is_run else LAYABLE for count, is_run in counts if count == SHORTEST]
    pairs = sum(1.5 if is_run else 0.75 for count, is_run in counts if count == SHORTEST - 1)
    return max(made, default=0), min(pairs, 4)


def card_worth(state: State, card: str, others: Sequence[str], fits: Mask) -> float:
    """What a card is worth beside the rest of a hand."""
    if card in state.settings.wild:
        return A_JOKER
    return natural_worth(card, state.settings.points[card], mask_of(others), len(others), fits)


def natural_worth(card: str, points: int, rest: Mask, others: int, fits: Mask) -> float:
    """`card_worth` for a card that isn't wild. `rest` masks the other cards, `others` in all."""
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
