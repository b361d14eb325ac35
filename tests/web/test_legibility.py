"""On a phone every word has 11 pixels or more, covers no other, and is cut only with a sign."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import pig
import rummy_500
import safe_squares
import second_discard
import tablegame
from cards.dealt import PLUGINS as CARD_GAMES
from playing import keezen, play_on, rami, using
from processes import cli
from web.serving import PHONE, SERVE, Server, lit, touch

PLUGINS = [*CARD_GAMES, pig, rummy_500, safe_squares, second_discard]
MEASURE = Path(__file__).with_name("legibility.js").read_text("utf-8")
NAMES = [
    *("Marie-Christine de Wit", "Marie-Christine Dumont", "Chloé", "WILLEM-MAXIMILIAAN"),
    *("Eva", "Jean-Baptiste", "Gaëlle", "Hugo"),
]
LANGUAGES = ["nl", "fr", "en"]
# A game, its seats, its variants, its options, and how many moves have been made.
TABLES = {
    "rami-2": ("rami", 2, [], {}, 30),
    "rachat-4": ("rami", 4, ["rachat", "rami-jokers"], {}, 150),
    "rami-8": ("rami", 8, ["rami-deal"], {"packs": 2}, 110),
    "rami-51-6": ("rami", 6, ["rami-51", "rachat"], {}, 130),
    "rummy-500": ("rami", 3, ["rummy-500"], {}, 24),
    "second-discard": ("rami", 5, ["second-discard"], {}, 30),
    "keezen-4": ("keezen", 4, ["keezen-jokers"], {}, 45),
    "keezen-6": ("keezen", 6, [], {"team_size": 3}, 0),
    "keezen-8": ("keezen", 8, [], {}, 60),
    "dog-8": ("keezen", 8, ["dog"], {}, 9),
    "tock-4": ("keezen", 4, ["tock"], {}, 30),
    "safe-squares": ("keezen", 6, ["safe-squares"], {}, 40),
    "hearts": ("hearts", 4, [], {}, 11),
    "crazy-eights": ("crazy-eights", 5, [], {}, 25),
    "go-fish": ("go-fish", 4, [], {}, 30),
    "pig": ("pig", 4, [], {}, 20),
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    store = tmp_path_factory.mktemp("server") / "tables.db"
    flags = [f"--store={store}", *(f"--plugin={one.__file__}" for one in PLUGINS)]
    with Server(*SERVE, *flags, store=store, plugins=PLUGINS) as running:
        yield running


def under_way(table):
    """A game in which seat 0 is to move."""
    name, seats, variants, options, moves = TABLES[table]
    game = tablegame.new(
        name, players=NAMES[:seats], variants=variants, options=options, plugins=PLUGINS, seed=2
    )
    play_on(game, moves)
    while 0 not in game.to_move:
        play_on(game, 1, game.version)
    return game


def assert_legible(page):
    found = page.evaluate(MEASURE)
    assert found["size"] >= 11, found["text"]
    assert found["faults"] == []


def speak(page, language):
    page.locator(".tg-board").evaluate("board => board.id = 'old'")
    page.select_option("#language", language)
    page.locator(".tg-board:not(#old) .tg-picture svg").first.wait_for()


def opened(server, new_page, game):
    page = new_page(server.link(server.seat(game)), **PHONE)
    lit(page)
    return page


@pytest.mark.parametrize("table", TABLES)
def test_a_seats_page_is_legible_with_its_hand_and_buttons_in_view(server, new_page, table):
    game = under_way(table)
    page = opened(server, new_page, game)
    for part in page.locator('[data-mark^="card:"], .tg-prompt, .tg-bar, #tools').all():
        expect(part).to_be_in_viewport(ratio=0.99)
    first = next((offer["marks"][:1] for offer in game.offers(0) if offer["marks"][1:]), [])
    for language in LANGUAGES:
        speak(page, language)
        lit(page)
        assert_legible(page)
    touch(page, *first)
    assert_legible(page)


@pytest.mark.parametrize("table", TABLES)
def test_a_replay_is_legible_with_all_hands_open_and_from_a_seat(new_page, tmp_path, table):
    game = under_way(table)
    (tmp_path / "game.html").write_text(game.to_html(), "utf-8")
    page = new_page(f"{(tmp_path / 'game.html').as_uri()}#move={game.version}", **PHONE)
    expect(page.locator("#next")).to_be_in_viewport(ratio=0.99)
    for language in LANGUAGES:
        speak(page, language)
        assert_legible(page)
    page.select_option("#viewpoint", index=1)
    assert_legible(page)


def full_table(melds):
    """Rami 51 with so many melds: a run with a joker, and then runs of three."""
    runs = [
        " ".join(rank + suit for rank in ranks.split())
        for ranks in ("A 2 3", "4 5 6", "7 8 9", "10 J Q")
        for suit in "CDHS" * 2
    ]
    laid = ["9C JK=10C JC", *runs[:15], *runs[17:24], *runs[25:]][:melds]
    hands = {"other": "KS KD", "stock": ["KC"], "discard": ["KH"], "opened": [True, True]}
    return rami("KC KH", melds=laid, variants=["rami-51"], **hands)


@pytest.mark.parametrize("melds", [8, 14, 20, 28])
def test_many_melds_are_legible(server, new_page, melds):
    page = opened(server, new_page, full_table(melds))
    touch(page, "card:KC")
    assert_legible(page)
    expect(page.locator('[data-mark^="meld:"]')).to_have_count(melds)


def test_no_tag_covers_a_card_of_a_long_spread_discard(server, new_page):
    discard = [rank + suit for suit in "CDH" for rank in tablegame.cards.RANKS]
    game = rami(
        "7S 8S", other="2S", stock=["3S"], discard=discard, phase="draw", **using(rummy_500)
    )
    page = opened(server, new_page, game)
    expect(page.locator('.tg-tag[data-on="pile:stock"]')).to_be_visible()
    assert_legible(page)


@pytest.mark.parametrize("table", ["rami-8", "keezen-8", "hearts"])
def test_every_seat_has_room_for_a_badge(server, new_page, table):
    game = under_way(table)
    page = opened(server, new_page, game)
    script = """async ([picture, seats]) => {
      const { Board } = await import("./board.js");
      const root = document.createElement("div");
      document.querySelector("main").replaceChildren(root);
      const board = new Board(root);
      await board.show({ picture });
      board.setBadges({ ...Array(seats).fill("not here") });
    }"""
    page.evaluate(script, [game.picture(None), len(game.players)])
    expect(page.locator(".tg-inset")).to_have_count(len(game.players))
    assert_legible(page)


@pytest.mark.parametrize("table", ["rami-2", "rachat-4", "rami-8"])
def test_a_score_sheet_needs_no_scrolling_sideways(server, new_page, table):
    game = under_way(table)
    while game.view(0)["round"] < 2 or 0 not in game.to_move:
        game.play(game.to_move[0], tablegame.choose(game, game.to_move[0], seed=0))
    page = opened(server, new_page, game)
    page.click("#scores")
    sheet = page.locator(".tg-scores")
    expect(sheet).to_contain_text(NAMES[1])
    assert sheet.evaluate("sheet => sheet.scrollWidth <= sheet.clientWidth")
    assert_legible(page)


def test_a_cross_leaves_its_pawn_in_sight_and_a_grey_card_is_opaque(server, new_page):
    page = opened(server, new_page, keezen("a3|a8||", "5 J"))
    touch(page, "card:5", "pawn:a3")
    covers_the_middle = "path => [0, 8].some(x => path.isPointInStroke(new DOMPoint(x, x)))"
    assert not page.locator(".tg-threat path").first.evaluate(covers_the_middle)
    page = opened(server, new_page, keezen("|||", "A 5"))
    expect(page.locator('[data-mark="card:5"]')).to_have_css("opacity", "1")
    expect(page.locator('[data-mark="card:5"] rect')).to_have_css("fill", "rgb(180, 189, 182)")


def test_an_analysed_replay_is_legible_with_its_chart_buttons_and_summary(new_page, tmp_path):
    game = rami("7H 8H 9H", other="KS QS 2C", variants=["rachat"], totals=[20, 90])
    game.play(0, "meld 7H 8H 9H")
    game.save("game.tgr")
    cli("replay", "game.tgr", "--html", "game.html", "--analyse", "--jobs", 1)
    page = new_page(f"{(tmp_path / 'game.html').as_uri()}#move=1", **PHONE)
    for language in LANGUAGES:
        speak(page, language)
        expect(page.locator(".tg-sheet")).to_be_visible()
        expect(page.locator("#chart")).to_be_visible()
        # A server adds these two.
        page.evaluate(
            "for (const id of ['advise', 'play-on']) document.getElementById(id).hidden = false"
        )
        assert_legible(page)
