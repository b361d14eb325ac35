"""Naming the plugin that raised an exception."""

import inspect
import traceback
from collections.abc import Sequence

from tablegame._model.errors import PeekError, PluginError, SetupError
from tablegame._model.refusals import IllegalMove, with_catalogues
from tablegame._model.steps import Step, take_steps
from tablegame._model.unseen import Peeked
from tablegame._plugins.registration import ENGINE, Registry
from tablegame._plugins.specs import specs_in
from tablegame._words.wording import printable


def blame(registry: Registry, error: Exception) -> PluginError:
    """The error for an exception that came out of a hook."""
    if isinstance(error, PluginError):
        return error
    hooks = {
        getattr(inspect.unwrap(found.function), "__code__", None): (
            registry.ruleset if found.plugin == ENGINE else found.plugin,
            name,
        )
        for name in registry.specs
        for found in registry.implementations(name)
        if found.plugin != ENGINE or name == "apply_move"
    }
    plugin, where, step = None, "", None
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if frame.f_code in hooks:
            (plugin, where), step = hooks[frame.f_code], None
        elif frame.f_code is take_steps.__code__:
            step = frame.f_locals.get("step")
        elif frame.f_code.co_name == "expand" and isinstance(frame.f_locals.get("self"), Step):
            step = step or frame.f_locals["self"]  # a step is also expanded just to be told
    ruleset_module = registry.state_class.__module__
    cause = printable(str(error)[:300])
    method = "expand" if getattr(type(step), "apply", None) is Step.apply else "apply"
    module = getattr(getattr(step, method, None), "__module__", ruleset_module)
    is_rulesets = module.partition(".")[0] == ruleset_module.partition(".")[0]
    if not is_rulesets and (author := _variant_in(registry, module)):
        plugin, where = author, f"{type(step).__name__}.{method}"
    elif step is not None and plugin in (None, registry.ruleset):
        return step_fault(registry, f"gave a step that can't be taken: {cause}")
    culprit = f"{plugin!r}: {where}" if plugin else f"{registry.ruleset!r} or a variant of it"
    if isinstance(error, Peeked):
        return PeekError(f"plugin {culprit}: {error}")
    problem = f"plugin {culprit} raised {type(error).__name__}: {cause}"
    if isinstance(error, IllegalMove):
        problem += " (a move that is listed can't be refused later; use validate_move)"
    return PluginError(problem)


def step_fault(registry: Registry, problem: str, *suspects: str) -> PluginError:
    """The error for a bad step. It blames the first hook that gives steps and that variants use."""
    own = [name for name, spec in registry.specs.items() if spec.returns == Sequence[Step] | None]
    hooks = ["resolve_move", *own, *suspects, "apply_chance"]
    hook = next(filter(registry.changed_by, hooks), hooks[0])
    if registry.base:  # a card game's steps come from many hooks
        hooks = [*hooks, *specs_in(registry.base[0])]
        givers = [one.plugin for name in hooks for one in registry.implementations(name)]
        names = dict.fromkeys(name for name in givers if name != ENGINE)
        return PluginError(f"plugin {' or '.join(map(repr, names))} {problem}")
    is_in_doubt = hook == "follow_move" and registry.changed_by("follow_step")
    if not is_in_doubt:
        return registry.fault(hook, problem)
    names = dict.fromkeys([*registry.changed_by(hook), *registry.changed_by("follow_step")])
    return PluginError(f"plugin {' or '.join(map(repr, names))}: {hook} or follow_step {problem}")


def _variant_in(registry: Registry, module: str) -> str | None:
    """The variant that has a hook in this module, or else in its package."""
    modules = {
        found.function.__module__: found.plugin
        for name in registry.specs
        for found in registry.variants_in(name)
    }
    package = module.partition(".")[0]
    relatives = (plugin for name, plugin in modules.items() if name.partition(".")[0] == package)
    return modules.get(module) or next(relatives, None)


class Blaming:
    """Makes any exception a `PluginError`. While setting up, a plugin may refuse the table."""

    def __init__(self, registry: Registry, *, setting_up: bool = False) -> None:
        self._registry = registry
        self._setting_up = setting_up

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._setting_up and isinstance(error, SetupError):
            with_catalogues(error, self._registry.folders)
        elif isinstance(error, Exception) and not isinstance(error, PluginError):
            raise blame(self._registry, error) from error
