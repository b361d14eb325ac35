"""The analysis against the truth: the same positions, played to the end by `greedy`.

A blunder is planted by a rule that knows nothing of the ratings, in a game between greedy bots.
Each mistake that is found is played out, in pairs of games that are imagined alike. So are the
positions of some ordinary choices, for the chance that was stated.
"""

import argparse
import importlib
import math
import random
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import tablegame
from tablegame._bots.playouts import Playouts
from tablegame._core.moment import step
from tablegame._game import log_of
from tablegame._model.events import Moved
from tablegame._studies.analysis.analyse import judge_batch

sys.path.append(str(Path(__file__).parents[2] / "docs/examples"))
SETUPS = {
    "rami": ("rami", {}),
    "rami-3-50": ("rami", {"players": 3, "options": {"limit": 50}}),
    "rami-51": ("rami-51", {}),
    "keezen": ("keezen", {}),
    "dog": ("dog", {}),
    "keezen-tournament": ("keezen", {"variants": ["keezen-tournament"]}),
    **{v: ("rami", {"variants": [v], "players": 3}) for v in ("rachat", "rami-elimination")},
    **{v: ("rami", {"variants": [v]}) for v in ("rami-rounds", "rami-bonus", "rami-call")},
    **{v: ("rami", {"variants": [v], "plugins": [v]}) for v in ("misere", "knock", "partnerships")},
}
ORDINARY_CHOICES, GAMES_FOR_A_CHANCE = 12, 20


def new(label, seed):
    name, table = SETUPS[label]
    plugins = list(map(importlib.import_module, table.get("plugins", ())))
    return tablegame.new(name, seed=seed, **table | {"plugins": plugins})


def keezen_blunders(game, seat):
    """Capturing a pawn of one's own team that is past halfway, where another move spares it."""
    team = next(team for team in game.teams if seat in team)

    def is_blunder(move):
        return any(
            effect["type"] == "capture"
            and effect["colour"] in team
            and ("abcd".index(effect["square"][0]) - effect["colour"]) % 4 >= 2
            for effect in game.preview(seat, move)
        )

    return [move for move in game.legal_moves(seat) if is_blunder(move)], "a pawn thrown away"


def rami_blunders(game, seat):
    """Not going out, or giving up the joker. Under misère, laying a meld of 24 points or more."""
    moves, view = game.legal_moves(seat), game.view(seat)
    if "misere" in game.variants:
        dear = [m for m in moves if sum(card[0] in "89JQK" for card in m.cards) >= 3]
        return dear, "a dear meld laid"
    if view["phase"] == "swap" or "rami-51" in game.variants:
        return [
            m for m in moves if str(m).startswith(("swap JK", "discard JK"))
        ], "a joker given up"
    can_go_out = any(len(move.cards) == len(view["hand"]) for move in moves)
    return [move for move in moves if can_go_out and str(move) == "pass"], "not going out"


def verdict_on(game, seat, move):
    after = game.at(game.version)
    after.play(seat, move)
    return judge_batch(after, 0, (seat, [game.version]))[0]


def wins(game, seat, moves, seed):
    """For each move, whether the seat wins one imagined game that `greedy` plays to the end."""
    start = log_of(game.imagine(seat, seed=seed)).now
    for move in moves:
        *_, end = Playouts(start.rules).moments(
            step(start, Moved(seat, game.parse(seat, move))), seed
        )
        yield seat in end.outcome.winners


def played_out(game, verdict, seconds):
    """The real loss, and half its own 95% interval."""
    gains, deadline = [], time.process_time() + seconds
    while len(gains) < 60 or time.process_time() < deadline:
        played, best = wins(game, verdict.seat, [verdict.move, verdict.best], len(gains))
        gains.append(best - played)
    return (
        statistics.fmean(gains),
        1.96 * statistics.stdev(gains) / math.sqrt(len(gains)),
        len(gains),
    )


def study(job):
    label, seed, seconds = job
    game, dice, found, choices = new(label, seed), random.Random(seed), {}, []
    while not game.over:
        seat = game.to_move[0]
        blunders, kind = (keezen_blunders if game.ruleset == "keezen" else rami_blunders)(
            game, seat
        )
        if 0 < len(blunders) < len(game.legal_moves(seat)):
            found.setdefault(kind, []).append((game.version, seat, dice.choice(blunders)))
        if len(game.legal_moves(seat)) > 1:
            choices.append((game.version, seat))
        game.play(seat, tablegame.choose(game, seat, "greedy"))

    planted, mistakes, chances = [], [], []
    for some in found.values():
        version, seat, move = dice.choice(some)
        planted.append(verdict_on(game.at(version), seat, move))
    ordinary = [
        verdict_on(game.at(version), seat, game.events[version].move)
        for version, seat in dice.sample(choices, ORDINARY_CHOICES)
    ]
    for verdict in planted + ordinary:
        if verdict.verdict == "mistake":
            mistakes.append((verdict, *played_out(game.at(verdict.version - 1), verdict, seconds)))
    for verdict in ordinary:
        then, luck = game.at(verdict.version - 1), dice.getrandbits(32)
        real = [
            next(wins(then, verdict.seat, [verdict.move], luck + n))
            for n in range(GAMES_FOR_A_CHANCE)
        ]
        chances.append((verdict.chance, statistics.fmean(real)))
    return planted, mistakes, chances, ordinary


def report(label, planted, mistakes, chances, ordinary):
    def share(verdicts, word):
        return f"{sum(v.verdict == word for v in verdicts)} of {len(verdicts)}"

    print(label)
    open_games = [v for v in planted if 0.1 < v.chance + v.loss < 0.9]
    print(f"  blunders found: {share(planted, 'mistake')};", end=" ")
    print(f"where the chance was 10% to 90%: {share(open_games, 'mistake')}")
    print(f"  greedy's: {share(ordinary, 'mistake')} wrong, {share(ordinary, 'unclear')} unclear")
    if mistakes:
        inside = sum(abs(real - v.loss) <= v.error for v, real, _, _ in mistakes)
        nearly = sum(abs(real - v.loss) <= math.hypot(v.error, own) for v, real, own, _ in mistakes)
        said, real, pairs = (
            statistics.fmean(column)
            for column in zip(*((v.loss, real, n) for v, real, _, n in mistakes), strict=True)
        )
        print(f"  real loss inside: {inside} of {len(mistakes)}, or {nearly} with its own error;")
        print(f"    mean loss said {said:.1%}, real {real:.1%}, in {pairs:.0f} pairs each")
    fifths = [[pair for pair in chances if min(4, int(5 * pair[0])) == n] for n in range(5)]
    means = [
        (*map(statistics.fmean, zip(*some, strict=True)), len(some)) for some in fifths if some
    ]
    print("  said/real (n):", ", ".join(f"{a:.0%}/{b:.0%} ({n})" for a, b, n in means), flush=True)


def time_a_game(label):
    game = new(label, 1)
    while not game.over:
        game.play(game.to_move[0], tablegame.choose(game, game.to_move[0]))
    start = time.perf_counter()
    verdicts = tablegame.analyse(game, jobs=2)
    print(
        f"{label}: {len(verdicts)} choices in {time.perf_counter() - start:.0f} s, with two jobs",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setups", nargs="*", default=SETUPS, help=", ".join(SETUPS))
    parser.add_argument("--games", type=int, default=24)
    parser.add_argument("--seconds", type=float, default=3, help="to play each mistake out")
    parser.add_argument("--time", action="store_true", help="only time a whole game's analysis")
    arguments = parser.parse_args()
    for label in arguments.setups:
        if arguments.time:
            time_a_game(label)
            continue
        with ProcessPoolExecutor() as pool:
            jobs = [(label, seed, arguments.seconds) for seed in range(arguments.games)]
            parts = zip(*pool.map(study, jobs), strict=True)
            report(label, *([one for some in part for one in some] for part in parts))
