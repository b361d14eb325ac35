"""The lobby and the table lead to the rules, and whatever is grey says why."""

from playwright.sync_api import expect

from playing import keezen, rami
from web.serving import PHONE, lit, touch


def tap(page, mark):
    box = page.locator(f'[data-mark="{mark}"]').first.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def rules_from(page):
    with page.context.expect_page() as opened:
        page.click("#how-to-play")
    return opened.value


def test_a_grey_card_pawn_or_square_gives_its_reason(server, new_page):
    game_id = server.seat(keezen("a3 a14|b0*||", "5 Q 7 A J 4"))
    page = new_page(server.link(game_id), **PHONE)
    lit(page)
    tap(page, "card:J")
    expect(page.locator(".tg-prompt")).to_have_text("The guard on Seat 1's start can't be swapped.")
    touch(page, "card:5")
    tap(page, "pawn:a14")
    expect(page.locator(".tg-prompt")).to_contain_text("can't be passed")
    touch(page, "pawn:a3")
    tap(page, "square:c4")
    expect(page.locator(".tg-prompt")).to_contain_text("A 5 goes 5 forward")
    assert server.load(game_id).version == 0


def test_a_meld_that_a_card_does_not_fit_says_so_and_takes_no_card(server, new_page):
    game = rami("5H 9C KD", melds=["9D 9H 9S", "2H 3H 4H"], variants=["rami-51"], opened=[True] * 2)
    page = new_page(server.link(game_id := server.seat(game)), **PHONE, locale="fr")
    touch(page, "card:5H")
    tap(page, "meld:1")
    expect(page.locator(".tg-prompt")).to_contain_text("5♥ ne va pas sur la combinaison 1")
    expect(page.locator("h1")).to_contain_text("Rami 51 ·")
    assert server.load(game_id).version == 0
    expect(rules_from(page).locator("body")).to_contain_text("Pour ouvrir")


def test_the_lobby_offers_dog_as_a_game_and_explains_the_rules_chosen(server, new_page):
    lobby = new_page(server.url, **PHONE, locale="nl")
    lobby.check("#rule-dog")
    expect(lobby.locator("#rule-keezen-jokers")).to_have_count(0)
    lobby.check("#rule-keezen-discard-one")
    expect(lobby.locator("form")).to_have_attribute("aria-busy", "false")
    rules = rules_from(lobby)
    expect(rules.locator("h1")).to_have_text("Zo speel je Dog + Eén kaart afleggen")
    expect(rules.locator("body")).to_contain_text("dan leg je één kaart af")
    lobby.locator("#name-0").fill("Anne")
    lobby.click("#create")
    page = new_page(lobby.locator("#links a").get_attribute("href"), **PHONE, locale="nl")
    expect(page.locator(".tg-prompt")).to_contain_text("voor je maat")


def test_a_french_lobby_says_in_french_what_is_wrong(server, new_page):
    lobby = new_page(server.url, locale="fr")
    lobby.check("#rule-rami")
    lobby.fill("#option-limit", "0")
    expect(lobby.locator("#problem")).to_contain_text("la partie » doit valoir de 1 à 10000")
