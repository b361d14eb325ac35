"""A take-back on the pages: who asks, what goes, and who has answered what."""

from playwright.sync_api import expect

import tablegame
from playing import rami
from web.serving import PHONE, agreeing, moves_of

HANDS = [["7H", "2D"], ["2C", "9D"], ["KS", "4S"]]


def test_all_see_the_request_its_moves_each_answer_and_what_was_undone(server, new_page):
    position = {"hands": HANDS, "stock": ["3D", "4D", "6S"], "discard": ["5S"], "phase": "deposit"}
    game = tablegame.new("rami", players=["Anne", "Bruno", "Chloé"], position=position)
    for seat, move in [(0, "pass"), (1, "swap 2C stock"), (1, "pass")]:
        game.play(seat, move)
    game_id = server.seat(game)
    anne, bruno, chloe = pages = [
        new_page(server.link(game_id, f"token-{seat}"), **PHONE) for seat in range(3)
    ]
    asked = agreeing(anne)

    anne.click("#take-back")
    for seat, page in enumerate(pages):
        expect(page.locator("#banner p")).to_have_text("Anne asks to take back 3 moves.")
        expect(page.locator("#banner li")).to_have_text(game.narrate(seat))
    assert asked == ["\n\n".join(["Ask to take back these 3 moves?", *game.narrate(0)])]
    bruno.get_by_role("button", name="Agree").click()
    expect(anne.locator("#banner")).to_contain_text(
        "Bruno agrees to the take-back. Waiting for Chloé."
    )
    chloe.get_by_role("button", name="Refuse").click()
    for page in (anne, bruno):
        expect(page.locator("#banner p")).to_have_text("Chloé refuses the take-back.")
    anne.locator("#banner").get_by_text("Close").click()
    expect(anne.locator("#banner")).to_be_hidden()

    anne.click("#take-back")
    for page in (chloe, bruno):
        page.get_by_role("button", name="Agree").click()
    assert moves_of(server, game_id, 4)[-1].startswith("< 0")
    told = "Taken back: Anne's move, and 2 more after it."
    expect(anne.locator("#log li").first).to_have_text(told)
    expect(anne.locator("#log .talk")).to_have_count(6)
    for page in (anne, new_page(server.link(game_id))):
        expect(page.locator("#log .taken-back")).to_have_text(game.narrate(0)[::-1])


def test_in_french_a_take_back_and_a_seat_have_different_verbs(server, new_page):
    page = new_page(server.link(server.seat(rami("7H", turn=1))), locale="fr", **PHONE)
    page.click("#bot")
    expect(page.locator("#take-back")).to_have_text("Annuler un coup")
    expect(page.get_by_text("Reprendre")).to_have_text(["Reprendre ma place"])
