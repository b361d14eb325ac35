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


def test_without_run_bots_move_only_for_an_open_page_and_never_hold_its_answer(host):
    game_id = stored(host, played("keezen", 0), ["anne", None, None, None])
    table = f"plain/api/tables/{game_id}"
    ask(host, f"{table}/seat", "anne", {"bot": True})
    assert host.load(game_id).version == 2
    assert 2 < ask(host, table, "anne")[1]["view"]["version"] < 20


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
        waiting = threading.Thread(target=lambda: answers.append(server.call(path, tokens[0])))
        waiting.start()
        until(lambda: server.call(f"tables/{game_id}/news", tokens[1])[1]["absent"] == [])
    waiting.join()
    assert answers == [(503, "the server is stopping")]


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
