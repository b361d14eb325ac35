"""What a plugin says about itself, in an attribute named `plugin`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar

import attrs

from tablegame._model.moves import Move
from tablegame._model.piles import Pile
from tablegame._model.setup import Setup
from tablegame._model.state import Memory, State
from tablegame._model.steps import Step
from tablegame._words.messages import Translator

NAME = r"[a-z][a-z0-9]*(?:[-_][a-z0-9]+)*"
NextSteps = Callable[[Any, Step | None, int | None, Move | None], Sequence[Step] | None]


def _names(names: str | Sequence[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


@attrs.frozen(repr=False)
class _NoOptions:
    pass


@attrs.frozen(eq=False, init=False, repr=False)
class Declaration:
    """What every kind of plugin has: a name in lower case, a title, and a summary in one line."""

    name: str = attrs.field(validator=attrs.validators.matches_re(NAME))
    summary: str = attrs.field(default="", kw_only=True)
    title: str = attrs.field(default="", kw_only=True)


@attrs.frozen(eq=False, init=False, repr=False, kw_only=True)
class RuleDeclaration(Declaration):
    """What rulesets and variants both have."""

    options: type = _NoOptions
    rules_version: int = 1
    older_versions: Sequence[int] = ()
    parts: Sequence[object] = ()
    piles: Sequence[Pile] = ()
    memory: Sequence[Memory[Any]] = ()
    moves: Sequence[type[Move]] | None = None
    effects: Sequence[type] | None = None
    accelerator: str | None = None


@attrs.frozen(eq=False, kw_only=True)
class Ruleset(RuleDeclaration):
    """Declares a game.

    Attributes:
        players: The player counts that it allows. The first is the default.
        state: Its subclass of `State`.
        piles: Where its cards lie. With piles it needs no `view` or `imagine` hook.
        memory: Values that the engine keeps for it, besides the fields of its state.
        pack: Its cards, in the order of a sorted hand, or a function of the `Setup` that gives
            them. By default they are the usual 52.
        shown: The fields of its state, besides piles, that everybody may know. They are in every
            view, unless it has a `view` hook to word them. `"scores"` is that hook's answer.
        options: A frozen attrs class whose fields all have defaults.
        position: An attrs class in the shape of a position, for the hooks `read_position` and
            `write_position`. Without one, the state's own fields are the position.
        seats_key: The key of a position that has one entry for each seat. Without one, a position
            has the key `players`.
        view: The `TypedDict` of its keys in a view.
        moves: Its classes of move.
        effects: A subclass of `Effect` for each type of effect. Schemas are made from `view`,
            `moves` and `effects`, and allow anything where one of the three is left out.
        hooks: A module of the `@hookspec` functions that it offers to its variants.
        parts: More modules or objects with its `@hookimpl` functions.
        periods: How long a variant's `Memory` may last besides a game, such as `"round"`. The
            steps `TurnPassed` and `RoundBegan` end those two, and `state.forget(period)` any.
        rules_version: Goes up when the same events would give another result.
        older_versions: The earlier rules versions that it still replays.
        flow: A function that gives the steps to take once nothing else is due, or `None` to leave
            that to the engine. It takes the state, an ending whose time has come, and the seat and
            the move that led there, if any. The ending is taken only if it is among those steps.
            With `None` for an ending, plugins' steps have been taken, and something may come of it.
        point_worth: What one point that a step scores counts for, in the units of `rate_move`.
        trusted: For speed. Promises that its own validator accepts every move that it lists, and
            that its per-move hooks return the right types. Only the test kit then checks this.
        accelerator: The name of a module whose `accelerator(setup)` gives an `Accelerator`, or
            `None` for a set-up that it isn't right for. Without the module the game is only slower.
    """

    base: ClassVar[Sequence[object]] = ()
    """For a kind of game that the engine knows: its module of hooks, and its module of answers."""

    players: Sequence[int] = attrs.field(validator=attrs.validators.min_len(1))
    state: type[State]
    pack: Sequence[str | int] | Callable[[Setup], Sequence[str | int]] | None = None
    shown: tuple[str, ...] = attrs.field(default=(), converter=_names)
    position: type | None = None
    seats_key: str | None = None
    view: type | None = None
    hooks: object | None = None
    trusted: bool = False
    periods: Sequence[str] = ()
    flow: NextSteps | None = None
    point_worth: float = 1


@attrs.frozen(eq=False, kw_only=True)
class Variant(RuleDeclaration):
    """Declares a house rule.

    `options`, `piles`, `parts`, `moves`, `effects`, `accelerator` and the versions are as for a
    `Ruleset`.

    Attributes:
        extends: The name of its ruleset.
        memory: The values that it keeps in the state.
        players: The player counts that it allows, in place of the ruleset's. If several variants
            give them, a count must suit them all.
        without_options: Options of the ruleset that make no sense with it.
        defaults: Other defaults for options of the ruleset. If two variants differ on one,
            the user must give that option.
        prevails_over: Variants whose `defaults` give way to this variant's.
        conflicts: Variants that it can't be played with.
        standalone: It is offered as a game of its own, and its title replaces the ruleset's.
    """

    extends: str
    players: Sequence[int] | None = None
    without_options: tuple[str, ...] = attrs.field(default=(), converter=_names)
    defaults: Mapping[str, Any] = attrs.field(factory=dict)
    conflicts: tuple[str, ...] = attrs.field(default=(), converter=_names)
    prevails_over: tuple[str, ...] = attrs.field(default=(), converter=_names)
    standalone: bool = False


def title_of(plugin: Declaration, say: Translator) -> str:
    """What players call a plugin: its name, if it has no title."""
    return say(plugin.title) if plugin.title else plugin.name


def games_in_force(ruleset: Ruleset, variants: Sequence[Variant]) -> list[RuleDeclaration]:
    """The variants that are games of their own, or else the ruleset."""
    games: list[RuleDeclaration] = [variant for variant in variants if variant.standalone]
    return games or [ruleset]


def game_name(ruleset: str, variants: Iterable[Variant]) -> str:
    """The game's name: that of a variant which is a game of its own, or else the ruleset's."""
    return "+".join(sorted(variant.name for variant in variants if variant.standalone)) or ruleset


def game_and_house_rules(ruleset: Ruleset, variants: Sequence[Variant]) -> list[RuleDeclaration]:
    """The game, which may be a variant, and then the house rules."""
    house_rules = (variant for variant in variants if not variant.standalone)
    return [*games_in_force(ruleset, variants), *house_rules]


def player_counts(ruleset: Ruleset, variants: Iterable[Variant]) -> Sequence[int]:
    """The counts allowed by every variant that declares `players`, or else by the ruleset."""
    given = [variant.players for variant in variants if variant.players]
    first, *others = given or [ruleset.players]
    return [n for n in first if all(n in other for other in others)] if others else first


@attrs.frozen(eq=False, kw_only=True)
class Bot(Declaration):
    """Declares a bot.

    Attributes:
        choose: Takes a `tablegame.Decision`, and returns one of its moves.
        games: The rulesets that it plays. Without any, it plays them all.
    """

    choose: Callable[[Any], Move]
    games: tuple[str, ...] = attrs.field(default=(), converter=_names)
