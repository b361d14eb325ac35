"""The app as a guest in a host's server, which doesn't tell it of starting or stopping."""

import asyncio
import signal
import threading
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.routing import BaseRoute
from starlette.types import Message, Receive, Scope, Send

from tablegame import Store, Tables
from tablegame._model.errors import Declined, StoreError
from tablegame._words.messages import Phrase
from tablegame.web._operations import refusing

_HOSTS = "tablegame.host"
_HEADERS = [
    (
        b"content-security-policy",
        b"default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; base-uri 'none';"
        b" form-action 'none'; frame-ancestors 'self'",
    ),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-store"),
]
_GRACE_SECONDS = 0.3
_STOPPING_SECONDS = 3


class App(Starlette):
    """It runs the tables from its first request, and ends its requests when the server stops."""

    def __init__(self, store: Store, routes: Sequence[BaseRoute], **more: Any) -> None:
        super().__init__(routes=routes, lifespan=self._lifespan, **more)
        self._store = store
        self._runner = _Runner(Tables(store))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await super().__call__(scope, receive, send)
        self._runner.start()
        _STOPPING.watch()
        answer = _Answer(send)
        ours = {**scope, _HOSTS: scope, "path_params": {}}
        try:
            async with asyncio.timeout(None) as limit:
                _STOPPING.add(limit)
                await super().__call__(ours, receive, answer.send)
        except (TimeoutError, asyncio.CancelledError) as error:
            is_ours = isinstance(error, TimeoutError) and limit.expired()
            if is_ours or isinstance(error, asyncio.CancelledError):
                await answer.cut_short(Request(ours, receive))
            if not is_ours:
                raise
        finally:
            _STOPPING.discard(limit)

    @asynccontextmanager
    async def _lifespan(self, app: Starlette) -> AsyncIterator[None]:
        """A server may die by its signal right after this, with the store still open."""
        self._runner.start()
        yield
        self._runner.stop()
        await asyncio.to_thread(self._store.checkpoint)


def hosts_request(request: Request) -> Request:
    """The request as the host's own routes would get it, with the host's `app`."""
    scope = request.scope[_HOSTS]
    params = request.path_params | scope.get("path_params", {})
    return Request({"app": request.app, **scope, "path_params": params}, request.receive)


class _Answer:
    """Adds our headers to an answer, and knows how far it has been sent."""

    def __init__(self, send: Send) -> None:
        self._send = send
        self._has_begun = self._is_a_stream = False

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"], self._has_begun = [*message.get("headers", ()), *_HEADERS], True
        self._is_a_stream = message.get("more_body", False)
        await self._send(message)

    async def cut_short(self, request: Request) -> None:
        if not self._has_begun:
            refusal = refusing(request, Declined("stopping", Phrase("the server is stopping")))
            await refusal(request.scope, request.receive, self.send)
        elif self._is_a_stream:
            await self.send({"type": "http.response.body"})


class _Runner:
    """`Tables.run` in a thread, until the store is closed. It needs no loop of the host's."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._thread: threading.Thread | None = None
        self.stop: Callable[[], object] = lambda: None

    def start(self) -> None:
        """It returns once the runner counts as alive, so that no request can miss an outage."""
        if self._thread is None or not self._thread.is_alive():
            begun = threading.Event()
            self._thread = threading.Thread(
                target=asyncio.run, args=[self._run(begun)], name="tablegame", daemon=True
            )
            self._thread.start()
            begun.wait()

    async def _run(self, begun: threading.Event) -> None:
        loop, running = asyncio.get_running_loop(), asyncio.create_task(self._tables.run())
        self.stop = partial(loop.call_soon_threadsafe, running.cancel)
        loop.call_soon(begun.set)
        with suppress(StoreError, asyncio.CancelledError):
            await running
        self.stop = lambda: None


class _Stopping:
    """Hears the signals that stop a server, which would otherwise wait for every open page.

    The server's own handlers are called as before.
    """

    def __init__(self) -> None:
        self._limits: dict[asyncio.Timeout, asyncio.AbstractEventLoop] = {}
        self._until = 0.0
        self._loop: object = None

    def watch(self) -> None:
        """A server sets its handlers as it starts, so this is done once for each loop."""
        if self._loop is not (loop := asyncio.get_running_loop()):
            self._loop = loop
            for number in (signal.SIGINT, signal.SIGTERM):
                handler = signal.getsignal(number)
                if callable(handler) and getattr(handler, "func", None) != self._hear:
                    with suppress(ValueError):  # only the main thread has signals
                        signal.signal(number, partial(self._hear, handler))

    def add(self, limit: asyncio.Timeout) -> None:
        self._limits[limit] = asyncio.get_running_loop()
        if time.monotonic() < self._until:
            self._end(limit)

    def discard(self, limit: asyncio.Timeout) -> None:
        self._limits.pop(limit, None)

    def _hear(self, handler: Callable[..., object], *arguments: object) -> None:
        self._until = time.monotonic() + _STOPPING_SECONDS
        for limit, loop in list(self._limits.items()):
            loop.call_soon_threadsafe(self._end, limit)
        handler(*arguments)

    def _end(self, limit: asyncio.Timeout) -> None:
        if (loop := self._limits.pop(limit, None)) is not None:
            limit.reschedule(loop.time() + _GRACE_SECONDS)


_STOPPING = _Stopping()
