"""Copies, take-backs and rematches, as the routes and the pages have them."""

import pytest
from playwright.sync_api import expect

import tablegame
from playing import rami
from web.serving import PHONE, SEATS


@pytest.fixture
def store(server):
    with tablegame.open_store(server.store) as opened:
        yield opened


@pytest.fixture
def tables(store):
    return tablegame.Tables(store)


def test_no_route_serves_a_copy_of_a_game_that_goes_on(server, store, tables):
    live = tables.open("rami", seats=SEATS)
    going_on, ended = store.fork(live), store.fork(live)
    store.end(ended, "resignation", forfeit=[0])
    routes = dict.fromkeys(["", "/stream", "/scores", "/why-not", "/record", "/replay"])
    routes |= {f"/{route}": {} for route in ("resign", "again", "analysis", "advice", "play-on")}
    routes["/moves"] = {"move": "pass", "version": 2}
    for copy in (going_on, ended):
        for route, body in routes.items():
            refusal = server.refusal(f"tables/{copy}{route}", "token-0", body)
            assert refusal == (403, "copy_of_a_live_game"), route
    tables.resign(live, SEATS[0][0])
    assert server.call(f"tables/{going_on}", "token-0")[0] == 200


def test_a_record_is_kept_back_for_a_table_on_its_deal_but_not_for_practice(server, store, tables):
    tables.resign(over := tables.open("rami", seats=SEATS), SEATS[0][0])
    for _ in range(2):
        assert server.call(f"tables/{over}/play-on?version=2", "token-0", {})[0] == 200
    assert server.call(f"tables/{over}/record", "token-0")[0] == 200
    tables.open(store.load(over).at(2), seats=SEATS)
    assert server.call(f"tables/{over}/record", "token-0")[0] == 403


def test_a_request_to_take_back_and_its_answer_may_be_sent_twice(server, store, tables):
    store.play(table_id := tables.open(rami("7H"), seats=SEATS), 0, "pass")
    calls = [("token-0", {"version": 1}), ("token-1", {"version": 1, "agree": True})]
    for token, body in calls * 2:
        assert server.call(f"tables/{table_id}/take-back", token, body) == (200, {})
    assert (store.version(table_id), tables.get(table_id).asking) == (2, None)


def test_looking_at_a_rematch_does_not_accept_it_and_a_bot_may_take_the_seat(server, tables):
    tables.resign(first := tables.open("rami", seats=SEATS), SEATS[0][0])
    rematch = server.call(f"tables/{first}/again", "token-0", {})[1]["id"]
    assert server.call(f"tables/{rematch}", "token-1")[1]["invited"] == [1]
    server.call(f"tables/{rematch}/seat", "token-0", {"bot": True, "seat": 1})
    table = tables.get(rematch)
    assert (table.status, table.seats[1].user, table.seats[1].name) == ("playing", None, "Bot 1")


def test_a_player_who_is_away_is_asked_on_their_page(server, store, tables, new_page):
    table_id = tables.open(rami("7H 2D", phase="swap"), seats=SEATS)
    tables.hand_over(table_id, SEATS[1][0])
    store.play(table_id, 0, "swap 7H stock")
    bruno = new_page(server.link(table_id, "token-1"), **PHONE)
    expect(bruno.locator("#banner")).to_contain_text("A bot is playing for you.")
    tables.ask_take_back(table_id, SEATS[0][0])
    bruno.get_by_role("button", name="Agree").click()
    expect(bruno.locator("#banner")).to_contain_text("A bot is playing for you.")
    assert store.load(table_id).events[-1] == tablegame.TakenBack(0)


def test_a_table_with_no_take_backs_has_no_button_for_them(server, tables, new_page):
    page = new_page(server.link(tables.open(rami("7H"), seats=SEATS, take_backs=False)))
    expect(page.locator("#recap")).to_be_visible()
    expect(page.locator("#take-back")).to_be_hidden()


@pytest.mark.parametrize("where", ["the old table", "the new table"])
def test_a_rematch_waits_until_it_is_accepted_on_a_page(server, tables, new_page, where):
    tables.resign(first := tables.open("rami", seats=SEATS), SEATS[0][0])
    anne = new_page(server.link(first), **PHONE)
    anne.locator(".tg-sheet").get_by_text("Play again").click()
    expect(anne.locator("#room")).to_contain_text("Bruno hasn't accepted yet")
    if where == "the old table":
        bruno = new_page(server.link(first, "token-1"), **PHONE)
        bruno.locator(".tg-sheet").get_by_text("Join the next game").click()
    else:
        bruno = new_page(server.link(tables.get(first).next, "token-1"), **PHONE)
        bruno.get_by_role("button", name="Accept").click()
    for page in (anne, bruno):
        expect(page.locator("#resign")).to_be_attached()
