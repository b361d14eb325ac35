"""What stays the same through a game, as plugins see it."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar, overload

from tablegame._model.errors import PluginError
from tablegame._model.messages import Translator
from tablegame._model.wording import unknown

if TYPE_CHECKING:
    from tablegame._plugins.calls import Calls
    from tablegame._plugins.specs import Spec

P = ParamSpec("P")
T = TypeVar("T")


class Setup:
    """A ruleset with its variants, options and number of players.

    All games that are set up alike share one, so it holds nothing of any single game. Wherever it
    takes a `hook`, that is the hook's name, or any function of that name.
    """

    def __init__(
        self,
        calls: "Calls",
        players: int,
        options: Mapping[type, Any],
        versions: Mapping[str, int],
        dropped: Collection[str],
    ) -> None:
        self._calls = calls
        self._players = players
        self._options = options
        self._versions = versions
        self._dropped = dropped
        self._built: dict[Callable[[Setup], Any], Any] = {}

    @property
    def players(self) -> int:
        """The number of seats."""
        return self._players

    @property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each team. A seat that plays alone is a team of one."""
        return self.table(_ask_teams)

    def options(self, kind: type[T]) -> T:
        """The options of the plugin whose options class is `kind`."""
        options: T = self._options[kind]
        return options

    def is_dropped(self, option: str) -> bool:
        """Whether a variant plays without this option of the ruleset's."""
        return option in self._dropped

    def is_changed(self, hook: Callable[..., object] | str, *, using: str | None = None) -> bool:
        """Whether a variant answers or wraps a hook: with `using`, one that takes this argument."""
        found = self._calls.registry.variants_in(self._calls.spec(hook))
        return any(using is None or using in one.arguments for one in found)

    def translator(self, language: str | None) -> Translator:
        """What puts messages into a language, by the catalogues of these plugins."""
        return Translator(language, self._calls.registry.folders)

    def rules_version(self, plugin: str) -> int:
        """The version of a plugin's rules in force: an older one when an old record replays."""
        return self._versions[plugin]

    def table(self, build: Callable[["Setup"], T]) -> T:
        """`build(setup)`, worked out once. `build` is a class or a module-level function."""
        if build not in self._built:
            self._built[build] = build(self)
        built: T = self._built[build]
        return built

    @overload
    def ask(self, hook: str, /, *args: Any, **kwargs: Any) -> Any: ...
    @overload
    def ask(self, hook: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T: ...
    def ask(self, hook: Callable[..., Any] | str, /, *args: Any, **kwargs: Any) -> Any:
        """Call a `firstresult` hook: a variant's answer, or else the ruleset's."""
        spec = self._calls.spec(hook)
        if kwargs or len(args) != len(spec.arguments):
            args = _arguments(spec, args, kwargs)
        if not spec.one_answer:
            return list(self._calls.every(spec, args))[::-1]
        return self._calls.one(spec)(*args)

    @overload
    def ask_all(self, hook: str, /, *args: Any, **kwargs: Any) -> Iterator[Any]: ...
    @overload
    def ask_all(
        self, hook: Callable[P, T | None], /, *args: P.args, **kwargs: P.kwargs
    ) -> Iterator[T]: ...
    def ask_all(
        self, hook: Callable[..., Any] | str, /, *args: Any, **kwargs: Any
    ) -> Iterator[Any]:
        """Call any other hook: an iterator over each answer but `None`, the ruleset's first.

        No plugin is asked until its answer is needed.
        """
        spec = self._calls.spec(hook)
        return self._calls.every(spec, _arguments(spec, args, kwargs))

    def fault(self, hook: Callable[..., object] | str, problem: str) -> PluginError:
        """The error to raise for an answer that makes no sense. It names who may have given it."""
        return self._calls.registry.fault(self._calls.spec(hook), problem)

    def __deepcopy__(self, memo: object) -> "Setup":
        return self


def _arguments(spec: "Spec", args: tuple[Any, ...], kwargs: Mapping[str, Any]) -> tuple[Any, ...]:
    """A hook's arguments by position. The `TypeError` is blamed on the plugin that asked."""
    asked = f"{spec.name}({', '.join(spec.arguments)}) was asked"
    if len(args) > len(spec.offered):
        raise TypeError(f"{asked} with {len(args)} arguments")
    named = {**spec.defaults, **dict(zip(spec.offered, args, strict=False)), **kwargs}
    if missing := [name for name in spec.arguments if name not in named]:
        strays = [unknown("argument", n, spec.arguments) for n in kwargs if n not in spec.offered]
        raise TypeError("; ".join([f"{asked} without {' and '.join(missing)}", *strays]))
    return tuple([named[name] for name in spec.arguments])


def _ask_teams(setup: Setup) -> tuple[tuple[int, ...], ...]:
    teams = tuple(map(tuple, setup.ask("teams", setup)))
    if not all(teams) or sorted(sum(teams, ())) != list(range(setup.players)):
        raise setup.fault("teams", f"gave {teams}; each seat belongs in exactly one team")
    return teams
