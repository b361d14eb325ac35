"""Firefox and WebKit, and what a browser allows only after a real press."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

import tablegame
from playing import played, rami
from processes import lacking, until
from web.serving import PHONE, Server, moves_of
from web.webkit import driven_webkit, mini_browser

HOST = """
import sys, pathlib, fastapi, uvicorn, tablegame, tablegame.web
site = fastapi.FastAPI()
site.post("/report")(lambda said: pathlib.Path("report").write_text(said))
site.get("/own.html")(lambda: fastapi.responses.FileResponse("own.html"))
site.mount("/", tablegame.web.make_app(tablegame.open_store("tables.db")))
uvicorn.run(site, port=int(sys.argv[1][7:]), log_level="critical", timeout_graceful_shutdown=0.1)
"""
QUIET_FIREFOX = """
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1"); user_pref("network.proxy.http_port", {0});
user_pref("network.proxy.ssl", "127.0.0.1"); user_pref("network.proxy.ssl_port", {0});
user_pref("network.proxy.failover_direct", false); user_pref("network.proxy.allow_bypass", false);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
"""


def firefox(port):
    """Whatever it would fetch for itself goes to the test's own server, as its proxy."""
    program = shutil.which("firefox-esr") or shutil.which("firefox") or lacking("Firefox")
    Path("profile").mkdir()
    Path("profile/user.js").write_text(QUIET_FIREFOX.format(port))
    return [program, "--headless", "--no-remote", "--profile", "profile"]


def webkit(port):
    return ["xvfb-run", "--auto-servernum", mini_browser()]


@pytest.mark.slow
@pytest.mark.parametrize("command", [firefox, webkit])
def test_a_few_turns_are_played_and_replayed(command):
    script = Path(__file__).with_name("turns.js").read_text()
    Path("own.html").write_text(f'<body><script type="module">{script}</script>')
    with Server("-c", HOST) as server:
        ids = [server.seat(played(name, 0), people=1) for name in ("keezen", "rami")]
        words = [*command(server.port), f"{server.url}/own.html#{','.join(ids)}"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        env = os.environ | {"HOME": os.getcwd(), "LANG": "C.UTF-8"}
        with subprocess.Popen(words, env=env, start_new_session=True, **quiet) as browser:
            try:
                until(lambda: Path("report").exists() and Path("report").read_text(), 150)
            finally:
                os.killpg(browser.pid, signal.SIGTERM)
    games = [server.load(game_id) for game_id in ids]
    assert Path("report").read_text() == ",".join(str(game.version) for game in games)
    for game in games:
        assert sum(isinstance(e, tablegame.Moved) and e.seat == 0 for e in game.events) >= 3


@pytest.mark.slow
def test_webkits_own_input_drags_a_card_copies_a_link_and_saves_the_record(server):
    game_id = server.seat(rami("7H 2D", phase="swap"))
    with driven_webkit() as browser:
        browser.ask("/url", url=server.link(game_id))
        browser.press('.tg-next[data-mark="card:7H"]', '[data-mark="pile:discard"]')
        assert moves_of(server, game_id, 1) == ["0 swap 7H discard"]
        browser.press("#watch")
        until(lambda: browser.run("return document.getElementById('watch').innerText") == "Copied")
        server.call(f"tables/{game_id}/resign", "token-0", {})
        browser.press("#actions .save")
        until(Path("rami.txt").exists)
    assert tablegame.load("rami.txt").events == server.load(game_id).events


def test_a_finger_copies_a_link_and_saves_the_record(server, new_page):
    (game := rami("7H")).end("tea")
    page = new_page(server.link(server.seat(game)), permissions=["clipboard-read"], **PHONE)
    page.tap("#watch")
    expect(page.locator("#watch")).to_have_text("Copied")
    assert "/watch-" in page.evaluate("navigator.clipboard.readText()")
    with page.expect_download() as saved:
        page.tap(".tg-sheet .save")
    assert tablegame.load(saved.value.path()).events == game.events
