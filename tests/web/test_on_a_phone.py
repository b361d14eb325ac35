"""What a player does with a thumb, besides choosing a move."""

import pytest
from playwright.sync_api import expect

from playing import keezen, played, rami
from web.serving import PHONE, SIDEWAYS, lit, moves_of, swipe, touch

slow = pytest.mark.slow


def hand(page):
    script = "all => all.map(card => [card.getBoundingClientRect().x, card.dataset.mark.slice(5)])"
    return " ".join(
        card for _, card in sorted(page.eval_on_selector_all("[data-mark^=card]", script))
    )


def test_a_tap_on_ones_other_pawn_asks_what_was_meant(server, new_page):
    page = new_page(server.link(game_id := server.seat(keezen("a3 a8|||", "5"))), **PHONE)
    touch(page, "card:5", "pawn:a3", "pawn:a8")
    expect(page.locator(".tg-buttons button")).to_have_text(
        ["Choose this pawn", "Capture your own"]
    )
    page.get_by_text("Choose this pawn").click()
    touch(page, "square:a13")
    assert moves_of(server, game_id, 1) == ["0 5 a8-a13"]


@slow
def test_a_second_leg_that_captures_the_first_shows_its_cross_and_waits(server, new_page):
    page = new_page(server.link(game_id := server.seat(keezen("a3 a4|||", "7"))), **PHONE)
    touch(page, "card:7", "pawn:a4", "square:a7", "pawn:a3")
    expect(page.locator(".tg-threat")).to_have_attribute("data-on", "square:a7")
    page.wait_for_timeout(500)
    touch(page, "square:a7")
    expect(page.locator(".tg-harm").first).to_be_visible()
    assert server.load(game_id).version == 0


@slow
def test_a_swipe_on_a_card_scrolls_or_arranges_and_the_hand_stays_so(server, new_page):
    game_id = server.seat(rami("2S 9H 3C 9S", phase="swap"))
    page = new_page(server.link(game_id), **PHONE)
    lit(page)
    page.click("#sort")
    assert hand(page) == "2S 9S 9H 3C"
    page.click("#sort")
    assert hand(page) == "2S 3C 9S 9H"
    swipe(page, "card:2S", 110, 0)
    page.reload()
    lit(page)
    assert hand(page) == "3C 9S 2S 9H"
    waiting = new_page(server.link(game_id, "token-1"), **PHONE)
    expect(waiting.locator(".tg-prompt")).to_contain_text("Waiting")
    swipe(waiting, "card:2C", 0, -220)
    waiting.wait_for_function("() => scrollY > 50")


@slow
def test_all_see_who_is_away_and_the_way_back_is_in_view(server, new_page):
    game_id = server.seat(rami("7H", variants=["rachat"]))
    anne, bruno = (new_page(server.link(game_id, f"token-{seat}"), **PHONE) for seat in (0, 1))
    bruno.click("#bot")
    expect(anne.locator(".tg-badge")).to_have_attribute("data-on", "seat:1")
    expect(bruno.get_by_text("Take my seat back")).to_be_in_viewport()
    bruno.get_by_text("Take my seat back").click()
    expect(anne.locator(".tg-badge")).to_have_count(0)


@slow
def test_a_hint_is_given_only_where_the_table_allows_it(server, new_page):
    game_id, (token,) = server.create("keezen", ["Anne", "", "", ""])
    assert server.refusal(f"tables/{game_id}/hint", token) == (403, "no_hints")
    game_id, (token,) = server.create("keezen", ["Anne", "", "", ""], ["dog"], hints=True)
    page = new_page(server.link(game_id, token) + "%20&fbclid=x", **PHONE)
    lit(page)
    page.click("#hint")
    expect(page.locator(".tg-prompt")).to_contain_text("Hint: Give")
    expect(page.locator(".tg-better")).to_have_count(2)
    page.click(".home")
    expect(page.locator("#create")).to_be_visible()


@slow
def test_the_score_sheet_adds_up_at_any_time(server, new_page):
    game = rami("7H 8H 9H", other="KS QS 2C", variants=["rachat"], totals=[20, 90])
    game.play(0, "meld 7H 8H 9H")
    page = new_page(server.link(server.seat(game)), **SIDEWAYS)
    page.click("#scores")
    lines = ["cards in hand: +22", "Seat 1 reaches 112 and is bought back to 20: −92", "20"]
    expect(page.locator("#score-sheet td").last.locator("*")).to_have_text(lines)
    expect(page.get_by_text("Close")).to_be_in_viewport(ratio=0.99)


@slow
@pytest.mark.parametrize(("name", "players"), [("keezen", 8), ("rami-51", 6)])
def test_sideways_all_is_in_view_and_large_enough(server, new_page, name, players):
    page = new_page(server.link(server.seat(played(name, 0, players=players))), **SIDEWAYS)
    for part in ("[data-mark^=card] >> nth=-1", ".tg-clear", "#scores", ".tg-prompt"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    smallest = '[data-mark="square:a3"]' if name == "keezen" else "[data-mark^=card] >> nth=0"
    assert page.locator(smallest).bounding_box()["width"] > (11 if name == "keezen" else 30)


@slow
def test_eight_tabs_of_one_browser_all_play_and_follow(server, new_page):
    ids = [server.seat(rami("7H")) for _ in range(4)]
    context = new_page("about:blank", **PHONE).context
    tabs = {(game_id, seat): context.new_page() for game_id in ids for seat in (0, 1)}
    for (game_id, seat), tab in tabs.items():
        tab.goto(server.link(game_id, f"token-{seat}"))
    for game_id in ids:
        tabs[game_id, 0].get_by_text("End your turn").click()
        expect(tabs[game_id, 1].locator(".tg-prompt")).to_contain_text("Pick a card")


@slow
def test_the_lobby_shares_its_tables_between_tabs_and_forgets_a_rules_options(server, new_page):
    first = new_page(server.url)
    second = first.context.new_page()
    second.goto(server.url)
    for tab in (first, second):
        tab.check("#rule-rami")
        tab.fill("#name-0", "Anne")
    first.check("#rule-rami-deal")
    usual = first.input_value("#option-cards")
    first.select_option("#option-cards", index=0)
    for _ in range(2):
        first.click("#rule-rami-deal")
        expect(first.locator("form")).to_have_attribute("aria-busy", "false")
    assert first.input_value("#option-cards") == usual
    for count, tab in enumerate((first, second, first), 1):
        tab.wait_for_timeout(2000 * (count == 3))
        tab.click("#create")
        for one in (first, second):
            expect(one.locator("#links a")).to_have_count(count)


def test_offers_have_short_names_and_say_what_harms():
    game = keezen("a3 a8|a10||", "JK", variants=["dog"])
    named = {
        (o["short"], o.get("harms", False)) for o in game.offers(0) if "square:a10" in o["marks"]
    }
    assert {("Swap", False), ("Capture", False)} <= named
    own = {o["text"] for o in keezen("a3 a8|a13|a10|", "5 2").offers(0) if o.get("harms")}
    assert own == {"5 a3-a8", "2 a8-a10"}
    harmful = {o["text"] for o in rami("JK 7H", phase="swap").offers(0) if o.get("harms")}
    assert harmful == {"swap JK stock", "swap JK discard"}
