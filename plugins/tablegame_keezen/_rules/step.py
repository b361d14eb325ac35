"""The base of Keezen's steps."""

import attrs

import tablegame


@attrs.frozen
class Step(tablegame.Step):
    """One thing that a move does. A variant may define more."""
