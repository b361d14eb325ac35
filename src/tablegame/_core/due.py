"""The steps that are still due, to and from the lines of a position.

A line is written as Python would call the step: `Transfer(passed[0], hands[1])`. Reading one runs
no code but the constructors of the set-up's own steps, moves and values.
"""

import ast
import inspect
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import attrs

from tablegame._model.errors import bad_position
from tablegame._model.moves import Move
from tablegame._model.piles import OUT_OF_PLAY, Pile
from tablegame._model.setup import Setup
from tablegame._model.state import Memory, State
from tablegame._model.steps import Step
from tablegame._play import agenda, card_rounds, card_steps, flow_steps, steps, table_steps, waiting
from tablegame._plugins.registration import ENGINE, Registry
from tablegame._words.messages import Phrase
from tablegame._words.wording import Worded, brief, reworded

_ENGINES = agenda, card_rounds, card_steps, flow_steps, steps, table_steps, waiting
_LONGEST_LINE, _MOST_LINES = 5000, 500


class DueText:
    """Writes and reads the steps of one set-up."""

    def __init__(self, registry: Registry, setup: Setup) -> None:
        self._setup = setup
        self._classes: dict[str, type] = {"Phrase": Phrase}
        self._names: dict[type, str] = {Phrase: "Phrase"}
        for plugin, members in _members(registry):
            for kind in filter(_is_a_value_class, members):
                self._learn(kind, plugin)
        self.moves = [kind for kind in self._names if issubclass(kind, Move) and kind is not Move]
        """The classes of move that the plugins' modules have."""
        self.steps = [kind for kind in self._names if issubclass(kind, Step)]
        """The same for steps, with the engine's."""

    @property
    def has_questions(self) -> bool:
        """Whether any plugin has a class of move that answers a question."""
        return any(kind.answers for kind in self.moves)

    def _learn(self, kind: type, plugin: str) -> str:
        if kind not in self._names:
            owner = "" if plugin == ENGINE else f"{plugin.replace('-', '_')}."
            name = self._names[kind] = owner + kind.__name__
            self._classes[name] = kind
        return self._names[kind]

    def write(self, value: Any) -> str:
        """A step, or a value within one. Raises `TypeError` for a value that can't be written."""
        kind = type(value)
        if value is None or kind in (bool, int, float, str):
            return repr(value)
        if isinstance(value, Pile):
            return repr(value)
        if isinstance(value, Memory):
            return f"Memory({value.name!r})"
        if isinstance(value, type):
            return self._learn(value, "house")
        if isinstance(value, str):
            return f"Phrase({str(value)!r})" if kind is Phrase else repr(str(value))
        if isinstance(value, Mapping):
            return f"{{{', '.join(f'{key!r}: {self.write(one)}' for key, one in value.items())}}}"
        if kind in (tuple, list, range):
            return f"[{', '.join(map(self.write, value))}]"
        if not _is_a_value_class(kind):
            raise TypeError(f"a step that waits has a {kind.__name__}, which no position can hold")
        return f"{self._learn(kind, 'house')}({', '.join(self._arguments(value))})"

    def _arguments(self, value: Any) -> Iterator[str]:
        if isinstance(value, tuple):
            yield from map(self.write, value if hasattr(value, "_fields") else [[*value]])
            return
        by_position = True
        for field in sorted(attrs.fields(type(value)), key=lambda field: bool(field.kw_only)):
            if not field.init or getattr(value, field.name) == field.default:
                by_position = by_position and not field.init
            else:
                name = "" if by_position and not field.kw_only else f"{field.alias}="
                yield name + self.write(getattr(value, field.name))

    def read(self, lines: Sequence[str]) -> tuple[Step, ...]:
        """The steps of some lines. Raises `SetupError`."""
        if len(lines) > _MOST_LINES:
            raise bad_position(Worded("due has more than {most} steps", most=_MOST_LINES))
        return tuple(map(self._step, lines))

    def _step(self, line: str) -> Step:
        try:
            if len(line) > _LONGEST_LINE:
                raise ValueError(Worded("it is too long"))
            if not isinstance(step := self._value(ast.parse(line, mode="eval").body), Step):
                raise ValueError(Worded("it is no step"))
        except Exception as error:
            cause = brief(getattr(error, "msg", None) or str(error))
            is_ours = error.args and isinstance(error.args[0], Worded)
            why = reworded(cause, error.args[0] if is_ours else Worded("it is no step"))
            problem = Worded("due can't have {line}: {why}", line=brief(line), why=why)
            raise bad_position(problem) from None
        return step

    def _value(self, node: ast.expr) -> Any:
        match node:
            case ast.List(items):
                return tuple(map(self._value, items))
            case ast.Dict(keys, values):
                pairs = zip(keys, map(self._value, values), strict=True)
                return {ast.literal_eval(key or node): value for key, value in pairs}
            case ast.Subscript(ast.Name(name), ast.Constant(int(index))):
                pile = self._named(name)
                if not 0 <= index < max(self._setup.players, len(self._setup.pack)):
                    raise ValueError(Worded("there is no {name}[{index}]", name=name, index=index))
                return pile[index]
            case ast.Name() | ast.Attribute():
                return self._named(ast.unparse(node))
            case ast.Call(ast.Name("Memory"), [ast.Constant(name)]):
                return {memory.name: memory for memory in self._setup.memories}[name]
            case ast.Call(kind, given, named):
                keywords = {str(one.arg): self._value(one.value) for one in named}
                return self._value(kind)(*map(self._value, given), **keywords)
        return ast.literal_eval(node)

    def _named(self, name: str) -> Any:
        piles = {pile.name: pile for pile in (*self._setup.piles, OUT_OF_PLAY)}
        if (found := piles.get(name) or self._classes.get(name)) is None:
            raise ValueError(Worded("these rules have no {name}", name=name))
        return found


def _members(registry: Registry) -> Iterator[tuple[str, Iterable[Any]]]:
    """What the engine, the ruleset's package, and the modules of each plugin's hooks hold."""
    for module in _ENGINES:
        yield ENGINE, [one for one in vars(module).values() if _is_a_step_class(one)]
    yield ENGINE, [Move]
    package = registry.state_class.__module__.partition(".")[0]
    inside = [] if registry.base else [n for n in [*sys.modules] if n.startswith(f"{package}.")]
    for name in sorted(inside):
        yield registry.ruleset, [*vars(sys.modules[name]).values()]
    found = [one for hook in registry.specs for one in registry.implementations(hook)]
    for one in sorted(found, key=lambda one: (one.plugin != registry.ruleset, one.plugin)):
        if one.plugin != ENGINE:
            yield one.plugin, [*getattr(inspect.unwrap(one.function), "__globals__", {}).values()]


def _is_a_step_class(kind: object) -> bool:
    return type(kind) is type and issubclass(kind, Step)


def _is_a_value_class(kind: object) -> bool:
    """A step, a move, or a tuple or attrs class that one of those may hold."""
    if type(kind) is not type or kind is tuple or issubclass(kind, State | Memory):
        return False
    is_engines = kind.__module__.startswith("tablegame.")
    return issubclass(kind, Step | Move) or (
        not is_engines and (issubclass(kind, tuple) or attrs.has(kind))
    )
