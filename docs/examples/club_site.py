"""A club's site round the table: `CLUB_PASSWORD=... uvicorn club_site:app`."""

import asyncio
import logging
import os
import secrets
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from html import escape
from urllib.parse import parse_qsl

from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse, RedirectResponse

import tablegame
import tablegame.web

store = tablegame.open_store(os.environ.get("STORE", "club.db"))
tables = tablegame.Tables(store)
sessions: dict[str, str] = {}
LOG_IN = """<form method=post action=/log-in><input name=name placeholder=Name required>
<input name=password type=password placeholder="The club's password"><button>Log in</button>"""
PLAY = "<form method=post action=/play><button>Play Rami with the next member who asks</button>"


def member(request: Request) -> str | None:
    """Who has logged in."""
    return sessions.get(request.cookies.get("session", ""))


def give_notice(position: int, told: dict[str, set[object]]) -> int:
    """Tell whoever's turn has begun since a position. Send mail here, in place of `print`."""
    changes = store.changes(position)
    for table_id in {change.game for change in changes}:
        before = told.pop(table_id, set())
        with suppress(tablegame.UnknownGame):  # it has been deleted
            waiting = [seat for seat in tables.get(table_id).seats if seat.deadline]
            told[table_id] = {(seat.user, seat.deadline) for seat in waiting}
            for seat in waiting:
                if (seat.user, seat.deadline) not in before:
                    print(f"{seat.name}, it is your turn until {seat.deadline:%A}", flush=True)
    return changes[-1].position if changes else position


async def keep_giving_notice() -> None:
    """A turn has one deadline, however many moves it takes, so it gets one notice."""
    position, told = await store.wait_for_changes_async(0, timeout=0), {}
    while True:
        try:
            await store.wait_for_changes_async(position, timeout=None)
            position = await asyncio.to_thread(give_notice, position, told)
        except tablegame.StoreError:
            logging.exception("the notices are waiting")
            await asyncio.sleep(5)


@asynccontextmanager
async def unattended(app: FastAPI):
    """Bots, clocks and notices start with the site, and not only at its first visitor."""
    jobs = asyncio.gather(tables.run(), keep_giving_notice())
    yield
    jobs.cancel()
    store.close()


app = FastAPI(lifespan=unattended)
app.mount("/games", tablegame.web.make_app(store, identify=member, lobby=False))


@app.get("/")
def my_games(request: Request) -> HTMLResponse:
    """A member's tables."""
    if (user := member(request)) is None:
        return HTMLResponse(LOG_IN)
    page = "<h1>My games</h1>"
    for table in tables.find(user=user, newest_first=True):
        names = escape(" and ".join(seat.name or "an open seat" for seat in table.seats))
        note = "your turn" if any(s.deadline for s in table.seats if s.user == user) else ""
        page += f'<p><a href="/games/table.html#{table.id}">{names}</a> {note or table.status}'
    return HTMLResponse(page + PLAY)


@app.post("/log-in")
async def log_in(request: Request) -> RedirectResponse:
    """A real site has accounts of its own."""
    form, home = dict(parse_qsl((await request.body()).decode())), RedirectResponse("/", 303)
    typed, password = form.get("password", "").encode(), os.environ["CLUB_PASSWORD"].encode()
    if form.get("name", "").strip() and secrets.compare_digest(typed, password):
        sessions[session := secrets.token_urlsafe()] = form["name"].strip()[:50]
        home.set_cookie("session", session, httponly=True, samesite="strict")
    return home


@app.post("/play")
def play(request: Request) -> RedirectResponse:
    """Join a table that waits, or else open one."""
    if (user := member(request)) and (waiting := tables.find(status="open", limit=1)):
        tables.join(waiting[0].id, user, user)
    elif user:
        tables.open("rami", seats=[(user, user), None], clock=timedelta(days=3))
    return RedirectResponse("/", 303)
