"""The web table, as a real server and in Chromium."""

import json
import subprocess
import sys
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

import tablegame
from playing import ROOT
from processes import free_port, listening, until


class Server:
    def __init__(self):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        command = [sys.executable, ROOT / "docs/examples/web_table/app.py", f"--port={self.port}"]
        self._process = subprocess.Popen(command)
        until(lambda: listening(self.port))

    def kill(self):
        self._process.kill()
        self._process.wait()

    def call(self, path, token="", body=None):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(f"{self.url}/api/{path}", data, {"Seat-Token": token})
        try:
            response = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            text = response.read().decode()
        is_json = response.headers["content-type"] == "application/json"
        return response.status, json.loads(text) if is_json else text

    def create(self, game, names):
        links = self.call("tables", body={"game": game, "variants": [], "names": names})[1]["links"]
        seats = [link.partition("#")[2].split("/") for link in links if link]
        return seats[0][0], [token for _, token in seats]


@pytest.fixture
def server():
    (running := Server()).start()
    yield running
    running.kill()


def test_two_people_and_two_bots_play_through_a_reload_and_a_restart(server, new_page):
    lobby = new_page(server.url)
    lobby.select_option("#game", "keezen")
    lobby.get_by_label("keezen-jokers").check()
    lobby.get_by_label("Seat 0").fill("Anne")
    lobby.get_by_label("Seat 1").fill("<i>Bruno</i>")
    lobby.get_by_text("Create the table").click()
    expect(lobby.locator("#links a")).to_have_count(2)
    anne, bruno = (new_page(link.inner_text()) for link in lobby.locator("#links a").all())

    expect(anne.locator("#hand button")).to_have_count(5)
    card = anne.locator("#hand button").first.inner_text()
    anne.locator("#hand button").first.click()
    anne.locator("#moves").get_by_text(f"give {card}").click()
    expect(bruno.locator("#feed")).to_contain_text("Anne: give ?")
    expect(anne.locator("#status")).to_have_text("Waiting for <i>Bruno</i>")

    anne.reload()
    expect(anne.locator("#hand button")).to_have_count(4)
    server.kill()
    expect(bruno.locator("#problem")).to_contain_text("No connection")
    server.start()
    expect(bruno.locator("#problem")).to_be_empty()
    bruno.locator("#hand button").first.click()
    bruno.locator("#moves button").click()
    expect(anne.locator("#picture")).to_contain_text(f"You gave {card}, got")


def test_a_link_gets_its_own_seats_view_and_nothing_else(server):
    game_id, (anne, bruno) = server.create("rami", ["Anne", "Bruno"])
    _, (stranger,) = server.create("rami", ["Chloé", ""])
    table = f"tables/{game_id}"
    with tablegame.open_store("tables.db") as store:
        game = store.load(game_id)
    for seat, token in enumerate([anne, bruno]):
        seen = server.call(f"{table}?seat={1 - seat}", token)[1]
        assert [move["text"] for move in seen.pop("moves")] == list(
            map(str, game.legal_moves(seat))
        )
        assert seen == {
            "view": game.view(seat),
            "picture": game.picture(seat),
            "feed": game.feed(seat),
        }
        assert server.call(f"{table}/record", token)[0] == 403
    for token in ("", "bot", stranger, game.meta["seats"].split()[0]):
        assert server.call(table, token)[0] == 403
    mover = game.to_move[0]
    move = {"move": str(game.legal_moves(mover)[0]), "version": 2}
    assert server.call(f"{table}/moves", [anne, bruno][1 - mover], move)[0] == 400
    for _ in range(2):
        assert server.call(f"{table}/moves", [anne, bruno][mover], move) == (200, {"version": 3})


def test_a_game_against_a_bot_ends_and_then_gives_its_record(server):
    game_id, (token,) = server.create("rami", ["Anne", ""])
    while (seen := server.call(f"tables/{game_id}", token)[1])["moves"]:
        move = {"move": seen["moves"][0]["text"], "version": seen["view"]["version"]}
        assert server.call(f"tables/{game_id}/moves", token, move)[0] == 200
    game = tablegame.from_text(server.call(f"tables/{game_id}/record", token)[1])
    assert (list(game.outcome.winners), game.meta) == (seen["view"]["outcome"]["winners"], {})


def test_a_bad_request_gets_its_reason(server):
    good = {"game": "rami", "variants": [], "names": ["Anne", ""]}
    for change, status, words in [
        ({"game": "ramy"}, 400, "did you mean 'rami'"),
        ({"names": ["", ""]}, 400, "at least one player"),
        ({"names": [{"a": 1}, ""]}, 400, "a name is"),
        ({"names": "Anne"}, 400, "send JSON"),
        ({"game": "x" * 20_000}, 413, "at most"),
    ]:
        answer = server.call("tables", body=good | change)
        assert (answer[0], words in answer[1]) == (status, True)
    assert server.call("tables/nothing")[0] == 404
