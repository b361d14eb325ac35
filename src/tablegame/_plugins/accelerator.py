"""Fast code that stands beside a ruleset's plain rules."""

import importlib
import importlib.util
import os
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

import attrs

from tablegame._model.events import Move
from tablegame._model.evolve import positional_evolve
from tablegame._plugins.registration import Registry
from tablegame._plugins.setup import Setup
from tablegame._plugins.state import State

S = TypeVar("S", bound=State)


@attrs.frozen(kw_only=True)
class Accelerator:
    """Quicker functions for one set-up, in the place of the ruleset's own answers to these hooks.

    Each takes all of its hook's arguments but `steps`, and gives the very answer that the ruleset
    would. Variants still answer and wrap the hooks as ever. The test kit plays both side by side.
    """

    list_moves: Callable[[Any, int], Sequence[Move]] | None = None
    is_listed: Callable[[Any, int, Any], bool] | None = None
    apply_move: Callable[[Any, int, Any], Any] | None = None

    @staticmethod
    def replacer(kind: type[S], *fields: str) -> Callable[..., S]:
        """A quicker `replace` for these fields: it takes a state, and their values by position."""
        return positional_evolve(cast(type, kind), fields)


def quicker_hooks(
    module: str | None, setup: Setup, registry: Registry
) -> dict[str, Callable[..., Any]]:
    """What a ruleset's accelerator offers for a set-up, unless accelerators are switched off."""
    if module is None or os.environ.get("TABLEGAME_ACCELERATORS") == "off":
        return {}
    with registry.blaming(setting_up=True):
        found = importlib.util.find_spec(module)
        if found is None or found.origin is None:  # it may have left an empty folder behind
            return {}
        accelerator: Accelerator | None = importlib.import_module(module).accelerator(setup)
    offered = attrs.asdict(accelerator, recurse=False) if accelerator else {}
    return {hook: call for hook, call in offered.items() if call is not None}
