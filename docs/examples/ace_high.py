"""Rami: the ace also goes over the king, as in Q K A, and it costs 11."""

from tablegame import Variant, cards, hookimpl

plugin = Variant(
    "ace-high", extends="rami", title="Ace high", summary="Q K A is a run, and an ace costs 11"
)


@hookimpl
def run_order() -> list[str]:
    """The ace stands at both ends. A run doesn't go round the corner."""
    return [*cards.RANKS, "A"]


@hookimpl
def card_points(card: str) -> int | None:
    """`None` leaves the other cards to Rami."""
    return 11 if cards.rank(card) == "A" else None
