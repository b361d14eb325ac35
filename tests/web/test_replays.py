"""Opening a record, analysing it on request, and playing on."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import expect

from playing import keezen, played, rami
from records.onlooker import REAL
from web.serving import PHONE, lit


def lost_by_a_blunder():
    game = keezen("d8 d13|b5|c4|d2", "5 2", turn=3)
    game.play(3, "5 d2-d7")
    game.play(0, "5 d8-d13")
    game.end("tea", forfeit=[0])
    return game


def upload(server, route, data):
    status, answer = server.call(f"records/{route}", body=data)
    return status, answer if status == 200 else answer["message"]


def test_a_bad_or_large_record_gets_the_readers_error_or_the_limit(server):
    status, text = upload(
        server, "replay", played("rami", 2).to_text().replace("swap", "swop").encode()
    )
    assert (status, text.startswith("line ")) == (400, True)
    assert upload(server, "replay", b"x" * 500_001) == (413, "a request is at most 500000 bytes")
    long = played("rami", 5100, options={"limit": 10_000}).to_bytes()
    assert upload(server, "analysis", long)[1].endswith("at most 5000 events")


@pytest.mark.parametrize("form", ["to_bytes", "to_text"])
def test_a_record_of_too_many_events_is_refused_before_its_first_is_played(server, form):
    game = played("rami", 5100, options={"limit": 10_000})
    record = game.to_bytes() if form == "to_bytes" else game.to_text().encode()
    unplayable = record.replace(b"swap", b"swop")
    assert server.refusal("records/replay", body=unplayable) == (413, "too_large")


def test_a_game_that_goes_on_is_not_played_on_from(server):
    game = played("rami", 4)
    assert upload(server, "replay", game.to_bytes())[1]["may_play_on"] is False
    assert upload(server, "play-on?version=2", game.to_bytes())[0] == 403
    table = f"tables/{server.seat(game)}"
    assert [server.call(f"{table}/{r}", "token-0", {})[0] for r in ("play-on", "analysis")] == [
        403
    ] * 2


def test_a_record_of_real_cards_is_replayed_but_not_played_on(server):
    evening, result = ((REAL / name).read_bytes() for name in ("rami.txt", "result-only.txt"))
    assert upload(server, "replay", evening)[1]["may_play_on"] is False
    assert upload(server, "play-on?version=2", evening)[0] == 403
    status, text = upload(server, "replay", result)
    assert (status, "only a result" in text) == (400, True)


def test_each_game_of_an_evening_is_opened(server):
    evening = (rami("7H").to_text() + keezen("|||", "5").to_text()).encode("utf-16")
    answers = [upload(server, f"replay?game={number}", evening)[1] for number in (1, 2)]
    assert [(a["game"]["titles"]["en"], a["games"]) for a in answers] == [
        ("Rami", 2),
        ("Keezen", 2),
    ]


@pytest.mark.slow
def test_forty_requests_for_one_replay_hold_up_no_table(server):
    (game := played("keezen", 600, players=8)).over or game.end("tea")
    finished, other = server.seat(game), server.seat(rami("7H"))
    with ThreadPoolExecutor(40) as threads:
        calls = [
            threads.submit(server.call, f"tables/{finished}/replay", "token-0") for _ in range(40)
        ]
        assert (
            server.call(f"tables/{other}/moves", "token-0", {"move": "pass", "version": 0})[0]
            == 200
        )
        assert not any(call.done() for call in calls)
    assert len({call.result()[1]["game"]["packed"] for call in calls}) == 1


def test_a_record_is_opened_analysed_and_played_on_from_its_mistake(server, new_page):
    (game := lost_by_a_blunder()).save("game.txt")
    page = new_page(server.url, **PHONE)
    page.set_input_files("#record", "game.txt")
    page.get_by_text("Find the mistakes").click()
    page.get_by_text("Seat 0 gives up").click(timeout=60_000)
    expect(page.locator(".tg-prompt")).to_contain_text("the winning chance falls from")
    page.click("#play-on")
    assert lit(page) == ["card:2", "card:5"]
    assert server.load(page.url.split("#")[1][:34]).events == game.events[:1]
    Path("bad.txt").write_text("game: ramy")
    page.goto(server.url)
    page.set_input_files("#record", "bad.txt")
    page.wait_for_url("**/replay.html")
    expect(page.locator(".problem")).to_contain_text("ramy")


def test_the_replay_gives_advice_on_the_move_that_is_due_and_draws_it(server, new_page):
    address = f"{server.url}/replay.html?table={server.seat(lost_by_a_blunder())}"
    page = new_page(f"{address}#token=token-0&move=1", **PHONE)
    page.click("#advise")
    expect(page.locator("#advice h2")).to_have_text("Advice for Seat 0", timeout=60_000)
    expect(page.locator("#advice li").last).to_contain_text("(played)")
    expect(page.locator("#advice li").first).to_contain_text(re.compile(r"chance: \d+%\s±\s\d"))
    page.locator("#advice a").first.click()
    expect(page.locator(".tg-better-way").first).to_be_attached()
    page.click("#last")
    expect(page.locator("#advise")).to_be_disabled()


def test_advice_for_a_seat_that_is_not_to_move_is_refused(server):
    status, text = upload(server, "advice?version=1&seat=2", lost_by_a_blunder().to_bytes())
    assert (status, text) == (
        400,
        "there is no move to advise on: Seat 2 isn't to move, but Seat 0 is",
    )


def test_a_link_to_a_move_opens_for_a_friend_and_holds_no_seat(server, new_page):
    game_id = server.seat(lost_by_a_blunder())
    address = f"{server.url}/replay.html?table={game_id}#token=token-0&move=2"
    page = new_page(address, permissions=["clipboard-read", "clipboard-write"])
    page.click("#link")
    expect(page.locator("#link")).to_have_text("Copied")
    link = page.evaluate("navigator.clipboard.readText()")
    assert "token-0" not in link + page.url
    expect(new_page(link).locator("#scrub")).to_have_value("2")
    token = link.rpartition("=")[2]
    assert server.call(f"tables/{game_id}/again", token, {})[0] == 403


def test_a_link_to_a_mistake_and_going_back_to_it_both_show_its_whole_reason(server, new_page):
    game_id = server.seat(lost_by_a_blunder())
    address = f"{server.url}/replay.html?table={game_id}#move=2&compare&token=token-0"
    page = new_page(address, locale="fr", **PHONE)
    is_cut = "all => all.some(part => part.scrollHeight > part.clientHeight + 1)"
    for _ in range(2):
        expect(page.locator("#now span")).to_have_count(3, timeout=60_000)
        assert not page.eval_on_selector_all(".tg-caption, #now", is_cut)
        page.click("#play-on")
        page.wait_for_url(re.compile("/table.html#"))
        page.go_back()
    reason = page.locator("#now span").last.inner_text()
    page.click("#better")
    page.reload()
    expect(page.locator("#now span")).to_have_text([reason], timeout=60_000)


def test_playing_on_from_a_gift_seats_its_giver_and_keeps_everybodys_name(server, new_page):
    game = played("keezen", 0, players=["Anne", "Bruno", "Chris", "Daan"])
    game.play(2, game.legal_moves(2)[0])
    game.end("tea")
    page = new_page(f"{server.url}/replay.html?table={server.seat(game)}#move=2&token=token-0")
    page.click("#play-on")
    expect(page.locator("h1")).to_have_text("Keezen · Chris")
    assert server.load(page.url.split("#")[1][:34]).players == game.players


def test_the_sliders_counts_are_of_one_kind(server, new_page):
    (game := played("keezen", 700)).over or game.end("tea")
    page = new_page(f"{server.url}/replay.html?table={server.seat(game)}#token=token-0", **PHONE)
    page.locator("#ticks .capture").first.wait_for(timeout=60_000)
    captures = {e["version"] for e in game.feed(None) if "capture" in str(e["effects"])}
    for tick in page.locator("#ticks .capture").all():
        versions = set(map(int, re.findall(r"\d+", tick.get_attribute("aria-label"))))
        assert versions <= captures
        assert int(tick.inner_text()[1:] or 1) == len(versions)


def test_a_record_is_replayed_where_storage_is_blocked(server, new_page):
    lost_by_a_blunder().save("game.tgr")
    page = new_page("about:blank", **PHONE)
    page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"])
          Object.defineProperty(window, name, { get() { throw new Error("blocked"); } })"""
    )
    page.goto(server.url)
    page.set_input_files("#record", "game.tgr")
    expect(page.locator("#moves li")).to_have_count(3, timeout=30_000)
