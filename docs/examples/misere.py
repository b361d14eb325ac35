"""Rami the other way round: the highest total wins."""

from collections.abc import Generator

from tablegame import Variant, hookimpl

plugin = Variant("misere", extends="rami", summary="The highest total wins")


@hookimpl(wrapper=True)
def merit() -> Generator[None, tuple[int, ...], tuple[int, ...]]:
    """Turn the ranking by totals round, and keep any other variant's way of breaking ties."""
    by_total, *tie_breaks = yield
    return (-by_total, *tie_breaks)
