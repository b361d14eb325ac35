"""Keezen's options."""

import attrs

from tablegame import option


@attrs.frozen
class Options:
    """Keezen's options."""

    team_size: int = option(2, "seats in a team; 3 needs six players", allowed=(2, 3))
    packs: int | None = option(
        None, "whole packs of 52, in place of 13 cards for each player", allowed=range(1, 5)
    )
    first_dealer: int | None = option(
        None, "the first dealer's seat, from 0, in place of the lot", allowed=range(8)
    )
