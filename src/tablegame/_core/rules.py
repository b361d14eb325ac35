"""One set-up's hooks put together as rules: what is legal, and who has won."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache, partial
from itertools import chain
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast

from tablegame import cards
from tablegame._core.due import DueText
from tablegame._data.plain import Data, to_plain
from tablegame._model.chance import Chance
from tablegame._model.declarations import (
    RuleDeclaration,
    Ruleset,
    Variant,
    game_and_house_rules,
    title_of,
)
from tablegame._model.errors import PluginError, checked_language
from tablegame._model.events import Moved
from tablegame._model.moves import Move
from tablegame._model.options import Option, dropped_options, options_of
from tablegame._model.refusals import Refusal
from tablegame._model.setup import Hook, Setup
from tablegame._model.state import OUT, State
from tablegame._play.agenda import chance_asked, seats_asked
from tablegame._play.card_game import CardGame
from tablegame._play.counting import extra_card, stored_piles
from tablegame._play.flow import Flow
from tablegame._play.flow_steps import TOTALS
from tablegame._play.questions import each_once, no_answer, resolvable, untimely, without_answers
from tablegame._play.quick_moves import QuickMoves
from tablegame._play.sealing import foreseen, sealed
from tablegame._play.tracing import Tracer
from tablegame._play.viewing import view_by_declaration
from tablegame._plugins import hookspecs
from tablegame._plugins.blame import Blaming, blame, step_fault
from tablegame._plugins.calls import Calls
from tablegame._plugins.discovery import Plugin
from tablegame._plugins.probing import ignores
from tablegame._plugins.registration import Registry, register
from tablegame._words.messages import Translator

P = ParamSpec("P")
T = TypeVar("T")

_MOST_SHARED_EVENTS = 8192

Validate = Callable[[State, int, Move], Refusal | None]
Sieve = Callable[[State, int, Sequence[Move], Sequence[Move]], Sequence[Move]]
"""Takes a state, a seat, the listed moves and the moves not yet vetoed, and filters the latter."""


class Agreement(NamedTuple):
    """What players agree on before a game. Each plugin has its `options` and its version."""

    ruleset: Plugin[Ruleset]
    variants: tuple[Plugin[Variant], ...]
    options: tuple[Any, ...]
    versions: tuple[int, ...]
    players: int


class Rules:
    """The one object that lists, judges, applies and rates moves for a set-up.

    Its functions let a plugin's exceptions through; callers pass those to `blame`.
    With `checked`, even a `trusted` ruleset has its answers checked.
    """

    has_guesses = False
    """Whether its states may hold cards that a record's reader has guessed."""
    has_guessed_dealer = False
    """Whether that reader has guessed who deals, too."""

    def __init__(self, agreement: Agreement, *, checked: bool = False) -> None:
        ruleset, variants, options, versions, players = self.agreement = agreement
        self.ruleset = ruleset.declared
        self.variants = tuple(variant.declared for variant in variants)
        self.plugins: tuple[RuleDeclaration, ...] = (self.ruleset, *self.variants)
        self.is_card_game = isinstance(self.ruleset, CardGame)
        own = (TOTALS, OUT) if self.is_card_game else ()  # its state has these as fields
        declared = dict.fromkeys(memory for one in self.plugins for memory in one.memory)
        self.memories = [memory for memory in declared if memory not in own]
        self.piles = tuple(dict.fromkeys(pile for one in self.plugins for pile in one.piles))
        self.versions = {p.name: v for p, v in zip(self.plugins, versions, strict=True)}
        self._options = {p.name: o for p, o in zip(self.plugins, options, strict=True)}

        registry = register(ruleset, variants)
        self.blame, self.blaming = partial(blame, registry), partial(Blaming, registry)
        self.fault: Callable[[Hook, str], PluginError] = registry.fault
        self.step_fault = partial(step_fault, registry)
        self.changed_by: Callable[..., list[str]] = registry.changed_by
        self.is_answered = cache(registry.is_answered)
        self.can_imagine = bool(self.piles) or self.is_answered(hookspecs.imagine)
        self.known_lines = _known_lines(registry)
        self.moved = _shared_events(registry, players)
        self.folders = registry.folders
        self.dropped = dropped_options(self.plugins)
        self.calls = Calls(registry, trusted=self.ruleset.trusted and not checked)
        by_class = {kind: one for one in options for kind in type(one).__mro__}
        self.setup = Setup(self, self.calls, players, by_class)
        self.tracer = Tracer(self.setup, self.calls)
        self.flow = Flow(self.setup, registry, self.calls, self.ruleset.flow)
        self.varies_by_round = any(
            registry.changed_by(hook, using)
            for hook, spec in registry.specs.items()
            for using in ("round", "state")
            if "round" in spec.offered
        )
        self._registry, self.specs = registry, registry.specs
        self.calls.precede(
            {"apply_move": self.flow.or_answered, "apply_chance": self.flow.or_decided}
        )
        if TOTALS in self.memories:
            self.calls.precede({"scores": lambda _: TOTALS.get})
        if not (callable(self.ruleset.pack) or self._has_own(hookspecs.pack_cards)):
            self.calls.substitute({"pack_cards": lambda _: self.ruleset.pack or cards.PACK})
        self.is_sound: Callable[[State], bool] = lambda state: False
        """A short cut: true only if a state is sure to have no flaw. False says nothing."""
        self._is_checked = bool(self.piles) and bool(
            variants or checked or not (self.ruleset.trusted or self._takes_only_our_steps())
        )
        self._is_strict = checked
        self._sealed: tuple[State | None, int, Any] = None, 0, None
        self._foreseen: tuple[State | None, int] = None, 0
        self._kept: dict[Callable[[Rules], Any], Any] = {}
        if self.piles or self.ruleset.shown:
            own_view = self.calls.own(hookspecs.view) if self._has_own(hookspecs.view) else None
            view = view_by_declaration(self.ruleset.shown, own_view)
            mask = partial(self.tracer.mask, self.calls.own(hookspecs.mask_move))
            self.calls.substitute({"view": view, "mask_move": mask})
        self.bind_hooks()

    def bind_hooks(self) -> None:
        """Look up the hooks that every move needs. Call it again when `calls` has changed."""
        self.in_turn = self.setup.caller(hookspecs.to_move)
        """Who is to move in a state in which no step is due."""
        self.list_moves = self.setup.caller(hookspecs.list_moves)
        self.is_listed = self.setup.caller(hookspecs.is_listed)
        self.mask_move = self.setup.caller(hookspecs.mask_move)
        self.join_effects = self.setup.caller(hookspecs.join_effects)
        self.apply_move = self._checking(self.setup.caller(hookspecs.apply_move))
        self.apply_chance = self._checking(self.setup.caller(hookspecs.apply_chance))
        self.try_move: Callable[[State, int, Move], State | None] = self.apply_move
        """A short cut to the state after a move. `None` says nothing: then ask `apply_move`."""
        if self.is_card_game and not (self._is_strict or self.is_answered(hookspecs.apply_move)):
            quick = QuickMoves(self.setup, self.flow.followers)
            self.try_move = cast(Any, quick.make) if quick.is_usable else self.try_move
        self.ratings: Callable[[State, int, Sequence[Move]], list[float]] = self._rate_each
        self.midway: Callable[[State, int, Move], State | None] = lambda state, seat, move: None
        """A short cut to the state after a move's steps, before its `TurnEnded`."""
        self.shares_moves = False
        """Whether the same move objects are listed again and again, and not built anew."""
        self.rates_blindly = False
        """Whether `ratings` is sure to ignore what the seat doesn't know."""

        # A trusted ruleset vouches for the moves that it lists, but not for a variant's list.
        own_list = not self.changed_by(hookspecs.list_moves)
        vouched = self.ruleset.name if self.ruleset.trusted and own_list else None
        self._validators = self.calls.answerers(hookspecs.validate_move)
        self._vetoes = [veto for veto in self._validators if veto[0] != vouched]
        self.sieves: list[tuple[str, Sieve]] = [
            (plugin, partial(self._sift, validate)) for plugin, validate in self._vetoes
        ]
        validators = self._registry.implementations(hookspecs.validate_move)
        self._may_veto = cache(lambda kind: not ignores(validators, self.setup, "move", kind))
        self._adders = self.calls.answerers(hookspecs.add_moves)
        self._has_refusals_in_steps = not self.is_card_game or bool(
            self.changed_by(hookspecs.resolve_move) or not self._has_own(hookspecs.validate_move)
        )
        if self.is_card_game and self._has_refusals_in_steps:
            self.sieves.insert(0, ("", resolvable))
        if self.is_card_game and len({*self.setup.pack}) < len(self.setup.pack):
            self.sieves.insert(0, ("", each_once))
        if vouched is None and self.due_text.has_questions:
            self.sieves.insert(0, ("", without_answers))
        self.open_moves = self._sifted_moves if self.sieves or self._adders else self.list_moves
        """Where no step is due: the legal moves without the fallbacks, so perhaps none."""

        self.is_surely_legal: Callable[[State, int, Move], bool] = self.is_listed
        """A short cut where no step is due: true only if `legal_moves` would list the move."""
        if not own_list or any(plugin == "" for plugin, _ in self.sieves):
            self.is_surely_legal = lambda state, seat, move: False
        elif self._vetoes:
            self.is_surely_legal = self._is_listed_and_passes

    def ignores(self, hook: Hook, kind: type) -> bool:
        """Whether no variant's answer to a hook changes anything for a kind of move."""
        return ignores(self._registry.variants_in(hook), self.setup, "move", kind)

    def _takes_only_our_steps(self) -> bool:
        """Whether the state changes by the engine's steps alone, which can't make up a card."""
        if not self.is_card_game or any(map(self.is_answered, ("apply_move", "apply_chance"))):
            return False
        return all(step.apply.__module__.startswith("tablegame.") for step in self.due_text.steps)

    def _has_own(self, hook: Hook) -> bool:
        return any(one.plugin == self.ruleset.name for one in self.calls.answerers(hook))

    def leaves_to_the_engine(self, hook: Hook) -> bool:
        """Whether the ruleset has piles, and no answer of its own to a hook."""
        return bool(self.ruleset.piles) and not self._has_own(hook)

    @cached_property
    def due_text(self) -> DueText:
        """What writes and reads the steps that are due in a position."""
        return DueText(self._registry, self.setup)

    def to_move(self, state: State) -> tuple[int, ...]:
        """The seats that are asked a question, or else those whose turn it is."""
        return seats_asked(state) if state._due else self.in_turn(state)

    def chance(self, state: State) -> Chance | None:
        """What chance must decide where nobody is to move."""
        return chance_asked(state) if state._due else self.ask(hookspecs.next_chance, state)

    def ask(self, hook: Callable[P, T], /, *args: P.args, **_: P.kwargs) -> T:
        """A hook's one answer. Give every argument but `steps`, by position."""
        answer: T = self.calls.callers[hook](*args)
        return answer

    def ask_all(self, hook: Callable[P, T | None], /, *args: P.args, **_: P.kwargs) -> list[T]:
        """Every answer to a hook but `None`, the ruleset's first."""
        answers = []
        for _plugin, call in self.calls.answerers(hook):
            if (answer := call(*args)) is not None:
                answers.append(answer)
        return answers

    def kept(self, build: Callable[["Rules"], T]) -> T:
        """`build(rules)`, worked out once."""
        if build not in self._kept:
            self._kept[build] = build(self)
        built: T = self._kept[build]
        return built

    def pack_of(self, setup: Setup) -> tuple[Any, ...]:
        """The cards that the hooks give, unless the ruleset has a function that asks them."""
        if callable(self.ruleset.pack):
            return tuple(self.ruleset.pack(setup))
        extra = chain(*self.ask_all(hookspecs.extra_cards, setup))
        return (*self.ask(hookspecs.pack_cards, setup), *extra)

    def translator(self, language: str | None, names: Sequence[str]) -> Translator:
        """What puts this table's messages into a language, with its players' names."""
        return Translator(checked_language(language), self.folders, names)

    def title(self, say: Translator, *, with_house_rules: bool = True) -> str:
        """What players call this game."""
        titles = [title_of(one, say) for one in game_and_house_rules(self.ruleset, self.variants)]
        return " + ".join(titles) if with_house_rules else titles[0]

    def option_values(self) -> list[tuple[Option, Any]]:
        """Each option on offer, with its value as plain data."""
        return [
            (option, to_plain(getattr(self._options[option.plugin], option.name)))
            for option in options_of(self.plugins)
        ]

    def flat_options(self) -> Data:
        """The options as `new` takes them."""
        return {option.key: value for option, value in self.option_values()}

    def share(self, seat: int, move: Move) -> Moved:
        """The event of a move. It is kept in `moved`, for games that play the same move object."""
        if not self.shares_moves:
            return Moved(seat, move)
        if len(kept := self.moved[seat]) >= _MOST_SHARED_EVENTS:
            kept.clear()
        event = kept[id(move)] = Moved(seat, move)
        return event

    def legal_moves(self, state: State, seat: int) -> tuple[Move, ...]:
        """The one truth about what a seat that is to move may do."""
        moves = () if state._due else tuple(self.open_moves(state, seat))
        return moves or self.last_resorts(state, seat)

    def _answers(self, state: State, seat: int) -> tuple[Move, ...]:
        """A veto binds an answer too, as long as it leaves the seat another."""
        answers = passed = self._listed_answers(state, seat)
        may_veto = self._vetoes and any(map(self._may_veto, {*map(type, answers)}))
        for _, validate in self._vetoes if may_veto else ():
            passed = self._sift(validate, state, seat, answers, passed)
        if may_veto and self.is_card_game and self._adders:
            passed = [
                move for move in answers if move in passed or not self.veto(state, seat, move)
            ]
        answers = passed or answers
        if not answers:
            raise self.step_fault(no_answer(state, seat))
        return tuple(answers)

    def _listed_answers(self, state: State, seat: int) -> list[Move]:
        moves = (
            self._listed_and_added(state, seat) if self._adders else self.list_moves(state, seat)
        )
        question = state.question.question
        answers = [move for move in moves if move.answers == question]
        if self._has_refusals_in_steps or self._adders:
            return resolvable(state, seat, answers, [*dict.fromkeys(answers)])
        return [*dict.fromkeys(answers)] if ("", each_once) in self.sieves else answers

    def after_move(self, state: State, seat: int, move: Move) -> State:
        """The state after a move as the seat can foresee it, for a plugin that looks ahead."""
        apply_move = self.setup.caller("apply_move")
        before = self.sealed(state, seat)
        after = foreseen(lambda one: apply_move(one, seat, move), before, seat)
        self._foreseen = after, seat
        return after

    def sealed(self, state: State, seat: int) -> State:
        """A state as a seat sees it. Many moves are tried on one state, so the last is kept."""
        last, last_seat = self._foreseen
        if last is state and last_seat == seat:
            return state
        last, last_seat, seen = self._sealed
        if not ((last is state or seen is state) and last_seat == seat):
            self._sealed = state, seat, (seen := sealed(state, seat))
        return seen  # type: ignore[no-any-return]

    def last_resorts(self, state: State, seat: int) -> tuple[Move, ...]:
        """The answers or the fallbacks of a seat that has no open move. Raises `PluginError`."""
        if state._due:
            return self._answers(state, seat)
        if moves := self.fallbacks(state, seat):
            return tuple(moves)
        raise self._dead_end(state, seat)

    def fallbacks(self, state: State, seat: int) -> Sequence[Move]:
        """The moves that become legal when no other is. No validator vetoes them."""
        if not state._due:
            return self.ask(hookspecs.fallback_moves, state, seat) or ()
        answers = self._listed_answers(state, seat)
        return answers if all(self.veto(state, seat, move) for move in answers) else ()

    def candidates(self, state: State, seat: int) -> list[Move]:
        """The moves that plugins list, before any veto, and the fallbacks."""
        moves = self._listed_and_added(state, seat)
        return moves + [move for move in self.fallbacks(state, seat) if move not in moves]

    def _listed_and_added(self, state: State, seat: int) -> list[Move]:
        listed = self.list_moves(state, seat)
        return list(chain(listed, *self.ask_all(hookspecs.add_moves, state, seat, listed)))

    def refusal(self, state: State, seat: int, move: Move) -> Refusal | None:
        """Why a move can't be made: by the rules that resolve it, or else by a validator."""
        resolved = untimely(state, move) or self.ask(
            hookspecs.resolve_move, state, seat, move, False
        )
        return resolved if isinstance(resolved, Refusal) else self.veto(state, seat, move)

    def veto(self, state: State, seat: int, move: Move) -> Refusal | None:
        """The first objection of any validator, the ruleset's own included."""
        validators = self._vetoes if move.answers else self._validators
        if self._is_granted(state, seat, move):
            validators = [one for one in validators if one[0] != self.ruleset.name]
        return untimely(state, move) or _objection(validators, self.sealed(state, seat), seat, move)

    def _is_granted(self, state: State, seat: int, move: Move) -> bool:
        """In a card game, a move that a variant adds needn't pass the game's own validator."""
        if not (self.is_card_game and self._adders):
            return False
        listed = self.list_moves(state, seat)
        added = (
            add(state, seat, listed) for name, add in self._adders if name != self.ruleset.name
        )
        return any(move in (more or ()) for more in added)

    def _rate_each(self, state: State, seat: int, moves: Sequence[Move]) -> list[float]:
        rate_move = self.setup.caller(hookspecs.rate_move)
        return [rate_move(state, seat, move) or 0 for move in moves]

    def _sifted_moves(self, state: State, seat: int) -> Sequence[Move]:
        moves = listed = self.list_moves(state, seat)
        for _, sieve in self.sieves:
            moves = sieve(state, seat, listed, moves)
        added: list[Move] = []
        for _, add_moves in self._adders:
            if more := add_moves(state, seat, listed):
                known = [*added, *moves] if self.is_card_game else added
                more = [m for m in more if m not in known] if known else more
                added += [m for m in more if not (m.answers or self.refusal(state, seat, m))]
        return [*moves, *added] if added else moves

    def _is_listed_and_passes(self, state: State, seat: int, move: Move) -> bool:
        listed = self.is_listed(state, seat, move)
        return listed and _objection(self._vetoes, self.sealed(state, seat), seat, move) is None

    def _sift(
        self,
        validate: Validate,
        state: State,
        seat: int,
        listed: Sequence[Move],
        moves: Sequence[Move],
    ) -> list[Move]:
        state = self.sealed(state, seat)
        return [move for move in moves if validate(state, seat, move) is None]

    def _checking(self, change: Callable[..., State | None]) -> Callable[..., State | None]:
        """The same change, but it raises `PluginError` where it would give a broken state."""

        def checked(*arguments: Any) -> State | None:
            if (after := change(*arguments)) is not None and not self.is_sound(after):
                piles = self.setup.table(stored_piles)
                has_extra = piles(after) != piles(arguments[0]) and extra_card(after)
                flaw = "a card is in two places, or is not of the pack" if has_extra else None
                if flaw := flaw or after.flaw():
                    raise self.step_fault(f"leaves a broken state: {flaw}", "apply_move")
            return after

        return checked if self._is_checked else change

    def _dead_end(self, state: State, seat: int) -> PluginError:
        vetoes: dict[tuple[str, str], str] = {}
        for move in self.candidates(state, seat):
            for plugin, validate in self._validators:
                if (refusal := validate(self.sealed(state, seat), seat, move)) is not None:
                    told = f"{plugin!r} vetoes {move} ({refusal.code}: {refusal.message})"
                    vetoes.setdefault((plugin, refusal.code), told)
                    break
        culprits = [plugin for plugin, _ in vetoes] or [plugin.name for plugin in self.plugins]
        cause = "; ".join(vetoes.values()) or "none is listed"
        return PluginError(
            f"plugin {' or '.join(map(repr, dict.fromkeys(culprits)))}: dead end: seat {seat} is to"
            f" move, but has no legal move and no fallback_move: {cause}"
        )


def _objection(
    validators: Sequence[tuple[str, Validate]], state: State, seat: int, move: Move
) -> Refusal | None:
    for _, validate in validators:
        if (refusal := validate(state, seat, move)) is not None:
            return refusal
    return None


@lru_cache(maxsize=64)
def _known_lines(registry: Registry) -> dict[str, Moved]:
    """The event that each line of a record has meant. Replay still checks that it is legal."""
    return {}


@lru_cache(maxsize=64)
def _shared_events(registry: Registry, players: int) -> list[dict[int, Moved]]:
    """Each seat's events by the `id` of their move. An event keeps its move alive."""
    return [{} for _ in range(players)]
