"""A front end of one's own, on the published routes. `Server.call` checks each answer's shape."""

import os
import re
import subprocess
import sys
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import jsonschema
import openapi_spec_validator
import pytest

import tablegame
from playing import keezen, played, rami
from processes import until
from web.serving import PHONE, SERVE, Server, play_by_touch

DOCS = Path(__file__).parents[2] / "docs"
EVERYTHING = "parts=view,picture,feed,narration,moves,offers,frames"
EXAMPLES = ["hearts", "crazy_eights", "go_fish", "pig", "pass_left", "buy_discard"]


def test_the_document_is_valid_and_has_the_routes_of_the_manual(server):
    document = server.call("openapi.json")[1]
    openapi_spec_validator.validate(document)
    published = {
        f"{method.upper()} {path.replace('{table_id}', 'ID')}"
        for path, methods in document["paths"].items()
        for method in methods
    }
    listed = re.findall(r"`((?:GET|POST) /api/[\w/.-]+)`", (DOCS / "http.md").read_text("utf-8"))
    assert published == set(listed)


def test_the_manual_lists_every_code_of_a_refusal():
    source = "".join(p.read_text("utf-8") for p in (DOCS.parent / "src").rglob("*.py"))
    codes = set(re.findall(r'(?:Declined|_refusal)\(\s*"(\w+)"', source))
    assert len(codes) > 25
    assert codes <= set(re.findall(r"`(\w+)`", (DOCS / "http.md").read_text("utf-8")))


def test_the_check_of_an_answer_can_fail(server):
    news = server.call(f"tables/{server.seat(rami('7H'))}", "token-0")[1]
    schema = {"$ref": "#/components/schemas/News"}
    for wrong in ({"seats": [{"name": "Anne"}]}, {"secret": 1}, {"status": "paused"}):
        with pytest.raises(jsonschema.ValidationError):
            server.contract.check(schema, news | wrong)


@pytest.fixture(scope="module")
def with_examples(tmp_path_factory):
    store = tmp_path_factory.mktemp("examples") / "tables.db"
    plugins = [f"--plugin={DOCS}/examples/{name}.py" for name in EXAMPLES]
    with Server(*SERVE, f"--store={store}", *plugins) as running:
        yield running


@pytest.mark.parametrize(
    ("game", "seats", "variants"),
    [
        ("rami", 3, ["rachat", "rami-call", "buy-discard"]),
        ("rami-51", 2, []),
        ("keezen", 4, ["keezen-jokers"]),
        ("dog", 4, []),
        ("hearts", 4, []),
        ("crazy-eights", 2, []),
        ("go-fish", 3, []),
        ("pig", 2, []),
    ],
)
def test_a_game_is_played_with_its_moves_as_they_are_given(with_examples, game, seats, variants):
    server, plugins = with_examples, list(map(__import__, EXAMPLES))
    schemas = tablegame.schema(game, variants=variants, plugins=plugins)
    check = {k: jsonschema.Draft202012Validator(schema).validate for k, schema in schemas.items()}
    set_up = {"game": game, "variants": variants, "seats": seats}
    assert server.call("preview", body=set_up)[1]["problem"] is None
    assert server.call("rules", body=set_up)[1]["paragraphs"]
    game_id, (token,) = server.create(game, ["Anne"] + [""] * (seats - 1), variants, hints=True)
    table, told, news = f"tables/{game_id}", [], {"version": 0}
    for _ in range(8):
        news = server.call(f"{table}?{EVERYTHING}&after={news['version']}", token)[1]
        told += [entry["version"] for entry in news["feed"]]
        assert len(news["feed"]) == len(news["narration"]) == len(news["frames"])
        check["view"](news["view"])
        for kind, part in [("feed_entry", "feed"), ("move", "moves")]:
            for one in news[part]:
                check[kind](one)
        if news["moves"]:
            move = {"move": news["moves"][-1], "version": news["version"]}
            assert server.call(f"{table}/moves", token, move)[0] == 200
    assert told == list(range(1, news["version"] + 1))
    assert len(told) > 4
    assert server.call(f"{table}/scores", token)[0] == 200


def test_the_feed_has_every_event_after_a_version_in_the_readers_language(server):
    game = played("keezen", 40)
    table = f"tables/{server.seat(game)}?parts=feed,narration,picture,moves&language=fr"
    news = server.call(f"{table}&after=2", f"token-{(seat := game.to_move[0])}")[1]
    assert news["feed"] == game.feed(seat, 2, language="fr")
    assert news["narration"] == game.narrate(seat, 2, language="fr") != game.narrate(seat, 2)
    assert news["picture"] == game.picture(seat, language="fr")
    assert news["moves"][0]["label"] == game.offers(seat, language="fr")[0]["label"]
    assert len(server.call(table, "token-0")[1]["feed"]) == 12


def test_a_move_is_taken_as_data_and_its_refusal_keeps_the_rules_code_and_facts(server):
    game = keezen("a3 a14|b0*||", "5")
    moves = f"tables/{server.seat(game)}/moves?language=fr"
    refusal = server.call(moves, "token-0", {"move": "5 a14-b3", "version": 0})[1]
    assert (refusal["code"], refusal["params"]["square"]) == ("guard", "b0")
    assert refusal["message"] == "on ne peut pas dépasser le pieu en b0"
    wrong = {"move": {"type": "jump"}, "version": 0}
    assert server.refusal(moves, "token-0", wrong) == (400, "bad_notation")
    move = {"move": game.legal_moves(0)[0].to_data(), "version": 0}
    assert server.refusal(moves, "token-0", move | {"version": 9}) == (409, "stale")
    assert [server.call(moves, "token-0", move)[0] for _ in range(2)] == [200, 200]


def test_a_move_may_be_typed_as_a_refusal_spells_it(server):
    moves = f"tables/{server.seat(keezen('a3|||', 'Q'))}/moves?language=fr"
    assert server.call(moves, "token-0", {"move": "D a3-a15", "version": 0})[0] == 200


def test_a_player_at_an_open_table_is_told_that_it_has_not_started(server):
    game_id, (token,) = server.create("rami", ["Anne", ""], open=[1])
    assert server.refusal(f"tables/{game_id}/why-not", token) == (403, "not_started")
    assert server.refusal(f"tables/{game_id}/seat", token, {"bot": True, "seat": 9}) == (
        400,
        "no_such_seat",
    )


def test_the_news_has_seats_clocks_and_a_take_back_and_a_new_revision_ends_a_wait(server):
    game_id, tokens = server.create("rami", ["Anne", "Bruno"], clock=60)
    table = f"tables/{game_id}"
    seat = server.call(table, tokens[0])[1]["to_move"][0]
    server.call(table, tokens[1])
    news = server.call(table, tokens[seat])[1]
    assert [one["name"] for one in news["seats"]] == ["Anne", "Bruno"]
    left = datetime.fromisoformat(news["seats"][seat]["deadline"]) - datetime.now(UTC)
    assert timedelta(0) < left <= timedelta(seconds=60)
    assert "link:" not in str(news)
    server.call(f"{table}/moves", tokens[seat], {"move": news["moves"][0], "version": 2})
    answers, seen = [], server.call(table, tokens[1 - seat])[1]
    path = f"{table}?after=3&revision={seen['revision']}"
    threading.Thread(target=lambda: answers.append(server.call(path, tokens[1 - seat]))).start()
    server.call(f"{table}/take-back", tokens[seat], {"version": 3})
    [(_, told)] = until(lambda: answers, 10)
    assert (told["version"], told["take_back"]["waits_for"]) == (3, [1 - seat])
    assert told["take_back"]["moves"] == server.load(game_id).narrate(1 - seat, 2)


@pytest.mark.slow
def test_a_stream_tells_of_each_event_once(server):
    game_id, (token,) = server.create("rami", ["Anne", ""], options={"limit": 10})
    server.call(f"tables/{game_id}/seat", token, {"bot": True})
    reports = server.call(f"tables/{game_id}/stream?after=0&{EVERYTHING}", token)[1]
    versions = [entry["version"] for news in reports for entry in news["feed"]]
    assert versions == list(range(1, reports[-1]["version"] + 1))
    assert len(reports) > 2


@pytest.mark.parametrize("query", ["after=soon", "parts=hands", "wait=perhaps", "revision=1.5"])
def test_a_bad_query_is_refused_by_name(server, query):
    status, refusal = server.call(f"tables/{server.seat(rami('7H'))}?{query}", "token-0")
    assert (status, refusal["code"]) == (400, "bad_request")
    assert query.partition("=")[0] in refusal["message"]


def test_an_unknown_route_or_method_has_a_code_too(server):
    for path, status, code in [
        ("api/no", 404, "no_such_route"),
        ("api/rules", 405, "wrong_method"),
    ]:
        answer = server.fetch(path)
        assert (answer[0], code in answer[2]) == (status, True)


def test_our_own_pages_ask_only_as_the_document_says(server, new_page):
    page, asked = new_page("about:blank", **PHONE), []
    page.on("request", lambda request: "/api/" in request.url and asked.append(request))
    page.goto(server.url)
    page.locator("#create").wait_for()
    game_id = server.seat(rami("7H 2D", phase="swap"), people=1)
    page.goto(server.link(game_id))
    play_by_touch(server, page, game_id, moves=1)
    page.click("#scores")
    page.locator("#score-sheet").wait_for()
    for request in asked:
        _, _, path, query, _ = urlsplit(request.url)
        server.contract.check_request(request.method, path[1:], parse_qs(query), request.post_data)
    assert {"games", "stream", "moves"} <= {urlsplit(r.url).path.split("/")[-1] for r in asked}


def test_the_manuals_client_plays_a_game_to_its_end(server):
    source = re.search(r"file=client.py\n(.*?)```", (DOCS / "http.md").read_text("utf-8"), re.S)[1]
    command, env = [sys.executable, "-c", source, server.url], os.environ | {"no_proxy": "*"}
    assert "match is over" in subprocess.check_output(command, env=env, text=True).splitlines()[-1]
