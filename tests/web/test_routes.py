"""The routes, on a real server."""

import hashlib
import re
import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

import tablegame
from playing import played, rami
from processes import cli, until
from store.old_stores import OLD_IDS, SAMPLES, add_old_game, restored
from web.serving import SERVE, Server

EVERYTHING = "parts=view,picture,feed,narration,moves,offers,frames"


def test_a_link_gets_its_own_seats_view_and_nothing_else(server):
    game_id, (anne, bruno) = server.create("rami", ["Anne", "Bruno"])
    _, (stranger,) = server.create("rami", ["Chloé", ""])
    table, game = f"tables/{game_id}", server.load(game_id)
    for seat, token in enumerate([anne, bruno]):
        seen = server.call(f"{table}?seat={1 - seat}", token)[1]
        legal = [move.to_data() | {"text": str(move)} for move in game.legal_moves(seat)]
        assert [{k: m[k] for k in legal[0]} for m in seen.pop("moves")] == legal
        wanted = {"view": game.view(seat), "picture": game.picture(seat), "feed": game.feed(seat)}
        assert {key: seen[key] for key in wanted} == wanted
        assert [server.call(f"{table}/{part}", token)[0] for part in ("record", "replay")] == [
            403
        ] * 2
    kept = hashlib.sha256(anne.encode()).hexdigest()
    for token in ("", "bot", "person", stranger, kept, f"link:{kept}"):
        assert server.call(table, token)[0] == server.call(f"{table}/stream", token)[0] == 403
    assert kept not in game.to_text()
    mover = game.to_move[0]
    move = {"move": str(game.legal_moves(mover)[0]), "version": 2}
    assert server.call(f"{table}/moves", [anne, bruno][1 - mover], move)[0] == 400
    for _ in range(2):
        assert server.call(f"{table}/moves", [anne, bruno][mover], move) == (200, {"version": 3})


def test_news_is_the_same_for_games_that_differ_only_in_secrets(server):
    def news(other, stock, token):
        game = rami("7H 8H", other=other, stock=stock, turn=1, phase="swap")
        game.play(1, f"swap {other.split()[0]} stock")
        game.play(1, "pass")
        table = f"tables/{server.seat(game)}?{EVERYTHING}"
        first, later = (server.call(table + after, token)[1] for after in ("", "&after=0"))
        del first["about"]["watching_token"], first["id"], later["id"]  # each table has its own
        return first, later

    one, twin = ("2C KS", ["3D", "4D"]), ("9D JK", ["AS", "2S"])
    assert news(*one, "token-0") == news(*twin, "token-0")
    assert news(*one, "token-1") != news(*twin, "token-1")


def play_out(server, game_id, token):
    while (seen := server.call(f"tables/{game_id}", token)[1])["moves"]:
        move = {"move": seen["moves"][0]["text"], "version": seen["view"]["version"]}
        assert server.call(f"tables/{game_id}/moves", token, move)[0] == 200
    return seen


def test_a_game_against_a_bot_ends_gives_its_record_and_is_played_again(server):
    game_id, (token,) = server.create("rami", ["Anne", ""], options={"limit": 10})
    assert server.call(f"tables/{game_id}/again", token, {})[0] == 403
    seen = play_out(server, game_id, token)
    game = tablegame.from_text(server.call(f"tables/{game_id}/record", token)[1])
    assert list(game.outcome.winners) == seen["view"]["outcome"]["winners"]
    assert game.meta == {"date": datetime.now(UTC).date().isoformat(), "bots": "human, greedy"}
    again = {server.call(f"tables/{game_id}/again", token, {})[1]["id"] for _ in range(2)}
    assert again == {server.call(f"tables/{game_id}", token)[1]["next"]}
    assert server.load(*again).options["limit"] == 10
    assert server.call(f"tables/{again.pop()}", token)[1]["moves"]


def test_a_table_of_the_first_release_goes_on_with_its_links():
    game = tablegame.new("rami", players=["Anne", "Bot 1"], options={"limit": 10})
    game.meta["seats"] = f"{hashlib.sha256(b'old-token').hexdigest()} bot"
    add_old_game(restored("old.db", SAMPLES), OLD_IDS[0], game)
    with Server(*SERVE, "--store=old.db") as server:
        play_at_an_old_table(server, game, OLD_IDS[0])


def play_at_an_old_table(server, game, game_id):
    table = f"tables/{game_id}"
    for to_bot in (True, False):
        server.call(f"{table}/seat", "old-token", {"bot": to_bot})
        assert bool(server.call(table, "old-token")[1]["seats"][0]["bot"]) == to_bot
    assert play_out(server, game_id, "old-token")["view"]["outcome"]
    assert game.meta["seats"][:20] not in server.call(f"{table}/record", "old-token")[1]
    again = server.call(f"{table}/again", "old-token", {})[1]["id"]
    assert server.call(f"tables/{again}", "old-token")[0] == 200


@pytest.mark.parametrize(
    ("change", "status", "words"),
    [
        ({"game": "ramy"}, 400, "did you mean 'rami'"),
        ({"names": ["", ""]}, 400, "at least one player"),
        ({"names": [{"a": 1}, ""]}, 400, "names[0]: expected text"),
        ({"names": ["Anne", " ANNE"]}, 400, "two players are called"),
        ({"names": "Anne"}, 400, "send JSON"),
        ({"variants": [[]]}, 400, "variants[0]: expected text"),
        ({"variants": ["rami-52"]}, 400, "unknown variant"),
        ({"variants": ["rami-51", "rami-call"]}, 400, "rami-call"),
        ({"options": {"limt": 5}}, 400, "did you mean 'limit'"),
        ({"options": {"limit": "5"}}, 400, "1 to 10000"),
        ({"options": [1]}, 400, "options: expected a mapping"),
        ({"clock": -1}, 400, "a clock is"),
        ({"key": "short"}, 400, "at least 20"),
        ({"clocks": 30}, 400, "did you mean “clock”"),
        ({"open": [0]}, 400, "seats that have no name"),
        ({"open": [True]}, 400, "open[0]: expected a whole number"),
        ({"bots": [None, "gredy"]}, 400, "greedy"),
        ({"bots": [None, "search:999999"]}, 400, "a bot is one of"),
        ({"bots": ["greedy"]}, 400, "for each seat"),
        ({"me": 1}, 400, "has a name"),
        ({"game": "x" * 20_000}, 413, "at most"),
    ],
)
def test_a_bad_request_gets_its_reason(server, change, status, words):
    good = {"game": "rami", "variants": [], "names": ["Anne", ""]}
    answer = server.call("tables", body=good | change)
    said = answer[1]["message"] + answer[1]["params"].get("detail", "")
    assert (answer[0], words in said) == (status, True)


def test_a_refusal_is_in_the_readers_language(server):
    assert server.call("tables/nothing?language=nl-BE") == (
        404,
        {"code": "no_such_table", "message": "die tafel bestaat niet", "params": {}},
    )
    path = f"tables/{server.seat(rami('7H'))}/moves?language=fr"
    refusal = server.call(path, "token-0", {"move": "add 1 7H", "version": 0})[1]
    assert refusal["message"].startswith("il n'y")


def test_requests_with_one_key_make_one_table(server):
    with ThreadPoolExecutor(6) as pool:
        made = pool.map(lambda _: server.create("keezen", list("ABCD"), key="k" * 20), range(6))
        ((game_id, tokens),) = {(game_id, tuple(tokens)) for game_id, tokens in made}
    with tablegame.open_store(server.store) as store:
        assert [s.id for s in store.find() if s.players == tuple("ABCD")] == [game_id]
    assert len(set(tokens)) == 4


def test_a_spectator_sees_no_hand_and_can_do_nothing(server):
    table = f"tables/{server.seat(played('rami', 4))}"
    token = server.call(table, "token-0")[1]["about"]["watching_token"]
    seen = server.call(table, token)[1]
    assert (seen["view"]["seat"], seen["view"]["hand"], seen["moves"]) == (None, None, [])
    bodies = {"moves": {"move": "pass", "version": 6}, "seat": {"bot": True}}
    for route, body in (bodies | {"resign": {"now": True}, "again": {}}).items():
        assert server.refusal(f"{table}/{route}", token, body) == (403, "only_watching")


def test_every_event_since_a_seats_last_move_has_its_frame(server):
    game, since, versions = played("keezen", 70), 0, []
    table = f"tables/{server.seat(game)}"
    while since < game.version:
        news = server.call(f"{table}?parts=frames,offers&after={since}", "token-0")[1]
        since, versions = news["version"], versions + [frame["version"] for frame in news["frames"]]
        assert not (news["more"] and news["offers"])
    assert versions == list(range(1, game.version + 1))
    own = [entry["version"] for entry in game.feed(0) if entry.get("seat") == 0]
    assert (
        server.call(f"{table}?parts=frames&recap=true", "token-0")[1]["start"]["version"] == own[-1]
    )


def test_the_clock_starts_once_all_have_come_and_then_a_bot_plays_the_whole_turn(server):
    game_id, tokens = server.create("rami", ["Anne", "Bruno"], clock=1)
    late, news = server.load(game_id).to_move[0], f"tables/{game_id}?parts=frames"
    first = server.call(news, tokens[1 - late])[1]["seats"][late]
    assert (first["seconds_left"], first["is_absent"]) == (None, True)
    assert 0 < server.call(news, tokens[late])[1]["seats"][late]["seconds_left"] <= 1
    until(lambda: server.load(game_id).version >= 4)
    told = server.call(f"{news}&after=2", tokens[1 - late])[1]
    assert [(f["seat"], f["text"][-21:]) for f in told["frames"]][:2] == [
        (late, "A bot made this move.")
    ] * 2
    with tablegame.open_store(server.store) as store:
        moved = [c.by for c in store.changes() if (c.game, c.kind) == (game_id, "moved")]
    assert moved[:2] == ["bot", "bot"]
    server.call(f"tables/{game_id}/resign", tokens[0], {})
    assert "played by a bot" in server.call(f"tables/{game_id}/record", tokens[0])[1]


def test_resigning_forfeits_the_team(server):
    game_id = server.seat(played("keezen", 10))
    for _ in range(2):
        assert server.call(f"tables/{game_id}/resign", "token-1", {})[0] == 200
    assert server.load(game_id).outcome.winners == (0, 2)


def test_pages_have_a_policy_and_other_sites_are_refused(server):
    for name in ("", "table.html", "api/games"):
        assert "default-src 'self'" in server.fetch(name)[1]["content-security-policy"]
    assert server.fetch("../pyproject.toml")[0] == server.fetch("_app.py")[0] == 404
    assert server.fetch("", headers={"Host": "elsewhere.example"})[0] == 400
    assert server.fetch("api/tables", b"{}", {"Sec-Fetch-Site": "cross-site"})[0] == 403


HOST = """
import mimetypes, sys, fastapi, uvicorn, tablegame, tablegame.web
mimetypes.add_type("text/plain", ".js")
site = fastapi.FastAPI()
site.mount("/club/games", tablegame.web.make_app(tablegame.open_store("t.db"), tables_per_minute=2))
uvicorn.run(site, port=int(sys.argv[1].split("=")[1]), log_level="error")
"""


def test_in_a_hosts_app_links_have_the_prefix_scripts_their_type_and_tables_their_limit():
    with Server("-c", HOST, prefix="/club/games") as host:
        body = {"game": "rami", "variants": [], "names": ["Anne", ""]}
        answers = [host.call("tables", body=body) for _ in range(3)]
        assert re.fullmatch(r"/club/games/table\.html#\w{34}/\w{40}", answers[0][1]["links"][0])
        assert answers[2][0] == 429
        assert answers[2][1]["message"] == "too many new tables: the limit is 2 a minute"
        assert host.fetch("board.js")[1]["content-type"].startswith("text/javascript")


def test_the_lobby_lists_each_game_with_its_seats(server):
    games = {one["name"]: (one["of"], one["seats"]) for one in server.call("games")[1]}
    assert (games["keezen"], games["rachat"]) == ((None, [4, 6, 8]), ("rami", []))


def test_ctrl_c_while_a_page_waits_prints_no_traceback_and_a_busy_port_is_named():
    with Server(*SERVE, stderr=subprocess.PIPE, text=True) as running:
        assert "can't listen on" in cli("serve", "--port", running.port, status=1).stderr
        game_id, tokens = running.create("rami", ["Anne", "Bruno"])
        path = f"tables/{game_id}?after=2"
        threading.Thread(target=running.call, args=(path, tokens[0]), daemon=True).start()
        time.sleep(0.3)
        running.process.send_signal(signal.SIGINT)
        until(lambda: running.process.poll() is not None)
        assert (running.process.returncode, running.process.stderr.read()) == (0, "")
