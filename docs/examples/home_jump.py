"""Keezen: pawns may jump each other inside the home."""

from collections.abc import Generator

from tablegame import Variant, hookimpl
from tablegame_keezen import is_home

plugin = Variant(
    "home-jump",
    extends="keezen",
    title="Jumping at home",
    summary="Pawns may jump each other in the home",
)


@hookimpl(wrapper=True)
def is_closed(square: str, landing: bool) -> Generator[None, bool | None, bool | None]:
    """A pawn at home can be passed, but still not landed on."""
    usual = yield
    return usual and (landing or not is_home(square))
