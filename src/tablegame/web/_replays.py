"""The routes for a finished table or an uploaded record: replay, analysis, advice, playing on."""

import hashlib
import secrets
from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from tablegame._bots.players import usual_bot
from tablegame._core.veiled import as_dealt
from tablegame._game import Game, game_of, log_of
from tablegame._model.users import User
from tablegame._records.reading import games_in_bytes
from tablegame._show.page import replay_data
from tablegame._show.verdicts import shown_advice, shown_verdicts
from tablegame._studies.analysis.advising import advise
from tablegame._studies.analysis.analyse import analyse
from tablegame._words.messages import Phrase
from tablegame.web._bodies import Empty
from tablegame.web._context import Context
from tablegame.web._jobs import Job, Jobs
from tablegame.web._links import link_to, user_of, watching_token
from tablegame.web._requests import Refused, as_json, compact, id_in, version_in

_LARGEST_RECORD = 500_000
_MOST_EVENTS = 5000


class _Subject(NamedTuple):
    """The game that a request is about. `read` gives it, and the number of games in its file."""

    key: Hashable
    read: Callable[[], tuple[Game, int]]
    watching_token: str | None = None


class Replays:
    """A record shows every hand and the cards to come, so a table's is secret until it is over."""

    def __init__(self, context: Context, *, makes_tables: bool) -> None:
        self._context = context
        self._makes_tables = makes_tables
        self._jobs = Jobs()

    async def record(self, request: Request) -> Response:
        """The record as text."""
        game, _ = (await self._subject(request)).read()
        return PlainTextResponse(await self._context.run(game.to_text))

    async def replay(self, request: Request) -> Response:
        """What the replay page shows."""
        subject = await self._subject(request)
        work = partial(self._replay, subject)
        return await self._jobs.answer(request, ("replay", subject.key), work)

    async def advice(self, request: Request) -> Response:
        """The moves of a `seat` at a `version`, best first."""
        subject = await self._subject(request)
        version, seat = (version_in(request, name) or 0 for name in ("version", "seat"))
        work = partial(_advice, subject, version, seat)
        return await self._jobs.answer(request, ("advice", subject.key, version, seat), work)

    async def analysis(self, request: Request) -> Response:
        """The `verdicts`, or else the `progress`. The work stops if nobody asks again."""
        subject = await self._subject(request)
        job = self._jobs.get(("analysis", subject.key), partial(_analysis, subject))
        if result := await job.wait(1):
            return Response(result, media_type=JSONResponse.media_type)
        return as_json({"progress": job.progress})

    async def play_on(self, request: Request) -> Response:
        """A new table at a `version` of a finished game, with bots in all seats but one."""
        subject, token = await self._subject(request), secrets.token_hex(20)
        self._context.allowance.take(request)
        version, seat = (version_in(request, name) or 0 for name in ("version", "seat"))
        table_id = await self._context.run(self._open, subject, version, seat, token)
        return as_json({"link": link_to(request, table_id, token)})

    def _replay(self, subject: _Subject, job: Job) -> bytes:
        game, count = subject.read()
        answer = {
            "game": replay_data(
                log_of(game), None, game.meta, game.notes, game.language, (), job.rest
            ),
            "games": count,
            "watching_token": subject.watching_token,
            "may_analyse": log_of(game).opening.rules.can_imagine,
            "may_play_on": game.over
            and self._makes_tables
            and as_dealt(log_of(game)) is log_of(game),
        }
        return compact(answer).encode()

    def _open(self, subject: _Subject, version: int, seat: int, token: str) -> str:
        game, _ = subject.read()
        if not game.over:
            raise Refused(403, Phrase("finish this game first"))
        if seat >= len(game.players):
            raise Refused(400, Phrase("you have no seat at this table"))
        seats: list[tuple[User, str] | str] = [usual_bot(game)] * len(game.players)
        seats[seat] = user_of(token), game.players[seat]
        log = log_of(game.at(version))
        log.opening = log.opening._replace(made_from="practice")
        return self._context.tables.open(Game(log, language=game.language), seats=seats, hints=True)

    async def _subject(self, request: Request) -> _Subject:
        if "table_id" not in request.path_params:
            data = await self._context.upload(request, _LARGEST_RECORD)
            number = version_in(request, "game") or 1
            return _Subject(
                (hashlib.sha256(data).digest(), number), partial(self._read, data, number)
            )
        if request.method == "POST":
            await self._context.body(request, Empty)
        seen, _ = await self._context.seen(request)
        game = await self._context.run(self._stored, id_in(request))
        if not seen.secret:  # the game becomes a table, which has a link for spectators
            await self._context.arrive(request)
            seen, _ = await self._context.seen(request)
        key = seen.table.id, seen.revision, game.events
        return _Subject(key, lambda: (game, 1), watching_token(seen))

    def _read(self, data: bytes, number: int) -> tuple[Game, int]:
        games = games_in_bytes(data, self._context.store.plugins, None)
        record = games[min(number, len(games)) - 1].read()
        if len(record.events) > _MOST_EVENTS:
            too_long = Phrase("a record that is opened here has at most {most} events")
            raise Refused(413, too_long, most=_MOST_EVENTS)
        return game_of(record), len(games)

    def _stored(self, table_id: str) -> Game:
        """A table's game. `meta` keeps only the date and bots, as the rest may be secret."""
        game = self._context.tables.record(table_id)
        date = self._context.store.summary(table_id).created.date().isoformat()
        game.meta = {"date": date} | {k: game.meta[k] for k in ("date", "bots") if k in game.meta}
        return game


def _analysis(subject: _Subject, job: Job) -> bytes:
    game, _ = subject.read()
    verdicts = shown_verdicts(log_of(game), analyse(game, progress=job.rest), None)
    return compact({"verdicts": verdicts}).encode()


def _advice(subject: _Subject, version: int, seat: int, job: Job) -> bytes:
    game, _ = subject.read()
    advice = advise(game.at(version), seat, seed=0, progress=job.rest)
    return compact({"moves": shown_advice(log_of(game), version, seat, advice)}).encode()
