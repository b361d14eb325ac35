import pytest

from playing import played
from processes import lacking


@pytest.mark.slow
@pytest.mark.parametrize("name", ["rami", "keezen"])
def test_openspiels_ismcts_chooses_a_legal_move_and_leaves_the_game_alone(name):
    try:
        from open_spiel.python.algorithms import ismcts, mcts
    except ImportError:
        lacking("OpenSpiel")
    import openspiel_game

    game = played(name, 10)
    spiel, before = openspiel_game.spiel_game(game), game.position()
    state = spiel.new_initial_state()
    action = ismcts.ISMCTSBot(spiel, mcts.RandomRolloutEvaluator(1), 0.7, 8).step(state)
    assert state.move(action) in game.legal_moves(game.to_move[0])
    state.apply_action(action)
    assert (game.position(), state.game.version) == (before, game.version + 1)
