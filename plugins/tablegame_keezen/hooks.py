"""Keezen's own hooks by name, for a variant to ask."""

from tablegame_keezen._rules.hooks import *  # noqa: F403
