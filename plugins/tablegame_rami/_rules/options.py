"""Rami's options."""

from typing import Literal

import attrs

from tablegame import option


@attrs.frozen
class Options:
    """Rami's options."""

    limit: int = option(100, "the total that ends the match", allowed=range(1, 10_001))
    stock_return: Literal["under", "top", "discard"] = option(
        "under", "where your card goes when you draw from the stock"
    )
