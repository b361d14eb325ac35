"""Choosing a move by playouts alone, for a game that has no heuristic."""

import math
from random import Random

from tablegame._bots.decision import Decision, dealer_of, rules_of
from tablegame._bots.playouts import Playouts
from tablegame._core.moment import moment_in
from tablegame._model.events import Moved
from tablegame._model.moves import Move

_ALWAYS_TRIED = 16  # of more moves than this, only so many as the playouts allow


def by_playouts(decision: Decision, playouts: int, random: Random) -> Move:
    """The move that does best in random play. After each heat the worse half drops out.

    In a heat every move meets the same deals and the same luck, so few playouts tell them apart.
    """
    rules, deal = rules_of(decision), dealer_of(decision)
    moves = sorted(decision.moves, key=lambda _: random.random())
    moves = moves[: max(_ALWAYS_TRIED, playouts // 4)]
    trials, worths = Playouts(rules), dict.fromkeys(moves, 0.0)
    share = playouts / math.ceil(math.log2(len(moves)))
    while len(moves) > 1:
        for _ in range(max(1, int(share / len(moves)))):
            moment, luck = moment_in(rules, deal(random)), random.getrandbits(64)
            for move in moves:
                worths[move] += trials.worth(moment, Moved(decision.seat, move), luck)
        moves = sorted(moves, key=lambda move: -worths[move])[: math.ceil(len(moves) / 2)]
    return moves[0]
