"""The analysis and advice against the truth: the same choices, played to the end of the game.

Each choice is judged under several seeds. The truth is known for the move played, for the
heuristic's rival, and for any move that a mistake names. See `played_out.py`.
"""

import argparse
import itertools
import math
import operator
import statistics
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

from played_out import SETUPS, TIMES_FOR_A_MISTAKE, choice, kept_wins, new, usual_rival

import tablegame
from tablegame._studies.analysis.advising import hint
from tablegame._studies.analysis.analyse import judge_batch


def verdict_on(game, seat, move, seed):
    after = game.at(game.version)
    after.play(seat, move)
    return judge_batch(after, seed, (seat, [game.version]))[0]


def study(job):
    """For each question, the answers that one choice gives."""
    label, number, arguments = job
    (game, seat, move, is_a_blunder), found = choice(label, number), defaultdict(list)
    rival = usual_rival(game, seat, move)
    wins = cache(partial(kept_wins, arguments.truth, label, number, game, seat))

    def check(name, said, error, samples):
        noise = 1.96 * statistics.stdev(samples) / math.sqrt(len(samples))
        real = statistics.fmean(samples)
        miss = abs((real if said or name in ("chance", "advice") else max(real, 0)) - said)
        found[f"{name} holds"].append(miss <= error)
        found[f"{name} holds, with the truth's noise"].append(miss <= math.hypot(error, noise))
        found[f"{name}: error"].append(error)
        found[f"{name}: the truth's noise"].append(noise)

    verdicts = [verdict_on(game, seat, move, seed) for seed in range(arguments.seeds)]
    for one in verdicts:
        times = TIMES_FOR_A_MISTAKE if one.verdict == "mistake" else 1  # its errors are smaller
        check("chance", one.chance, one.chance_error, wins(move, times))
        if one.best in (move, rival) or one.verdict == "mistake":
            other = one.best if one.loss else rival
            gains = list(map(operator.sub, wins(other, times), wins(move, times)))
            check("loss", one.loss, one.error, gains)
            if one.verdict != "unclear":
                check(one.verdict, one.loss, one.error, gains)
        if is_a_blunder:
            found["blunder is found"].append(one.verdict == "mistake")
        else:
            for word in ("sound", "unclear", "mistake"):
                found[f"is {word}"].append(one.verdict == word)
    for pair in itertools.combinations(verdicts, 2):
        found["two seeds clash"].append({one.verdict for one in pair} == {"sound", "mistake"})
    if number < arguments.advice:
        for one in tablegame.advise(game, seat, seed=0):
            if one.move in (move, rival):
                check("advice", one.chance, one.error, wins(one.move, 1))
        hinted = verdict_on(game, seat, hint(game, seat), 0)
        found["hint is a mistake"].append(hinted.verdict == "mistake")
    return found


def report(label, studies):
    print(label)
    for name in sorted({name for found in studies for name in found}):
        answers = [answer for found in studies for answer in found.get(name, ())]
        middle = statistics.fmean if isinstance(answers[0], bool) else statistics.median
        print(f"  {name}: {middle(answers):.1%} of {len(answers)}", flush=True)


def time_a_game(label):
    game = new(label, 1)
    while not game.over:
        seat = game.to_move[0]
        bot = "random" if label == "hearts" else ("casual", "greedy")[seat % 2]
        game.play(seat, tablegame.choose(game, seat, bot, seed=game.version))
    start = time.process_time()
    verdicts = tablegame.analyse(game)
    words = {word: sum(v.verdict == word for v in verdicts) for word in ("sound", "mistake")}
    return f"{label}: {len(verdicts)} choices in {time.process_time() - start:.1f} s, {words}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("setups", nargs="*", default=SETUPS, help=", ".join(SETUPS))
    parser.add_argument("--choices", type=int, default=16, help="in each set-up")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--truth", type=Path, default=".truth", help="where the truth is kept")
    parser.add_argument("--advice", type=int, default=6, help="choices with advice and a hint")
    parser.add_argument("--time", action="store_true", help="only time a whole game's analysis")
    arguments, everything = parser.parse_args(), []
    with ProcessPoolExecutor() as pool:
        if arguments.time:
            print(*pool.map(time_a_game, arguments.setups), sep="\n")
            raise SystemExit
        arguments.truth.mkdir(exist_ok=True)
        for label in arguments.setups:
            jobs = [(label, number, arguments) for number in range(arguments.choices)]
            everything += (studies := list(pool.map(study, jobs)))
            report(label, studies)
    report("all", everything)
