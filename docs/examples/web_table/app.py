"""A site of your own with the table in it: `python docs/examples/web_table/app.py`."""

import argparse
from contextlib import asynccontextmanager

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route

import tablegame
import tablegame.web


def make_app(store: tablegame.Store) -> Starlette:
    """A route of the site's own, and the table. It could as well be mounted at `/games`."""

    def results(request: Request) -> Response:
        return JSONResponse([[s.players, s.to_data()["outcome"]] for s in store.find(over=True)])

    @asynccontextmanager
    async def closing_the_store(app: Starlette):
        with store:
            yield

    return Starlette(
        lifespan=closing_the_store,
        routes=[Route("/results", results), Mount("/", tablegame.web.make_app(store))],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])],
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="A table for any installed game.")
    parser.add_argument("--store", default="tables.db", help="a file, or postgresql://...")
    parser.add_argument("--port", type=int, default=8000)
    arguments = parser.parse_args()
    try:
        with tablegame.open_store(arguments.store) as store:
            app = make_app(store)
            uvicorn.run(app, host="127.0.0.1", port=arguments.port, timeout_graceful_shutdown=1)
    except tablegame.StoreError as error:
        parser.exit(1, f"{error}\n")
