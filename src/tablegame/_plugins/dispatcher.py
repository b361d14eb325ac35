"""The engine's hooks as typed functions, put together once for each set-up."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, ParamSpec, TypeVar, cast

from tablegame._errors import PluginError
from tablegame._plugins import hookspecs
from tablegame._plugins.blame import blame, blaming
from tablegame._plugins.calls import Calls
from tablegame._plugins.registration import ENGINE
from tablegame._plugins.specs import Spec
from tablegame._plugins.state import State

P = ParamSpec("P")
T = TypeVar("T")
Hook = Callable[..., object]

PER_MOVE = (
    *("to_move", "next_chance", "apply_chance", "list_moves", "fallback_move", "fallback_moves"),
    *("is_listed", "resolve_move", "apply_move", "rate_move", "view", "mask_move"),
    *("describe_move", "describe_change", "describe_untold"),
)


class Dispatcher:
    """A function for each hook. Callers catch a plugin's exception, and pass it to `blame`."""

    def __init__(self, calls: Calls) -> None:
        self._calls = calls
        self.blame = partial(blame, calls.registry)
        self.blaming = partial(blaming, calls.registry)
        self.takes = cache(self._takes)
        self._answered = {
            name
            for name, spec in calls.registry.engine_specs.items()
            if any(found.plugin != ENGINE for found in calls.registry.implementations(spec))
        }
        one, every = self._one, self._every

        self.start = one(hookspecs.start)
        self.read_position = one(hookspecs.read_position)
        self.write_position = one(hookspecs.write_position)
        self.check_start: Callable[[State], object] = every(hookspecs.check_start)

        self.to_move = one(hookspecs.to_move)
        self.next_chance = one(hookspecs.next_chance)
        self.apply_chance = one(hookspecs.apply_chance)
        self.list_moves = one(hookspecs.list_moves)
        self.add_moves = every(hookspecs.add_moves)
        self.fallback_moves = one(hookspecs.fallback_moves)
        self.is_listed = one(hookspecs.is_listed)
        self.parse_move = one(hookspecs.parse_move)
        self.resolve_move = one(hookspecs.resolve_move)
        self.apply_move = one(hookspecs.apply_move)

        self.scores = one(hookspecs.scores)
        self.merit = one(hookspecs.merit)

        self.view = one(hookspecs.view)
        self.mask_move = one(hookspecs.mask_move)
        self.describe_move = every(hookspecs.describe_move)
        self.describe_change = every(hookspecs.describe_change)
        self.describe_untold = one(hookspecs.describe_untold)
        self.check_effects = one(hookspecs.check_effects)
        self.narrate = one(hookspecs.narrate)
        self.draw_text = one(hookspecs.draw_text)
        self.draw_picture = one(hookspecs.draw_picture)
        self.status_line = every(hookspecs.status_line)

        self.offer_move = one(hookspecs.offer_move)
        self.prompt_move = one(hookspecs.prompt_move)
        self.stage_entry = one(hookspecs.stage_entry)

        self.parse_marks = one(hookspecs.parse_marks)
        self.word_facts = one(hookspecs.word_facts)
        self.imagine = one(hookspecs.imagine)
        self.rate_move = one(hookspecs.rate_move)
        self.rate_state = one(hookspecs.rate_state)
        self.rate_casually = one(hookspecs.rate_casually)
        self.foresee = one(hookspecs.foresee)
        self.compare_moves = one(hookspecs.compare_moves)
        self.encoding = one(hookspecs.encoding)

    def answerers(self, hook: Callable[P, T]) -> list[tuple[str, Callable[P, T]]]:
        """Each plugin that answers a hook, with its function: the ruleset first."""
        return list(self._calls.answerers(self._spec(hook)))

    def is_answered(self, hook: Hook) -> bool:
        """Whether any plugin, and not only the engine's default, answers or wraps a hook."""
        return hook.__name__ in self._answered

    def _takes(self, hook: Hook, argument: str) -> bool:
        """Whether any plugin's function for a hook names this argument."""
        found = self._calls.registry.implementations(self._spec(hook))
        return any(argument in one.arguments for one in found)

    def changed_by(self, hook: Hook) -> list[str]:
        """The variants that answer or wrap a hook."""
        return [found.plugin for found in self._calls.registry.variants_in(self._spec(hook))]

    def fault(self, hook: Hook, problem: str) -> PluginError:
        """The error for an answer that makes no sense, naming all who had a hand in it."""
        return self._calls.registry.fault(self._spec(hook), problem)

    def _spec(self, hook: Hook) -> Spec:
        return self._calls.registry.engine_specs[hook.__name__]

    def _one(self, hook: Callable[P, T]) -> Callable[P, T]:
        return self._calls.one(self._spec(hook))

    def _every(self, hook: Callable[P, T | None]) -> Callable[P, list[T]]:
        calls = [call for _, call in self._calls.answerers(self._spec(hook))]

        def answers(*arguments: Any) -> list[T]:
            given = []
            for call in calls:
                if (answer := call(*arguments)) is not None:
                    given.append(answer)
            return given

        return cast(Callable[P, list[T]], answers)
