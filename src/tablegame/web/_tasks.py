"""The heavy work on a record. Each function is a task, once it has its first arguments."""

import hashlib
from functools import partial
from typing import NamedTuple

from tablegame._core.veiled import as_dealt
from tablegame._game import Game, game_of, log_of
from tablegame._model.errors import Declined
from tablegame._records.reading import games_in_bytes
from tablegame._show.page import replay_data
from tablegame._show.verdicts import shown_advice, shown_verdicts
from tablegame._studies.analysis.advising import advise, hint
from tablegame._studies.analysis.analyse import analyse
from tablegame._words.messages import Phrase
from tablegame.web import _answers as answers
from tablegame.web._operations import Encoded, encoded
from tablegame.web._worker import Progress

Plugins = tuple[object, ...]

_MOST_UPLOADED_EVENTS = 5000


class Subject(NamedTuple):
    """A game of a record, by its `number`."""

    record: bytes
    number: int = 1
    is_uploaded: bool = False

    @property
    def key(self) -> tuple[bytes, int]:
        """What its jobs are known by."""
        return hashlib.sha256(self.record).digest(), self.number

    def read(self, plugins: Plugins) -> tuple[Game, int]:
        """The game, and the number of games in its file."""
        games = games_in_bytes(self.record, plugins, None)
        unread = games[max(1, min(self.number, len(games))) - 1]
        self._check_length(unread.count_events())
        record = unread.read()
        self._check_length(len(record.events))  # a typed record may leave events out
        return game_of(record), len(games)

    def _check_length(self, events: int) -> None:
        if self.is_uploaded and events > _MOST_UPLOADED_EVENTS:
            too_long = Phrase("a record that is opened here has at most {most} events")
            raise Declined("too_large", too_long, most=_MOST_UPLOADED_EVENTS)


def replay(
    subject: Subject, token: str | None, makes_tables: bool, plugins: Plugins, progress: Progress
) -> Encoded[answers.Replay]:
    """What the replay page shows. `token` is the spectators'."""
    game, count = subject.read(plugins)
    log = log_of(game)
    answer: answers.Replay = {
        "game": replay_data(
            log, None, game.meta, game.notes, game.language, (), partial(progress, 0, 1)
        ),
        "games": count,
        "watching_token": token,
        "may_analyse": log.opening.rules.can_imagine,
        "may_play_on": makes_tables and game.over and as_dealt(log) is log,
    }
    return encoded(answer)


def analysis(subject: Subject, plugins: Plugins, progress: Progress) -> Encoded[answers.Analysis]:
    """A verdict on each move."""
    game, _ = subject.read(plugins)
    verdicts = shown_verdicts(log_of(game), analyse(game, progress=progress), None)
    return encoded(answers.Analysis(verdicts=verdicts))


def advice(
    subject: Subject, version: int, seat: int, plugins: Plugins, progress: Progress
) -> Encoded[answers.Advice]:
    """A seat's moves at a version, the best first."""
    game, _ = subject.read(plugins)
    ranked = advise(game.at(version), seat, seed=0, progress=progress)
    return encoded(answers.Advice(moves=shown_advice(log_of(game), version, seat, ranked)))


def best_move(subject: Subject, seat: int, plugins: Plugins, progress: Progress) -> str:
    """A hint for a seat, where the record stops."""
    return str(hint(subject.read(plugins)[0], seat, progress))


def beginning(subject: Subject, version: int, plugins: Plugins, progress: Progress) -> bytes:
    """The record of a finished game up to a version, to play on from."""
    game, _ = subject.read(plugins)
    if not game.over:
        raise Declined("not_over", Phrase("finish this game first"))
    if as_dealt(log := log_of(game)) is not log:
        raise Declined("cards_unknown", Phrase("some cards of this game are unknown"))
    return game.at(version).to_bytes()
