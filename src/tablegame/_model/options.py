"""Typed options: how a plugin declares them, and how a user's flat mapping is shared out."""

import typing
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeVar

import attrs

from tablegame._data.annotations import type_name
from tablegame._data.plain import Data, fields_of, to_plain
from tablegame._data.typed import InvalidData, from_plain
from tablegame._model.declarations import RuleDeclaration, Ruleset, Variant
from tablegame._model.errors import PluginError, SetupError, conflict
from tablegame._words.messages import Phrase
from tablegame._words.wording import (
    Worded,
    brief,
    one_of,
    plugin_named,
    quoted,
    reworded,
    unknown,
    unknown_to_the_lobby,
)

T = TypeVar("T")


def option(
    default: T,
    summary: str = "",
    *,
    allowed: Collection[Any] | None = None,
    was: str | Sequence[str] = (),
) -> T:
    """A field of an options class, with a line for `tablegame list` and the values it may take.

    `was` is the option's earlier name, or a list of them. Old records and stores use that name.
    """
    old_names = (was,) if isinstance(was, str) else tuple(was)
    metadata = {"summary": summary, "allowed": allowed, "was": old_names}
    return attrs.field(default=default, metadata=metadata)


class Option(NamedTuple):
    """One option of one plugin. `key` is its name, or `plugin.name` where two names clash."""

    plugin: str
    name: str
    key: str
    field: "attrs.Attribute[Any]"
    default: Any
    is_changed: bool = False
    """Whether the default is a variant's."""
    rivals: tuple[str, ...] = ()
    """The variants that give it different defaults, so that the user must choose."""

    @property
    def summary(self) -> str:
        """What the option does, if its plugin says."""
        return str(self.field.metadata.get("summary", ""))

    def named(self, key: str) -> str:
        """A key of the option as a fact of an error. A player reads the summary instead."""
        return reworded(key, quoted(Worded(self.summary or self.key)))

    @property
    def old_names(self) -> tuple[str, ...]:
        """The names that it had in earlier releases of its plugin."""
        return tuple(self.field.metadata.get("was", ()))

    def is_called(self, key: object, name: str) -> bool:
        """Whether a key is this name in any letter case, with or without the plugin's name."""
        return str(key).lower() in (name.lower(), f"{self.plugin}.{name}".lower())

    @property
    def allowed(self) -> str:
        """The values that it may take, in words."""
        kind = self.field.type
        if (allowed := self.field.metadata.get("allowed")) is not None:
            return _choices(allowed)
        if typing.get_origin(kind) is Literal:
            return _choices(typing.get_args(kind))
        words: dict[Any, str] = {
            bool: Worded("true or false"),
            int: Worded("a whole number"),
            str: Worded("text"),
        }
        plainly = Worded("a number" if kind is float else "another kind of value")
        return words.get(kind) or reworded(type_name(kind), plainly)

    def read(self, value: object) -> Any:
        """A user's value as the option's type."""
        try:
            typed: Any = from_plain(value, self.field.type or type(self.default))
            allowed = self.field.metadata.get("allowed")
            if allowed is None or typed is None or typed in allowed:
                return typed
        except InvalidData:
            pass
        problem = Phrase("the option {key} must be {allowed}, not {value}")
        raise SetupError(
            problem, key=self.named(self.key), allowed=self.allowed, value=brief(value)
        )


def _choices(values: Collection[Any]) -> str:
    """A player reads each choice in translation, as the lobby shows it."""
    if isinstance(values, range):
        return one_of(values)
    *most, last = (Worded(str(value)) for value in values)
    plainly = Worded.later("{most} or {last}", most=most, last=last) if most else last
    return reworded(one_of(values), plainly)


@lru_cache(maxsize=64)
def options_of(plugins: tuple[RuleDeclaration, ...]) -> tuple[Option, ...]:
    """The options that a ruleset, which comes first, and its variants offer together."""
    dropped = dropped_options(plugins)
    offered = [
        (plugin.name, field, to_plain(getattr(defaults, name)))
        for plugin in plugins
        for defaults in [_defaults(plugin)]
        for name, field in fields_of(plugin.options).items()
        if plugin is not plugins[0] or name not in dropped
    ]
    names = [field.name for _, field, _ in offered]
    options = [
        Option(plugin, name, name if names.count(name) == 1 else f"{plugin}.{name}", field, default)
        for name, (plugin, field, default) in zip(names, offered, strict=True)
    ]
    changed = _changed_defaults(plugins) if isinstance(plugins[0], Ruleset) else {}
    return tuple(
        _with_default(one, changed[one.name])
        if one.plugin == plugins[0].name and one.name in changed
        else one
        for one in options
    )


def _changed_defaults(plugins: Sequence[RuleDeclaration]) -> dict[str, list[Variant]]:
    """For options of the ruleset, the variants that give another default."""
    changed: dict[str, list[Variant]] = {}
    for variant in (plugin for plugin in plugins if isinstance(plugin, Variant)):
        for name in variant.defaults:
            if name not in (known := fields_of(plugins[0].options)):
                raise PluginError(f"plugin {variant.name!r}: {unknown('option', name, known)}")
            changed.setdefault(name, []).append(variant)
    return changed


def _with_default(option: Option, variants: Sequence[Variant]) -> Option:
    defaults, beaten = {}, {name for variant in variants for name in variant.prevails_over}
    for variant in [one for one in variants if one.name not in beaten] or variants:
        try:
            defaults[variant.name] = to_plain(option.read(variant.defaults[option.name]))
        except SetupError as error:
            raise PluginError(f"plugin {variant.name!r}: in its defaults, {error}") from error
    first, *others = defaults.values()
    rivals = tuple(defaults) if any(other != first for other in others) else ()
    return option._replace(default=first, is_changed=True, rivals=rivals)


def share_out(plugins: tuple[RuleDeclaration, ...], given: object) -> tuple[Any, ...]:
    """An instance of each plugin's options class, from one flat mapping."""
    if not isinstance(given, Mapping):
        raise SetupError(f"options must be a mapping, not {brief(given)}")
    offered = options_of(plugins)
    values: dict[str, Data] = {plugin.name: {} for plugin in plugins}
    for key, value in given.items():
        found = _find(key, offered, plugins)
        if found.name in values[found.plugin]:
            raise SetupError(Phrase("the option {key} is given twice"), key=found.named(found.key))
        values[found.plugin][found.name] = found.read(value)
    for one in offered:
        if one.rivals and one.name not in values[one.plugin]:
            remedy = Worded("you choose the option {key}", key=one.named(one.key))
            raise conflict(one.rivals, Worded("the default of {key}", key=one.name), unless=remedy)
        if one.is_changed:
            values[one.plugin].setdefault(one.name, one.read(one.default))
    try:
        return tuple(plugin.options(**values[plugin.name]) for plugin in plugins)
    except (ValueError, TypeError) as error:
        plainly = Phrase("the rules don't allow these options")
        cause = repr(error.args[0] if error.args else error)
        raise SetupError(Phrase("bad option: {cause}"), for_players=plainly, cause=cause) from error


def _find(key: object, offered: Sequence[Option], plugins: Sequence[RuleDeclaration]) -> Option:
    found = [one for one in offered if one.is_called(key, one.name)] or [
        one for one in offered if any(one.is_called(key, name) for name in one.old_names)
    ]
    if len(found) == 1:
        return found[0]
    if found:
        problem = Phrase("the option {key} is ambiguous: say {keys}")
        plainly = Phrase("{titles:and} each have that option: say whose is meant")
        keys, titles = (
            one_of(one.key for one in found),
            [quoted(plugin_named(one.plugin)) for one in found],
        )
        raise SetupError(problem, for_players=plainly, key=key, keys=keys, titles=titles)
    for name, variant in dropped_options(plugins).items():
        if key in (name, f"{plugins[0].name}.{name}"):
            problem = Phrase("the option {key} can't be given with {variant}")
            dropped = next(
                (o.named(name) for o in options_of((plugins[0],)) if o.name == name), name
            )
            raise SetupError(problem, key=dropped, variant=plugin_named(variant))
    raise SetupError(unknown_to_the_lobby(Worded("option"), key, [one.key for one in offered]))


def dropped_options(plugins: Sequence[RuleDeclaration]) -> dict[str, str]:
    """Each option of the ruleset that is dropped, with the name of a variant that drops it."""
    variants = [plugin for plugin in plugins if isinstance(plugin, Variant)]
    return {name: variant.name for variant in variants for name in variant.without_options}


def _defaults(plugin: RuleDeclaration) -> object:
    try:
        fields_of(plugin.options)
        defaults = plugin.options()
        hash(defaults)
        to_plain(attrs.astuple(defaults, recurse=False))
    except Exception as error:
        raise PluginError(
            f"plugin {plugin.name!r}: its options must be an @attrs.frozen class of plain values"
            f" that all have defaults ({error})"
        ) from error
    return defaults
