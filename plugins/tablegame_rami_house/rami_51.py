"""Rami 51: two packs, a draw and a discard each turn, and an opening of 51 points."""

from collections.abc import Generator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import attrs

import tablegame_rami as rami
from tablegame import (
    Paragraph,
    Phrase,
    Refusal,
    Setup,
    SetupError,
    Step,
    Transfer,
    Translator,
    Variant,
    hookimpl,
    option,
)
from tablegame.cards import JOKER, PACK, RANKS, rank
from tablegame_rami_house import _effects, reshuffle
from tablegame_rami_house._openings import OPENED, OPENING, Prospects, has_pure_run, laid, worth

Points = tuple[int, ...]

_NOT_OPENED = 100


@attrs.frozen
class _Options:
    cards: int = option(13, "the cards dealt to each seat", allowed=(13, 14))
    opening: int = option(51, "the points that an opening needs", allowed=range(1, 81))


plugin = Variant(
    "rami-51",
    extends="rami",
    title="Rami 51",
    standalone=True,
    summary="Two packs, draw and discard, and an opening of 51",
    options=_Options,
    defaults={"limit": 500},
    without_options=["stock_return"],
    memory=[OPENED, OPENING, *reshuffle.plugin.memory],
    parts=[rami.reclaiming, reshuffle],
    moves=[rami.Reclaim],
    effects=[_effects.Opened, _effects.NotOpened, _effects.RamiSec],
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
def validate_move(state: rami.State, seat: int, steps: Sequence[Step]) -> Refusal | None:
    """Until a seat has opened it may only lay new melds, and only towards an opening this turn."""
    if OPENED.get(state)[seat]:
        return None
    facts = {"opening": state.setup.options(_Options).opening}
    if any(map(_changes_a_meld, steps)):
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


def _changes_a_meld(step: object) -> bool:
    if isinstance(step, Transfer):
        return rami.MELDS in (step.source.whole, step.target.whole)
    return isinstance(step, rami.Added | rami.Reclaimed)


def _is_opening(state: rami.State, melds: Sequence[rami.Meld]) -> bool:
    return worth(melds) >= state.setup.options(_Options).opening and has_pure_run(melds)


def _can_open(state: rami.State, seat: int, more: list[rami.Meld], *, with_run: bool) -> bool:
    """Whether the rest of the hand can complete the opening, with a card left to discard."""
    melds, cards = [*laid(state), *more], [card for meld in more for card in meld.cards]
    lacking = state.setup.options(_Options).opening - worth(melds)
    needs_run = with_run and not has_pure_run(melds)
    return _prospects(state, seat).can_add(lacking, cards, needs_run=needs_run)


@lru_cache(maxsize=16)
def _prospects(state: rami.State, seat: int) -> Prospects:
    hand = state.hand(seat)
    return Prospects(hand, state.melds_in(hand))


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


@hookimpl(tryfirst=True)
def describe_change(before: rami.State, after: rami.State) -> list[_effects.Opened] | None:
    """Everybody sees a seat open."""
    if OPENED.get(after)[seat := before.turn] <= OPENED.get(before)[seat]:
        return None
    text = Phrase("{seat:name} opens with {points}")
    return [{"type": "opened", "seat": seat, "points": worth(laid(after)), "text": text}]


@hookimpl
def check_start(state: rami.State) -> None:
    """An opening is made of melds on the table, after the draw."""
    count, opened = OPENING.get(state), OPENED.get(state)[state.turn]
    most = len(state.melds) if state.phase == "deposit" else 0
    if not 0 <= count <= most:
        raise SetupError(
            Phrase("bad position: opening_melds counts melds laid in this turn, after its draw")
        )
    if not opened and _is_opening(state, laid(state)):
        raise SetupError(
            Phrase("bad position: the opening_melds make an opening, so the seat has opened")
        )


# The score


@hookimpl(wrapper=True, trylast=True)
def card_points(card: str) -> Generator[None, int | None, int | None]:
    """An ace costs 11."""
    usual = yield
    return 11 if rank(card) == "A" and usual == 1 else usual


@hookimpl(wrapper=True, trylast=True)
def score_round(state: rami.State) -> Generator[None, Points, Points]:
    """Not opening costs 100. If a seat goes out in the turn that it opened, others pay double."""
    points, opened, mover = (yield), OPENED.get(state), state.turn
    text, facts = Phrase("{seat:name} hasn't opened, which costs {points}"), {"points": _NOT_OPENED}
    for seat in (seat for seat, has_opened in enumerate(opened) if not has_opened):
        line = rami.Scored(seat, _NOT_OPENED - points[seat], "not_opened", text, effect=facts)
        points = rami.plus(points, line)
    if state.hand(mover) or not (opened[mover] and OPENING.get(state)):
        return points
    text = Phrase("{seat:name} went out in one turn, so the others' points are doubled")
    others = [(seat, cost) for seat, cost in enumerate(points) if seat != mover]
    doubled = [rami.Scored(seat, cost, "doubled", Phrase("doubled")) for seat, cost in others]
    return rami.plus(points, rami.Scored(mover, 0, "rami_sec", text, effect={}), *doubled)


# What the table says


@hookimpl
def how_to_play(setup: Setup, say: Translator) -> list[Paragraph]:
    """The opening, and what it does to the score."""
    opening = (
        "To open, lay new melds worth {opening} or more in one turn, among them a run without a"
        " joker. Until then you lay nothing else, and can't add to melds or trade for a joker."
        " You may play on in the turn in which you open. In an opening a card is worth its number,"
        " a court card 10, and a joker the card that it stands for. An ace is worth 11, but only 1"
        " at the low end of a run."
    )
    scoring = (
        "If you haven't opened when a round ends, you add {points} to your total. Otherwise you add"
        " the cards left in your hand. If somebody opens and gets rid of every card in one turn,"
        " the others' points for that round are doubled."
    )
    needed = setup.options(_Options).opening
    return [
        Paragraph("opening", say(opening, opening=needed), title=say("Opening"), after="melds"),
        Paragraph("scoring", say(scoring, points=_NOT_OPENED)),
    ]


@hookimpl
def status_line(setup: Setup, view: Mapping[str, Any], say: Translator) -> str:
    """Show the progress of the opening that is under way, or else of the viewer's opening."""
    count, turn = view["opening_melds"], view["turn"]
    seat = turn if view["seat"] is None or (count and not view["opened"][turn]) else view["seat"]
    if view["opened"][seat]:
        return say("{seat:name} has opened", seat=seat)
    melds = [rami.Meld(meld) for meld in view["melds"][::-1][: count * (seat == turn)]]
    line = "Opening: {worth} of {opening}"
    if not has_pure_run(melds):
        line = "Opening: {worth} of {opening}, and still no run without a joker"
    return say(line, worth=worth(melds), opening=setup.options(_Options).opening)
