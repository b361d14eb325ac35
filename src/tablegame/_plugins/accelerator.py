"""Fast code that stands beside a ruleset's plain rules."""

import importlib
import importlib.util
import os
from collections.abc import Callable, Sequence
from typing import Any, TypeVar, cast

import attrs

from tablegame._model.events import Move
from tablegame._model.evolve import positional_evolve
from tablegame._model.messages import Translator
from tablegame._plugins.registration import Registry
from tablegame._plugins.setup import Setup
from tablegame._plugins.state import State

S = TypeVar("S", bound=State)
Told = tuple[str, list[dict[str, Any]]] | None

_TELLING = "describe_move", "describe_change", "describe_untold", "mask_move"
_STANDS_FOR = {
    "view": ("view",),
    "tell_move": ("resolve_move", "apply_move", *_TELLING),
    "rate_moves": ("resolve_move", "rate_move"),
    "valid_moves": ("resolve_move", "list_moves"),
}


@attrs.frozen(kw_only=True)
class Accelerator:
    """Quicker functions for one set-up, which give the very answers that their plugin would.

    The first three take their hook's arguments but `steps`, and variants answer and wrap those
    hooks as ever. The others are used only where no variant changes a hook that they stand for.
    The test kit plays both ways side by side.

    Attributes:
        view: As the hook, but it returns JSON-ready data that shares nothing.
        tell_move: Takes the state before, the seat, its move, the state after, the viewer and a
            `Translator`. It returns the feed entry's `move` and `effects`, or `None` to leave them
            to the hooks.
        rate_moves: Takes a state, a seat and its moves, and returns `rate_move` for each. It is
            given real states too, so it must look at nothing that the seat doesn't know.
        valid_moves: The one for a variant. It takes a state, a seat and the listed moves, and
            returns those that the variant's `validate_move` allows, or `None` to leave them to it.
    """

    list_moves: Callable[[Any, int], Sequence[Move]] | None = None
    is_listed: Callable[[Any, int, Any], bool] | None = None
    apply_move: Callable[[Any, int, Any], Any] | None = None
    view: Callable[[Any, int | None], dict[str, Any]] | None = None
    tell_move: Callable[[Any, int, Any, Any, int | None, Translator], Told] | None = None
    rate_moves: Callable[[Any, int, Sequence[Any]], list[float]] | None = None
    valid_moves: Callable[[Any, int, Sequence[Any]], Sequence[Move] | None] | None = None

    @staticmethod
    def replacer(kind: type[S], *fields: str) -> Callable[..., S]:
        """A quicker `replace` for these fields: it takes a state, and their values by position."""
        return positional_evolve(cast(type, kind), fields)


def accelerator_for(module: str | None, setup: Setup, registry: Registry) -> Accelerator:
    """What a plugin's accelerator offers for a set-up, unless accelerators are switched off."""
    if module is None or os.environ.get("TABLEGAME_ACCELERATORS") == "off":
        return Accelerator()
    with registry.blaming(setting_up=True):
        found = importlib.util.find_spec(module)
        if found is None or found.origin is None:  # it may have left an empty folder behind
            return Accelerator()
        offered: Accelerator = importlib.import_module(module).accelerator(setup) or Accelerator()
    changed = {name for name, spec in registry.engine_specs.items() if registry.variants_in(spec)}
    unfit = [name for name, hooks in _STANDS_FOR.items() if not changed.isdisjoint(hooks)]
    return attrs.evolve(offered, **dict.fromkeys(unfit))


def quicker_hooks(accelerator: Accelerator) -> dict[str, Callable[..., Any]]:
    """Those of its functions that take the place of the ruleset's own answer to a hook."""
    offered = attrs.asdict(accelerator, recurse=False).items()
    return {hook: call for hook, call in offered if call and hook not in _STANDS_FOR}
