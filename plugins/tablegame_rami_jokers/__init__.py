"""Joker house rules: more jokers, a limit to each meld, and reclaiming one from the table."""

import attrs

import tablegame_rami as rami
from tablegame import Move, Refusal, Setup, Variant, hookimpl, option
from tablegame.cards import JOKER
from tablegame_rami import Reclaim

__all__ = ["Reclaim", "plugin"]


@attrs.frozen
class _Options:
    jokers: int = option(2, "the jokers in the pack", allowed=range(1, 5))
    jokers_per_meld: int = option(1, "the most jokers in one meld", allowed=range(1, 5))
    reclaim: bool = option(True, "whether the real card may take a joker's place")


plugin = Variant(
    "rami-jokers",
    extends="rami",
    summary="More jokers, and reclaiming them",
    options=_Options,
    parts=[rami.reclaiming],
)


@hookimpl
def extra_cards(setup: Setup) -> list[str]:
    """The pack has one joker already."""
    return [JOKER] * (setup.options(_Options).jokers - 1)


@hookimpl
def validate_meld(setup: Setup, meld: rami.Meld) -> Refusal | None:
    """A meld has a real card, and no more than its share of jokers."""
    most = setup.options(_Options).jokers_per_meld
    if len(meld.jokers) > most:
        problem = "a meld may hold no more than {most} {most:joker|jokers}"
        return Refusal("too_many_jokers", problem, {"most": most})
    if len(meld.jokers) == len(meld):
        return Refusal("no_real_card", "a meld needs at least one real card")
    return None


@hookimpl
def validate_move(state: rami.State, move: Move) -> Refusal | None:
    """Reclaiming can be switched off."""
    return _no_reclaiming(state) if isinstance(move, Reclaim) else None


@hookimpl(tryfirst=True)
def parse_move(state: rami.State, text: str) -> Refusal | None:
    """That is then the reason, whatever else is wrong with the move."""
    return _no_reclaiming(state) if text.startswith("reclaim ") else None


def _no_reclaiming(state: rami.State) -> Refusal | None:
    if state.setup.options(_Options).reclaim:
        return None
    return Refusal("no_reclaiming", "at this table a joker stays where it is laid")
