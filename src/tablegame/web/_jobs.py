"""Heavy work. Each piece is done once, a little at a time, and only while somebody waits for it."""

import asyncio
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future

from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from tablegame._words.messages import Phrase
from tablegame.web._requests import Refused

Work = Callable[["Job"], bytes]

_MOST_RUNNING = 8
_MOST_KEPT = 24
_UNASKED_SECONDS = 5
_SLICE_SECONDS = 0.002
_REST_SECONDS = 0.0005
_LOOK_SECONDS = 0.05
_BUSY = Phrase("the server is busy with other replays")


class _Abandoned(Exception):
    pass


class Job:
    """Work in a thread of its own. It runs only while it holds `turn`, a lock that jobs share."""

    def __init__(self, work: Work, turn: threading.Lock) -> None:
        self.progress = 0.0
        self.result: Future[bytes] = Future()
        self._turn = turn
        self._asked = self._rested = time.monotonic()
        threading.Thread(target=self._do, args=(work,), daemon=True).start()

    def rest(self, done: int = 0, total: int = 1) -> None:
        """The work calls this often, to let requests and other jobs have the processor."""
        self.progress = done / total
        if time.monotonic() - self._rested < _SLICE_SECONDS:
            return
        self._turn.release()
        time.sleep(_REST_SECONDS)
        self._turn.acquire()
        self._rested = time.monotonic()
        if self._rested - self._asked > _UNASKED_SECONDS:
            raise _Abandoned

    async def wait(self, seconds: float) -> bytes | None:
        """The result, or `None` if it isn't ready within `seconds`."""
        self._asked = asked = time.monotonic()
        while not self.result.done() and time.monotonic() < asked + seconds:
            await asyncio.sleep(_LOOK_SECONDS)
        is_there = self.result.done() and not self.result.cancelled()
        return self.result.result() if is_there else None

    def _do(self, work: Work) -> None:
        try:
            with self._turn:
                self.result.set_result(work(self))
        except _Abandoned:
            self.result.cancel()
        except Exception as error:
            self.result.set_exception(error)


class Jobs:
    """The jobs that are running, and the results that were last asked for."""

    def __init__(self, busy: Phrase = _BUSY) -> None:
        self._busy = busy
        self._turn = threading.Lock()
        self._jobs: OrderedDict[Hashable, Job] = OrderedDict()

    async def answer(self, request: Request, key: Hashable, work: Work) -> Response:
        """The JSON that a job gives. The job stops if the request's sender goes away."""
        while not await request.is_disconnected():
            if result := await self.get(key, work).wait(1):
                return Response(result, media_type=JSONResponse.media_type)
        return Response(status_code=408)

    def get(self, key: Hashable, work: Work) -> Job:
        """The job with this key. It is started if there is none."""
        if key not in self._jobs or self._jobs[key].result.cancelled():
            finished = [old for old, job in self._jobs.items() if job.result.done()]
            if len(self._jobs) - len(finished) >= _MOST_RUNNING:
                raise Refused(503, self._busy)
            for old in finished[:-_MOST_KEPT]:
                del self._jobs[old]
            self._jobs[key] = Job(work, self._turn)
        self._jobs.move_to_end(key)
        return self._jobs[key]
