"""Any number of deposits in a turn."""

from tablegame import Variant, hookimpl

plugin = Variant(
    "rami-deposits",
    extends="rami",
    title="Several deposits",
    summary="Any number of deposits in a turn",
)


@hookimpl
def deposit_ends_turn() -> bool:
    """Only a pass, or the seat's last card, ends its turn."""
    return False
