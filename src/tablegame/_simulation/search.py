"""The bots that think: `greedy` by the ruleset's heuristic, and `search` by playouts."""

import math
from collections.abc import Sequence
from random import Random

from tablegame._core.moment import Moment, moment_in, step
from tablegame._core.rules import Rules
from tablegame._model.chance import draw
from tablegame._model.events import Move, Moved
from tablegame._plugins import hookspecs
from tablegame._plugins.state import State
from tablegame._simulation.decision import Decision, dealer, rules_of

PLAYOUTS = 128
_CANDIDATES = 6
_TRIAL = 6  # playouts before a move can be dropped
_HOPE = 0.75  # standard errors by which it may then trail the heuristic's choice
_CAUTION = 1.25  # and by which it must lead that in the end
_LONGEST_PLAYOUT = 2000


def greedy(decision: Decision) -> Move:
    """The move that the ruleset's heuristic rates highest."""
    rules = rules_of(decision)
    if len(decision.moves) == 1:
        return decision.moves[0]
    state = dealer(rules, decision.view, [])(decision.random)
    return _ranked(rules, state, decision.seat, decision.moves)[0]


def search(decision: Decision) -> Move:
    """Information-set Monte Carlo: try the likeliest moves in many imagined states.

    Every candidate meets the same states and the same luck, so few playouts tell them apart, and
    those that fall behind are dropped to leave more for the rest.
    """
    rules, seat, random = rules_of(decision), decision.seat, decision.random
    moves = list(decision.moves)
    if len(moves) == 1:
        return moves[0]
    deal, playouts = dealer(rules, decision.view, decision.feed), decision.budget or PLAYOUTS
    if rules.hooks.is_answered(hookspecs.rate_move):
        moves = _ranked(rules, deal(random), seat, moves)[:_CANDIDATES]
    else:
        random.shuffle(moves)
    usual = moves[0]
    gains: dict[Move, list[float]] = {move: [] for move in moves[1:playouts]}
    while gains and playouts > len(gains):
        moment, luck = moment_in(rules, deal(random)), random.getrandbits(64)
        baseline = _playout(moment, Moved(seat, usual), luck)
        for move, gained in gains.items():
            gained.append(_playout(moment, Moved(seat, move), luck) - baseline)
        playouts -= 1 + len(gains)
        gains = {m: g for m, g in gains.items() if len(g) < _TRIAL or _bound(g, _HOPE) > 0}
    best = max(gains, key=lambda move: _bound(gains[move], -_CAUTION), default=usual)
    return best if gains and _bound(gains[best], -_CAUTION) > 0 else usual


def _ranked(rules: Rules, state: State, seat: int, moves: Sequence[Move]) -> list[Move]:
    rate = rules.hooks.rate_move
    return sorted(moves, key=lambda move: -(rate(state, seat, move) or 0))


def _bound(gains: list[float], errors: float) -> float:
    """The mean, so many standard errors up or down."""
    count = len(gains) or 1
    mean = sum(gains) / count
    return mean + errors * math.sqrt(sum((gain - mean) ** 2 for gain in gains)) / count


def _playout(moment: Moment, first: Moved, luck: int) -> float:
    """Play on, greedily if possible: to the end, or once round the table with `rate_state`."""
    rules, seat = moment.rules, first.seat
    rated = rules.hooks.is_answered(hookspecs.rate_state)
    random = None if rules.hooks.is_answered(hookspecs.rate_move) else Random(luck)
    mover, turns_left = seat, rules.setup.players - 1
    moment = step(moment, first)
    for count in range(_LONGEST_PLAYOUT):
        if moment.outcome is not None:
            return float(seat in moment.outcome.winners)
        if moment.chance is not None:
            if rated and moment.chance.picks is None:  # a new deal would add nothing but noise
                break
            moment = step(moment, draw(moment.chance, luck, count))
            continue
        turns_left -= moment.to_move[0] != mover
        if rated and turns_left < 0:
            break
        mover = moment.to_move[0]
        move, *others = moves = rules.legal_moves(moment.state, mover)
        if others:
            move = random.choice(moves) if random else _ranked(rules, moment.state, mover, moves)[0]
        moment = step(moment, Moved(mover, move))
    rating = rules.hooks.rate_state(moment.state, seat)
    return 0.5 if rating is None else float(rating)
