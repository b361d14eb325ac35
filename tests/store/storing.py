"""What the store's tests share."""

import pytest

everywhere = pytest.mark.parametrize("location", ["memory", "sqlite", "postgres"], indirect=True)
on_disk = pytest.mark.parametrize("location", ["sqlite", "postgres"], indirect=True)
and_pooled = pytest.mark.parametrize("location", ["sqlite", "postgres", "pgbouncer"], indirect=True)


def step(store, game_id, choice=0, **how):
    game = store.load(game_id)
    seat = game.to_move[0]
    return store.play(game_id, seat, game.legal_moves(seat)[choice], **how)


def everything_in(store):
    return store.find(), store.changes(), [store.load(i).to_bytes() for i in store.games()]
