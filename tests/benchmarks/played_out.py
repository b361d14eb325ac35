"""Choices to judge, and the truth about them: imagined games that are played to their very end.

The results are kept in a folder, since they take hours and don't depend on the analysis.
"""

import hashlib
import importlib
import random
import sys
from pathlib import Path

import tablegame
from tablegame._bots.playouts import Playouts, ranked
from tablegame._core.imagining import dealer
from tablegame._core.knowing import Recollection
from tablegame._core.moment import moment_in, step
from tablegame._game import log_of
from tablegame._model.events import Moved

sys.path.append(str(Path(__file__).parents[2] / "docs/examples"))
SETUPS = {
    "rami": ("rami", {}),
    "rami-3-50": ("rami", {"players": 3, "options": {"limit": 50}}),
    "rami-51": ("rami-51", {}),
    **{v: ("rami", {"variants": [v], "players": 3}) for v in ("rachat", "rami-elimination")},
    **{v: ("rami", {"variants": [v]}) for v in ("rami-rounds", "rami-bonus", "rami-call")},
    **{v: ("rami", {"variants": [v], "plugins": [v]}) for v in ("misere", "knock", "partnerships")},
    **{name: (name, {}) for name in ("keezen", "dog", "tock")},
    **{v: ("keezen", {"variants": [v]}) for v in ("keezen-tournament", "keezen-solo")},
    "hearts": ("hearts", {"plugins": ["hearts"]}),
}
GAMES = 800  # for each move
TIMES_FOR_A_MISTAKE = 4
FEWER_GAMES = {"rami-51": 200, "dog": 400, "tock": 400, "hearts": 400}


def new(label, seed):
    name, table = SETUPS[label]
    plugins = list(map(importlib.import_module, table.get("plugins", ())))
    return tablegame.new(name, seed=seed, **table | {"plugins": plugins})


def keezen_blunders(game, seat):
    """Capturing a pawn of one's own team that is past halfway."""
    team = next(team for team in game.teams if seat in team)

    def is_blunder(move):
        return any(
            effect["type"] == "capture"
            and effect["colour"] in team
            and ("abcd".index(effect["square"][0]) - effect["colour"]) % 4 >= 2
            for effect in game.preview(seat, move)
        )

    return list(filter(is_blunder, game.legal_moves(seat)))


def rami_blunders(game, seat):
    """Not going out, or giving up the joker. Under misère, laying a meld of 24 points or more."""
    moves = game.legal_moves(seat)
    if "misere" in game.variants:
        return [m for m in moves if sum(card[0] in "89JQK" for card in m.cards) >= 3]
    view = game.view(seat)
    if view["phase"] == "swap" or "rami-51" in game.variants:
        return [m for m in moves if str(m).startswith(("swap JK", "discard JK"))]
    can_go_out = any(len(move.cards) == len(view["hand"]) for move in moves)
    return [move for move in moves if can_go_out and str(move) == "pass"]


def choice(label, number):
    """A game that stops at a choice, the seat, its move, and whether that is a planted blunder.

    `casual` plays the even seats and `greedy` the odd ones, or `random` all in a game with no
    heuristic. Every fourth choice is a blunder, by a rule that knows nothing of the ratings.
    """
    game, dice, choices, blunders = new(label, number), random.Random(number), [], []
    find = {"keezen": keezen_blunders, "rami": rami_blunders}.get(game.ruleset)
    while not game.over:
        seat, version = game.to_move[0], game.version
        bot = ("casual", "greedy")[seat % 2] if find else "random"
        move, moves = tablegame.choose(game, seat, bot, seed=version), game.legal_moves(seat)
        if len(moves) > 1:
            choices.append((version, seat, move))
        if find and number % 4 == 3 and 0 < len(bad := find(game, seat)) < len(moves):
            blunders.append((version, seat, dice.choice(bad)))
        game.play(seat, move)
    version, seat, move = dice.choice(blunders or choices)
    return game.at(version), seat, str(move), bool(blunders)


def usual_rival(game, seat, move):
    """The other move that the heuristic likes best."""
    now = log_of(game).now
    others = [one for one in game.legal_moves(seat) if str(one) != move]
    if Playouts(now.rules).is_greedy:
        others = ranked(now.rules, now.state, seat, others)
    return str(others[0])


def wins(game, seat, move, lucks):
    """Whether the seat wins each game after this move. Every move meets the same games."""
    log, first = log_of(game), Moved(seat, game.parse(seat, move))
    deal, trials = dealer(log, seat, Recollection(log, [seat])), Playouts(log.now.rules)
    for luck in lucks:
        start = moment_in(log.now.rules, deal(random.Random(luck)))
        *_, end = trials.moments(step(start, first), luck)
        yield int(end.outcome is not None and seat in end.outcome.winners)


def kept_wins(folder, label, number, game, seat, move, times=1):
    """`wins` for a choice, in so many `times` the usual number of games."""
    path = Path(folder, f"{label}.{number}.{hashlib.sha256(move.encode()).hexdigest()[:8]}")
    kept, games = path.read_text() if path.exists() else "", times * FEWER_GAMES.get(label, GAMES)
    if len(kept) < games:
        path.write_text(
            kept := kept + "".join(map(str, wins(game, seat, move, range(len(kept), games))))
        )
    return list(map(int, kept[:games]))
