"""What stays the same through a game, as plugins see it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, ParamSpec, Protocol, TypeVar, overload

from tablegame._model.errors import PluginError, checked_language
from tablegame._model.moves import Move
from tablegame._model.rounds import KeptByRound
from tablegame._words.messages import Translator

P = ParamSpec("P")
T = TypeVar("T")
Call = Callable[..., Any]
Hook = Callable[..., object] | str
"""A hook's name, or any function of that name."""

_translator = lru_cache(256)(Translator)  # one shared instance, so that it can key a cache


class _Calls(Protocol):
    """What a set-up needs of `_plugins.calls`."""

    callers: dict[Hook, Call]

    def arguments(self, hook: Hook, args: tuple[Any, ...], named: Mapping[str, Any]) -> Any: ...
    def every(self, hook: Hook, *arguments: Any) -> Iterator[Any]: ...
    def in_turn(self, hook: Hook, *arguments: Any) -> list[tuple[str, Any]]: ...


class _Rules(Protocol):
    """What a set-up and its states need of `_core.rules`."""

    ruleset: Any
    folders: tuple[str, ...]
    memories: list[Any]
    piles: tuple[Any, ...]
    versions: dict[str, int]
    dropped: dict[str, str]
    flow: Any
    varies_by_round: bool
    changed_by: Callable[..., list[str]]
    fault: Callable[[Hook, str], PluginError]

    def title(self, say: Translator, *, with_house_rules: bool) -> str: ...
    def ignores(self, hook: Hook, kind: type) -> bool: ...

    def pack_of(self, setup: "Setup") -> tuple[Any, ...]: ...

    def to_move(self, state: Any) -> tuple[int, ...]: ...

    def legal_moves(self, state: Any, seat: int) -> tuple[Move, ...]: ...
    def after_move(self, state: Any, seat: int, move: Move) -> Any: ...


class Setup:
    """A ruleset with its variants, options and number of players.

    All games that are set up alike share one, so it holds nothing of any single game. Wherever it
    takes a `hook`, that is the hook's name, or any function of that name.
    """

    def __init__(
        self, rules: _Rules, calls: _Calls, players: int, options: Mapping[type, Any]
    ) -> None:
        self._rules = rules
        self._calls = calls
        self._players = players
        self._options = options
        self.piles = rules.piles
        """Each `Pile` that the ruleset and its variants declare."""
        self._built: dict[Callable[[Setup], Any], Any] = {}
        self._by_round: dict[object, KeptByRound] = {}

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
        """Each `Memory` that the ruleset and its variants declare."""
        return tuple(self._rules.memories)

    @property
    def pack(self) -> tuple[Any, ...]:
        """Every card of a game that has piles, with each as often as it comes."""
        return self.table(self._rules.pack_of)

    def team_of(self, seat: int) -> tuple[int, ...]:
        """A seat and its partners."""
        return next(team for team in self.teams if seat in team)

    def options(self, kind: type[T]) -> T:
        """The options of the plugin whose options class is `kind`."""
        options: T = self._options[kind]
        return options

    def is_dropped(self, option: str) -> bool:
        """Whether a variant plays without this option of the ruleset's."""
        return option in self._rules.dropped

    def is_changed(self, hook: Hook, *, using: str | None = None) -> bool:
        """Whether a variant answers or wraps a hook.

        With `using`, a variant counts only if its function takes the argument of that name.
        """
        return bool(self._rules.changed_by(hook, using))

    def is_changed_for(self, hook: Hook, moves: Iterable[type[Move]]) -> bool:
        """Whether a variant may change a hook's answer for a move of one of these very classes."""
        return not all(self._rules.ignores(hook, kind) for kind in moves)

    def changed_by(self, hook: Hook) -> list[str]:
        """The names of the variants that answer or wrap a hook."""
        return [*self._rules.changed_by(hook)]

    def translator(self, language: str | None) -> Translator:
        """A `Translator` into a language, with the catalogues of this set-up's plugins."""
        return _translator(checked_language(language), self._rules.folders)

    def title(self, say: Translator) -> str:
        """What players call the game, without its house rules: "Rami", or "Rami 51"."""
        return self._rules.title(say, with_house_rules=False)

    def rules_version(self, plugin: str) -> int:
        """The version of a plugin's rules in force: an older one when an old record replays."""
        return self._rules.versions[plugin]

    def table(self, build: Callable[["Setup"], T]) -> T:
        """`build(setup)`, worked out once. `build` is a class or a module-level function."""
        if build not in self._built:
            self._built[build] = build(self)
        return self._built[build]  # type: ignore[no-any-return]

    def for_round(
        self, build: Callable[["Setup", Any], T], round: int, memory: Mapping[str, Any]
    ) -> T:
        """`build(setup, state)`, kept for each round and for the memories that it reads.

        `memory` is a state's, or a view. The `state` that `build` gets has only a `setup`, a
        `round`, and the memories that everybody sees. Unless `varies_by_round`, all rounds are 1.
        """
        if (kept := self._by_round.get(build)) is None:
            kept = self._by_round[build] = KeptByRound(self, build)
        built: T = kept.get(max(round, 1) if self.varies_by_round else 1, memory)
        return built

    @property
    def varies_by_round(self) -> bool:
        """Whether a variant answers a hook that offers `round`, and names that or `state`."""
        return self._rules.varies_by_round

    @overload
    def caller(self, hook: str, /) -> Callable[..., Any]: ...
    @overload
    def caller(self, hook: Callable[P, T], /) -> Callable[P, T]: ...
    def caller(self, hook: Hook, /) -> Callable[..., Any]:
        """A quicker `ask` for one hook, to call in a loop with every argument by position."""
        return self._calls.callers[hook]

    @overload
    def ask(self, hook: str, /, *args: Any, **kwargs: Any) -> Any: ...
    @overload
    def ask(self, hook: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T: ...
    def ask(self, hook: Hook, /, *args: Any, **kwargs: Any) -> Any:
        """Call a `firstresult` hook: a variant's answer, or else the ruleset's."""
        return self._calls.callers[hook](*self._calls.arguments(hook, args, kwargs))

    @overload
    def ask_all(self, hook: str, /, *args: Any, **kwargs: Any) -> Iterator[Any]: ...
    @overload
    def ask_all(
        self, hook: Callable[P, T | None], /, *args: P.args, **kwargs: P.kwargs
    ) -> Iterator[T]: ...
    def ask_all(self, hook: Hook, /, *args: Any, **kwargs: Any) -> Iterator[Any]:
        """Iterate over the answers to a hook that isn't `firstresult`, the ruleset's first.

        `None` is skipped, and no plugin is asked until its answer is needed.
        """
        return self._calls.every(hook, *self._calls.arguments(hook, args, kwargs))

    def ask_in_turn(self, hook: Hook, /, *args: Any) -> list[tuple[str, Any]]:
        """As `ask`, but it gives the name and the answer of each plugin that had a hand in it.

        The plugin that answered comes first, and then the wrappers. The last answer counts.
        """
        return self._calls.in_turn(hook, *self._calls.arguments(hook, args, {}))

    def fault(self, hook: Hook, problem: str) -> PluginError:
        """The error to raise for an answer that makes no sense. It names who may have given it."""
        return self._rules.fault(hook, problem)

    def __deepcopy__(self, memo: object) -> "Setup":
        return self


def _ask_teams(setup: Setup) -> tuple[tuple[int, ...], ...]:
    teams = tuple(map(tuple, setup.ask("teams", setup)))
    if not all(teams) or sorted(sum(teams, ())) != list(range(setup.players)):
        raise setup.fault("teams", f"gave {teams}; each seat belongs in exactly one team")
    return teams
