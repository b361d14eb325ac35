"""Take the README's screenshots again. This needs the extra `test`, and Chromium."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import tablegame

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE.parents[1] / "tests"), str(HERE.parent / "examples")]

import hearts  # noqa: E402
from web.serving import SERVE, Server  # noqa: E402

PLAYERS = ["Anne", "Bruno", "Chloé", "Daan"]
SCREEN = {"viewport": {"width": 900, "height": 620}}


def a_trick():
    """A game of Hearts in which Anne is to play to a trick."""
    game = tablegame.new("hearts", players=PLAYERS, seed=4, plugins=[hearts])
    while game.version < 20 or game.to_move != (0,) or sum(map(len, game.view(0)["trick"])) < 2:
        game.play(game.to_move[0], game.legal_moves(game.to_move[0])[-1])
    return game


def an_evening():
    """The moves on the board of a game between bots, with no deal and no gift."""
    game = tablegame.new("keezen", players=PLAYERS, seed=12)
    lines = ["game: keezen", f"players: {', '.join(PLAYERS)}"]
    while game.version < 118:
        move = tablegame.choose(game, seat := game.to_move[0], seed=0)
        lines += [] if str(move).startswith("give") else [f"{PLAYERS[seat]}: {move}"]
        game.play(seat, move)
    return tablegame.from_text("\n".join(lines))


os.chdir(tempfile.mkdtemp())
with (
    Server(*SERVE, "--plugin", hearts.__file__, plugins=[hearts]) as server,
    sync_playwright() as playwright,
):
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    evening = an_evening()
    (replay := Path("evening.html").resolve()).write_text(evening.to_html(), "utf-8")
    links = {
        "hearts": server.link(server.seat(a_trick())),
        "evening": f"{replay.as_uri()}#move={evening.version - 2}",
    }
    for name, link in links.items():
        page = browser.new_context(**SCREEN).new_page()
        page.goto(link)
        page.wait_for_timeout(2000)
        page.screenshot(path=HERE / f"{name}.png")
