"""The bots that think: `greedy` by the ruleset's heuristic, and `search` by playouts."""

import math
from collections.abc import Sequence
from random import Random

from tablegame._game.rules import Rules
from tablegame._model.chance import draw
from tablegame._model.events import Move
from tablegame._plugins.state import State
from tablegame._simulation.decision import Decision, dealer

PLAYOUTS = 64
_CANDIDATES = 4
_TURNS_AHEAD = 2
_LONGEST_PLAYOUT = 2000
_CAUTION = 0.5  # standard errors by which a move must beat the heuristic's choice


def greedy(decision: Decision) -> Move:
    """The move that the ruleset's heuristic rates highest."""
    rules = decision._eyes.rules
    if len(decision.moves) == 1:
        return decision.moves[0]
    state = dealer(rules, decision.view, [])(decision.random)
    return _ranked(rules, state, decision.seat, decision.moves)[0]


def search(decision: Decision) -> Move:
    """Information-set Monte Carlo: try the likeliest moves in many imagined states.

    Every candidate meets the same states and the same luck, so few playouts tell them apart.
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
    del moves[playouts:]
    results: list[list[float]] = [[] for _ in moves]
    for _ in range(playouts // len(moves)):
        state, luck = deal(random), random.getrandbits(64)
        for move, values in zip(moves, results, strict=True):
            values.append(_playout(rules, rules.apply_move(state, seat, move), seat, luck))
    edges = [_edge(values, results[0]) for values in results]
    return moves[edges.index(max(edges))]


def _ranked(rules: Rules, state: State, seat: int, moves: Sequence[Move]) -> list[Move]:
    rate = rules.rate_move
    return sorted(moves, key=lambda move: -(rate(state, seat, move) or 0))


def _edge(values: list[float], baseline: list[float]) -> float:
    gains = [value - base for value, base in zip(values, baseline, strict=True)]
    mean = sum(gains) / len(gains)
    return mean - _CAUTION * math.sqrt(sum((gain - mean) ** 2 for gain in gains)) / len(gains)


def _playout(rules: Rules, state: State, seat: int, luck: int) -> float:
    """Play on, greedily if there is a heuristic, to the end or until the state can be rated."""
    rated, guided = rules.hooks.answerers("rate_state"), rules.hooks.answerers("rate_move")
    random = None if guided else Random(luck)
    mover, turns_left = seat, _TURNS_AHEAD * rules.setup.players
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
