"""The tables under /games, and Django everywhere else."""

import os
from contextlib import asynccontextmanager
from importlib import import_module

from django.conf import settings
from django.contrib import auth
from django.core.asgi import get_asgi_application
from django.db import close_old_connections
from django.http import HttpRequest
from starlette.applications import Starlette
from starlette.routing import Mount

import tablegame.web

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "django_site.settings")
site = get_asgi_application()

from .games import store  # noqa: E402 (it needs the settings)


def logged_in(request):
    """The id of the session's user, or `None`. It runs in a thread, so it may use the ORM."""
    close_old_connections()
    asking, sessions = HttpRequest(), import_module(settings.SESSION_ENGINE)
    asking.session = sessions.SessionStore(request.cookies.get(settings.SESSION_COOKIE_NAME))
    return auth.get_user(asking).pk


@asynccontextmanager
async def closing_the_store(app):
    """A SQLite store is whole in its one file only once it is closed."""
    with store:
        yield


games = tablegame.web.make_app(store, identify=logged_in, lobby=False)
app = Starlette(routes=[Mount("/games", games), Mount("/", site)], lifespan=closing_the_store)
