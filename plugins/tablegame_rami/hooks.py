"""Rami's own hooks by name, for a variant to ask."""

from tablegame_rami._rules.hooks import *  # noqa: F403
