"""`tablegame serve`."""

import contextlib
import gc
import ipaddress
import logging
import signal
import socket
from functools import lru_cache
from typing import TYPE_CHECKING

import click

from tablegame._cli import flags
from tablegame._cli.terminal import write
from tablegame._model.errors import TablegameError, UsageError
from tablegame._tables.storage import open_store
from tablegame._words.wording import missing_extra

if TYPE_CHECKING:
    import uvicorn
    from starlette.types import ASGIApp, Receive, Scope, Send

_MOST_FILES = 65_536

# The domains that home routers put after a machine's name, and that no stranger controls.
_HOME_DOMAINS = (
    *("local", "localdomain", "lan", "home", "home.arpa", "internal", "intranet", "private"),
    *("corp", "router", "gateway", "station", "mynet", "fritz.box", "speedport.ip", "attlocal.net"),
)


@click.command()
@click.option(
    "--store", metavar="S", default="tables.db", show_default=True, help="A file, or postgresql://"
)
@click.option(
    "--host",
    metavar="H",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on: 0.0.0.0 lets your whole network in.",
)
@click.option("--port", metavar="P", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--verbose", is_flag=True, help="Log what happens at each table.")
@flags.plugins
def serve(store: str, host: str, port: int, verbose: bool, plugins: tuple[object, ...]) -> None:
    """Serve a lobby and its tables, to play in a browser."""
    try:
        import asyncio

        import uvicorn

        from tablegame.web import make_app
    except ImportError as error:
        raise UsageError(missing_extra("serve", "web")) from error

    if verbose:
        logging.basicConfig(format="%(asctime)s %(message)s")
        logging.getLogger("tablegame").setLevel(logging.INFO)
    with _listen(host, port) as listener, open_store(store, plugins=plugins) as opened:
        app = _for_this_machine(make_app(opened), host)
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1)
        for name in _names_of(host):
            write(f"The lobby is at http://{name}:{listener.getsockname()[1]}/")
        write("Ctrl-C stops the server. The tables are kept.")
        server = uvicorn.Server(config)
        # Stopping the server cuts off pages that wait for news. Don't log that as an error.
        logging.getLogger("uvicorn.error").addFilter(lambda _: not server.should_exit)
        _allow_many_connections()
        loop = config.get_loop_factory()  # uvloop, where there is one
        _stop_on_signals(server)
        gc.freeze()  # what has been imported stays, so the collector needn't go through it
        with contextlib.suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=loop) as runner:
            runner.run(server.serve([listener]))


def _stop_on_signals(server: "uvicorn.Server") -> None:
    """Make a signal to stop end only the server, so that the store is closed after it.

    uvicorn raises SIGTERM again once it has stopped, and by default that kills the process.
    """

    def stop(*_: object) -> None:
        server.should_exit = True

    signal.signal(signal.SIGTERM, stop)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup
        signal.signal(signal.SIGHUP, stop)


def _allow_many_connections() -> None:
    """Raise the limit on open files: clients that stall soon reach the usual 1,024."""
    with contextlib.suppress(ImportError, ValueError, OSError):  # not every system lets us
        import resource

        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _MOST_FILES if most == resource.RLIM_INFINITY else min(most, _MOST_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, wanted), most))


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError, ValueError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise TablegameError(f"can't listen on {host}, port {port}: {cause}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _names_of(host: str) -> list[str]:
    if host in ("0.0.0.0", "::", ""):
        return ["localhost", socket.gethostname()]
    return [f"[{host}]" if ":" in host else host]


def _for_this_machine(app: "ASGIApp", host: str) -> "ASGIApp":
    """Refuse a request unless its `Host` is an IP address or a name of this machine."""
    from starlette.datastructures import Headers
    from starlette.responses import PlainTextResponse

    own = socket.gethostname().lower().partition(".")[0]
    names = {"localhost", own, host.lower(), socket.gethostname().lower()}
    endings = tuple(f".{domain}" for domain in _HOME_DOMAINS)

    refusal = PlainTextResponse("this server answers to another name: see --host", 400)

    @lru_cache(16)
    def is_ours(asked: str) -> bool:
        name = asked[1:].partition("]")[0] if asked.startswith("[") else asked.partition(":")[0]
        name = name.lower().rstrip(".")
        is_at_home = name.startswith(f"{own}.") and name.endswith(endings)
        return name in names or is_at_home or _is_address(name)

    async def guarded(scope: "Scope", receive: "Receive", send: "Send") -> None:
        asked = Headers(scope=scope).get("host", "") if scope["type"] == "http" else "localhost"
        await (app if is_ours(asked) else refusal)(scope, receive, send)

    return guarded


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
