"""The app in a host's site: its users, other sites, a database that is blocked, and restarts."""

import json
import shutil
import signal
import socket
import sqlite3
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import tablegame
from playing import played, rami
from processes import until
from web.serving import SERVE, Server

HOST = """
import sys, fastapi, uvicorn, tablegame, tablegame.web
def plain(request):
    return request.cookies.get("user")
async def awaited(request):
    return plain(request)
site, store = fastapi.FastAPI(), tablegame.open_store(sys.argv[1])
site.get("/own")(lambda: "the host's page")
site.mount("/plain", tablegame.web.make_app(store, identify=plain))
site.mount("/awaited", tablegame.web.make_app(store, identify=awaited, lobby=False))
uvicorn.run(site, port=int(sys.argv[2][7:]), log_level="error", timeout_graceful_shutdown=0.1)
"""


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    store = str(tmp_path_factory.mktemp("host") / "games.db")
    with Server("-c", HOST, store, store=store) as running:
        yield running


def stored(host, game, users):
    with tablegame.open_store(host.store) as store:
        return store.create(game, users=users)


def ask(host, path, user, body=None, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    data = None if body is None else json.dumps(body).encode()
    status, _, text = host.fetch(
        path, data, headers | {"Cookie": f"user={user}"} if user else headers
    )
    return status, json.loads(text) if status == 200 else text


@pytest.mark.parametrize("app", ["plain", "awaited"])
def test_the_hosts_users_sit_in_its_own_games_and_stay_its_users(host, app):
    game_id = stored(host, rami("7H"), ["anne", None])
    table = f"{app}/api/tables/{game_id}"
    assert [ask(host, table, user)[0] for user in (None, "bruno", "anne")] == [403, 403, 200]
    assert ask(host, f"{table}/moves", "anne", {"move": "pass", "version": 0})[0] == 200
    assert ask(host, f"{table}?after=1", "anne")[1]["moves"]
    for to_bot in (True, False):
        ask(host, f"{table}/seat", "anne", {"bot": to_bot})
        with tablegame.open_store(host.store) as store:
            assert store.summary(game_id).users == ("anne", None)
    assert host.fetch(f"{app}/api/games")[0] == (200 if app == "plain" else 404)


def test_with_no_lobby_its_page_is_not_served_and_home_is_the_hosts(host):
    for page, statuses in [("", [200, 404]), ("index.html", [200, 404]), ("table.js", [200, 200])]:
        assert [host.fetch(f"{app}/{page}")[0] for app in ("plain", "awaited")] == statuses
    homes = [ask(host, f"{app}/api/site", None)[1]["home"] for app in ("plain", "awaited")]
    assert homes == ["./", "/"]


def test_a_stored_game_has_no_link_for_spectators_until_it_is_a_table(host):
    game = rami("7H")
    game.end("tea")
    table = f"plain/api/tables/{stored(host, game, ['anne', 'bruno'])}"
    assert ask(host, table, None, Seat_Token="")[0] == 403
    token = ask(host, f"{table}/replay", "anne")[1]["watching_token"]
    assert ask(host, f"{table}/replay", None, Seat_Token=token)[0] == 200


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec_Fetch_Site": "same-site"}, 403),
        ({"Sec_Fetch_Site": "same-origin", "Origin": "https://behind.example"}, 200),
        ({"Origin": "http://den.lan:8000", "Host": "den.lan:8000"}, 200),
    ],
)
def test_no_other_site_makes_a_player_act(host, headers, status):
    game_id = stored(host, rami("7H"), ["anne", "bruno"])
    assert ask(host, f"plain/api/tables/{game_id}/resign", "anne", {}, **headers)[0] == status
    assert host.load(game_id).over == (status == 200)


def test_the_hosts_users_make_and_join_tables_without_tokens(host):
    wish = {"game": "rami", "variants": [], "names": ["Anne", ""], "open": [1], "me": 0}
    made = ask(host, "plain/api/tables", "anne", wish)[1]
    game_id, invitation = made["invitation"].partition("#")[2].split("/")
    assert made["links"] == [f"/plain/table.html#{game_id}", None]
    join = f"plain/api/tables/{game_id}/join"
    assert ask(host, join, "bruno", {"name": "Bruno"})[0] == 403
    assert ask(host, join, "bruno", {"name": "Bruno"}, Seat_Token=invitation)[1]["seat"] == 1
    with tablegame.open_store(host.store) as store:
        assert store.summary(game_id).users == ("anne", "bruno")


def test_bots_that_play_among_themselves_never_hold_a_pages_answer(host):
    game_id = stored(host, played("keezen", 0), ["anne", None, None, None])
    table = f"plain/api/tables/{game_id}"
    ask(host, f"{table}/seat", "anne", {"bot": True})
    view = ask(host, f"{table}?after=2", "anne")[1]["view"]
    assert view["version"] > 2
    assert view["to_move"]  # the answer didn't wait for the end of the game


def test_a_blocked_database_leaves_the_hosts_own_routes_free(host):
    tables = [f"plain/api/tables/{stored(host, rami('7H'), ['anne', 'b'])}" for _ in range(60)]
    with ThreadPoolExecutor(60) as threads:
        with closing(sqlite3.connect(host.store, isolation_level=None)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            calls = [threads.submit(ask, host, f"{table}/resign", "anne", {}) for table in tables]
            for _ in range(50):
                assert host.fetch("own")[0] == 200
            assert not any(call.done() for call in calls)
        assert {call.result()[0] for call in calls} == {200}


@pytest.mark.slow
def test_a_body_that_never_ends_is_dropped_without_a_traceback():
    start = b"POST /api/tables HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{"
    with Server(*SERVE, stderr=subprocess.PIPE) as server:
        clients = [socket.create_connection(("127.0.0.1", server.port), 30) for _ in range(50)]
        for client in clients:
            client.sendall(start)
        clients.pop().close()
        assert server.call("games")[0] == 200
        for client in clients:
            with client, client.makefile("rb") as answer:
                assert answer.read().startswith(b"HTTP/1.1 408")
    assert server.process.stderr.read() == b""


def test_a_page_that_waits_while_the_server_stops_is_told_to_try_again():
    with Server() as server:
        game_id, tokens = server.create("rami", ["Anne", "Bruno"])
        answers, path = [], f"tables/{game_id}?after=2"
        waiting = threading.Thread(target=lambda: answers.append(server.refusal(path, tokens[0])))
        waiting.start()
        until(lambda: not server.call(f"tables/{game_id}", tokens[1])[1]["seats"][0]["is_absent"])
    waiting.join()
    assert answers == [(503, "stopping")]


def test_serve_answers_to_the_names_that_a_router_gives_its_machine(server):
    own = socket.gethostname().partition(".")[0]
    names = [f"{own}.fritz.box", f"{own}.lan", f"{own}.home.arpa.", f"{own}.example", "other.lan"]
    answers = [server.fetch("", headers={"Host": f"{name}:8000"})[0] for name in names]
    assert answers == [200, 200, 200, 400, 400]


OWN_SERVER = """
import sys, uvicorn, tablegame, tablegame.web
app = tablegame.web.make_app(tablegame.open_store("tables.db"))
uvicorn.run(app, port=int(sys.argv[1][7:]), log_level="error")
"""


@pytest.mark.parametrize(
    ("command", "how"),
    [(SERVE, "SIGTERM"), (SERVE, "SIGINT"), (SERVE, "SIGHUP"), (("-c", OWN_SERVER), "SIGTERM")],
)
@pytest.mark.slow
def test_a_stopped_server_has_its_games_in_the_stores_own_file(command, how):
    with Server(
        *command, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)
    ) as server:
        games = [server.create("rami", ["Anne", "Bruno"])[0] for _ in range(5)]
        server.process.send_signal(getattr(signal, how))
        server.process.wait(30)
    with tablegame.open_store(shutil.copy("tables.db", "copy.db")) as copy:
        assert copy.games() == games


CLUBS = """
import contextvars, sys, fastapi, uvicorn, tablegame, tablegame.web
site, store = fastapi.FastAPI(), tablegame.open_store("tables.db")
site.state.suffix, visitor = "of", contextvars.ContextVar("visitor")
@site.middleware("http")
async def remember(request, call_next):
    visitor.set(request.cookies.get("user"))
    return await call_next(request)
def identify(request):
    words = visitor.get(), request.app.state.suffix, request.path_params["name"]
    return words[0] and " ".join(words)
games = tablegame.web.make_app(store, identify=identify, tables_per_minute=1)
site.mount("/clubs/{name}/{table_id}", games)
site.get("/close")(lambda: store.close())
uvicorn.run(site, port=int(sys.argv[1][7:]), log_level="warning")
"""
WISH = {"game": "rami", "names": ["Anne", ""], "me": 0}


@pytest.fixture
def club():
    with Server("-c", CLUBS, prefix="/clubs/caf%C3%A9%20%231/7", stderr=subprocess.PIPE) as running:
        yield running


def test_identify_has_the_hosts_context_app_and_path_and_the_lobby_works_under_them(club):
    made = ask(club, "api/tables", "anne", WISH)[1]
    assert made["links"][0] == f"/clubs/caf%C3%A9%20%231/7/table.html#{made['id']}"
    with tablegame.open_store(club.store) as store:
        assert store.summary(made["id"]).users == ("anne of café #1", None)
    assert club.call("openapi.json")[1]["servers"] == [{"url": "/clubs/caf%C3%A9%20%231/7"}]
    assert "lobby.js" in club.fetch("")[2]
    assert club.call("records/replay", body=rami("7H").to_bytes())[0] == 200
    assert club.refusal(f"tables/{made['id']}") == (403, "logged_out")
    assert '"no_seat"' in ask(club, f"api/tables/{made['id']}", "bruno")[1]


def test_each_user_has_an_allowance_of_their_own_and_a_rematch_is_free(club):
    users = ["anne", "anne", "bruno", None, None]
    answers = [ask(club, "api/tables", user, WISH) for user in users]
    assert [status for status, _ in answers] == [200, 429, 200, 200, 429]
    table = answers[0][1]["id"]
    for _ in range(2):
        ask(club, f"api/tables/{table}/resign", "anne", {})
        table = ask(club, f"api/tables/{table}/again", "anne", {})[1]["id"]


def test_a_mounted_app_runs_every_table_from_its_first_request_and_knows_its_health(club):
    with tablegame.open_store(club.store) as store:
        table_id = tablegame.Tables(store).open("rami", seats=["random"] * 2, options={"limit": 10})
        assert club.call("health") == (200, {"status": "ok"})
        until(lambda: store.summary(table_id).outcome)
    club.url, prefixed = club.origin, club.url
    club.fetch("close")
    club.url = prefixed
    assert club.refusal("health") == (503, "store_is_down")


@pytest.mark.parametrize("how", ["SIGTERM", "SIGINT"])
def test_a_host_with_pages_open_stops_without_waiting_for_them(club, how):
    game_id, tokens = club.create("rami", ["Anne", "Bruno"])
    with ThreadPoolExecutor(2) as threads:
        waiting = threads.submit(club.refusal, f"tables/{game_id}?after=2", tokens[0])
        streaming = threads.submit(club.call, f"tables/{game_id}/stream", tokens[1])
        with tablegame.open_store(club.store) as store:
            until(lambda: not tablegame.Tables(store).snapshot(game_id).absent)
        club.process.send_signal(getattr(signal, how))
        assert (waiting.result(), streaming.result()[0]) == ((503, "stopping"), 200)
    club.process.wait(8)
    assert club.process.stderr.read() == b""


@pytest.mark.parametrize(
    ("headers", "arrives"),
    [
        ({"Sec_Fetch_Site": "cross-site"}, False),
        ({"Sec_Fetch_Site": "same-site"}, False),
        ({"Origin": "http://elsewhere.example"}, False),
        ({"Referer": "http://elsewhere.example/", "User_Agent": "Mozilla/5.0"}, False),
        ({"User_Agent": "Mozilla/5.0"}, False),
        ({"User_Agent": "Mozilla/5.0", "Seat_Token": ""}, True),
        ({"User_Agent": "Mozilla/5.0", "Referer": "http://den.lan/a", "Host": "den.lan"}, True),
        ({"Sec_Fetch_Site": "same-origin"}, True),
        ({}, True),
    ],
)
def test_no_other_site_makes_a_player_arrive(host, headers, arrives):
    with tablegame.open_store(host.store) as store:
        tables = tablegame.Tables(store)
        table_id = tables.open("rami", seats=[("anne", "A"), ("b", "B")], waits_for_all=True)
        assert ask(host, f"plain/api/tables/{table_id}", "anne", **headers)[0] == 200
        assert tables.snapshot(table_id).absent == ((1,) if arrives else (0, 1))


def test_serve_logs_a_tables_life_if_asked():
    with Server(*SERVE, "--verbose", stderr=subprocess.PIPE, text=True) as server:
        game_id, _ = server.create("rami", ["Anne", "Bruno"])
    assert f"table {game_id}: opened for rami" in server.process.stderr.read()
