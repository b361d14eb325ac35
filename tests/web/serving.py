"""A real server on loopback, and a player who touches nothing but the board."""

import json
import subprocess
import sys
import urllib.error
import urllib.request
from functools import cached_property, partial
from math import dist

import tablegame
from processes import free_port, listening, until
from tablegame.web._links import user_of
from web.contract import Contract

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 740, "height": 360}}
DESKTOP = {"viewport": {"width": 1280, "height": 760}}
SERVE = ("-m", "tablegame", "serve")
SEATS = [(user_of("token-0"), "Anne"), (user_of("token-1"), "Bruno")]


class Server:
    def __init__(self, *command, prefix="", store="tables.db", plugins=(), **how):
        self.port, self.store, self.plugins = free_port(), store, plugins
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

    @cached_property
    def contract(self):
        return Contract(json.loads(self.fetch("api/openapi.json")[2]))

    def call(self, path, token="", body=None):
        """The status and the data of an answer, which must fit the OpenAPI document."""
        data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        check = partial(self.contract.check_answer, "GET" if data is None else "POST")
        status, headers, text = self.fetch(f"api/{path}", data, {"Seat-Token": token})
        return status, check(f"api/{path}", status, headers["content-type"], text)

    def refusal(self, *asked, **more):
        """The status and the code."""
        status, refusal = self.call(*asked, **more)
        return status, refusal["code"]

    def create(self, game, names, variants=(), **more):
        body = {"game": game, "variants": list(variants), "names": names, **more}
        status, made = self.call("tables", body=body)
        assert status == 200, made
        return made["id"], list(filter(None, made["tokens"]))

    def seat(self, game, people=None):
        """Store a game whose first seats are people's. Seat N has the token `token-N`."""
        count = len(game.players)
        users = [user_of(f"token-{seat}") for seat in range(people or count)]
        with tablegame.open_store(self.store, plugins=self.plugins) as store:
            return store.create(game, users=users + [None] * (count - len(users)))

    def link(self, game_id, token="token-0"):
        return f"{self.url}/table.html#{game_id}/{token}"

    def load(self, game_id):
        with tablegame.open_store(self.store, plugins=self.plugins) as store:
            return store.load(game_id)


def hurry(page):
    """Open the page again with its pauses cut short, and nothing moving."""
    page.emulate_media(reduced_motion="reduce")
    page.add_init_script(
        "const wait = setTimeout; window.setTimeout = (f, ms) => wait(f, ms < 3500 ? ms / 20 : ms)"
    )
    page.reload()
    return page


def point_on(page, mark):
    """Where to touch a mark, once it is lit. On a tall page, it is scrolled into sight."""
    part = page.locator(f'[data-mark="{mark}"]:is(.tg-next, .tg-other)').first
    if (box := part.bounding_box())["y"] < 0 or box["y"] > page.viewport_size["height"] - 200:
        part.evaluate("part => part.scrollIntoView({block: 'center', behavior: 'instant'})")
        box = part.bounding_box()
    # A card may lie under its neighbour, but for its top left corner.
    share = 0.3 if mark.startswith("card") else 0.5
    return box["x"] + share * box["width"], box["y"] + share * box["height"]


def touch(page, *marks):
    """Put a finger or the pointer on each mark in turn, and return the last point."""
    point = None
    for mark in marks:
        point = point_on(page, mark)
        (page.touchscreen.tap if page.viewport_size["width"] < 800 else page.mouse.click)(*point)
    return point


def centre(page, mark, nth=0):
    box = page.locator(f'[data-mark="{mark}"]').nth(nth).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, mark, right, down):
    """The browser's own touch input, from near a part's top left corner."""
    box = page.locator(f'[data-mark="{mark}"]').bounding_box()
    finger = page.context.new_cdp_session(page)
    for step, kind in enumerate(["Start", *["Move"] * 10, "End"]):
        point = {"x": box["x"] + 20 + right * step / 10, "y": box["y"] + 20 + down * step / 10}
        wish = {"type": f"touch{kind}", "touchPoints": [] if kind == "End" else [point]}
        finger.send("Input.dispatchTouchEvent", wish)


def agreeing(page):
    """Accept every question of the page's, and give the list in which they are noted."""
    asked = []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    return asked


def lit(page, state="next"):
    page.locator(".tg-choosing").wait_for()
    return sorted(page.eval_on_selector_all(f".tg-{state}", "all => all.map(p => p.dataset.mark)"))


def moves_of(server, game_id, count):
    """The first moves of a game, once it has so many events."""
    until(lambda: server.load(game_id).version >= count, 10)
    return [str(event) for event in server.load(game_id).events]


def after_the_bots(server, game_id):
    """The game once only seat 0 has to move. A bot's move at the same time redraws the board."""
    until(lambda: server.load(game_id).to_move in ((), (0,)))
    return server.load(game_id)


def play_by_touch(server, page, game_id, moves=10_000):
    """Make a bot's moves for seat 0, so many or to the end, and return the game."""
    last = None
    while True:
        page.locator(".tg-choosing, .tg-sheet button").first.wait_for()
        if page.get_by_role("button", name="Continue").count():
            page.get_by_role("button", name="Continue").click()
            last = None
            continue
        if (game := after_the_bots(server, game_id)).over or (moves := moves - 1) < 0:
            return game
        last = make_by_touch(server, page, game_id, str(tablegame.choose(game, 0)), last)


def make_by_touch(server, page, game_id, move, last=None):
    """Make one move for seat 0, and return the point that was touched last, if it is known."""
    game = after_the_bots(server, game_id)
    page.locator(f'.tg-choosing[data-version="{game.version}"]').wait_for()
    offer = next(offer for offer in game.offers(0) if offer["text"] == move)
    is_elsewhere = last and offer["marks"] and dist(last, point_on(page, offer["marks"][0])) > 20
    page.wait_for_timeout(0 if is_elsewhere else 500)  # or it is a double tap
    last = touch(page, *offer["marks"])
    if page.locator(".tg-choosing").count() and server.load(game_id).version == game.version:
        page.wait_for_timeout(500 if offer["marks"] else 0)
        page.locator(".tg-buttons").get_by_title(offer["label"], exact=True).click()
        last = (-100, -100) if offer["marks"] else None  # a button is far from any mark
    assert moves_of(server, game_id, game.version + 1)[game.version] == f"0 {move}"
    return last
