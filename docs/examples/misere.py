"""Rami the other way round: the highest total wins."""

from tablegame import Variant, hookimpl

plugin = Variant("misere", extends="rami", title="Misère", summary="The highest total wins")


@hookimpl
def high_is_good() -> bool:
    """The ranking, a bonus and a buy-back all follow."""
    return True
