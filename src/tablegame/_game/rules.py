"""One set-up's hooks put together as rules: what is legal, and what follows from it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tablegame._model.chance import Chance
from tablegame._model.errors import PluginError
from tablegame._model.events import Drawn, Ended, Move, Moved, Outcome, Refusal
from tablegame._model.plain import Data, to_plain
from tablegame._plugins.calls import Answerer
from tablegame._plugins.declarations import RuleDeclaration, Ruleset, Variant
from tablegame._plugins.discovery import Plugin
from tablegame._plugins.options import Option, options_of
from tablegame._plugins.registration import register
from tablegame._plugins.setup import Setup
from tablegame._plugins.state import State

FINISHED = "finished"
_KNOWN_LINES = 50_000


class Rules:
    """Pure functions of a state, shared by all games that are set up alike.

    They let a plugin's exceptions through; callers pass those to `hooks.blame`.
    """

    def __init__(
        self,
        ruleset: Plugin[Ruleset],
        variants: tuple[Plugin[Variant], ...],
        options: tuple[Any, ...],
        versions: tuple[int, ...],
        players: int,
    ) -> None:
        self.ruleset = ruleset.declared
        self.variants = tuple(variant.declared for variant in variants)
        self.plugins: tuple[RuleDeclaration, ...] = (self.ruleset, *self.variants)
        self.memories = [memory for variant in self.variants for memory in variant.memory]
        self.versions = {p.name: v for p, v in zip(self.plugins, versions, strict=True)}
        self._options = {p.name: o for p, o in zip(self.plugins, options, strict=True)}
        self.hooks = hooks = register(ruleset, variants)
        self.setup = Setup(hooks, players, {type(o): o for o in options}, self.versions)
        self.known_lines: dict[str, tuple[int, Move]] = {}

        trusted = self.ruleset.trusted
        self.to_move: Callable[[State], tuple[int, ...]] = self._per_move("to_move")
        self.apply_move: Callable[[State, int, Move], State] = self._per_event("apply_move")
        self._apply_chance = self._per_event("apply_chance")
        self._list_moves: Callable[[State, int], Sequence[Move]] = self._per_move("list_moves")
        self._fallback_move = self._per_move("fallback_move")
        self.rate_move: Callable[[State, int, Move], float | None] = self._per_move("rate_move")
        self._adders = hooks.answerers("add_moves")
        self._all_validators = hooks.answerers("validate_move")
        self._validators = hooks.answerers("validate_move", variants_only=trusted)
        self.open_moves = (
            self._sifted_moves if self._adders or self._validators else self._list_moves
        )
        self.next_chance: Callable[[State], Chance | None] = self._per_move("next_chance")
        self._may_skip_listing = bool(hooks.answerers("is_listed")) and not (
            hooks.changed_by_variant("list_moves")
        )
        self.is_legal: Callable[[State, int, Move], bool] = self._is_legal
        self._is_listed = self._per_move("is_listed")
        if self._may_skip_listing and not self._validators:
            self.is_legal = self._is_listed

    def _per_move(self, name: str) -> Callable[..., Any]:
        return self.hooks.direct(name) if self.ruleset.trusted else partial(self.hooks.ask, name)

    def _per_event(self, name: str) -> Callable[..., State]:
        sure = self.ruleset.trusted and not self.hooks.wrapped(name)
        return self.hooks.direct(name) if sure else partial(self._ask_state, name)

    def option_values(self) -> list[tuple[Option, Any]]:
        """Each option on offer, with its value as plain data."""
        return [
            (option, to_plain(getattr(self._options[option.plugin], option.name)))
            for option in options_of(self.plugins)
        ]

    def flat_options(self) -> Data:
        """The options as `new` takes them."""
        return {option.key: value for option, value in self.option_values()}

    def legal_moves(self, state: State, seat: int) -> tuple[Move, ...]:
        """The one truth about what a seat that is to move may do."""
        return tuple(self.open_moves(state, seat) or self.last_resort(state, seat))

    def _sifted_moves(self, state: State, seat: int) -> Sequence[Move]:
        moves = listed = self._list_moves(state, seat)
        if self._validators:
            moves = self._passed(self._validators, state, seat, listed)
        for adder in self._adders:
            if (more := adder.call(state, seat, listed)) is not None:
                self.hooks.checked("add_moves", adder.plugin, more)
                moves = [*moves, *self._passed(self._all_validators, state, seat, more)]
        return moves

    def _passed(
        self, validators: Sequence[Answerer], state: State, seat: int, moves: Sequence[Move]
    ) -> list[Move]:
        return [move for move in moves if self._objection(validators, state, seat, move) is None]

    def candidates(self, state: State, seat: int) -> list[Move]:
        """The moves that plugins list, before any veto, and the fallback."""
        listed = self._list_moves(state, seat)
        moves = list(listed)
        for more in self.hooks.ask_all("add_moves", state, seat, listed):
            moves += more
        fallback = self.hooks.ask("fallback_move", state, seat)
        return moves if fallback is None or fallback in moves else [*moves, fallback]

    def refusal(self, state: State, seat: int, move: Move) -> Refusal | None:
        """The first objection of any validator, the ruleset's own included."""
        return self._objection(self._all_validators, state, seat, move)

    def _objection(
        self, validators: Sequence[Answerer], state: State, seat: int, move: Move
    ) -> Refusal | None:
        for validator in validators:
            if (answer := validator.call(state, seat, move)) is not None:
                refusal: Refusal = self.hooks.checked("validate_move", validator.plugin, answer)
                return refusal
        return None

    def _is_legal(self, state: State, seat: int, move: Move) -> bool:
        """True only if `legal_moves` would list the move. False says nothing."""
        return (
            self._may_skip_listing
            and self._is_listed(state, seat, move)
            and self._objection(self._validators, state, seat, move) is None
        )

    def last_resort(self, state: State, seat: int) -> tuple[Move]:
        """The fallback, for a seat with no move open to it."""
        fallback: Move | None = self._fallback_move(state, seat)
        if fallback is None:
            names = " or ".join(repr(plugin.name) for plugin in self.plugins)
            raise PluginError(
                f"plugin {names}: dead end: seat {seat} is to move, but has no legal move"
                " and no fallback_move"
            )
        return (fallback,)

    def remember_line(self, line: str, event: Moved) -> None:
        """Keep the event that a line of a record meant, so that it is parsed once."""
        if len(self.known_lines) >= _KNOWN_LINES:
            self.known_lines.clear()
        self.known_lines[line] = event.seat, event.move

    def after(self, state: State, event: Moved | Drawn | Ended) -> State:
        """One step of the fold, for an event that is known to be valid."""
        if isinstance(event, Moved):
            return self.apply_move(state, event.seat, event.move)
        if isinstance(event, Drawn):
            return self._apply_chance(state, event)
        return state

    def _ask_state(self, name: str, *args: Any) -> State:
        state: State | None = self.hooks.ask(name, *args)
        if state is None:
            raise self.hooks.fault(name, "returned None, not the next state")
        return state

    def outcome(self, state: State, ended: Ended | None = None) -> Outcome:
        """Rank the teams. One with a seat that forfeits comes last."""
        players, teams = self.setup.players, self.setup.teams
        scores = tuple(self.hooks.ask("scores", state))
        if len(scores) != players:
            raise self.hooks.fault("scores", f"gave {len(scores)} scores for {players} seats")
        forfeit = set(ended.forfeit if ended else ())
        standing = {
            team: (True, max(self.hooks.ask("merit", state, seat) for seat in team))
            if forfeit.isdisjoint(team)
            else (False, ())
            for team in teams
        }
        ranks = [0] * players
        winners: list[int] = []
        for team, own in standing.items():
            rank = 1 + sum(other > own for other in standing.values())
            for seat in team:
                ranks[seat] = rank
            if rank == 1 and own[0] and (ended is None or forfeit):
                winners += team
        reason = ended.reason if ended else FINISHED
        return Outcome(tuple(sorted(winners)), scores, tuple(ranks), reason)
