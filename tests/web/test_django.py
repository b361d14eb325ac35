"""The Django example, started as the manual says."""

import os
import re
import subprocess
import sys
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode

import pytest

import tablegame
from web.serving import Server

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
MEMBERS = """
from django.contrib.auth.models import User
for name in ("anne", "bruno"):
    User.objects.create_user(name, password="sesame")
"""


class Member:
    def __init__(self, site, name):
        self._url = site.url
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        self._open = urllib.request.build_opener(*handlers).open
        self.post("log-in", username=name, password="sesame")

    def get(self, path="", data=None):
        with self._open(f"{self._url}/{path}", data) as answer:
            self.last_url = answer.url
            return answer.read().decode()

    def post(self, path, **fields):
        token = re.search(r'"csrfmiddlewaretoken" value="(\w+)"', self.get())[1]
        return self.get(path, urlencode(fields | {"csrfmiddlewaretoken": token}).encode())


@pytest.mark.slow
def test_members_play_climb_the_ladder_and_leave():
    own = {"PYTHONPATH": str(EXAMPLES), "DJANGO_SETTINGS_MODULE": "django_site.settings"}
    env = os.environ | own | {"SECRET_KEY": "for a test"}
    for command in (["migrate", "--run-syncdb"], ["shell", "-c", MEMBERS]):
        subprocess.run([sys.executable, "-m", "django", *command], env=env, check=True)
    with (
        Server("-m", "uvicorn", "django_site.asgi:app", env=env) as site,
        tablegame.open_store("games.db") as store,
    ):
        anne, bruno, played = Member(site, "anne"), Member(site, "bruno"), []
        for loser in (anne, anne, bruno, None):
            anne.post("play")
            assert "an open seat" in anne.get()
            bruno.post("play")
            played.append(store.games()[-1])
            if loser:
                loser.get(f"games/api/tables/{played[-1]}/resign", b"{}")
        store.end(store.fork(played[0], 2), "a fork", forfeit=[1])
        status, _, text = site.fetch(f"games/api/tables/{played[-1]}")
        assert (status, "logged_out" in text) == (403, True)

        with ThreadPoolExecutor(4) as threads:
            [page] = {re.sub("<form.*", "", p) for p in threads.map(bruno.get, [""] * 4)}
        assert [one for one in re.findall(r"#(\w+)", page) if one in played] == played[::-1]
        assert "<li>bruno: 2 of 3<li>anne: 1 of 3</ol>" in page
        assert store.narrate(played[0], 1)[-1] in page

        anne.post("delete-account")
        page = bruno.get()
        assert ("anne" in page, "<ol><li>bruno: 2 of 3</ol>" in page) == (False, True)
        assert tablegame.Tables(store).get(played[-1]).seats[0].bot
