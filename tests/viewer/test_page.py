"""`replay --html`, in Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import tablegame
from playing import keezen, play_on, played, rami
from processes import cli
from web.serving import PHONE, SIDEWAYS

HOSTILE = "</script><img src=x onerror=window.hit=1>"
slow = pytest.mark.slow


def page_of(game, *flags):
    if flags:
        game.save("game.tgr")
        cli("replay", "game.tgr", "--html", "game.html", *flags)
    else:
        Path("game.html").write_text(game.to_html(), "utf-8")
    return Path("game.html").resolve()


def is_at(page, version):
    expect(page.locator("#scrub")).to_have_value(str(version))


def versions_with(game, kind):
    feed = game.feed(None)
    return [entry["version"] for entry in feed if kind in [e["type"] for e in entry["effects"]]]


def test_stepping_playing_and_scrubbing(new_page):
    game = played("keezen", 70)
    deals, page = versions_with(game, "deal"), new_page(page_of(game).as_uri(), offline=True)
    is_at(page, 2)
    for key, version in [
        *(("ArrowRight", 3), ("PageDown", deals[1]), ("PageDown", deals[2])),
        *(("PageUp", deals[1]), ("End", 73), ("ArrowLeft", 72), ("Home", 1)),
    ]:
        page.keyboard.press(key)
        is_at(page, version)
    page.click("#moves li:nth-child(9)")
    expect(page.locator("#now")).to_have_text(f"9. {game.narrate(None)[8]}")
    for last_used in ("#viewpoint", "#scrub", "#link", "#last"):
        page.focus(last_used)
        page.keyboard.press("ArrowRight")
    is_at(page, 13)
    page.locator("#scrub").fill("71")
    page.keyboard.press("Space")
    is_at(page, 73)
    page.focus("#first")
    page.keyboard.press("Space")
    is_at(page, 1)
    assert "chance:" not in page.inner_text("body")


def test_the_move_that_ends_a_round_is_drawn_with_its_summary_and_the_score_sheet(new_page):
    game = rami("7H 8H 9H", other="KS 2C", totals=[5, 7])
    game.play(0, "meld 7H 8H 9H")
    page = new_page(page_of(game).as_uri() + "#move=1")
    expect(page.locator('[data-mark="meld:1"]')).to_have_attribute("aria-label", "Meld 1: 7♥ 8♥ 9♥")
    expect(page.locator(".tg-sheet")).to_contain_text("Seat 0 has no cards left")
    expect(page.locator("#sheet tbody td")).to_have_text(["Round 1", "5", "cards in hand: +1219"])
    page.click("#next")
    expect(page.locator('[data-mark="meld:1"]')).to_have_count(0)


def test_a_capture_and_the_winning_move_are_marked(new_page):
    pawns = "d10 ah2 ah3 ah4|d15|ch1 ch2 ch3 ch4|"
    game = keezen(pawns, "", hands=[["5", "A"], [], [], []])
    game.play(0, "5 d10-d15")
    game.play(0, "A d15-ah1")
    page = new_page(page_of(game).as_uri() + "#move=1")
    for marked in (".tg-capture", "#moves .capture", "#ticks .capture"):
        expect(page.locator(marked)).to_have_count(1)
    page.click("#moves .winning")
    expect(page.locator("#ticks .winning")).to_have_count(1)
    expect(page.locator(".tg-prompt")).to_have_text("★ Won by Seat 0 and Seat 2")


def test_a_link_opens_at_a_move_through_a_seats_eyes_and_only_the_host_sees_notes(new_page):
    game = played("rami", 60)
    game.notes[39] = "the turning point"
    address = page_of(game).as_uri() + "#move=40&seat=1"
    page = new_page(address, permissions=["clipboard-read", "clipboard-write"])
    marks = "all => all.map(part => part.dataset.mark.slice(5))"
    is_at(page, 40)
    assert page.eval_on_selector_all('[data-mark^="card:"]', marks) == game.at(40).view(1)["hand"]
    assert "turning point" not in page.inner_text("body")
    page.click("#link")
    expect(page.locator("#link")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == address
    page.select_option("#viewpoint", label="All hands open")
    expect(page.locator("[aria-current]")).to_contain_text("the turning point")
    face_up = page.locator('[data-mark="held"][aria-label], [data-mark^="pile:hand"]')
    expect(face_up).to_have_count(sum(game.at(40).view(0)["hand_sizes"]))
    page.select_option("#language", "fr")
    expect(page.locator("#moves li").first).to_contain_text(game.narrate(None, language="fr")[0])


@slow
def test_on_a_phone_the_board_stays_in_view_and_the_controls_never_move(new_page):
    page = new_page(page_of(played("rami", 120)).as_uri() + "#move=19", **PHONE)
    box = page.locator("#next").bounding_box()
    for version in range(20, 122):
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        assert page.input_value("#scrub") == str(version)
    assert page.locator("#next").bounding_box() == box
    for part in ("#picture > svg", "#now", "#last"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 390


@slow
def test_the_list_does_not_move_under_the_pointer(new_page):
    page = new_page(page_of(played("rami", 120)).as_uri() + "#move=60")
    box = page.locator("#moves").bounding_box()
    top = page.evaluate("moves.scrollTop")
    page.mouse.click(box["x"] + 50, box["y"] + box["height"] - 12)
    assert (page.input_value("#scrub") != "60", page.evaluate("moves.scrollTop")) == (True, top)


@slow
@pytest.mark.parametrize(
    ("name", "table"),
    [("keezen", {}), ("keezen", {"players": 8}), ("rami", {"players": 6})],
)
def test_a_whole_game_is_under_a_megabyte(name, table):
    assert page_of(played(name, **table)).stat().st_size < 10**6


def test_an_analysed_page_jumps_to_a_mistake_and_shows_the_better_move(new_page):
    game = keezen("d8 d13|b5|c4|d2", "5 2", turn=3)
    game.play(3, "5 d2-d7")
    game.play(0, "5 d8-d13")
    page = new_page(page_of(game, "--analyse", "--jobs", 1).as_uri(), **PHONE)
    page.locator("#in-short").get_by_text("Seat 0 gives up").click()
    is_at(page, 2)
    expect(page.locator(".tg-prompt")).to_contain_text("A mistake: the winning chance falls from")
    expect(page.locator("#scale span")).to_have_text(["100%", "50%", "0%"])
    expect(page.locator(".tg-played-way")).to_have_count(2)
    expect(page.locator("#chances .mistake")).to_have_count(1)
    lit = page.eval_on_selector_all(".tg-better", "all => all.map(part => part.dataset.mark)")
    best = tablegame.analyse(game, 0)[0].best
    assert sorted(lit) == next(
        sorted(o["marks"][1:]) for o in game.at(1).offers(0) if o["text"] == best
    )


def test_a_turning_point_is_a_change_that_exceeds_both_errors(new_page):
    game = played("rami", 20)
    own = [(n + 1, str(e.move)) for n, e in enumerate(game.events) if getattr(e, "seat", 1) == 0]
    figures = (0.5, 0.15), (0.25, 0.15), (0.26, 0.05), (0.4, 0.05)
    verdicts = [
        tablegame.Verdict(version, 0, move, move, chance, 0, 0.05, "unclear", chance_error=error)
        for (version, move), (chance, error) in zip(own, figures, strict=False)
    ]
    Path("game.html").write_text(game.to_html(verdicts=verdicts), "utf-8")
    page = new_page(Path("game.html").resolve().as_uri())
    change = f"from 26% ± 5% at move {own[2][0]} to 40% ± 5%."
    expect(page.locator("#in-short a")).to_contain_text([change])
    expect(page.locator("#in-short a")).to_have_count(1)
    band = page.locator("#chances polygon").get_attribute("points").split()
    assert [float(band[end].split(",")[1]) for end in (0, -1)] == pytest.approx([0.35, 0.65])


def test_names_and_notes_stay_text(new_page):
    game = played("rami", 5, players=[HOSTILE, "$data"])
    game.notes[2] = game.meta["event"] = HOSTILE
    page = new_page(page_of(game).as_uri(), bypass_csp=True)
    expect(page.locator(".note")).to_have_text(HOSTILE)
    expect(page.locator("#sheet th")).to_have_text(["", HOSTILE, "$data"])
    assert page.locator("img").count() == 0


@pytest.mark.slow
def test_a_seats_page_holds_nothing_that_the_seat_could_not_know_even_in_its_analysis():
    def seen(other, stock, note, seat):
        game = rami("7H 8H", other=other, stock=stock, turn=1, phase="swap")
        for mover, move in enumerate([f"swap {other[:2]} stock", "pass", "swap 7H discard"]):
            game.play(int(mover < 2), move)
        game.notes[0] = game.meta["event"] = note
        return page_of(game, "--seat", seat, "--analyse", "--jobs", 1).read_bytes()

    one, twin = ("2C KS", ["3D", "4D"], "one"), ("9D JK", ["AS", "2S"], "other")
    assert seen(*one, 0) == seen(*twin, 0)
    assert seen(*one, 1) != seen(*twin, 1)


def test_moves_that_were_taken_back_are_struck_out(new_page):
    game = played("rami", 4)
    game.take_back(4)
    page = new_page(page_of(play_on(game, 2)).as_uri())
    expect(page.locator("#moves li.taken-back b")).to_have_text(["5.", "6."])
    expect(page.locator("#moves li").nth(6)).to_contain_text("after event 4 are taken back")


def test_it_opens_on_an_account_and_every_mark_on_the_slider_is_reached(new_page):
    game = played("keezen")
    page = new_page(page_of(game).as_uri(), **PHONE)
    expect(page.locator("#in-short h2")).to_contain_text("Won by")
    page.locator("#in-short a").first.click()
    expect(page.locator("#sheet")).to_contain_text("Your score is the number of your pawns at home")
    reached = page.eval_on_selector_all(
        "#ticks button",
        """all => all.flatMap(tick => {
          const reached = new Set();
          while (tick.click(), !reached.has(Number(scrub.value))) reached.add(Number(scrub.value));
          return [...reached];
        })""",
    )
    marked = {*versions_with(game, "capture"), *versions_with(game, "deal"), game.version}
    assert sorted(reached) == sorted(marked)


@slow
@pytest.mark.parametrize("seat", ["9", "Anne", "", "all", "-1", "0x"])
def test_a_seat_that_a_link_names_wrongly_shows_no_hand(new_page, seat):
    page = new_page(page_of(played("rami", 2)).as_uri() + f"#move=3&seat={seat}")
    is_at(page, 3)
    expect(page.locator("[data-card], [data-mark^=card]")).to_have_count(0)


@slow
def test_a_language_that_is_asked_for_wins_over_an_earlier_choice(new_page):
    page = new_page(page_of(played("rami", 2)).as_uri())
    page.select_option("#language", "fr")
    page.goto("about:blank")
    page.goto(page_of(played("rami", 2), "--language", "nl").as_uri())
    expect(page.locator("#language")).to_have_value("nl")


@slow
@pytest.mark.parametrize("screen", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_the_fullest_table_can_be_read_on_a_phone(new_page, screen):
    page = new_page(page_of(played("rami-51", 9, players=6)).as_uri() + "#move=9", **screen)
    assert page.locator("[data-card] text").first.bounding_box()["height"] >= 10
    expect(page.locator("#picture > svg")).to_be_in_viewport(ratio=0.75 if screen is PHONE else 1)
    for part in ("#last", "#account"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_to_html_refuses_what_is_not_of_its_game():
    game = played("rami", 4)
    for wrong in ({"seat": 2}, {"language": "de"}, {"verdicts": [None]}):
        with pytest.raises(tablegame.UsageError):
            game.to_html(**wrong)
    with pytest.raises(tablegame.UsageError, match="no verdict on a move of this game"):
        game.to_html(verdicts=[tablegame.Verdict(3, 0, "pass", "pass", 0.5, 0, 0, "sound")])
