"""The deal passes left after every deal."""

from tablegame import Variant, hookimpl

__all__ = ["plugin"]

plugin = Variant(
    "keezen-passing-dealer", extends="keezen", summary="The deal passes left after every deal"
)


@hookimpl
def deal_passes() -> bool:
    """So does the lead."""
    return True
