"""Finding plugins by name, among the installed ones and those that the caller passes."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import attrs

from tablegame._model.declarations import Bot, Declaration, RuleDeclaration, Ruleset, Variant
from tablegame._model.errors import PluginError, SetupError, checked_language, with_plugins
from tablegame._plugins.markers import PROJECT
from tablegame._words.catalogues import folders_of
from tablegame._words.messages import Phrase, Translator
from tablegame._words.wording import (
    Worded,
    brief,
    plugin_named,
    printable,
    reworded,
    unknown_to_the_lobby,
)

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

D = TypeVar("D", bound=Declaration)
D_co = TypeVar("D_co", bound=Declaration, covariant=True)

_NONE_INSTALLED = (
    "no plugin is installed. In a frozen app, import them and pass them, as in"
    " plugins=[tablegame_rami], or bundle tablegame's metadata too"
)
_KINDS: dict[type, str] = {
    Ruleset: Worded("game"),
    Variant: Worded("variant"),
    Bot: Worded("bot"),
    Declaration: Worded("plugin"),
    RuleDeclaration: Worded("game or variant"),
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

    @property
    def parts(self) -> tuple[object, ...]:
        """Every module or object with its hooks."""
        return self.source, *getattr(self.declared, "parts", ())


class PluginFinder:
    """The plugins that one call may use. An installed one is imported only when asked for."""

    def __init__(self, extra: Iterable[object] = ()) -> None:
        self._extra: dict[str, Plugin[Declaration]] = {}
        if isinstance(extra, str) or not isinstance(extra, Iterable):
            raise SetupError(f"plugins must be a list of modules or objects, not {brief(extra)}")
        for source in extra:
            plugin = _declared_by(source, getattr(source, "__name__", type(source).__name__))
            name = plugin.name
            if name in self and self._named(name) != plugin:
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
            problem = unknown_to_the_lobby(_KINDS[kind], name, known)
            raise SetupError(problem if _entry_points() else f"{problem}; {_NONE_INSTALLED}")
        plugin = self._named(name)
        declared = plugin.declared
        if not isinstance(declared, kind):
            real = next(name for one, name in _KINDS.items() if isinstance(declared, one))
            if isinstance(declared, Variant):
                real = reworded(Worded("variant of {game}", game=declared.extends), real)
            wrong = Phrase("{name!r} is a {real}, not a {kind}")
            error = SetupError(wrong, name=plugin_named(name), real=real, kind=_KINDS[kind])
            raise about(error, [plugin])
        return Plugin(plugin.source, declared)

    def game(self, name: object) -> tuple[Plugin[Ruleset], list[str]]:
        """A game's ruleset, and `[name]` if the game is a standalone variant, or else `[]`."""
        is_known = isinstance(name, str) and name in self
        declared = self.find(name, Declaration).declared if is_known else None
        if isinstance(declared, Variant) and declared.standalone:
            return self.find(declared.extends, Ruleset), [declared.name]
        return self.find(name, Ruleset), []

    def survey(self, kind: type[D]) -> tuple[list[Plugin[D]], list[PluginError]]:
        """Import everything: the plugins of one kind by name, and the errors of broken ones."""
        found, broken = [], []
        for name in sorted({*self._extra, *_entry_points()}):
            try:
                plugin = self._named(name)
            except PluginError as error:
                broken.append(error)
            else:
                if isinstance(plugin.declared, kind):
                    found.append(Plugin(plugin.source, plugin.declared))
        return found, broken

    def _named(self, name: str) -> Plugin[Declaration]:
        return self._extra.get(name) or _load(name)


def about(error: SetupError, plugins: Sequence[Plugin[Any]]) -> SetupError:
    """Give an error the catalogues and the titles of some plugins. The first's words win."""
    folders = folders_of([part for plugin in plugins for part in plugin.parts])
    return with_plugins(error, folders, {plugin.name: plugin.declared.title for plugin in plugins})


def installed() -> list[Ruleset | Variant | Bot]:
    """What each installed plugin declares, by name. One that fails to import is left out."""
    found = (plugin.declared for plugin in PluginFinder().survey(Declaration)[0])
    return [declared for declared in found if isinstance(declared, Ruleset | Variant | Bot)]


def translator(name: str, language: str | None, *, plugins: Iterable[object] = ()) -> Translator:
    """A `Translator` with one plugin's catalogue, to translate its summary and its options."""
    source = PluginFinder(plugins).find(name, Declaration).source
    return Translator(checked_language(language), folders_of([source]))


@cache
def _entry_points() -> dict[str, list["EntryPoint"]]:
    from importlib.metadata import entry_points

    points: dict[str, list[EntryPoint]] = {}
    for point in entry_points(group=PROJECT):
        points.setdefault(point.name, []).append(point)
    return points


@cache
def is_bundled(name: str) -> bool:
    """Whether a plugin comes with tablegame. Its old rules and defaults then never change."""
    points = _entry_points().get(name, ())
    return any(point.dist is not None and point.dist.name == PROJECT for point in points)


@cache
def _load(name: str) -> Plugin[Declaration]:
    point, *others = _entry_points()[name]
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
