"""Fuzz one parser with atheris: `python tests/fuzz/run.py TARGET SECONDS`."""

import sys
import tempfile
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parent.parent))

with atheris.instrument_imports(include=["tablegame", "tablegame_rami", "tablegame_keezen"]):
    from fuzz import targets

target = getattr(targets, sys.argv[1])
corpus = tempfile.mkdtemp(prefix="tablegame-corpus-")
for number, seed in enumerate(targets.SEEDS[target]):
    Path(corpus, str(number)).write_bytes(seed)
limits = [
    f"-max_total_time={int(sys.argv[2])}",
    "-timeout=5",
    "-rss_limit_mb=1024",
    "-max_len=4096",
]
atheris.Setup([sys.argv[0], corpus, *limits], target)
atheris.Fuzz()
