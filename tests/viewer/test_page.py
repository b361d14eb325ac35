"""`replay --html`, in Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from playing import played, rami
from processes import cli

HOSTILE = "</script><img src=x onerror=window.hit=1>"


def page_of(game, *flags):
    game.save("game.tgr")
    cli("replay", "game.tgr", "--html", "game.html", *flags)
    return Path("game.html").resolve()


def test_stepping_playing_and_scrubbing(new_page):
    game = played("keezen", 70)
    deals = [e["version"] for e in game.feed(None) if "'type': 'deal'" in str(e["effects"])]
    page = new_page(page_of(game).as_uri(), offline=True)

    def at(version):
        expect(page.locator("#scrub")).to_have_value(str(version))

    at(2)
    for key, version in [
        *(("ArrowRight", 3), ("PageDown", deals[1]), ("PageDown", deals[2])),
        *(("PageUp", deals[1]), ("End", 73), ("ArrowLeft", 72), ("Home", 2)),
    ]:
        page.keyboard.press(key)
        at(version)
    page.click("#next")
    at(3)
    page.click("#moves li:nth-child(9)")
    expect(page.locator("#now")).to_contain_text(str(game.events[8].move))
    page.locator("#scrub").fill("71")
    page.click("#play")
    at(73)


def test_a_link_opens_at_a_move_through_a_seats_eyes(new_page):
    game = played("rami", 200)
    game.notes[119] = "the turning point"
    page = new_page(page_of(game).as_uri() + "#move=120&seat=1")
    expect(page.locator("[aria-current]")).to_contain_text("the turning point")
    totals = game.at(120).view(1)["totals"]
    expect(page.locator("#scores td + td")).to_have_text(list(map(str, totals)))
    for label, seat in (("Seat 1", 1), ("Seat 0", 0), ("a spectator", None)):
        page.select_option("#eyes", label=label)
        shown = page.evaluate(
            "svg => Object.assign(document.createElement('div'), {innerHTML: svg}).innerHTML",
            game.at(120).picture(seat),
        )
        assert page.inner_html("#picture") == shown
    assert page.url.endswith("#move=120")


@pytest.mark.parametrize(("name", "players"), [("keezen", 4), ("rami", 6)])
def test_a_whole_game_is_under_a_megabyte_and_fits_a_phone(new_page, name, players):
    path = page_of(played(name, players=players))
    assert path.stat().st_size < 10**6
    page = new_page(path.as_uri(), viewport={"width": 360, "height": 700})
    expect(page.locator("#picture > svg")).to_be_in_viewport(ratio=1)
    expect(page.locator("#last")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_names_and_notes_stay_text(new_page):
    game = played("rami", 5, players=[HOSTILE, "$data"])
    game.notes[2] = game.meta["event"] = HOSTILE
    page = new_page(page_of(game).as_uri(), bypass_csp=True)
    expect(page.locator(".note")).to_have_text(HOSTILE)
    expect(page.locator("#scores td:first-child")).to_have_text([HOSTILE, "$data"])
    assert page.locator("img").count() == 0


def test_a_seats_page_holds_nothing_that_the_seat_could_not_know():
    def seen(other, stock, note, *flags):
        game = rami("7H 8H", other=other, stock=stock, turn=1, phase="swap")
        game.play(1, f"swap {other.split()[0]} stock")
        game.notes[0] = game.meta["event"] = note
        return page_of(game, *flags).read_bytes()

    one, twin = ("2C KS", ["3D", "4D"], "one"), ("9D JK", ["AS", "2S"], "other")
    assert seen(*one, "--seat", 0) == seen(*twin, "--seat", 0)
    assert seen(*one, "--seat", 1) != seen(*twin, "--seat", 1)
