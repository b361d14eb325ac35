"""The deal passes left after every deal."""

from tablegame import Variant, hookimpl

plugin = Variant(
    "keezen-passing-dealer",
    extends="keezen",
    title="Passing deal",
    summary="The deal passes left after every deal",
)


@hookimpl
def deal_passes() -> bool:
    """The deal passes left, and the lead passes with it."""
    return True
