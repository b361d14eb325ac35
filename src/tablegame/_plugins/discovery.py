"""Finding plugins by name, among the installed ones and those that the caller passes."""

from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Generic, TypeVar

import attrs

from tablegame._model.errors import PluginError, SetupError
from tablegame._model.wording import brief, printable, unknown
from tablegame._plugins.declarations import Bot, Declaration, RuleDeclaration, Ruleset, Variant
from tablegame._plugins.markers import PROJECT

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

D = TypeVar("D", bound=Declaration)
D_co = TypeVar("D_co", bound=Declaration, covariant=True)

_RESERVED = f"{PROJECT}.reserved"
_NONE_INSTALLED = (
    "no plugin is installed. In a frozen app, import them and pass them, as in"
    " plugins=[tablegame_rami], or bundle tablegame's metadata too"
)
_KINDS: dict[type, str] = {
    Ruleset: "game",
    Variant: "variant",
    Bot: "bot",
    Declaration: "plugin",
    RuleDeclaration: "game or variant",
}


@attrs.frozen
class Plugin(Generic[D_co]):
    """A module or object with hooks, and what it declares. Equal only if it is the same object."""

    source: object = attrs.field(eq=id)
    declared: D_co

    @property
    def name(self) -> str:
        """The name that it declares."""
        return self.declared.name


class Catalogue:
    """The plugins that one call may use. An installed one is imported only when asked for."""

    def __init__(self, extra: Iterable[object] = ()) -> None:
        self._extra: dict[str, Plugin[Declaration]] = {}
        if isinstance(extra, str) or not isinstance(extra, Iterable):
            raise SetupError(f"plugins must be a list of modules or objects, not {brief(extra)}")
        for source in extra:
            plugin = _declared_by(source, getattr(source, "__name__", type(source).__name__))
            name = plugin.name
            taken = not all(map(_gives_way, _entry_points().get(name, ())))
            rival = self._extra.get(name) or (_load(name) if taken else plugin)
            if rival != plugin:
                raise PluginError(f"plugin {name!r}: that name is already taken by another plugin")
            self._extra[name] = plugin

    @property
    def extras(self) -> tuple[object, ...]:
        """The plugins that the caller passed."""
        return tuple(plugin.source for plugin in self._extra.values())

    def __contains__(self, name: str) -> bool:
        return name in self._extra or name in _entry_points()

    def find(self, name: object, kind: type[D], *, game: str | None = None) -> Plugin[D]:
        """The plugin of this name and kind. `game` narrows the suggestions for a wrong name."""
        if not isinstance(name, str) or name not in self:
            known = [
                plugin.name
                for plugin in self.survey(kind)[0]
                if game is None or getattr(plugin.declared, "extends", game) == game
            ]
            hint = "" if _entry_points() else f"; {_NONE_INSTALLED}"
            raise SetupError(unknown(_KINDS[kind], name, known) + hint)
        plugin = self._extra.get(name) or _load(name)
        declared = plugin.declared
        if not isinstance(declared, kind):
            of = f" of {declared.extends}" if isinstance(declared, Variant) else ""
            raise SetupError(f"{name!r} is a {_KINDS[type(declared)]}{of}, not a {_KINDS[kind]}")
        return Plugin(plugin.source, declared)

    def survey(self, kind: type[D]) -> tuple[list[Plugin[D]], list[PluginError]]:
        """Import everything: the plugins of one kind by name, and the errors of broken ones."""
        found, broken = [], []
        for name in sorted({*self._extra, *_entry_points()}):
            try:
                plugin = self._extra.get(name) or _load(name)
            except PluginError as error:
                broken.append(error)
            else:
                if isinstance(plugin.declared, kind):
                    found.append(Plugin(plugin.source, plugin.declared))
        return found, broken


def installed() -> list[Ruleset | Variant | Bot]:
    """What each installed plugin declares, by name. One that fails to import is left out."""
    found = (plugin.declared for plugin in Catalogue().survey(Declaration)[0])
    return [declared for declared in found if isinstance(declared, Ruleset | Variant | Bot)]


@cache
def _entry_points() -> dict[str, list["EntryPoint"]]:
    from importlib.metadata import entry_points

    points: dict[str, list[EntryPoint]] = {}
    for point in entry_points(group=PROJECT):
        points.setdefault(point.name, []).append(point)
    return points


@cache
def _gives_way(point: "EntryPoint") -> bool:
    """Whether we bundled this plugin after the first release, when a user may have had its name."""
    ours = point.dist if point.dist is not None and point.dist.name == PROJECT else None
    return ours is not None and not ours.entry_points.select(group=_RESERVED, name=point.name)


@cache
def _load(name: str) -> Plugin[Declaration]:
    points = _entry_points()[name]
    if len(points) > 1:
        points = [point for point in points if not _gives_way(point)] or points
    point, *others = points
    if rivals := [other.value for other in others if other.value != point.value]:
        raise PluginError(
            f"plugin {name!r}: that name is already taken, by both {point.value} and {rivals[0]};"
            " rename or uninstall one"
        )
    try:
        source = point.load()
    except (Exception, SystemExit) as error:
        cause = printable(f"{type(error).__name__}: {error}")
        raise PluginError(f"plugin {name!r} failed to import: {cause}") from error
    plugin = _declared_by(source, name)
    if plugin.name != name:
        raise PluginError(f"plugin {name!r} calls itself {plugin.name!r}; give both the same name")
    return plugin


def _declared_by(source: object, label: str) -> Plugin[Declaration]:
    if isinstance(source, Declaration):
        raise PluginError(f"plugin {source.name!r}: give its module, not the declaration in it")
    if isinstance(source, type):
        raise PluginError(f"plugin {label!r} is a class; give an instance of it")
    declared = getattr(source, "plugin", None)
    if not isinstance(declared, Ruleset | Variant | Bot):
        raise PluginError(
            f"plugin {label!r} doesn't say what it is: it needs `plugin = tablegame.Variant(...)`,"
            " or a Ruleset or a Bot"
        )
    return Plugin(source, declared)
