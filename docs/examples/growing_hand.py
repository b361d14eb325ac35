"""Rami: each round deals one card more than the last, up to three more than usual."""

from tablegame import Variant, hookimpl

plugin = Variant(
    "growing-hand",
    extends="rami",
    title="Growing hand",
    summary="Each round deals one card more, up to three",
)


@hookimpl(wrapper=True)
def deal_size(round):
    """A table for which the pack would be too small is refused at its start."""
    return (yield) + min(round - 1, 3)
