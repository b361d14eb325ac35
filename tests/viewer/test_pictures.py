import io
from xml.etree import ElementTree

import pytest

import pig
import tablegame
from playing import TABLES, keezen, play_on, played, rami
from plugins.making import altered_pig
from tablegame import felt, svg
from tablegame._game import log_of
from tablegame._show import assets

HOSTILE = "<b>&\"'\x1b\0"


def words_in(picture):
    return [node.text for node in ElementTree.fromstring(picture).findall(".//{*}text")]


@pytest.mark.parametrize("players", range(2, 9))
def test_keezens_board_names_every_square(players):
    words = words_in(played("keezen", 60, players=players, variants=["keezen-solo"]).picture(0))
    squares = [*range(16), "h1", "h2", "h3", "h4"]
    assert {f"{colour}{n}" for colour in "abcdefgh"[:players] for n in squares} <= set(words)


def test_a_pawn_and_a_guard_show_by_more_than_their_colour():
    game = keezen("a0* a3|b5||", "5")
    game.play(0, "5 a3-a8")
    assert {"A*", "B", "5 a3-a8"} <= set(words_in(game.picture()))


def test_every_pawn_in_a_nest_is_marked():
    picture = keezen("a3|||", "5").picture(0)
    assert [picture.count(f'"pawn:nest-{colour}"') for colour in "ab"] == [3, 4]


def test_a_team_of_three_is_named_with_the_partner_who_gets_the_gift():
    names = ["Anne", "Bruno", "Chloé", "Daan", "Eva", "Frits"]
    game = tablegame.new("keezen", players=names, options={"team_size": 3}, seed=0)
    assert {"with Anne and Eva", "partner → Eva"} <= set(words_in(game.picture(2)))
    assert game.offers(2)[0]["label"].endswith("to Eva")


@pytest.mark.parametrize(
    ("room", "lines", "size", "rows"),
    [
        (300, 1, "20", ["Second discard pile"]),
        (115, 1, "13", ["Second discard…"]),
        (115, 2, "13", ["Second discard", "pile"]),
        (65, 2, "13", ["Second", "discard…"]),
    ],
)
def test_fitted_words_shrink_and_wrap_before_they_are_cut(room, lines, size, rows):
    drawn = svg.fitted(0, 0, "Second discard pile", room, least=13, size=20, lines=lines)
    texts = ElementTree.fromstring(f"<g>{drawn}</g>")
    assert [(text.get("font-size"), text.text) for text in texts] == [(size, row) for row in rows]


def test_an_open_hand_that_is_too_long_counts_the_rest():
    box = felt.seat_boxes(2, 7, face_up=True)[0]
    say = log_of(rami("7H")).now.rules.setup.translator(None)
    drawn = "".join(felt.open_hand(0, tuple(tablegame.cards.PACK[:15]), box, say))
    assert (drawn.count("data-card"), ">+7<" in drawn) == (8, True)


def test_rami_numbers_its_melds_and_names_its_jokers():
    game = rami("7H", melds=["2H 3H 4H", "9C JK=10C JC"], totals=[12, 34])
    assert {"Meld 1", "Meld 2", "=10C", "total 34"} <= set(words_in(game.picture(0)))


@pytest.mark.parametrize(
    "table",
    [
        {"name": "rami", "variants": ["rachat"]},
        {"name": "keezen"},
        {"name": "pig", "plugins": [pig]},
    ],
)
def test_a_name_stays_text(table):
    picture = played(moves=0, players=[HOSTILE, "b", "c", "d"], **table).picture(0)
    assert "<b>" not in picture
    assert any("<b>&\"'\\x1b" in words for words in words_in(picture) if words)


def test_a_game_with_no_picture_gets_its_view_in_words():
    bare = altered_pig(without=["draw_text"])
    assert "at_stake: 0" in words_in(played("hog", 0, plugins=[bare]).picture())


@pytest.mark.parametrize(("name", "variants"), TABLES)
def test_every_move_is_made_of_marks_that_its_picture_has_and_no_two_look_alike(name, variants):
    game = played(name, 0, variants=variants)
    while game.version < 250 and not game.over:
        seat = game.to_move[0]
        offers, picture = game.offers(seat), game.picture(seat)
        assert [offer["text"] for offer in offers] == list(map(str, game.legal_moves(seat)))
        assert len({(offer["label"], *sorted(offer["marks"])) for offer in offers}) == len(offers)
        for offer in offers:
            assert offer["marks"] or offer["text"] in ("pass", "fold")
            assert all(f'data-mark="{mark}"' in picture for mark in offer["marks"]), offer
        play_on(game, 7, game.version)


@pytest.mark.parametrize(
    "names",
    [
        ["Jean-Baptiste Martin", "Jean-Baptiste Petit", "Jean"],
        ["Marie-Christine 1", "Marie-Christine 2"],
        ["x" * 200, "x" * 199, "x" * 100 + "y" * 100],
    ],
)
def test_long_names_stay_distinct(names):
    short = svg.short_names(names, 11)
    assert len(set(short)) == len(names)
    assert max(map(len, short)) <= 11


@pytest.mark.parametrize("name", ["keezen", "rami-51"])
def test_cairosvg_draws_a_picture(name):
    import cairosvg
    from PIL import Image

    png = Image.open(io.BytesIO(cairosvg.svg2png(tablegame.new(name).picture(0).encode())))
    assert png.height > png.width > 400
    assert png.getpixel((png.width // 2, png.height - 20))[3] == 255


def test_a_stray_file_among_the_scripts_is_left_alone(monkeypatch, tmp_path):
    (static := tmp_path / "own_pages/static").mkdir(parents=True)
    for name, content in {".DS_Store": b"\xff", "._a.js": b"\xff", "a.js": b"1"}.items():
        (static / name).write_bytes(content)
    (static.parent / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    assert assets.files("own_pages") == {"a.js": "1"}
