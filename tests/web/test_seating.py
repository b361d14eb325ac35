"""Invitations, absent people, and the tables that release 1.1 stored."""

import json
import shutil
import time

import pytest
from playwright.sync_api import expect

import tablegame
from playing import ROOT, played, rami
from processes import until
from web.serving import PHONE, SEATS, Server, agreeing, lit

OLD = ROOT / "tests/release/samples/tables-1.1"


def invite(server, names, seats, **more):
    wish = {"game": "rami", "variants": [], "names": names, "open": seats, **more}
    made = server.call("tables", body=wish)[1]
    game_id, invitation = made["invitation"].partition("#")[2].split("/")
    return game_id, invitation, made["links"][0].rpartition("/")[2]


def test_an_invitation_seats_friends_until_the_table_is_full_and_then_only_watches(server):
    game_id, invitation, anne = invite(server, ["Anne", "", "", ""], [1, 2], bots=[None] * 4)
    table = f"tables/{game_id}"

    def join(token=invitation, **body):
        return server.call(f"{table}/join", token, body)

    watching = server.call(table, anne)[1]["about"]["watching_token"]
    assert server.call(table, watching)[1]["about"]["inviting_token"] is None
    refusals = [join(watching, name="B"), join(name=" anne"), join(name=""), join(name="B", seat=3)]
    assert [status for status, _ in refusals] == [403, 400, 400, 403]
    bruno = join(name="Bruno", key="k" * 20, seat=2)
    assert (join(name="Bruno", key="k" * 20), bruno[1]["seat"]) == (bruno, 2)
    assert server.load(game_id).version == 0
    assert join(name="Chloé")[1]["seat"] == 1
    assert join(name="Daan")[1]["code"] == "already_started"
    tokens = (invitation, bruno[1]["link"].rpartition("/")[2])
    assert [server.call(table, token)[1]["view"]["seat"] for token in tokens] == [None, 2]


def test_a_table_that_the_host_ends_while_it_is_open_says_so(server, new_page):
    game_id, invitation, anne = invite(server, ["Anne", "", ""], [1, 2])
    page = new_page(f"{server.url}/table.html#{game_id}/{anne}")
    expect(page.locator("#room")).to_contain_text("An open seat")
    with tablegame.open_store(server.store) as store:
        store.end(game_id, "nobody came")
    expect(page.locator("#room")).to_have_text("This table was closed before its game began.")
    closed = (403, "table_closed")
    assert server.refusal(f"tables/{game_id}/join", invitation, {"name": "Bruno"}) == closed
    assert server.refusal(f"tables/{game_id}/seat", anne, {"bot": True, "seat": 1}) == closed


def test_the_clock_of_a_lobbys_table_starts_once_everybody_has_come(server):
    game_id, tokens = server.create("rami", ["Anne", "Bruno"], clock=600)
    first, then = (server.call(f"tables/{game_id}", token)[1] for token in tokens)
    assert [seat["deadline"] for seat in first["seats"]] == [None, None]
    assert 590 < then["seats"][then["to_move"][0]]["seconds_left"] <= 600


def test_only_the_seat_of_somebody_who_has_not_come_is_given_to_a_bot(server):
    game_id, (anne, bruno, chloe) = server.create("rami", ["Anne", "Bruno", "Chloé"], clock=600)
    table = f"tables/{game_id}"
    for token in (anne, bruno):
        server.call(table, token)
    assert server.call(f"{table}/seat", anne, {"bot": True, "seat": 1})[0] == 403
    assert server.call(f"{table}/seat", anne, {"bot": True, "seat": 2})[0] == 200
    assert server.call(f"{table}/seat", anne, {"bot": False, "seat": 2})[0] == 403
    seats = server.call(table, anne)[1]["seats"]
    assert [(s["bot"], s["is_absent"]) for s in seats] == [(None, False)] * 2 + [("greedy", False)]
    until(lambda: any(seat["deadline"] for seat in server.call(table, anne)[1]["seats"]))
    server.call(f"{table}/seat", chloe, {"bot": False})
    assert server.call(table, anne)[1]["seats"][2]["bot"] is None


def test_serve_plays_a_table_with_no_page_open(server):
    wish = {"options": {"limit": 10}, "bots": [None, "casual"]}
    game_id, (token,) = server.create("rami", ["Anne", ""], **wish)
    server.call(f"tables/{game_id}/seat", token, {"bot": True})
    assert (
        until(lambda: (game := server.load(game_id)).over and game).meta["bots"].endswith("casual")
    )


def test_a_record_is_kept_back_while_a_fork_of_a_fork_goes_on(server):
    game_id = server.seat(played("rami", 4))
    with tablegame.open_store(server.store) as store:
        last = store.fork(between := store.fork(game_id))
        store.delete(between)
        store.end(game_id, "tea")
        for route in ("record", "replay"):
            refusal = server.call(f"tables/{game_id}/{route}", "token-0")[1]
            assert "a copy of this game" in refusal["message"]
        assert server.call(f"tables/{game_id}/again", "token-0", {})[1]["id"] != last
        store.end(last, "tea")
    assert server.call(f"tables/{game_id}/record", "token-0")[0] == 200


def test_the_tables_of_release_1_1_go_on():
    shutil.copy(OLD / "store.sqlite", "tables.db")
    playing, again, forked = json.loads((OLD / "tables.json").read_text("utf-8")).values()
    with Server() as server:
        table, (anne, bruno) = f"tables/{playing['id']}", playing["tokens"]
        news = server.call(table, anne)[1]
        assert (news["seats"][1]["bot"], news["about"]["clock"]) == ("greedy", 600)
        assert server.call(table, playing["watching_token"])[1]["view"]["seat"] is None
        assert playing["id"] in server.call("tables", body=playing["request"])[1]["links"][0]
        server.call(f"{table}/seat", bruno, {"bot": False})
        seen = server.call(table, anne)[1]
        move = {"move": seen["moves"][0]["text"], "version": seen["view"]["version"]}
        assert server.call(f"{table}/moves", anne, move)[0] == 200

        def asked(old, route, body=None):
            return server.call(f"tables/{old['id']}/{route}", old["tokens"][0], body)

        assert asked(again, "again", {})[1]["id"] == again["next"]
        assert asked(forked, "again", {})[1]["id"] != forked["fork"]
        assert (asked(again, "record")[0], asked(forked, "record")[0]) == (200, 403)


def test_a_friend_is_invited_from_the_lobby_and_the_game_starts_on_both_pages(server, new_page):
    lobby = new_page(server.url, permissions=["clipboard-read", "clipboard-write"], **PHONE)
    lobby.check("#rule-rami")
    lobby.select_option("#size", "3")
    lobby.get_by_label("Player 1").fill("Anne")
    lobby.select_option("#taker-1", label="A friend")
    lobby.select_option("#taker-2", label="A bot: easy")
    lobby.click("#create")
    lobby.get_by_text("Copy the invitation").click()
    expect(lobby.get_by_text("Copied")).to_be_visible()
    friend = new_page(invitation := lobby.evaluate("navigator.clipboard.readText()"), **PHONE)
    anne = new_page(lobby.get_attribute("#links a", "href"))
    friend.fill("#name", "anne")
    friend.get_by_text("Sit here").click()
    expect(friend.locator("#problem")).to_have_text("Two players are called anne.")
    expect(anne.locator("#room")).to_contain_text("An open seat")
    friend.fill("#name", "<i>Bruno")
    friend.keyboard.press("Enter")
    expect(anne.locator("h1")).to_have_text("Rami · Anne")
    for _ in range(2):
        expect(friend.locator("h1")).to_have_text("Rami · <i>Bruno")
        friend.goto("about:blank")
        friend.goto(invitation)
    assert server.load(invitation.split("#")[1][:34]).meta["bots"] == "human, human, casual"


def test_a_friend_leaves_and_the_open_seat_goes_to_a_bot(server, new_page):
    game_id, invitation, token = invite(server, ["Anne", "", ""], [1, 2])
    anne, friend = (new_page(server.link(game_id, one)) for one in (token, invitation))
    friend.fill("#name", "Bruno")
    friend.get_by_text("Sit here").last.click()
    expect(anne.locator("#room")).to_contain_text("Bruno")
    expect(friend.get_by_text("Leave")).to_be_visible()
    expect(friend.get_by_text("Give it to a bot")).to_have_count(0)
    friend.get_by_text("Leave").click()
    agreeing(anne)
    for left in (2, 1):
        expect(anne.get_by_text("Give it to a bot")).to_have_count(left)
        anne.get_by_text("Give it to a bot").first.click()
    expect(friend.locator("h1")).to_have_text("Rami · A spectator")


@pytest.mark.parametrize("is_held_back", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_rename_and_a_take_back_reach_an_open_page(server, new_page, is_held_back):
    game_id = server.seat(rami("7H 8H", phase="swap"))
    page = new_page("about:blank", **PHONE)
    if is_held_back:
        page.route("**/stream*", lambda route: None)
    page.goto(server.link(game_id))
    assert lit(page) == ["card:7H", "card:8H"]
    with tablegame.open_store(server.store) as store:
        store.rename(game_id, 0, "Anne")
        expect(page.locator("h1")).to_have_text("Rami · Anne")
        for move in ("swap 7H stock", "pass"):
            store.play(game_id, 0, move)
        expect(page.locator(".tg-prompt")).to_have_text("Waiting for Seat 1")
        store.take_back(game_id, 0)
    expect(page.locator("#log li").first).to_have_text(
        "Taken back: Anne's move, and 1 more after it."
    )
    assert lit(page) == ["card:7H", "card:8H"]


def test_the_invitation_leads_the_host_and_a_seated_friend_back_to_their_seats(server, new_page):
    host = new_page(server.url, **PHONE)
    host.check("#rule-rami")
    host.select_option("#size", "3")
    host.get_by_label("Player 1").fill("Anne")
    for seat in (1, 2):
        host.select_option(f"#taker-{seat}", label="A friend")
    host.click("#create")
    invitation = host.get_by_role("link", name="Open").get_attribute("href")
    friend = new_page(invitation, **PHONE)
    friend.fill("#name", "Bruno")
    friend.get_by_text("Sit here").first.click()
    expect(friend.get_by_text("Leave")).to_be_visible()
    for page in (host, friend):
        page.goto("about:blank")
        page.goto(invitation)
        expect(page.get_by_text("Leave")).to_be_visible()
        expect(page.get_by_text("Sit here")).to_have_count(0)

    # The lobby leads back to a seat, and after leaving to the invitation.
    for then, there in [(".home", "Leave"), ("text=Leave", "Sit here")]:
        friend.click(then)
        if then != ".home":
            expect(friend.get_by_text(there).first).to_be_visible()
            friend.click(".home")
        friend.get_by_text("Back to the table").click()
        expect(friend.get_by_text(there).first).to_be_visible()


def test_a_seat_that_was_given_up_elsewhere_leaves_the_invitation_working(server, new_page):
    game_id, invitation, anne = invite(server, ["Anne", "", ""], [1, 2])
    page = new_page(server.link(game_id, anne))
    expect(page.get_by_text("Leave")).to_be_visible()
    page.goto("about:blank")
    server.call(f"tables/{game_id}/leave", anne, {})
    page.goto(server.link(game_id, invitation))
    expect(page.get_by_text("Sit here")).to_have_count(3)


def test_a_player_who_seems_to_have_gone_is_asked_before_a_bot_takes_over(server, new_page):
    seats = [(user, f"Seat {seat}") for seat, (user, _) in enumerate(SEATS)]
    with tablegame.open_store(server.store) as store:
        game_id = tablegame.Tables(store).open(rami("7H"), seats=seats, waits_for_all=True)
    anne, bruno = (new_page("about:blank", **PHONE) for _ in "ab")
    bruno.clock.install()
    for seat, page in enumerate((anne, bruno)):
        page.goto(server.link(game_id, f"token-{seat}"))
    expect(bruno.locator(".tg-prompt")).to_have_text("Waiting for Seat 0")
    expect(bruno.get_by_text("Let a bot play for Seat 0")).to_have_count(0)
    bruno.clock.fast_forward(21_000)
    asked = agreeing(bruno)
    bruno.get_by_text("Let a bot play for Seat 0").click()
    expect(bruno.locator("#banner")).to_contain_text("Unless Seat 0 answers soon")
    expect(anne.locator("#banner")).to_contain_text("Seat 1 asks for a bot to play for you")
    anne.get_by_text("I'm here").click()
    expect(bruno.locator("#banner")).to_be_hidden()
    assert len(asked) == 1

    anne.close()
    bruno.get_by_text("Let a bot play for Seat 0").click()
    expect(bruno.locator("#banner")).to_be_visible()
    with tablegame.open_store(server.store) as store:
        tablegame.Tables(store, now=lambda: time.time() + 31).tick()
    expect(bruno.locator(".tg-prompt")).to_contain_text("Pick a card")
