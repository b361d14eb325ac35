"""Whole states that agree with all that one seat has seen, and owe nothing to the rest."""

from collections.abc import Callable
from functools import partial
from random import Random

from tablegame._core.guessing import with_own_part, with_secrets_guessed
from tablegame._core.knowing import Recollection
from tablegame._core.log import Log
from tablegame._core.moment import Moment
from tablegame._core.rules import Rules
from tablegame._core.veiled import as_dealt, unsure_at
from tablegame._core.views import Viewer
from tablegame._model.errors import SetupError
from tablegame._model.state import State
from tablegame._play.filling import Filling
from tablegame._play.knowledge import Knowledge
from tablegame._plugins import hookspecs

Dealer = Callable[[Random], State]


def dealer(
    log: Log, seat: int, recollection: Recollection | None, version: int | None = None
) -> Dealer:
    """The function that deals such states, by default for the last version.

    Without the seat's `recollection` it goes by the view alone, which is quicker.
    """
    version = log.now.version if version is None else version
    unsure, log = unsure_at(log, version), as_dealt(log)
    moment = log.moment_at(version)
    rules, by_piles, recalls = moment.rules, None, recollection is not None
    if not rules.can_imagine:
        problem = "can't be imagined, since it has no piles and no imagine hook"
        raise SetupError(f"{rules.ruleset.name} {problem}")
    state = with_secrets_guessed(log, moment, seat, recalls=recalls)
    if rules.piles:
        known = recollection.at(version)[0] if recollection else Knowledge(state, seat, unsure)
        by_piles = partial(Filling(known).deal, state)
    if by_piles and not rules.is_answered(hookspecs.imagine):
        return by_piles
    deal = _by_the_hook(log, moment, seat, by_piles, recalls=recalls)
    return partial(_with_memory, rules, deal, state, seat) if rules.memories else deal


def _by_the_hook(
    log: Log, moment: Moment, seat: int, by_piles: Dealer | None, *, recalls: bool
) -> Dealer:
    rules, viewer, feed = moment.rules, Viewer(seat, log.opening.names), []
    if recalls and rules.is_answered(hookspecs.imagine, using="feed"):
        feed = log.standing(viewer.feed(log.cut(moment.version), 0))
    deal = rules.ask(hookspecs.imagine, rules.setup, viewer.view(moment), feed, by_piles)
    if deal is None:
        raise SetupError(f"{rules.ruleset.name} can't be imagined: its imagine hook gave None")
    return deal


def _with_memory(rules: Rules, deal: Dealer, guessed: State, seat: int, random: Random) -> State:
    """What the seat sees of each memory is put in. What a hook has guessed of the rest stays."""
    state = deal(random)
    for memory in rules.memories:
        value = memory.get(guessed)
        if memory.shown != "all" and memory.name in state.memory:
            value = with_own_part(memory, memory.get(state), guessed, seat)
        state = memory.set(state, value)
    return state
