"""Keezen for 2 to 8 players, each alone."""

from tablegame import Setup, Variant, hookimpl

plugin = Variant(
    "keezen-solo",
    extends="keezen",
    title="No partners",
    summary="2 to 8 players, each alone",
    players=range(2, 9),
    without_options=["team_size"],
)


@hookimpl
def teams(setup: Setup) -> list[list[int]]:
    """With no partners there are no gifts and no helping."""
    return [[seat] for seat in range(setup.players)]
