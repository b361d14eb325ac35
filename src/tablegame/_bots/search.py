"""The bots that think: `greedy` and `casual` by the ruleset's heuristics, `search` by playouts."""

import math
from random import Random

from tablegame._bots.decision import Decision, dealer_of, ratings_of, rules_of
from tablegame._bots.heats import by_playouts
from tablegame._bots.playouts import Playouts, best_rated, ranked
from tablegame._core.moment import moment_in
from tablegame._model.events import Moved
from tablegame._model.moves import Move
from tablegame._plugins import hookspecs

PLAYOUTS = 128
_GREEDY_PLAYOUTS, _CASUAL_PLAYOUTS = 32, 8
_OVERLOOKS = 0.3
_CANDIDATES = 6
_TRIAL = 6  # playouts before a move can be dropped
_HOPE = 0.75  # a move is dropped once it trails the heuristic's choice by this many standard errors
_CAUTION = 1.25  # a move must lead the heuristic's choice by this many standard errors to be played


def greedy(decision: Decision) -> Move:
    """The move that the ruleset's heuristic rates highest, or else the best in a few playouts."""
    if len(moves := decision.moves) == 1:
        return moves[0]
    if not rules_of(decision).is_answered(hookspecs.rate_move):
        return by_playouts(decision, _GREEDY_PLAYOUTS, Random(decision.view["version"]))
    return best_rated(moves, ratings_of(decision))


def casual(decision: Decision) -> Move:
    """The move that a beginner likes best, by the game's `rate_casually` hook.

    Without that hook it is the heuristic's best move, or now and then the second best.
    With no heuristic either, it is the best in very few playouts.
    """
    rules, seat, moves = rules_of(decision), decision.seat, decision.moves
    if len(moves) == 1:
        return moves[0]
    if not any(map(rules.is_answered, (hookspecs.rate_move, hookspecs.rate_casually))):
        return by_playouts(decision, _CASUAL_PLAYOUTS, decision.random)
    lapse, state = decision.random.random(), dealer_of(decision, recalls=False)(decision.random)
    if not rules.is_answered(hookspecs.rate_casually):
        best, second, *_ = ranked(rules, state, seat, moves)
        return second if lapse < _OVERLOOKS else best
    ratings = [rules.ask(hookspecs.rate_casually, state, seat, move, lapse) or 0 for move in moves]
    return best_rated(moves, ratings)


def search(decision: Decision) -> Move:
    """Information-set Monte Carlo: try the likeliest moves in many imagined states.

    Every candidate meets the same states and the same luck, so few playouts tell them apart, and
    those that fall behind are dropped to leave more for the rest.
    """
    rules, seat, random = rules_of(decision), decision.seat, decision.random
    moves = list(decision.moves)
    if len(moves) == 1:
        return moves[0]
    deal, playouts = dealer_of(decision), decision.budget or PLAYOUTS
    if not (trials := Playouts(rules)).is_greedy:
        return by_playouts(decision, playouts, random)
    moves = ranked(rules, deal(random), seat, moves)[:_CANDIDATES]
    usual = moves[0]
    gains: dict[Move, list[float]] = {move: [] for move in moves[1:playouts]}
    while gains and playouts > len(gains):
        moment, luck = moment_in(rules, deal(random)), random.getrandbits(64)
        baseline = trials.worth(moment, Moved(seat, usual), luck)
        for move, gained in gains.items():
            gained.append(trials.worth(moment, Moved(seat, move), luck) - baseline)
        playouts -= 1 + len(gains)
        gains = {m: g for m, g in gains.items() if len(g) < _TRIAL or _bound(g, _HOPE) > 0}
    best = max(gains, key=lambda move: _bound(gains[move], -_CAUTION), default=usual)
    return best if gains and _bound(gains[best], -_CAUTION) > 0 else usual


def _bound(gains: list[float], errors: float) -> float:
    """The mean gain plus `errors` standard errors."""
    count = len(gains) or 1
    mean = sum(gains) / count
    return mean + errors * math.sqrt(sum((gain - mean) ** 2 for gain in gains)) / count
