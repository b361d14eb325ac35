"""Random taps, double taps and swipes send only moves that the board was showing."""

import json
import random
from pathlib import Path

import pytest

import tablegame
from playing import play_on, played
from web.serving import PHONE, SIDEWAYS

PAGE = """<!doctype html><meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="/board.css"><link rel="stylesheet" href="/page.css">
<body style="height: 200vh"><div id="board" style="height: 100vh"></div>
<script>positions = {}</script><script type="module">{}</script>"""


def positions(name, variants):
    game, found = played(name, 40, variants=variants, seed=5), []
    while len(found) < 80 and not play_on(game, 1, len(found)).over:
        seat = game.to_move[0]
        found.append({"picture": game.picture(seat), "offers": game.offers(seat)})
    return found


def board_with(positions, server, new_page, screen):
    script = Path(__file__).with_name("fumbling.js").read_text()
    html = PAGE.format(json.dumps(positions).replace("</", "<\\/"), script)
    page = new_page("about:blank", **screen)
    page.route(
        "**/own.html",
        lambda route: route.fulfill(body=html, content_type="text/html;charset=utf-8"),
    )
    page.goto(f"{server.url}/own.html")
    return page


def fumble(page, dice, count):
    finger = page.context.new_cdp_session(page)

    def touch(kind, *points):
        points = [{"x": x, "y": y} for x, y in points]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    def point_in(boxes):
        box = dice.choice(dice.choice([some for some in [boxes[0], *boxes] if some]))
        across, down = (dice.choice([0.5, dice.uniform(-0.1, 1.1)]) for _ in "xy")
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def begin(gesture, wait):
        return page.evaluate(f"gesture = '{gesture}'; pass({wait}); scrollTo(0, 0); boxes()")

    for _ in range(count):
        gesture = dice.choice(["tap"] * 6 + ["double tap"] * 2 + ["swipe"])
        x, y = point_in(boxes := begin(gesture, dice.choice([100, 600, 600, 900])))
        if gesture == "swipe":
            to_x, to_y = point_in(boxes)
            touch("Start", (x, y))
            for share in (0.3, 0.7, 1) if abs(to_x - x) + abs(to_y - y) > 60 else ():
                touch("Move", (x + share * (to_x - x), y + share * (to_y - y)))
            page.wait_for_timeout(100)  # a finger that rests before it lifts leaves the page still
            touch("End") if abs(to_x - x) + abs(to_y - y) > 60 else touch("Cancel")
            continue
        page.touchscreen.tap(x, y)
        if gesture == "double tap":
            begin("second tap", dice.randrange(60, 450))
            page.touchscreen.tap(x + dice.uniform(-3, 3), y + dice.uniform(-3, 3))


def check(offer, gesture, x, y, chosen, lit, boxes, crosses, button=None):
    assert gesture in ("tap", "double tap")
    captures = {
        mark.replace("pawn", "square") for some in offer["captures"].values() for mark in some
    }
    assert captures <= set(crosses)
    (last,) = set(offer["marks"]) - set(chosen) or [None]
    assert set(chosen) <= set(offer["marks"]) and last in [None, *lit]
    if button is not None:
        assert button == offer["label"]
        return
    assert not offer.get("harms")
    near = [
        mark
        for mark, box in boxes.items()
        if box["left"] - 9 < x < box["right"] + 9 and box["top"] - 9 < y < box["bottom"] + 9
    ]
    assert set(near) & set(offer["marks"])


@pytest.mark.parametrize("screen", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
@pytest.mark.parametrize(
    ("name", "variants"), [("rami", []), ("rami", ["rami-51"]), ("keezen", []), ("keezen", ["dog"])]
)
def test_every_move_that_is_sent_was_first_shown(server, new_page, name, variants, screen):
    page = board_with(positions(name, variants), server, new_page, screen)
    fumble(page, random.Random(f"{name} {variants}"), 500)
    sent = page.evaluate("sent")
    assert len(sent) > 10
    for move in sent:
        check(**move)


COVER = """() => {
  const cover = document.body.appendChild(document.createElement("div"));
  cover.style = "position: fixed; inset: 0; z-index: 99";
  cover.onclick = () => cover.remove();
}"""


def test_a_double_tap_that_closes_something_over_the_board_sends_nothing(server, new_page):
    position = {"hands": [["2C"], ["KS"]], "stock": ["3D"], "discard": ["5S"], "phase": "deposit"}
    game = tablegame.new("rami", position=position)
    shown = {"picture": game.picture(0), "offers": game.offers(0)}
    page = board_with([shown], server, new_page, PHONE)
    box = page.locator(".tg-move").bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap_after(milliseconds):
        page.evaluate(f"pass({milliseconds})")
        page.touchscreen.tap(*middle)
        return [move["offer"]["text"] for move in page.evaluate("sent")]

    page.evaluate(COVER)
    assert [tap_after(1000), tap_after(200), tap_after(1000)] == [[], [], ["pass"]]
