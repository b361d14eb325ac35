"""The example card games are played by touch and by keyboard, on the engine's own table."""

import pytest
from playwright.sync_api import expect

import tablegame
from cards.dealt import PLUGINS, TABLES, at, started
from cards.games import oh_hell
from playing import play_on
from web.serving import (
    DESKTOP,
    PHONE,
    SERVE,
    SIDEWAYS,
    Server,
    hurry,
    lit,
    moves_of,
    play_by_touch,
    touch,
)


@pytest.fixture
def server():
    with Server(
        *SERVE, *(f"--plugin={one.__file__}" for one in PLUGINS), plugins=PLUGINS
    ) as running:
        yield running


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
@pytest.mark.parametrize("table", TABLES)
def test_a_game_is_played_by_touch(server, new_page, table, size):
    game_id = server.seat(started(table, seed=3), people=1)
    page = hurry(new_page(server.link(game_id), **size))
    lit(page)
    assert play_by_touch(server, page, game_id, moves=5).version > 10


def test_a_seat_is_touched_through_its_cards_after_any_card_of_the_rank(server, new_page):
    game_id = server.seat(at("go-fish", "7H 7S KD | 7C 2C | 2D 3D 4D 5D 6D", stock="9C"))
    page = hurry(new_page(server.link(game_id), **PHONE))
    assert lit(page) == ["card:7H", "card:7S", "card:KD"]
    touch(page, "card:7S")
    expect(page.locator(".tg-prompt")).to_have_text("Pick a player.")
    box = page.locator('[data-mark="pile:hand-2"]').bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert moves_of(server, game_id, 1) == ["0 ask 2 7"]


def test_a_suit_is_one_of_four_small_buttons_and_a_grey_card_says_why_not(server, new_page):
    game_id = server.seat(at("crazy-eights", "8C 9D 2S | 3S", discard="5H", stock="2C"))
    page = hurry(new_page(server.link(game_id), **PHONE))
    lit(page)
    box = page.locator('[data-mark="card:9D"]').bounding_box()
    page.touchscreen.tap(box["x"] + 15, box["y"] + 15)
    expect(page.locator(".tg-prompt")).to_have_text("Play hearts, a 5 or an eight.")
    touch(page, "card:8C", "pile:discard")
    expect(page.locator(".tg-choice")).to_have_count(4)
    for button in page.locator(".tg-choice").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 44 and box["x"] + box["width"] <= 390
    page.wait_for_timeout(500)
    page.get_by_role("button", name="Name spades").tap()
    assert moves_of(server, game_id, 2) == ["0 play 8C", "0 name S"]


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_every_bid_is_in_sight_with_the_hand(new_page, size):
    game = tablegame.new("oh-hell", players=4, plugins=[oh_hell], seed=1)
    while game.to_move != (0,):
        play_on(game, 1)
    with Server(*SERVE, "--plugin", oh_hell.__file__, plugins=[oh_hell]) as server:
        game_id = server.seat(game)
        page = hurry(new_page(server.link(game_id), **size))
        expect(page.locator(".tg-choice")).to_have_count(len(game.legal_moves(0)))
        assert len(game.legal_moves(0)) > 7
        for part in page.locator('.tg-choice, [data-mark^="card:"]').all():
            expect(part).to_be_in_viewport(ratio=0.99)
        page.wait_for_timeout(500)
        page.locator(".tg-choice").last.tap()
        assert moves_of(server, game_id, game.version + 1)[-1] == f"0 {game.legal_moves(0)[-1]}"


def test_a_card_and_a_seat_are_picked_by_keyboard(server, new_page):
    game_id = server.seat(at("go-fish", "7H KD | 7C 2C | 2D", stock="9C"))
    page = new_page(server.link(game_id), **DESKTOP)
    lit(page)
    page.locator('[data-mark="card:7H"]').focus()
    heard = []
    for key in ("ArrowRight", "Enter", "ArrowRight"):
        page.keyboard.press(key)
        heard.append(page.evaluate("document.activeElement.ariaLabel"))
    page.keyboard.press("Enter")
    assert (heard, moves_of(server, game_id, 1)) == (["K♦", "Bruno", "Chloé"], ["0 ask 2 K"])


def test_a_round_ends_on_its_summary(server, new_page):
    game_id = server.seat(at("crazy-eights", "5S | 8C KD", discard="5H"))
    page = hurry(new_page(server.link(game_id), **PHONE))
    lit(page)
    touch(page, "card:5S", "pile:discard")
    expect(page.locator(".tg-sheet")).to_contain_text("Anne goes out.")
    expect(page.locator(".tg-sheet tbody tr").first).to_contain_text("+60")
    expect(page.locator(".tg-sheet .tg-face")).to_have_text(["8♣", "K♦"])


def test_the_replay_page_shows_every_hand_and_the_trick(new_page, tmp_path):
    game = play_on(started("hearts"), 10)
    (tmp_path / "game.html").write_text(game.to_html(), "utf-8")
    page = new_page((tmp_path / "game.html").as_uri(), **PHONE)
    page.locator("#moves li").last.wait_for(state="attached")
    page.keyboard.press("End")
    expect(page.locator("#picture [data-card]")).to_have_count(52 - 6)
    expect(page.locator('#picture [data-mark^="pile:trick"][transform]')).to_have_count(2)
