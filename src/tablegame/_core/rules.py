"""One set-up's hooks put together as rules: what is legal, and who has won."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any

from tablegame._model.errors import PluginError
from tablegame._model.events import Ended, Move, Moved, Outcome, Refusal
from tablegame._model.messages import Translator
from tablegame._model.plain import Data, to_plain
from tablegame._plugins import hookspecs
from tablegame._plugins.accelerator import accelerator_for, quicker_hooks
from tablegame._plugins.calls import Calls
from tablegame._plugins.declarations import RuleDeclaration, Ruleset, Variant
from tablegame._plugins.discovery import Plugin
from tablegame._plugins.dispatcher import PER_MOVE, Dispatcher
from tablegame._plugins.options import Option, dropped_options, options_of
from tablegame._plugins.registration import Registry, conflict, register
from tablegame._plugins.setup import Setup
from tablegame._plugins.state import State

FINISHED = "finished"
_MOST_SHARED_EVENTS = 8192

Validator = tuple[str, Callable[[State, int, Move], Refusal | None]]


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

        registry = register(ruleset, variants)
        self.known_lines = _known_lines(registry)
        self.moved = _shared_events(registry, players)
        self.folders = registry.folders
        self._registry = registry
        by_kind = {type(one): one for one in options}
        unchecked = [hook.__name__ for hook in PER_MOVE] if self.ruleset.trusted else []
        self.setup = Setup(
            Calls(registry, unchecked),
            players,
            by_kind,
            self.versions,
            dropped_options(self.plugins),
        )
        self.accelerator = accelerator_for(self.ruleset.accelerator, self.setup, registry)
        quicker = quicker_hooks(self.accelerator)
        self._shares_moves = bool(quicker)  # a rule book builds its moves anew
        self.hooks = hooks = Dispatcher(Calls(registry, unchecked, quicker))

        # A trusted ruleset vouches for the moves that it lists, but not for a variant's list.
        own_list = not hooks.changed_by(hookspecs.list_moves)
        vouched = self.ruleset.name if self.ruleset.trusted and own_list else None
        self._validators: Sequence[Validator] = hooks.answerers(hookspecs.validate_move)
        self._sieves = [validator for validator in self._validators if validator[0] != vouched]
        self.quick_sieves = {
            v.name: sieve
            for v in self.variants
            if (sieve := accelerator_for(v.accelerator, self.setup, registry).valid_moves)
        }
        self._other_sieves = [one for one in self._sieves if one[0] not in self.quick_sieves]
        self._adders = hooks.answerers(hookspecs.add_moves)
        sifts = self._sieves or self._adders
        self.open_moves = self._sifted_moves if sifts else hooks.list_moves
        """The legal moves, unless there are none and a fallback is due."""
        self._has_choice_of_fallbacks = hooks.is_answered(hookspecs.fallback_moves)

        self.is_surely_legal: Callable[[State, int, Move], bool] = hooks.is_listed
        """A short cut: true only if `legal_moves` would list the move. False says nothing."""
        if not own_list:
            self.is_surely_legal = lambda state, seat, move: False
        elif self._sieves:
            self.is_surely_legal = self._is_listed_and_passes

    @cached_property
    def plain_hooks(self) -> Dispatcher:
        """The hooks with no accelerator and nothing taken on trust, for the test kit."""
        return Dispatcher(Calls(self._registry))

    def translator(self, language: str | None, names: Sequence[str]) -> Translator:
        """What puts this table's messages into a language, with its players' names."""
        return Translator(language, self.folders, names)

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
        """The event of a move, which is kept in `moved` for other games that make the very same."""
        if not self._shares_moves:
            return Moved(seat, move)
        if len(kept := self.moved[seat]) >= _MOST_SHARED_EVENTS:
            kept.clear()
        event = kept[id(move)] = Moved(seat, move)
        return event

    def legal_moves(self, state: State, seat: int) -> tuple[Move, ...]:
        """The one truth about what a seat that is to move may do."""
        return tuple(self.open_moves(state, seat)) or self.last_resorts(state, seat)

    def last_resorts(self, state: State, seat: int) -> tuple[Move, ...]:
        """The legal moves of a seat that has no open move. There must be one."""
        if moves := self.fallbacks(state, seat):
            return tuple(moves)
        raise self._dead_end(state, seat)

    def fallbacks(self, state: State, seat: int) -> Sequence[Move]:
        """The moves that become legal when no other is. No validator vetoes them."""
        hooks = self.hooks
        single = hooks.fallback_move(state, seat)
        several = hooks.fallback_moves(state, seat) if self._has_choice_of_fallbacks else None
        if several is None:
            return () if single is None else (single,)
        offering = hooks.changed_by(hookspecs.fallback_moves)
        for plugin, answer in hooks.answerers(hookspecs.fallback_move):
            rival = plugin != self.ruleset.name and offering and plugin not in offering
            if rival and answer(state, seat) is not None:
                raise conflict([plugin, offering[0]], "what a seat with no move does")
        return several

    def candidates(self, state: State, seat: int) -> list[Move]:
        """The moves that plugins list, before any veto, and the fallbacks."""
        listed = self.hooks.list_moves(state, seat)
        moves = [*listed, *(m for more in self.hooks.add_moves(state, seat, listed) for m in more)]
        return moves + [move for move in self.fallbacks(state, seat) if move not in moves]

    def refusal(self, state: State, seat: int, move: Move) -> Refusal | None:
        """Why a move can't be made: by the rules that resolve it, or else by a validator."""
        resolved = self.hooks.resolve_move(state, seat, move, False)
        return resolved if isinstance(resolved, Refusal) else self.veto(state, seat, move)

    def veto(self, state: State, seat: int, move: Move) -> Refusal | None:
        """The first objection of any validator, the ruleset's own included."""
        return _objection(self._validators, state, seat, move)

    def ratings(self, state: State, seat: int, moves: Sequence[Move]) -> list[float]:
        """How good the ruleset's heuristic finds each move."""
        if (rate_moves := self.accelerator.rate_moves) is not None:
            return rate_moves(state, seat, moves)
        return [self.hooks.rate_move(state, seat, move) or 0 for move in moves]

    def outcome(self, state: State, ended: Ended | None) -> Outcome:
        """Rank the teams. One with a seat that forfeits comes last."""
        players, teams = self.setup.players, self.setup.teams
        scores = tuple(self.hooks.scores(state))
        if len(scores) != players:
            problem = f"gave {len(scores)} scores for {players} seats"
            raise self.hooks.fault(hookspecs.scores, problem)
        forfeit = set(ended.forfeit if ended else ())
        standing = {
            team: (True, max(self.hooks.merit(state, seat) for seat in team))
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

    def _sifted_moves(self, state: State, seat: int) -> Sequence[Move]:
        moves = listed = self.hooks.list_moves(state, seat)
        sieves = self._other_sieves
        for valid_moves in self.quick_sieves.values():
            if (valid := valid_moves(state, seat, listed)) is None:
                sieves = self._sieves
            elif valid is not listed:
                moves = valid if moves is listed else [move for move in moves if move in valid]
        if sieves:
            moves = [move for move in moves if _objection(sieves, state, seat, move) is None]
        for _, add_moves in self._adders:
            if more := add_moves(state, seat, listed):
                moves = [*moves, *[move for move in more if not self.refusal(state, seat, move)]]
        return moves

    def _is_listed_and_passes(self, state: State, seat: int, move: Move) -> bool:
        listed = self.hooks.is_listed(state, seat, move)
        return listed and _objection(self._sieves, state, seat, move) is None

    def _dead_end(self, state: State, seat: int) -> PluginError:
        vetoes: dict[tuple[str, str], str] = {}
        for move in self.candidates(state, seat):
            for plugin, validate in self._validators:
                if (refusal := validate(state, seat, move)) is not None:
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
    validators: Sequence[Validator], state: State, seat: int, move: Move
) -> Refusal | None:
    for _, validate in validators:
        if (refusal := validate(state, seat, move)) is not None:
            return refusal
    return None


@lru_cache(maxsize=64)
def _known_lines(registry: Registry) -> dict[str, Moved]:
    """What lines of records have meant. Legality is checked anew, so all options share it."""
    return {}


@lru_cache(maxsize=64)
def _shared_events(registry: Registry, players: int) -> list[dict[int, Moved]]:
    """For each seat, by the `id` of the move, which the event keeps alive."""
    return [{} for _ in range(players)]
