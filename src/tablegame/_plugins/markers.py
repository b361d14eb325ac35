"""The decorators for hooks: pluggy's two, and two more for the engine's own specifications."""

from collections.abc import Callable
from typing import TypeVar

import pluggy

F = TypeVar("F", bound=Callable[..., object])

PROJECT = "tablegame"

hookimpl = pluggy.HookimplMarker(PROJECT)
"""Marks a function as a plugin's answer to the hook of the same name."""

hookspec = pluggy.HookspecMarker(PROJECT)
"""Marks a function as a hook that a ruleset offers to its variants."""


def required(hook: F) -> F:
    """Every ruleset must answer this hook."""
    vars(hook)["is_required"] = True
    return hook


def per_move(hook: F) -> F:
    """This hook is asked so often that a `trusted` ruleset's answers aren't type-checked."""
    vars(hook)["is_per_move"] = True
    return hook
