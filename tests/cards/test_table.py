"""The engine's own card table."""

import re
from itertools import combinations
from xml.etree import ElementTree

import pytest

import tablegame as tg
from cards.dealt import NAMES, TABLES, at, small_game, started
from playing import play_on
from plugins.making import variant
from tablegame import hookimpl
from tablegame._game import log_of
from tablegame._show.frames import Frames
from tablegame._show.layout import layout_of

TRICK = tg.Pile("trick", per_seat=True, seen_by="all", lies="in front")
PILES = {
    "a trick": [TRICK],
    "a trick and stacks": [TRICK, tg.Pile("trump", seen_by="all"), tg.Pile("won", per_seat=True)],
    "rows": [tg.Pile("rows", per_seat=True, lies="spread"), tg.Pile("discard", seen_by="all")],
    "a layout": [tg.Pile(f"row_{n}", seen_by="all", lies="spread") for n in range(4)],
}


def overlap(one, other):
    across = min(one.x + one.width, other.x + other.width) - max(one.x, other.x)
    down = min(one.y + one.height, other.y + other.height) - max(one.y, other.y)
    return across > 0.5 and down > 0.5


@pytest.mark.parametrize("piles", PILES)
@pytest.mark.parametrize("players", range(2, 9))
def test_nothing_lies_on_anything_else_or_off_the_table(piles, players):
    @hookimpl
    def deal(state):
        places = [place for pile in PILES[piles] for place in pile.places(state)]
        return [
            tg.Dealt(tg.STOCK, tg.HANDS, 2),
            tg.Dealt(tg.STOCK, places, 1 if TRICK in PILES[piles] else 3),
        ]

    game = tg.new("small", players=NAMES[:players], plugins=[small_game(deal, piles=PILES[piles])])
    for bottom in (1, None):
        layout = layout_of(log_of(game).now.rules, bottom, True)
        middle = [
            box for pile, box in layout.piles.items() if pile.whole is TRICK or not pile.per_seat
        ]
        boxes = [*layout.plates.values(), *middle]
        assert len(layout.plates) == players
        assert not any(overlap(*pair) for pair in combinations(boxes, 2))
        assert all(0 <= b.x <= 420 - b.width and b.y + b.height <= layout.height + 1 for b in boxes)
    for seat in (0, None):
        ElementTree.fromstring(picture := game.picture(seat))
        assert all(f'data-mark="seat:{n}"' in picture for n in range(players))


def test_the_seats_go_clockwise_from_the_viewer_with_their_cards_in_front_of_them():
    layout = layout_of(log_of(game := started("hearts")).now.rules, 2, True)
    bottom, left, top, right = (layout.plates[seat % 4] for seat in range(2, 6))
    assert left.x < top.x < right.x and top.y < left.y == right.y < bottom.y
    spots = {pile.index: box for pile, box in layout.piles.items()}
    assert spots[3].x < spots[0].x < spots[1].x and spots[0].y < spots[3].y < spots[2].y
    assert "pile:stock" not in game.picture(2)


@pytest.mark.parametrize("table", TABLES)
def test_the_picture_keeps_its_size_and_has_every_mark_that_is_offered(table):
    game, sizes = started(table), set()
    while not game.over and game.version < 70:
        seat = game.to_move[0]
        picture = game.picture(seat)
        sizes.add(re.search('viewBox="(.*?)"', picture)[1])
        assert all(
            f'data-mark="{mark}"' in picture for o in game.offers(seat)[:9] for mark in o["marks"]
        )
        play_on(game, 1, game.version)
    assert len(sizes) == 1


def test_a_trick_stays_in_sight_in_the_frame_in_which_it_is_taken():
    game = at("hearts", "AC 2D | 3D | 4D | 5D", trick=[[], ["3C"], ["QS"], ["2H"]], led="C")
    game.play(0, "AC")
    log = log_of(game)
    frames, (change,) = Frames(log.opening, 1, None), log.since(0)
    view = frames.view_after(*change)
    assert frames.picture(view).count('<g opacity="0.55">') == 4
    assert frames.scene(*change, view)["motions"] == [{"mark": "pile:trick-0", "path": ["seat:0"]}]
    assert "opacity" not in game.picture(1)


def test_a_name_stays_text_and_no_hidden_card_is_drawn():
    game = tg.new(
        "small",
        players=["<b>&", "Bruno"],
        plugins=[small_game()],
        position={"hands": [["2C"], ["KH"]]},
    )
    assert "&lt;b&gt;&amp;" in game.picture(0) and "<b>" not in game.picture(0)
    assert "♥" not in game.picture(0) + game.picture(None) and "♥" in game.picture(1)


def test_a_pack_may_have_cards_with_names_of_their_own():
    game = tg.new("small", plugins=[small_game(pack=["guard"] * 3 + ["princess"])], seed=1)
    seat = game.to_move[0]
    assert ">guard<" in game.picture(seat)
    assert str(game.parse(seat, "Guard")) == "play guard"


def test_a_game_that_is_not_played_for_points_shows_none():
    game = tg.new("small", plugins=[small_game()])
    assert not {"total", "round"} & set(re.findall(r"\w+", game.picture(0) + game.show(0).lower()))


def test_a_variants_pile_and_line_are_on_the_table_and_each_default_gives_way_to_a_hook():
    @hookimpl
    def status_line():
        return "No talking"

    side = variant("side", "small", piles=[tg.Pile("side", seen_by="all")], hooks=[status_line])
    game = tg.new("small", variants=["side"], plugins=[small_game(), side])
    assert 'data-mark="pile:side"' in game.picture(0) and "No talking" in game.picture(0)

    @hookimpl
    def draw_picture():
        return tg.felt.document(40, "Mine", [tg.felt.label(9, 20, "my own")])

    @hookimpl
    def narrate():
        return ["something happens"]

    game = tg.new("small", plugins=[small_game(draw_picture, narrate)])
    assert "my own" in game.picture(0) and "card:" not in game.picture(0)
    assert game.narrate(0) == ["Something happens."] * 2


@pytest.mark.parametrize("players", [2, 4, 8])
def test_the_longest_names_leave_room_for_a_seats_notes(players):
    names = [letter * 200 for letter in "ABCDEFGH"[:players]]
    game = tg.new("small", players=names, plugins=[small_game()], seed=1)
    for seat in range(players):
        sizes = re.findall(r'font-size="(.*?)"', game.picture(seat))
        assert min(map(float, sizes)) >= 10
