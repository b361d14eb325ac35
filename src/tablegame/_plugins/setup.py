"""What stays the same through a game, as plugins see it."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar, overload

from tablegame._errors import PluginError
from tablegame._words import courts
from tablegame._words.messages import Translator
from tablegame._words.wording import unknown

if TYPE_CHECKING:
    from tablegame._plugins.calls import Calls
    from tablegame._plugins.specs import Spec

P = ParamSpec("P")
T = TypeVar("T")

_translator = lru_cache(256)(Translator)  # one shared instance, so that it can key a cache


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
        rules: Any,
    ) -> None:
        self._rules = rules  # `Rules` is in a higher layer, so its type can't be imported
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

    @property
    def memories(self) -> tuple[Any, ...]:
        """Each `Memory` that the variants declare."""
        return tuple(self._rules.memories)

    def team_of(self, seat: int) -> tuple[int, ...]:
        """A seat and its partners."""
        return next(team for team in self.teams if seat in team)

    def options(self, kind: type[T]) -> T:
        """The options of the plugin whose options class is `kind`."""
        options: T = self._options[kind]
        return options

    def is_dropped(self, option: str) -> bool:
        """Whether a variant plays without this option of the ruleset's."""
        return option in self._dropped

    def is_changed(self, hook: Callable[..., object] | str, *, using: str | None = None) -> bool:
        """Whether a variant answers or wraps a hook.

        With `using`, a variant counts only if its function takes the argument of that name.
        """
        found = self._calls.registry.variants_in(self._calls.spec(hook))
        return any(using is None or using in one.arguments for one in found)

    def changed_by(self, hook: Callable[..., object] | str) -> list[str]:
        """The names of the variants that answer or wrap a hook."""
        return [found.plugin for found in self._calls.registry.variants_in(self._calls.spec(hook))]

    def translator(self, language: str | None) -> Translator:
        """A `Translator` into a language, with the catalogues of this set-up's plugins."""
        return _translator(courts.checked(language), self._calls.registry.folders)

    def title(self, say: Translator) -> str:
        """What players call the game, without its house rules: "Rami", or "Rami 51"."""
        return str(self._rules.title(say, with_house_rules=False))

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
    def caller(self, hook: str, /) -> Callable[..., Any]: ...
    @overload
    def caller(self, hook: Callable[P, T], /) -> Callable[P, T]: ...
    def caller(self, hook: Callable[..., Any] | str, /) -> Callable[..., Any]:
        """A quicker `ask` for one hook, to call in a loop with every argument by position."""
        if (call := self._calls.callers.get(hook)) is None:
            if not (spec := self._calls.spec(hook)).one_answer:
                raise TypeError(f"every answer to {spec.name} counts, so use ask_all")
            call = self._calls.callers[hook] = self._calls.one(spec)
        return call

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
        """Iterate over the answers to a hook that isn't `firstresult`, the ruleset's first.

        `None` is skipped, and no plugin is asked until its answer is needed.
        """
        spec = self._calls.spec(hook)
        return self._calls.every(spec, _arguments(spec, args, kwargs))

    def ask_in_turn(self, hook: Callable[..., Any] | str, /, *args: Any) -> list[tuple[str, Any]]:
        """As `ask`, but it gives the name and the answer of each plugin that had a hand in it.

        The plugin that answered comes first, and then the wrappers. The last answer counts.
        """
        spec = self._calls.spec(hook)
        return self._calls.in_turn(spec, _arguments(spec, args, {}))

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
