import os
import subprocess

from playwright.sync_api import expect

import tablegame
from playing import ROOT
from web.serving import PHONE, Server, touch


def test_members_log_in_find_their_game_and_are_told_of_their_turn(new_page):
    command = ["-m", "uvicorn", "--app-dir", ROOT / "docs/examples", "club_site:app"]
    how = {"env": os.environ | {"CLUB_PASSWORD": "sesame"}, "stdout": subprocess.PIPE, "text": True}
    with Server(*command, "--log-level=error", store="club.db", **how) as site:
        names, pages = ["Anne", "<b>Bruno"], []
        for name in names:
            pages.append(page := new_page(site.url, **PHONE))
            page.fill("[name=name]", name)
            page.fill("[name=password]", "sesame")
            page.get_by_text("Log in").click()
            page.get_by_text("Play Rami").click()
        link = page.get_by_text("Anne and <b>Bruno").get_attribute("href")
        game = site.load(link.partition("#")[2])
        page = pages[seat := game.to_move[0]]
        page.reload()
        expect(page.locator("p")).to_contain_text("your turn")
        page.locator("a").click()
        expect(page.locator("#rules")).to_contain_text("after 3 days")
        expect(page.locator("#clock")).to_contain_text("d")
        with tablegame.open_store("club.db") as store:  # which must not stop the notices
            store.delete(store.create(tablegame.new("rami")))
        touch(page, *game.offers(seat)[0]["marks"])
        page.get_by_role("button", name="End your turn").click()
        notices = [site.process.stdout.readline().partition(",")[0] for _ in names]
        assert notices == [names[seat], names[1 - seat]]
        expect(new_page(site.url + link).locator("p")).to_contain_text("You aren't logged in")
        assert site.fetch("games/")[0] == site.fetch("games/api/games")[0] == 404
        for page in pages:
            page.goto("about:blank")
