"""A game at one moment, and the one step that leads to the next. Nothing here changes anything."""

import attrs

from tablegame._core.outcomes import outcome_of
from tablegame._core.rules import Rules
from tablegame._data.evolve import draft_of
from tablegame._model.chance import Chance, draw
from tablegame._model.events import Drawn, Ended, Event, Moved, Outcome
from tablegame._model.state import State
from tablegame._plugins import hookspecs

_MOST_DRAWS_IN_A_ROW = 10_000
_MOST_ANSWERS = 200


@attrs.frozen(eq=False, weakref_slot=False)
class Moment:
    """A state, and what is due in it: a move, chance, or nothing if the game is over."""

    rules: Rules
    state: State
    version: int
    draws: int
    """How many of the events so far were chance."""

    to_move: tuple[int, ...]
    chance: Chance | None
    ended: Ended | None
    outcome: Outcome | None

    @property
    def awaits_a_deal(self) -> bool:
        """Whether the ruleset's own shuffle is due, and not one that a step has asked for."""
        return self.chance is not None and self.chance.picks is None and not self.state._due

    def in_state(self, state: State) -> "Moment":
        """The same moment with other cards, which change nothing of what is due."""
        due = self.to_move, self.chance, self.ended, self.outcome
        return Moment(self.rules, state, self.version, self.draws, *due)

    def is_out(self, seat: int) -> bool:
        """Whether a seat has left the game for good. Raises `PluginError`."""
        with self.rules.blaming():
            return self.state.is_out_of_game(seat)


_Draft = draft_of(Moment)


def moment_in(
    rules: Rules, state: State, version: int = 0, draws: int = 0, ended: Ended | None = None
) -> Moment:
    """The moment in which a game is in this state. Raises `PluginError`."""
    try:
        to_move = () if ended else rules.to_move(state)
        chance = None if to_move or ended else rules.chance(state)
        outcome = None if to_move or chance else outcome_of(rules, state, ended)
    except Exception as error:
        raise rules.blame(error) from error
    return Moment(rules, state, version, draws, to_move, chance, ended, outcome)


def step(moment: Moment, event: Event) -> Moment:
    """The moment after a valid event, other than a take-back. Raises `PluginError`."""
    rules, draws = moment.rules, moment.draws
    # Bound to locals, because `rules.try_move(...)` would first look for a method, which is slow.
    try_move, who_moves = rules.try_move, rules.in_turn
    try:
        if type(event) is Moved:
            state = None if moment.state._due else try_move(moment.state, event.seat, event.move)
            if state is None:
                state = rules.apply_move(moment.state, event.seat, event.move)
        elif type(event) is Drawn:
            state, draws = rules.apply_chance(moment.state, event), draws + 1
        else:
            assert isinstance(event, Ended)
            return moment_in(rules, moment.state, moment.version + 1, draws, event)
        if state is None:
            hook = hookspecs.apply_move if type(event) is Moved else hookspecs.apply_chance
            raise rules.fault(hook, "returned None, not the next state")
        to_move = rules.to_move(state) if state._due else who_moves(state)
    except Exception as error:
        raise rules.blame(error) from error
    if not to_move:
        return moment_in(rules, state, moment.version + 1, draws)
    after = _Draft()  # several times as fast as calling a frozen class
    after.rules = rules
    after.state = state
    after.version = moment.version + 1
    after.draws = draws
    after.to_move = to_move
    after.chance = after.ended = after.outcome = None
    return after  # type: ignore[no-any-return]


def draw_chance(moment: Moment, seed: int | None) -> tuple[list[Event], Moment]:
    """The chance that is due, event by event, and the moment after it."""
    events: list[Event] = []
    while moment.chance is not None:
        if len(events) > _MOST_DRAWS_IN_A_ROW:
            raise moment.rules.fault(hookspecs.next_chance, "never stops asking for chance")
        events.append(draw(moment.chance, seed, moment.draws))
        moment = step(moment, events[-1])
    return events, moment


def just_dealt(rules: Rules) -> State:
    """The state at the first turn of a game that is no real one, and so has no secret."""
    moment = draw_chance(moment_in(rules, rules.ask(hookspecs.start, rules.setup)), seed=0)[1]
    for _ in range(_MOST_ANSWERS):
        if not (moment.to_move and moment.state._due):
            break
        answer = rules.legal_moves(moment.state, seat := moment.to_move[0])[-1]
        moment = draw_chance(step(moment, Moved(seat, answer)), seed=0)[1]
    return moment.state
