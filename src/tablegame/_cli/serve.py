"""`tablegame serve`."""

import contextlib
import ipaddress
import logging
import socket
from typing import TYPE_CHECKING

import click

from tablegame._cli import flags
from tablegame._cli.terminal import write
from tablegame._model.errors import TablegameError, UsageError
from tablegame._model.wording import missing_extra
from tablegame._store.store import open_store

if TYPE_CHECKING:
    from starlette.types import ASGIApp, Receive, Scope, Send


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
@flags.plugins
def serve(store: str, host: str, port: int, plugins: tuple[object, ...]) -> None:
    """Serve a lobby and its tables, to play in a browser."""
    try:
        import uvicorn

        from tablegame.web import make_app
    except ImportError as error:
        raise UsageError(missing_extra("serve", "web")) from error

    with _listen(host, port) as listener, open_store(store, plugins=plugins) as opened:
        app = _for_this_machine(make_app(opened), host)
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1)
        for name in _names_of(host):
            write(f"The lobby is at http://{name}:{listener.getsockname()[1]}/")
        write("Ctrl-C stops the server. The tables are kept.")
        server = uvicorn.Server(config)
        # Pages that wait for news are cut off when it stops, which is no fault to report.
        logging.getLogger("uvicorn.error").addFilter(lambda _: not server.should_exit)
        with contextlib.suppress(KeyboardInterrupt):
            server.run([listener])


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
    """Answer only to an address, or to a name of this machine, and not to any other site's name."""
    from starlette.datastructures import Headers
    from starlette.responses import PlainTextResponse

    own = socket.gethostname().lower().partition(".")[0]
    names = {"localhost", host.lower(), socket.gethostname().lower()}
    names |= {f"{own}{domain}" for domain in ("", ".local", ".lan", ".home", ".home.arpa")}

    async def guarded(scope: "Scope", receive: "Receive", send: "Send") -> None:
        asked = Headers(scope=scope).get("host", "") if scope["type"] == "http" else "localhost"
        name = asked[1:].partition("]")[0] if asked.startswith("[") else asked.partition(":")[0]
        refusal = PlainTextResponse("this server answers to another name: see --host", 400)
        await (app if name.lower() in names or _is_address(name) else refusal)(scope, receive, send)

    return guarded


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
