"""pluggy's two decorators, bound to this project."""

import pluggy

PROJECT = "tablegame"

hookimpl = pluggy.HookimplMarker(PROJECT)
"""Marks a function as a plugin's answer to the hook of the same name."""

hookspec = pluggy.HookspecMarker(PROJECT)
"""Marks a function as a hook that a ruleset offers to its variants."""
