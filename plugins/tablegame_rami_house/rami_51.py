"""Rami 51: two packs, a draw and a discard each turn, and an opening of 51 points."""

from collections.abc import Generator, Sequence
from functools import lru_cache

import attrs

import tablegame_rami as rami
from tablegame import Drawn, Effect, Refusal, Setup, SetupError, Variant, hookimpl, option
from tablegame.cards import JOKER, PACK, RANKS, rank
from tablegame_rami_house import _telling, reshuffle
from tablegame_rami_house._openings import OPENED, OPENING, Prospects, has_pure_run, laid, worth

__all__ = ["plugin"]

Points = tuple[int, ...]

_NOT_OPENED = 100


@attrs.frozen
class _Options:
    cards: int = option(13, "the cards dealt to each seat", allowed=(13, 14))
    opening: int = option(51, "the points that an opening needs", allowed=range(1, 81))


plugin = Variant(
    "rami-51",
    extends="rami",
    summary="Two packs, draw and discard, and an opening of 51",
    options=_Options,
    defaults={"limit": 500},
    without_options=["stock_return"],
    memory=[OPENED, OPENING, *reshuffle.plugin.memory],
    parts=[rami.reclaiming, reshuffle],
    moves=[rami.Reclaim],
    effects=[_telling.Opened, _telling.NotOpened, _telling.RamiSec],
    conflicts=["rami-call", "rami-jokers", "rami-deal", "rami-deposits", "rami-reshuffle"],
    accelerator="tablegame_rami_house._fast",
)

# The cards, the turn and the melds


@hookimpl
def pack_cards() -> tuple[str, ...]:
    """Two packs and four jokers."""
    return (*PACK, *PACK, *[JOKER] * 4)


@hookimpl
def deal_size(setup: Setup) -> int:
    """Thirteen or fourteen each."""
    return setup.options(_Options).cards


@hookimpl
def turn_style() -> str:
    """A turn is a draw, any number of deposits and reclaims, and a discard."""
    return "draw"


@hookimpl(wrapper=True)
def run_order() -> Generator[None, Sequence[str], Sequence[str]]:
    """The ace is low or high, and a run never goes round the corner."""
    ranks = yield
    return [*ranks, "A"] if tuple(ranks) == RANKS else ranks


@hookimpl
def jokers_per_meld() -> int:
    """A meld holds at most one joker."""
    return 1


# The opening


@hookimpl
def validate_move(state: rami.State, seat: int, steps: Sequence[rami.Step]) -> Refusal | None:
    """Until a seat has opened it may only lay new melds, and only towards an opening this turn."""
    if OPENED.get(state)[seat]:
        return None
    facts = {"opening": state.setup.options(_Options).opening}
    if any(isinstance(step, rami.Added | rami.Reclaimed) for step in steps):
        return Refusal("not_opened", "first open, with new melds worth {opening}", facts)
    if melds := [step.meld for step in steps if isinstance(step, rami.Laid)]:
        if not _can_open(state, seat, melds, with_run=False):
            problem = "with that meld you can't reach {opening} this turn"
            return Refusal("opening_out_of_reach", problem, facts)
        if not _can_open(state, seat, melds, with_run=True):
            problem = "with that meld your opening of {opening} would lack a run without a joker"
            return Refusal("opening_needs_run", problem, facts)
    elif OPENING.get(state) and rami.TurnEnded(seat) in steps:
        facts["laid"] = worth(laid(state))
        return Refusal(
            "opening_unfinished", "finish your opening: you have laid {laid} of {opening}", facts
        )
    return None


def _is_opening(state: rami.State, melds: Sequence[rami.Meld]) -> bool:
    return worth(melds) >= state.setup.options(_Options).opening and has_pure_run(melds)


def _can_open(state: rami.State, seat: int, more: list[rami.Meld], *, with_run: bool) -> bool:
    """Whether the rest of the hand can complete the opening, with a card left to discard."""
    melds, cards = [*laid(state), *more], [card for meld in more for card in meld.cards]
    rest = _prospects(state, seat).after(cards, needs_run=with_run and not has_pure_run(melds))
    return worth(melds) + rest >= state.setup.options(_Options).opening


@lru_cache(maxsize=16)
def _prospects(state: rami.State, seat: int) -> Prospects:
    hand = state.hand(seat)
    return Prospects(hand, state.melds_in(hand), state.setup.options(_Options).opening)


@hookimpl(wrapper=True)
def apply_move(state: rami.State, seat: int) -> Generator[None, rami.State, rami.State]:
    """A seat has opened as soon as the melds that it has laid in one turn make an opening."""
    after = yield
    if after.phase != "deposit":
        return OPENING.set(after, 0) if OPENING.get(after) else after
    opened, more = list(OPENED.get(after)), len(after.melds) - len(state.melds)
    if opened[seat] or not more:
        return after
    after = OPENING.set(after, OPENING.get(after) + more)
    opened[seat] = _is_opening(after, laid(after))
    return OPENED.set(after, tuple(opened))


@hookimpl(wrapper=True)
def apply_chance(event: Drawn) -> Generator[None, rami.State, rami.State]:
    """After a deal nobody has opened."""
    state = yield
    return OPENED.set(state, (False,) * state.setup.players) if event.name == "shuffle" else state


@hookimpl
def check_start(state: rami.State) -> None:
    """An opening is made of melds on the table, after the draw."""
    count, opened = OPENING.get(state), OPENED.get(state)[state.turn]
    if not 0 <= count <= len(state.melds) * (state.phase == "deposit"):
        raise SetupError(
            "bad position: opening_melds counts melds laid in this turn, after its draw"
        )
    if not opened and _is_opening(state, laid(state)):
        raise SetupError("bad position: the opening_melds make an opening, so the seat has opened")


# The score


@hookimpl(wrapper=True, trylast=True)
def card_points(card: str) -> Generator[None, int | None, int | None]:
    """An ace costs 11."""
    usual = yield
    return 11 if rank(card) == "A" and usual == 1 else usual


@hookimpl(wrapper=True, trylast=True)
def score_round(state: rami.State) -> Generator[None, Points, Points]:
    """Not opening costs 100. If a seat goes out in the turn that it opened, others pay double."""
    for_cards, opened = (yield), OPENED.get(state)
    is_sec = _is_sec(state, state.hand(state.turn))
    return tuple(
        (cost if opened[seat] else _NOT_OPENED) * (2 if is_sec and seat != state.turn else 1)
        for seat, cost in enumerate(for_cards)
    )


def _is_sec(state: rami.State, left: Sequence[str]) -> bool:
    return not left and OPENED.get(state)[state.turn] and OPENING.get(state) > 0


@hookimpl(tryfirst=True)
def describe_change(before: rami.State, after: rami.State) -> Sequence[Effect]:
    """Everybody sees a seat open, and hears why a round costs more than its cards."""
    seat, opened, scored = before.turn, OPENED.get(after), after.last_round
    if opened[seat] and not OPENED.get(before)[seat]:
        return [_telling.opened(seat, worth(laid(after)))]
    if scored is None or scored is before.last_round:
        return []
    late = [other for other, hand in enumerate(scored.hands) if hand and not opened[other]]
    sec = [_telling.rami_sec(seat)] if _is_sec(before, scored.hands[seat]) else []
    return [*(_telling.not_opened(other, _NOT_OPENED) for other in late), *sec]
