"""Fuzz one parser with atheris: `python tests/fuzz/run.py TARGET SECONDS`."""

import random
import re
import sys
import tempfile
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parent.parent))

with atheris.instrument_imports(include=["tablegame", "tablegame_rami", "tablegame_keezen"]):
    from fuzz import targets

target = getattr(targets, sys.argv[1])
WORD = re.compile(rb"[\w=*]+")
WORDS = sorted({word for seed in targets.SEEDS[target] for word in WORD.findall(seed)})
WORDS += [b"", b"null", b"true", b"[]", b"{}", b"-1", b"1e999", b"9" * 17, b"9" * 30, b"\\ud800"]


def mutate(data, longest, seed):
    """Changing whole words gets past the syntax to the rules, where changing bytes seldom does."""
    dice, words = random.Random(seed), list(WORD.finditer(data))
    if not words or dice.random() < 0.4:
        return atheris.Mutate(data, longest)
    start, end = dice.choice(words).span()
    return (data[:start] + dice.choice(WORDS) + data[end:])[:longest]


corpus = tempfile.mkdtemp(prefix="tablegame-corpus-")
for number, seed in enumerate(targets.SEEDS[target]):
    Path(corpus, str(number)).write_bytes(seed)
limits = [
    f"-max_total_time={int(sys.argv[2])}",
    "-timeout=5",
    "-rss_limit_mb=1024",
    "-max_len=4096",
]
atheris.Setup([sys.argv[0], corpus, *limits], target, custom_mutator=mutate)
atheris.Fuzz()
