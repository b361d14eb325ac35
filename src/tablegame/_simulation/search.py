"""The bots that think: `greedy` by the ruleset's heuristic, and `search` by playouts."""

import math
from collections.abc import Sequence
from random import Random

from tablegame._game.rules import Rules
from tablegame._model.chance import draw
from tablegame._model.events import Move
from tablegame._plugins.state import State
from tablegame._simulation.decision import Decision, dealer

PLAYOUTS = 128
_CANDIDATES = 6
_TRIAL = 6  # playouts before a move can be dropped
_HOPE = 0.75  # standard errors by which it may then trail the heuristic's choice
_CAUTION = 1.25  # and by which it must lead that in the end
_LONGEST_PLAYOUT = 2000


def greedy(decision: Decision) -> Move:
    """The move that the ruleset's heuristic rates highest."""
    rules = decision._eyes.rules
    if len(decision.moves) == 1:
        return decision.moves[0]
    state = dealer(rules, decision.view, [])(decision.random)
    return _ranked(rules, state, decision.seat, decision.moves)[0]


def search(decision: Decision) -> Move:
    """Information-set Monte Carlo: try the likeliest moves in many imagined states.

    Every candidate meets the same states and the same luck, so few playouts tell them apart, and
    those that fall behind are dropped to leave more for the rest.
    """
    rules, seat, random = decision._eyes.rules, decision.seat, decision.random
    moves = list(decision.moves)
    if len(moves) == 1:
        return moves[0]
    deal, playouts = decision._dealer, decision.budget or PLAYOUTS
    if rules.hooks.answerers("rate_move"):
        moves = _ranked(rules, deal(random), seat, moves)[:_CANDIDATES]
    else:
        random.shuffle(moves)
    usual = moves[0]
    gains: dict[Move, list[float]] = {move: [] for move in moves[1:playouts]}
    while gains and playouts > len(gains):
        state, luck = deal(random), random.getrandbits(64)
        baseline = _playout(rules, rules.apply_move(state, seat, usual), seat, luck)
        for move, gained in gains.items():
            gained.append(
                _playout(rules, rules.apply_move(state, seat, move), seat, luck) - baseline
            )
        playouts -= 1 + len(gains)
        gains = {m: g for m, g in gains.items() if len(g) < _TRIAL or _bound(g, _HOPE) > 0}
    best = max(gains, key=lambda move: _bound(gains[move], -_CAUTION), default=usual)
    return best if gains and _bound(gains[best], -_CAUTION) > 0 else usual


def _ranked(rules: Rules, state: State, seat: int, moves: Sequence[Move]) -> list[Move]:
    rate = rules.rate_move
    return sorted(moves, key=lambda move: -(rate(state, seat, move) or 0))


def _bound(gains: list[float], errors: float) -> float:
    """The mean, so many standard errors up or down."""
    count = len(gains) or 1
    mean = sum(gains) / count
    return mean + errors * math.sqrt(sum((gain - mean) ** 2 for gain in gains)) / count


def _playout(rules: Rules, state: State, seat: int, luck: int) -> float:
    """Play on, greedily if possible: to the end, or once round the table with `rate_state`."""
    rated, guided = rules.hooks.answerers("rate_state"), rules.hooks.answerers("rate_move")
    random = None if guided else Random(luck)
    mover, turns_left = seat, rules.setup.players - 1
    for step in range(_LONGEST_PLAYOUT):
        if to_move := rules.to_move(state):
            turns_left -= to_move[0] != mover
            if rated and turns_left < 0:
                break
            mover = to_move[0]
            moves = rules.legal_moves(state, mover)
            if len(moves) > 1:
                moves = (
                    random.choice(moves) if random else _ranked(rules, state, mover, moves)[0],
                )
            state = rules.apply_move(state, mover, moves[0])
        elif (chance := rules.next_chance(state)) is None:
            return float(seat in rules.outcome(state).winners)
        elif rated and chance.picks is None:  # a new deal would add nothing but noise
            break
        else:
            state = rules.after(state, draw(chance, luck, step))
    rating = rules.hooks.ask("rate_state", state, seat)
    return 0.5 if rating is None else float(rating)
