"""Games of other families, which a model wrote from the manual alone."""

import pytest

import tablegame
from cards.games import kings, ninety_nine, oh_hell, tien_len
from playing import play_on
from tablegame.testing import check_plugin

SHORT = {
    kings: {"limit": 5},
    ninety_nine: {"tokens": 1},
    oh_hell: {"cards": 2},
    tien_len: {"limit": 1},
}
each_game = pytest.mark.parametrize("game", SHORT, ids=lambda module: module.plugin.name)


@pytest.mark.slow
@each_game
def test_it_keeps_the_laws(game):
    check_plugin(game, games=1, quick=True, options=SHORT[game])


@each_game
def test_each_move_can_be_touched_and_typed(game):
    players = max(game.plugin.players)
    played = tablegame.new(game.plugin.name, players=players, plugins=[game], seed=1)
    for seed in range(25):
        seat = played.to_move[0]
        picture, offers = played.picture(seat), played.offers(seat)
        assert len({(offer["label"], *offer["marks"]) for offer in offers}) == len(offers)
        for offer in offers[:3]:
            assert all(f'data-mark="{mark}"' in picture for mark in offer["marks"])
            assert str(played.parse(seat, offer["text"].upper())) == offer["text"]
        play_on(played, 1, seed)
