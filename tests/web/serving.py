"""A real server on loopback, and a player who touches nothing but the board."""

import json
import subprocess
import sys
import urllib.error
import urllib.request

import tablegame
from processes import free_port, listening, until
from tablegame.web._seats import hashed, user_for

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 760}}
SERVE = ("-m", "tablegame", "serve")


class Server:
    def __init__(self, *command, prefix="", store="tables.db", **how):
        self.port, self.store = free_port(), store
        self.origin = f"http://127.0.0.1:{self.port}"
        self.url = self.origin + prefix
        self._command, self._how = [sys.executable, *(command or SERVE)], how

    def __enter__(self):
        self.process = subprocess.Popen([*self._command, f"--port={self.port}"], **self._how)
        until(lambda: listening(self.port))
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        self.process.wait()

    def fetch(self, path, data=None, headers=()):
        request = urllib.request.Request(f"{self.url}/{path}", data, dict(headers))
        try:
            response = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, response.headers, response.read().decode()

    def call(self, path, token="", body=None):
        data = None if body is None else json.dumps(body).encode()
        status, headers, text = self.fetch(f"api/{path}", data, {"Seat-Token": token})
        return status, json.loads(text) if headers["content-type"] == "application/json" else text

    def create(self, game, names, variants=(), **more):
        body = {"game": game, "variants": list(variants), "names": names, **more}
        status, made = self.call("tables", body=body)
        assert status == 200, made
        seats = [link.partition("#")[2].split("/") for link in made["links"] if link]
        return seats[0][0], [token for _, token in seats]

    def seat(self, game, people=None):
        """Store a game whose first seats are people's. Seat N has the token `token-N`."""
        count = len(game.players)
        users = [user_for(hashed(f"token-{seat}")) for seat in range(people or count)]
        game.meta["seats"] = " ".join(["person"] * len(users) + ["bot"] * (count - len(users)))
        with tablegame.open_store(self.store) as store:
            return store.create(game, users=users + [None] * (count - len(users)))

    def link(self, game_id, token="token-0"):
        return f"{self.url}/table.html#{game_id}/{token}"

    def load(self, game_id):
        with tablegame.open_store(self.store) as store:
            return store.load(game_id)


def hurry(page):
    """Open the page again with its pauses cut short, and nothing moving."""
    page.emulate_media(reduced_motion="reduce")
    page.add_init_script(
        "const wait = setTimeout; window.setTimeout = (f, ms) => wait(f, ms < 3500 ? ms / 20 : ms)"
    )
    page.reload()
    return page


def touch(page, *marks):
    """Put a finger or the pointer on each mark in turn, once it is lit."""
    for mark in marks:
        part = page.locator(f'[data-mark="{mark}"]:is(.tg-next, .tg-other)').first
        box = part.bounding_box()
        # A card may lie under its neighbour, but for its top left corner.
        share = 0.3 if mark.startswith("card") else 0.5
        point = box["x"] + share * box["width"], box["y"] + share * box["height"]
        (page.touchscreen.tap if page.viewport_size["width"] < 500 else page.mouse.click)(*point)


def lit(page, state="next"):
    page.locator(".tg-choosing").wait_for()
    return sorted(page.eval_on_selector_all(f".tg-{state}", "all => all.map(p => p.dataset.mark)"))
