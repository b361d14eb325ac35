"""What stays the same through a game, as plugins see it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, ParamSpec, TypeVar

from tablegame._model.errors import PluginError
from tablegame._plugins.calls import Hooks

P = ParamSpec("P")
T = TypeVar("T")


class Setup:
    """A ruleset with its variants, options and number of players.

    All games that are set up alike share one, so it holds nothing of any single game.
    """

    def __init__(
        self, hooks: Hooks, players: int, options: Mapping[type, Any], versions: Mapping[str, int]
    ) -> None:
        self._hooks = hooks
        self._players = players
        self._options = options
        self._versions = versions
        self._tables: dict[Callable[[Setup], Any], Any] = {}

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

    def rules_version(self, plugin: str) -> int:
        """The version of a plugin's rules in force: an older one when an old record replays."""
        return self._versions[plugin]

    def table(self, build: Callable[["Setup"], T]) -> T:
        """`build(setup)`, worked out once. `build` is a class or a module-level function."""
        if build not in self._tables:
            self._tables[build] = build(self)
        table: T = self._tables[build]
        return table

    def ask(self, hook: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a `firstresult` hook: a variant's answer, or else the ruleset's."""
        answer: T = self._hooks.ask(hook.__name__, *args, **kwargs)
        return answer

    def ask_all(
        self, hook: Callable[P, T | None], /, *args: P.args, **kwargs: P.kwargs
    ) -> Iterator[T]:
        """Call any other hook: each answer but `None`, the ruleset's first, as they are needed."""
        return self._hooks.ask_all(hook.__name__, *args, **kwargs)

    def fault(self, hook: Callable[..., object], problem: str) -> PluginError:
        """The error to raise for an answer that makes no sense. It names who may have given it."""
        return self._hooks.fault(hook.__name__, problem)

    def __deepcopy__(self, memo: object) -> "Setup":
        return self


def _ask_teams(setup: Setup) -> tuple[tuple[int, ...], ...]:
    teams = tuple(map(tuple, setup._hooks.ask("teams", setup)))
    if not all(teams) or sorted(sum(teams, ())) != list(range(setup.players)):
        raise setup._hooks.fault("teams", f"gave {teams}; each seat belongs in exactly one team")
    return teams
