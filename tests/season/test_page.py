"""The page of standings."""

from pathlib import Path

import pytest

from playing import played
from processes import cli
from season.club import keep, lost

HOSTILE = "<img src=x onerror=alert(1)>&amp;$title"
NAMES = [HOSTILE, "W" * 60, "Marie-Antoinette de la Rochefoucauld", "Thérèse"]
NAMES += [f"Player {number}" for number in range(26)]


def page_of(*flags):
    tables = [NAMES[start : start + 4] for start in range(27)]
    records = [lost(table, 1, f"{day} May 2026", "keezen") for day, table in enumerate(tables, 1)]
    keep("a.txt", *records, lost(NAMES[:4], 0, name="dog"))
    assert cli("standings", "a.txt", "--html", "a.html", *flags).stdout == "Wrote a.html\n"
    return Path("a.html").resolve().as_uri()


@pytest.mark.parametrize("size", [(320, 640), (740, 360)])
def test_the_page_fits_a_phone_in_each_language_with_no_script(new_page, size):
    screen = dict(zip(("width", "height"), size, strict=True))
    page = new_page(page_of(), viewport=screen, java_script_enabled=False)
    for label, heading, day in [
        ("Français", "Classement", "1er mai 2026"),
        ("Nederlands", "Stand", "1 mei 2026"),
        ("English", "Standings", "1 May 2026"),
    ]:
        page.get_by_text(label).click()
        shown = page.locator("main:visible")
        assert shown.locator("h1").inner_text() == heading
        assert shown.locator("h2").all_inner_texts() == ["Dog", "Keezen"]
        assert shown.locator("figure .first").last.text_content() == day
        assert shown.locator("figure").last.locator("polyline").count() == 30
        shown.locator("summary", has_text="WWW").first.click()
        assert shown.locator(".pairs:visible").count() == 2
        assert page.evaluate("document.documentElement.scrollWidth") == size[0]
        name = shown.locator(".league bdi", has_text="Thérèse").first
        assert name.bounding_box()["height"] < 25  # it isn't broken over two lines


def test_the_page_opens_in_the_wanted_language_or_the_readers_and_names_stay_text(new_page):
    page = new_page(page_of(), locale="nl-BE")
    assert page.locator("h1:visible").inner_text() == "Stand"
    assert HOSTILE in page.locator(".league:visible").first.inner_text()
    assert page.locator("img, [src], [href^=http]").count() == 0
    page = new_page(page_of("--language", "fr"), locale="nl-BE")
    assert page.locator("h1:visible").inner_text() == "Classement"


def test_the_page_replaces_a_page_and_never_a_record():
    Path("binary.html").write_bytes(played("rami", 2).to_bytes())
    records = [keep("a.txt", lost("Anne Bruno", 0)), keep("text.html", lost("Anne Bruno", 1))]
    Path("link.html").symlink_to("a.txt")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    for name in [*records, "binary.html", "link.html", "new.tgr"]:
        assert "names a record" in cli("standings", "a.txt", "--html", name, status=2).stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
    cli("standings", "a.txt", "--html", "a.html")
    cli("standings", "a.txt", "--html", "a.html", "--since", "2026")
    assert "No games were counted.</p>" in Path("a.html").read_text("utf-8")
