"""Joker house rules: more jokers, a limit to each meld, and reclaiming one from the table."""

import attrs

import tablegame_rami as rami
from tablegame import Paragraph, Refusal, Setup, Translator, Variant, hookimpl, option
from tablegame.cards import JOKER


@attrs.frozen
class _Options:
    jokers: int = option(2, "the jokers in the pack", allowed=range(1, 5))
    jokers_per_meld: int = option(1, "the most jokers in one meld", allowed=range(1, 5))
    reclaim: bool = option(True, "whether the real card may take a joker's place")


plugin = Variant(
    "rami-jokers",
    extends="rami",
    title="More jokers",
    summary="More jokers, and reclaiming them",
    options=_Options,
    moves=[rami.Reclaim],
)


@hookimpl
def extra_cards(setup: Setup) -> list[str]:
    """The pack has one joker already."""
    return [JOKER] * (setup.options(_Options).jokers - 1)


@hookimpl
def jokers_per_meld(setup: Setup) -> int:
    """The limit includes the jokers that are already in the meld."""
    return setup.options(_Options).jokers_per_meld


@hookimpl
def validate_meld(meld: rami.Meld) -> Refusal | None:
    """A meld has a real card."""
    if len(meld.jokers) == len(meld):
        return Refusal("no_real_card", "a meld needs at least one real card")
    return None


@hookimpl
def add_moves(state: rami.State, seat: int) -> list[rami.Reclaim] | None:
    """With the option, a seat may reclaim a joker before its deposit."""
    moves = rami.reclaiming.add_moves(state, seat)
    return moves if moves and state.setup.options(_Options).reclaim else None


@hookimpl
def parse_move(state: rami.State, text: str) -> list[rami.Reclaim] | Refusal | None:
    """With the option `reclaim` off, any reclaim is refused for that reason."""
    moves = rami.reclaiming.parse_move(text)
    if isinstance(moves, list) and not state.setup.options(_Options).reclaim:
        return Refusal("no_reclaiming", "at this table a joker stays where it is laid")
    return moves


@hookimpl
def how_to_play(say: Translator) -> list[Paragraph]:
    """Rami explains the rest from the hooks."""
    return [Paragraph("melds", say("A meld needs at least one real card."))]
