"""The lobby and the table, in Chromium."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import tablegame
from playing import ROOT, keezen, played, rami
from processes import until
from web.proxy import Proxy
from web.serving import DESKTOP, PHONE, SERVE, Server, hurry, lit, moves_of, play_by_touch, touch

HOSTILE = "<img src=x onerror=window.hit=1>"
slow = pytest.mark.slow


@slow
@pytest.mark.parametrize(
    ("name", "table", "screen"),
    [
        ("keezen", {}, DESKTOP),
        ("keezen", {"variants": ["dog"]}, PHONE),
        ("rami", {"variants": ["rami-jokers", "rami-call"], "options": {"limit": 40}}, DESKTOP),
        ("rami", {"variants": ["rami-51"], "options": {"limit": 100}}, PHONE),
    ],
    ids=["keezen", "dog", "rami", "rami-51"],
)
def test_a_whole_game_is_played_by_touching_the_board(server, new_page, name, table, screen):
    game_id = server.seat(tablegame.new(name, **table), people=1)
    page = hurry(new_page(server.link(game_id), **screen))
    game = play_by_touch(server, page, game_id)
    expect(page.locator(".tg-sheet h2")).to_contain_text("Won by")
    assert page.locator("#log li").count() == game.version


def test_a_split_is_made_leg_by_leg_in_any_order_and_can_be_cleared(server, new_page):
    game_id = server.seat(keezen("a3 a12 ah4|a15||", "7 2"))
    page = new_page(server.link(game_id), **PHONE)
    touch(page, "card:7")
    assert lit(page) == ["pawn:a12", "pawn:a3"]
    touch(page, "pawn:a12")
    assert len(lit(page)) == 7
    expect(page.locator(".tg-threat")).to_have_count(1)
    assert "captures Seat 1's pawn" in page.get_attribute(
        '[data-mark="square:a15"]', "aria-description"
    )
    touch(page, "square:a13")
    expect(page.locator(".tg-prompt")).to_have_text("Pick the next pawn. Steps left: 6.")
    page.get_by_text("Clear").click()
    touch(page, "pawn:a12", "square:a15", "pawn:a3")
    assert (lit(page), server.load(game_id).version) == (["square:a7"], 0)
    touch(page, "square:a7")
    assert sorted(moves_of(server, game_id, 1)[0].split()[2:]) == ["a12-a15", "a3-a7"]
    expect(page.locator(".tg-capture")).to_have_count(1)


def test_a_joker_is_named_and_the_round_ends_on_its_summary(server, new_page):
    game = rami("7H 8H JK", other="KS QS 2C", variants=["rachat"], totals=[20, 90])
    page = new_page(server.link(game_id := server.seat(game)), **PHONE)
    expect(page.locator(".tg-prompt")).to_contain_text("You can lay a meld")
    touch(page, "card:JK", "card:8H", "card:7H", "pile:table")
    page.get_by_role("button", name="9♥ (joker)").click()
    for words in ("no cards left", "last meld: 7♥ 8♥ 9♥", "2♣Q♠K♠", "bought back", "2 lives left"):
        expect(page.locator(".tg-sheet")).to_contain_text(words)
    assert page.locator('[data-mark="meld:1"]').count() == 1
    assert moves_of(server, game_id, 1)[0] == "0 meld 7H 8H JK=9H"


@slow
def test_a_card_is_dropped_on_a_meld(server, new_page):
    game_id = server.seat(rami("5H 9C", melds=["9D 9H 9S", "2H 3H 4H"]))
    page = new_page(server.link(game_id), **DESKTOP)
    lit(page)
    page.drag_and_drop('[data-mark="card:5H"]', '[data-mark="meld:2"]', force=True)
    assert moves_of(server, game_id, 1) == ["0 add 2 5H"]


@slow
def test_a_move_is_made_by_keyboard_with_a_label_at_each_step(server, new_page):
    game_id = server.seat(keezen("a3 a9|||", "5 6"))
    page, heard = new_page(server.link(game_id), **DESKTOP), []
    lit(page)
    for keys in ("Tab Tab Tab ArrowRight", "Enter", "Enter Escape ArrowRight", "Enter"):
        for key in keys.split():
            page.keyboard.press(key)
        heard.append(page.evaluate("document.activeElement.ariaLabel"))
    page.keyboard.press("Space")
    pawn = "Seat 0's pawn, on square {} after Seat 0's start"
    assert heard == ["a 6", pawn.format(3), pawn.format(9), "square 15 after Seat 0's start"]
    assert moves_of(server, game_id, 1) == ["0 6 a9-a15"]


@pytest.mark.parametrize("gap", [0, pytest.param(250, marks=slow), pytest.param(420, marks=slow)])
def test_a_double_tap_makes_one_move(server, new_page, gap):
    game_id = server.seat(rami("7H 8H 2D", discard=["9H"], phase="swap"))
    page = new_page(server.link(game_id), reduced_motion="reduce", **PHONE)
    touch(page, "card:2D")
    expect(trade := page.get_by_role("button", name="for 9♥")).to_be_enabled()
    box = trade.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        page.wait_for_timeout(gap)
    expect(page.locator(".tg-prompt")).to_contain_text("You can lay a meld")
    assert moves_of(server, game_id, 1) == ["0 swap 2D discard"]


@slow
def test_a_move_is_sent_again_after_a_restart(new_page):
    with (first := Server()):
        page = new_page(first.link(game_id := first.seat(keezen("a3|||", "5 6"))), **DESKTOP)
        touch(page, "card:5", "pawn:a3")
    touch(page, "square:a8")
    expect(page.locator(".tg-prompt")).to_contain_text("No connection")
    with first:
        expect(page.locator(".tg-prompt")).to_have_text("Waiting for Seat 1", timeout=15_000)
    assert moves_of(first, game_id, 1) == ["0 5 a3-a8"]


@slow
def test_a_player_comes_back_to_the_present_and_may_ask_for_a_recap(server, new_page):
    page = hurry(new_page(server.link(game_id := server.seat(played("keezen", 0))), **DESKTOP))
    lit(page)
    page.goto("about:blank")
    with tablegame.open_store(server.store) as store:
        while (game := store.load(game_id)).version < 50 or game.to_move != (0,):
            store.play(game_id, game.to_move[0], tablegame.choose(game, game.to_move[0]))
    page.add_init_script(
        """window.told = []; new MutationObserver((changes) => told.push(...changes
          .filter((c) => c.target.className === "tg-told").map((c) => c.addedNodes[0]?.data)))
          .observe(document, { subtree: true, childList: true })"""
    )
    page.goto(server.link(game_id))
    lit(page)
    assert (page.evaluate("told"), page.title()[:11]) == (game.narrate(0)[-1:], "● Your move")
    last = max(entry["version"] for entry in game.feed(0) if entry.get("seat") == 0)
    page.click("#recap")
    until(lambda: page.evaluate("told")[-len(wanted := game.narrate(0, last)) :] == wanted, 10)
    assert len(game.narrate(0, last)) > 1
    expect(page.locator("#log li")).to_have_count(game.version)


@slow
@pytest.mark.parametrize(
    ("pawns", "hand", "marks", "words"),
    [
        ("|||", "5 6", [], "no pawn on the track, and no card that brings one out"),
        ("a15|b0*||", "5 6", [], "You have no move. The guard"),
        ("d15 ah2 ah3 ah4||c3|", "A 2", ["card:A", "pawn:d15", "square:ah1"], "now moves Seat 2's"),
    ],
)
def test_a_fold_says_why_and_helping_is_announced(server, new_page, pawns, hand, marks, words):
    page = new_page(server.link(server.seat(keezen(pawns, hand))), **PHONE)
    touch(page, *marks)
    expect(page.locator(".tg-prompt")).to_contain_text(words)


@slow
@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("keezen", {"players": 8, "variants": ["tock"]}),
        ("rami", {"players": 6, "variants": ["rami-51"]}),
    ],
)
def test_a_full_table_fits_a_phone_with_the_own_seat_at_the_bottom(server, new_page, name, table):
    page = new_page(server.link(server.seat(played(name, 0, **table)), "token-3"), **PHONE)
    expect(page.locator('[data-mark^="card:"]').last).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".tg-picture > svg")).to_be_in_viewport(ratio=0.85)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    mark = "square:{}h1" if name == "keezen" else "seat:{}"
    others = "abcdefgh" if name == "keezen" else range(6)
    tops = [page.locator(f'[data-mark="{mark.format(one)}"]').bounding_box()["y"] for one in others]
    assert tops.index(max(tops)) == 3


def test_the_lobby_makes_one_table_with_its_rules_and_keeps_its_links(server, new_page):
    lobby = new_page(server.url, locale="nl", permissions=["clipboard-read", "clipboard-write"])
    expect(lobby.locator("h1")).to_have_text("Een nieuwe tafel")
    lobby.select_option("#language", "en")
    lobby.check("#rule-dog")
    expect(lobby.locator("#rule-keezen-tournament")).to_have_count(0)
    lobby.check("#rule-keezen-no-self-capture")
    lobby.check("#option-partners")
    for number, name in ((1, HOSTILE), (3, "Chris"), (4, "chris")):
        lobby.get_by_label(f"Player {number}").fill(name)
    notes = ["with Chris", "with chris", f"with {HOSTILE}", "Two players are called chris."]
    expect(lobby.locator(".seat small")).to_have_text(notes)
    lobby.get_by_label("Player 4").fill("")
    lobby.dblclick("#create")
    expect(lobby.locator("#links a")).to_have_count(2)
    lobby.reload()
    expect(lobby.locator("#links a")).to_have_count(2)
    lobby.get_by_text("Copy the link").first.click()
    expect(lobby.get_by_text("Copied")).to_be_visible()
    page = new_page(link := lobby.evaluate("navigator.clipboard.readText()"), bypass_csp=True)
    expect(page.locator("#rules")).to_contain_text("Nor one of its own team: yes")
    expect(page.locator(".tg-prompt")).to_have_text(
        "Pick a card to give to your partner, Chris.", timeout=15_000
    )
    assert page.locator("img").count() == lobby.locator("img").count() == 0
    with tablegame.open_store(server.store) as store:
        assert [s.id in link for s in store.find() if HOSTILE in s.players] == [True]


@slow
def test_a_bot_takes_a_seat_a_player_resigns_and_both_play_again(server, new_page):
    game_id = server.seat(played("rami", 0, players=["Anne", "Bruno"], seed=3))
    anne = new_page(server.link(game_id), permissions=["clipboard-read", "clipboard-write"])
    bruno = new_page(server.link(game_id, "token-1"), locale="fr-BE")
    anne.click("#watch")
    expect(anne.locator("#watch")).to_have_text("Copied")
    watcher = new_page(anne.evaluate("navigator.clipboard.readText()"))
    anne.click("#bot")
    expect(bruno.locator(".tg-prompt")).to_contain_text("Choisissez une carte", timeout=15_000)
    bruno.select_option("#language", "nl")
    expect(bruno.locator(".tg-prompt")).to_contain_text("Kies een kaart")
    bruno.on("dialog", lambda dialog: dialog.accept())
    bruno.click("#resign")
    expect(watcher.locator(".tg-sheet h2")).to_have_text("Won by Anne", timeout=15_000)
    with anne.expect_download() as saved:
        anne.locator(".tg-sheet").get_by_text("Save the record").click()
    assert tablegame.load(saved.value.path()).events == server.load(game_id).events
    with anne.expect_popup() as opened:
        anne.locator(".tg-sheet").get_by_text("See the replay").click()
    expect(opened.value.locator("#moves li")).to_have_count(5)
    anne.locator(".tg-sheet").get_by_text("Play again").click()
    bruno.locator(".tg-sheet").get_by_text("Ga naar het volgende spel").click()
    expect(bruno.locator("#resign")).to_be_visible()
    assert anne.url.split("/")[-2] == bruno.url.split("/")[-2] != f"table.html#{game_id}"


@slow
def test_a_game_that_marks_nothing_gets_buttons(new_page):
    with Server(*SERVE, "--plugin", ROOT / "docs/examples/pig.py") as own:
        game_id, (token,) = own.create("pig", ["Anne", ""])
        page = new_page(own.link(game_id, token), **PHONE)
        page.get_by_role("button", name="roll").click()
        expect(page.locator("#log")).to_contain_text("Anne chooses “roll”")


def block_of(name):
    manual = "".join((ROOT / "docs" / page).read_text("utf-8") for page in ("web.md", "board.md"))
    return re.search(rf"(?ms)^```\w+ file={name}\n(.*?)^```", manual)[1]


@slow
def test_a_host_puts_the_board_on_a_page_of_its_own(server, new_page):
    game, page = keezen("a3|||", "5"), new_page(server.url)
    own = block_of("own.html").replace("/games/", "/")
    page.route("**/own.html", lambda route: route.fulfill(body=own, content_type="text/html"))
    seen = {"picture": game.picture(0), "offers": game.offers(0)}
    page.route("**/my-seat", lambda route: route.fulfill(json=seen))
    page.goto(f"{server.url}/own.html")
    with page.expect_request("**/my-move") as sent:
        touch(page, "card:5", "pawn:a3", "square:a8")
    assert sent.value.post_data == "5 a3-a8"


@slow
def test_behind_a_proxy_with_two_workers_on_postgres(postgres, new_page, monkeypatch):
    monkeypatch.setenv("STORE", url := postgres.new_database())
    Path("club.py").write_text(block_of("club.py"))
    command = ["-m", "uvicorn", "club:app", "--workers", "2", "--log-level", "warning"]
    with (
        Server(*command, store=url) as workers,
        Proxy(block_of("nginx.conf"), workers.port) as proxy,
    ):
        lobby = new_page(f"http://127.0.0.1:{proxy.port}/games")
        lobby.check("#rule-rami")
        for number, name in ((1, "Anne"), (2, "Bruno")):
            lobby.get_by_label(f"Player {number}").fill(name)
        lobby.click("#create")
        expect(lobby.locator("#links a")).to_have_count(2)
        links = [link.get_attribute("href") for link in lobby.locator("#links a").all()]
        pages, game_id = (
            [hurry(new_page(link, **DESKTOP)) for link in links],
            links[0].split("#")[1][:34],
        )
        for _ in range(4):
            game = workers.load(game_id)
            page = pages[seat := game.to_move[0]]
            touch(page, *game.offers(seat)[0]["marks"])
            page.get_by_role("button", name="End your turn").click()
            moves_of(workers, game_id, game.version + 2)
        for page in pages:
            expect(page.locator("#log li")).to_have_count(10)
