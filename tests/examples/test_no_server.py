"""Our wheel in Pyodide, in Chromium."""

import sys
from pathlib import Path

from playwright.sync_api import expect

from playing import ROOT, played
from processes import lacking, run
from web.serving import PHONE, Server, lit, touch

STATIC = """
import sys, http.server as http
http.test(http.SimpleHTTPRequestHandler, port=int(sys.argv[1][7:]), bind="127.0.0.1")
"""
IN_PYTHON = """
import tablegame
store = tablegame.open_store(":memory:")
try:
    store.wait(store.create(tablegame.load("record")), 999)
except tablegame.StoreError as error:
    said = str(error)
f"{said}; {tablegame.load('record').to_bytes().hex()}"
"""


def test_a_static_page_plays_and_opens_a_record_with_the_network_cut(new_page):
    if not (pyodide := ROOT / "node_modules/pyodide").exists():
        lacking("Pyodide, from npm,")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", Path.cwd(), cwd=ROOT)
    run(
        sys.executable,
        ROOT / "docs/examples/no_server/build.py",
        *Path().glob("*.whl"),
        pyodide,
        "site",
    )
    with (script := Path("site/page.js")).open("a") as end:
        end.write("window.pyodide = pyodide;")
    with Server("-c", STATIC, cwd=script.parent) as static:
        page = new_page(static.url, **PHONE)
        page.locator(".tg-choosing").wait_for(timeout=120_000)
    page.context.set_offline(True)
    page.select_option("#game", "rami")
    touch(page, next(mark for mark in lit(page) if mark.startswith("card")), "pile:stock")
    page.get_by_text("End your turn").click()
    expect(page.locator(".tg-told")).to_contain_text("Seat 1")

    Path("bad.txt").write_text("game: ramy")
    page.set_input_files("#record", "bad.txt")
    expect(page.locator(".tg-prompt")).to_contain_text("ramy")
    (game := played("keezen", 40, variants=["dog"])).save("game.tgr")
    page.set_input_files("#record", "game.tgr")
    expect(page.frame_locator("#replay").locator("#moves li")).to_have_count(
        game.version, timeout=30_000
    )
    said, record = page.evaluate("code => pyodide.runPython(code)", IN_PYTHON).split("; ")
    assert ("needs a thread" in said, record) == (True, game.to_bytes().hex())
