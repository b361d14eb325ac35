"""Any game that has `imagine`, as an OpenSpiel game: `spiel_game(game).new_initial_state()`.

An action is a place in `legal_moves`. Chance is drawn inside the game, and a state holds every
secret, so a bot must search only in what `resample_from_infostate` gives.
"""

import copy
import json
import random

import pyspiel

MOST_ACTIONS = 10_000


def spiel_game(game):
    """The OpenSpiel game for the set-up of one of ours."""
    kinds, players = pyspiel.GameType, len(game.players)
    kind = kinds(
        short_name=f"tablegame_{game.ruleset}",
        long_name=game.ruleset,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.SAMPLED_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=players,
        min_num_players=players,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=False,
        provides_observation_tensor=False,
    )
    sizes = pyspiel.GameInfo(
        num_distinct_actions=MOST_ACTIONS,
        max_chance_outcomes=0,
        num_players=players,
        min_utility=0.0,
        max_utility=1.0,
        max_game_length=1_000_000,
    )
    return Game(kind, sizes, game)


class Game(pyspiel.Game):
    """Its first state is a copy of the game that it was made from."""

    def __init__(self, kind, sizes, game):
        super().__init__(kind, sizes, {})
        self._game = copy.copy(game)

    def new_initial_state(self):
        """OpenSpiel also asks for this as the shell of a copy."""
        return State(self, copy.copy(self._game))


class State(pyspiel.State):
    """Where several seats are to move, the first of them does."""

    def __init__(self, spiel, game):
        super().__init__(spiel)
        self.game = game

    def current_player(self):
        """The seat to move."""
        return pyspiel.PlayerId.TERMINAL if self.game.over else self.game.to_move[0]

    def is_terminal(self):
        """Whether the game is over."""
        return self.game.over

    def returns(self):
        """1 for each winner."""
        winners = self.game.outcome.winners if self.game.over else ()
        return [float(seat in winners) for seat in range(len(self.game.players))]

    def information_state_string(self, player=None):
        """The seat's view. An imagined game counts its versions afresh, so that is left out."""
        seat = self.current_player() if player is None else player
        return json.dumps(self.game.view(seat) | {"version": None})

    def resample_from_infostate(self, player, sampler):
        """A state that the seat can't tell from this one."""
        seed = random.Random(sampler()).getrandbits(64)
        return State(self.get_game(), self.game.imagine(player, seed=seed))

    def move(self, action):
        """The move of ours that an action stands for."""
        return self.game.legal_moves(self.game.to_move[0])[action]

    def _legal_actions(self, player):
        return list(range(len(self.game.legal_moves(player))))

    def _apply_action(self, action):
        self.game.play(self.game.to_move[0], self.move(action))

    def _action_to_string(self, player, action):
        return str(self.game.legal_moves(player)[action])

    def __str__(self):
        return str(self.game)
