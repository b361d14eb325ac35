"""A touch plays only what it meant, and one that plays nothing says why."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

import rummy_500
import tablegame
from playing import keezen, rami, using
from web.serving import (
    PHONE,
    SEATS,
    SERVE,
    SIDEWAYS,
    Server,
    centre,
    hurry,
    lit,
    moves_of,
    swipe,
    touch,
)

UNLIT_NEIGHBOURS = """() => {
  const middle = (part) => {
    const box = part.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const lit = [...document.querySelectorAll(".tg-next:not([data-mark^=card])")].map(middle);
  const live = [...document.querySelectorAll(".tg-live")].map(middle);
  return [...document.querySelectorAll("[data-mark^=square], [data-mark^=pawn]")].map(middle)
    .filter((at) => lit.some((one) => apart(at, one) < 45))
    .filter((at) => live.every((one) => apart(at, one) > 5));
}"""


def opened(server, new_page, game, screen=PHONE):
    page = new_page(server.link(game_id := server.seat(game)), **screen)
    lit(page)
    page.wait_for_timeout(500)
    return page, game_id


def prompt(page):
    return expect(page.locator(".tg-prompt"))


@pytest.mark.parametrize("screen", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
@pytest.mark.parametrize(
    ("pawns", "hand", "marks", "table"),
    [
        ("a3|b0* b1||", "J", ["card:J", "pawn:a3"], {}),
        ("a11 a15|b0*||", "3", ["card:3", "pawn:a11"], {}),
        ("a11 a12|b0*||", "4", ["card:4"], {}),
        ("a3 a9|a5||||||", "5", ["card:5", "pawn:a3"], {"variants": ["tock"]}),
    ],
)
def test_the_centre_of_an_unlit_neighbour_picks_nothing(
    server, new_page, screen, pawns, hand, marks, table
):
    page, game_id = opened(server, new_page, keezen(pawns, hand, **table), screen)
    touch(page, *marks)
    points = {(round(x), round(y)) for x, y in page.evaluate(UNLIT_NEIGHBOURS)}
    assert len(points) > 1
    for point in points:
        page.touchscreen.tap(*point)
        assert lit(page, "chosen") == sorted(marks)
    prompt(page).to_have_attribute("data-tone", "reason")
    assert server.load(game_id).version == 0


def test_a_hint_and_a_time_out_put_back_what_was_picked(server, new_page):
    with tablegame.open_store(server.store) as store:
        tables, stock = tablegame.Tables(store), ["3D", "4D", "6S", "JS"]
        game = rami("7H 2D KS", other="2C 9D", phase="swap", stock=stock)
        table_id = tables.open(game, seats=SEATS, hints=True, clock=timedelta(hours=1))
        page = hurry(new_page(server.link(table_id), **PHONE))
        touch(page, "card:7H")
        page.click("#hint")
        prompt(page).to_contain_text("Hint:", timeout=30_000)
        assert (lit(page, "chosen"), page.locator(".tg-buttons button").count()) == ([], 0)
        touch(page, "card:7H")
        for seat, move in [(0, "swap KS stock"), (0, "pass"), (1, "swap 2C stock"), (1, "pass")]:
            store.play(table_id, seat, move, by="bot")
    page.locator('.tg-choosing[data-version="4"]').wait_for()
    assert lit(page, "chosen") == []


@pytest.mark.parametrize(
    ("game", "marks", "warning"),
    [
        (
            lambda: keezen("a1|a3 bh2 bh3 bh4||", "JK", variants=["keezen-jokers"]),
            ["card:JK", "pawn:a3", "square:bh1"],
            "You would bring Seat 1's pawn home.",
        ),
        (
            lambda: rami("JK 7H", phase="swap"),
            ["card:JK", "pile:stock"],
            "You would give up a joker.",
        ),
    ],
)
def test_a_costly_move_says_what_it_costs_and_waits(server, new_page, game, marks, warning):
    page, game_id = opened(server, new_page, game())
    touch(page, *marks)
    prompt(page).to_have_text(f"{warning} Are you sure?")
    assert server.load(game_id).version == 0


def test_a_scoop_is_confirmed_and_then_the_rule_says_what_is_due(new_page):
    game = rami("8H 9H 4C", phase="draw", discard=["KC", "5S", "7H"], **using(rummy_500))
    with Server(*SERVE, "--plugin", rummy_500.__file__, plugins=[rummy_500]) as server:
        page, _ = opened(server, new_page, game)
        touch(page, "pile:discard-3")
        prompt(page).to_have_text("You would take 3 cards. Are you sure?")
        page.wait_for_timeout(500)
        page.locator(".tg-buttons button").click()
        page.locator('.tg-choosing[data-version="1"]').wait_for()
        page.touchscreen.tap(*centre(page, "card:4C"))
        prompt(page).to_have_text("First lay the 7♥.")


def test_dogs_joker_draws_only_the_captures_that_it_makes_and_tells_back_from_forth(
    server, new_page
):
    page, _ = opened(server, new_page, keezen("a3|a7||", "JK", variants=["dog"]))
    touch(page, "card:JK", "pawn:a3")
    expect(page.locator(".tg-threat:not(.tg-possible)")).to_have_count(0)
    expect(page.locator(".tg-possible")).to_have_attribute("data-on", "square:a7")
    expect(page.locator('.tg-hint[data-on="square:d15"]')).to_have_text("−4")
    touch(page, "square:a10")
    expect(page.locator(".tg-threat:not(.tg-possible)")).to_have_attribute("data-on", "square:a7")


def test_a_card_is_dragged_upward_to_a_pile(server, new_page):
    page, game_id = opened(server, new_page, rami("7H 2D", phase="swap"))
    (x, y), (to_x, to_y) = centre(page, "card:7H"), centre(page, "pile:discard")
    swipe(page, "card:7H", to_x - x, to_y - y + 15)
    assert (lit(page, "chosen"), page.evaluate("scrollY")) == (["card:7H", "pile:discard"], 0)
    page.wait_for_timeout(500)
    page.locator(".tg-buttons button").tap()
    assert moves_of(server, game_id, 1) == ["0 swap 7H discard"]


def test_any_cards_can_be_picked_and_the_rule_says_why_they_are_no_move(server, new_page):
    page, _ = opened(server, new_page, rami("2H 3H 4H 9C KS", variants=["rami-51"]))
    touch(page, "card:2H", "card:3H", "card:4H")
    assert lit(page, "chosen") == ["card:2H", "card:3H", "card:4H"]
    prompt(page).to_have_text("With that meld you can't reach 51 this turn.")

    game = rami("10H JH QH KC KD KS 5D", variants=["rami-51"])
    game.play(0, "meld 10H JH QH")
    page, _ = opened(server, new_page, game)
    page.touchscreen.tap(*centre(page, "card:5D"))
    prompt(page).to_have_text("Finish your opening: you have laid 30 of 51.")


def test_every_touch_in_keezen_gets_an_answer(server, new_page):
    page, game_id = opened(server, new_page, keezen("a3|b5||", "J"))
    page.touchscreen.tap(*centre(page, "pawn:a3"))
    prompt(page).to_have_text("First pick a card.")
    touch(page, "card:J", "pawn:a3")
    prompt(page).to_have_text("Pick the pawn to swap it with.")
    for nth in range(3):
        page.reload()
        lit(page)
        page.touchscreen.tap(*centre(page, "pawn:nest-a", nth))
        prompt(page).to_have_text("A jack doesn't enter a pawn.")
    other = new_page(server.link(game_id, "token-1"), **PHONE)
    prompt(other).to_contain_text("Waiting")
    other.locator("[data-mark^=card]").first.tap(force=True)
    prompt(other).to_have_text("It is not your turn: Seat 0 is to move.")


def test_a_new_deal_forgets_a_drag_and_a_reload_keeps_the_rounds_summary(server, new_page):
    page, game_id = opened(server, new_page, rami("7H 8H 9H", other="KS QS 2C"))
    swipe(page, "card:7H", 110, 0)
    order = f"() => JSON.parse(localStorage['tablegame-hand-{game_id}-0'])"
    assert page.evaluate(order) == ["card:8H", "card:9H", "card:7H"]
    server.call(f"tables/{game_id}/moves", "token-0", {"move": "meld 7H 8H 9H", "version": 0})
    for _ in range(2):
        expect(page.locator(".tg-sheet h2")).to_have_text("Round 1")
        page.reload()
    page.get_by_text("Continue").click()
    assert page.evaluate(order) == []
    page.reload()
    prompt(page).to_have_text(re.compile("Pick a card|Waiting"))
    expect(page.locator(".tg-sheet")).to_be_hidden()
    page.click("#scores")
    expect(page.locator("#score-sheet")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#score-sheet")).to_have_count(0)
