"""How good the analysis is: planted blunders found, `search` accused, and chances against results.

    python tests/benchmarks/analysis.py [GAMES]

A blunder is planted by a rule that knows nothing of the ratings, in a game between greedy bots.
"""

import random
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import tablegame
from tablegame._analysis.analyse import judge_batch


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
    """Passing where the seat could go out, or else giving up the joker."""
    moves, hand = game.legal_moves(seat), game.view(seat)["hand"]
    if game.view(seat)["phase"] == "swap":
        return [move for move in moves if move.cards == ("JK",)], "the joker given up"
    can_go_out = any(len(move.cards) == len(hand) for move in moves)
    return [move for move in moves if can_go_out and not move.cards], "not going out"


def verdict_on(game, seat, move):
    after = game.at(game.version)
    after.play(seat, move)
    return judge_batch(after, 0, (seat, [game.version]))[0]


def study(job):
    """In one game: a blunder of each kind, five of `search`'s moves, and five winning chances."""
    name, seed = job
    game, dice, found, choices = tablegame.new(name, seed=seed), random.Random(seed), {}, []
    while not game.over:
        seat = game.to_move[0]
        blunders, kind = (keezen_blunders if name == "keezen" else rami_blunders)(game, seat)
        if 0 < len(blunders) < len(game.legal_moves(seat)):
            found.setdefault(kind, []).append((game.version, seat, dice.choice(blunders)))
        if len(game.legal_moves(seat)) > 1:
            choices.append((game.version, seat))
        game.play(seat, tablegame.choose(game, seat, "greedy", seed=dice.getrandbits(32)))
    results = []
    for kind, chances in found.items():
        version, seat, move = dice.choice(chances)
        results.append((kind, verdict_on(game.at(version), seat, move), None))
    for version, seat in dice.sample(choices, 5):
        then = game.at(version)
        move = tablegame.choose(then, seat, "search", seed=seed)
        results.append(
            ("search's moves", verdict_on(then, seat, move), seat in game.outcome.winners)
        )
    return results


def report(name, results):
    for kind in sorted({kind for kind, *_ in results}):
        verdicts = [verdict for one, verdict, _ in results if one == kind]
        undecided = [v for v in verdicts if 0.1 < v.chance + v.loss < 0.9]
        for label, some in ((kind, verdicts), ("  with a chance of 10% to 90%", undecided)):
            flagged, unclear = (
                sum(v.verdict == word for v in some) / len(some) for word in ("mistake", "unclear")
            )
            print(f"{name:7}{label:32}{len(some):5} flagged {flagged:.1%}, unclear {unclear:.1%}")
    told = [(verdict.chance, won) for _, verdict, won in results if won is not None]
    for fifth in range(5):
        some = [(chance, won) for chance, won in told if min(4, int(5 * chance)) == fifth]
        said, won = (sum(column) / len(some) for column in zip(*some, strict=True))
        print(f"{name:7}said {said:.0%}, won {won:.0%}, of {len(some)}")
    print(f"{name:7}Brier score {sum((c - won) ** 2 for c, won in told) / len(told):.3f}")


def time_a_game(name):
    game = tablegame.new(name, seed=1)
    while not game.over:
        game.play(game.to_move[0], tablegame.choose(game, game.to_move[0], seed=1))
    start = time.perf_counter()
    verdicts = tablegame.analyse(game, jobs=2)
    print(f"{name:7}{len(verdicts)} choices in {time.perf_counter() - start:.0f} s, with two jobs")


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 300
    for name in ("keezen", "rami"):
        with ProcessPoolExecutor() as pool:
            studies = pool.map(study, [(name, seed) for seed in range(games)])
            report(name, [result for results in studies for result in results])
        time_a_game(name)
