"""Take the README's screenshots again. This needs the extra `test`, and Chromium."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import tablegame

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tests"))

from web.serving import PHONE, Server, lit, touch  # noqa: E402

os.chdir(tempfile.mkdtemp())
with Server() as server, sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    wide = {"viewport": {"width": 1040, "height": 700}}
    for name, seed, version, screen in [("keezen", 12, 118, wide), ("rami", 4, 135, PHONE)]:
        game = tablegame.new(name, players=["Anne", "Bruno", "Chloé", "Daan"], seed=seed)
        while game.version < version or game.to_move != (0,):
            seat = game.to_move[0]
            game.play(seat, tablegame.choose(game, seat, seed=0))
        page = browser.new_context(**screen).new_page()
        page.goto(server.link(server.seat(game)))
        touch(page, lit(page)[0])
        page.wait_for_timeout(1000)
        page.screenshot(path=HERE / f"{name}.png")
