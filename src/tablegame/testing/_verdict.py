"""How the kit reports a broken law."""

import contextlib
import shlex
import tempfile
from collections.abc import Iterator

from tablegame._game import Game, log_of
from tablegame._model.errors import PeekError, TablegameError

LAWS = {
    1: "The log is the game",
    2: "One truth about legality",
    3: "Secrets stay",
    4: "A refused call changes nothing",
    5: "A record outlives the code",
    6: "Each rule is stated once",
    7: "All that we say follows the rules in force",
}


class Breach(Exception):
    """A broken law, before the game in which it broke is attached."""

    def __init__(self, law: int, problem: str) -> None:
        super().__init__(problem)
        self.law = law


class LawBroken(AssertionError):
    """A plugin broke a law.

    Attributes:
        law: Its number, from 1 to 7.
        seed: The seed of the game. `check_plugin(..., seed=seed, games=1)` plays it again.
        record: The game up to there as text, for `from_text`. It is empty if none can be written.
    """

    def __init__(self, law: int, problem: str, seed: int, game: Game) -> None:
        self.law = law
        self.seed = seed
        self.record = ""
        table = f"{' + '.join([game.ruleset, *game.variants])}, {len(game.players)} players"
        lines = [f"law {law} ({LAWS[law]}): {problem}", f"{table}, seed {seed}"]
        with contextlib.suppress(TablegameError):
            self.record = game.to_text()
            with tempfile.NamedTemporaryFile(prefix="tablegame-", suffix=".txt", delete=False) as f:
                f.write(self.record.encode())
            lines.append(f"to see its {game.version} events: {_replay_command(f.name, game)}")
        super().__init__("\n".join(lines))


def _replay_command(path: str, game: Game) -> str:
    words = ["tablegame", "replay", path]
    for plugin in log_of(game).opening.plugins:
        words += ["--plugin", getattr(plugin, "__file__", None) or "YOUR_PLUGIN.py"]
    return shlex.join(words)


def demand(holds: object, law: int, problem: str) -> None:
    """Raise a `Breach` of this law unless `holds` is true."""
    if not holds:
        raise Breach(law, problem)


@contextlib.contextmanager
def under_law(law: int, doing: str) -> Iterator[None]:
    """Turn a `TablegameError` in the block into a `Breach` of this law, or of law 3 for a peek."""
    try:
        yield
    except TablegameError as error:
        broken = 3 if isinstance(error, PeekError) else law
        raise Breach(broken, f"{doing}: {error}") from error
