"""Keezen: partners exchange two cards."""

from tablegame import Variant, hookimpl

plugin = Variant(
    "two-gifts", extends="keezen", title="Two gifts", summary="Partners exchange two cards"
)


@hookimpl(wrapper=True)
def has_gifts():
    """The answer may be a number of cards. A table without gifts stays so."""
    return 2 if (yield) else 0
