"""A page whose requests are answered by a proxy or by the host's log-in, and not by us."""

import pytest
from playwright.sync_api import expect

from playing import rami
from web.serving import PHONE, hurry, lit, moves_of

STRANGERS = {
    "404": ({"status": 404, "body": "nginx"}, "No connection"),
    "429": ({"status": 429, "body": "slow down"}, "No connection"),
    "a page": ({"status": 200, "body": "<h1>Back soon</h1>"}, "No connection"),
    "401": ({"status": 401, "body": "who?"}, "your session has run out"),
    "a redirect": ({"status": 302, "headers": {"Location": "/"}}, "your session has run out"),
}


@pytest.mark.parametrize("stranger", STRANGERS)
def test_a_move_and_the_news_outlast_a_strangers_answer(server, new_page, stranger):
    answer, words = STRANGERS[stranger]
    game_id = server.seat(rami("7H"))
    page = hurry(new_page(server.link(game_id), **PHONE))
    lit(page)
    page.route("**/api/**", lambda route: route.fulfill(**answer))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # a new stream
    expect(page.locator(".tg-prompt")).to_contain_text(words)
    page.locator(".tg-buttons button").first.click()
    page.wait_for_timeout(300)
    expect(page.locator(".tg-prompt")).to_contain_text(words)
    assert server.load(game_id).version == 0
    page.unroute("**/api/**")
    assert moves_of(server, game_id, 1) == ["0 pass"]
    expect(page.locator(".tg-prompt")).to_contain_text("Waiting for")
