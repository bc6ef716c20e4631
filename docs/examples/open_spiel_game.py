"""Escale as an OpenSpiel game, and OpenSpiel's tree search as an Escale bot.

    pip install open-spiel
    escale tournament open_spiel_game.py:Mcts rear --games 100 --seed 1

After importing this file, `pyspiel.load_game("python_escale(players=4)")` gives the game. It has
perfect information, since a player who forgets nothing knows the colour of every disc.
"""

from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

from escale_core import (
    Action,
    Allow,
    Board,
    Challenge,
    Enter,
    Move,
    Peek,
    Phase,
    Position,
    Roll,
    SkipPeek,
    View,
)
from escale_core.bots import RememberingBot, chances, honest_moves

LONGEST = 100_000  # OpenSpiel needs a limit. A game of this many actions is a draw.
DEFAULTS = {"players": 3, "gap": 0, "discs": 3, "penalty": "lose_turn"}  # Gap 0 is the usual gap.
GAME_TYPE = pyspiel.GameType(
    short_name="python_escale",
    long_name="Python Escale",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=4,
    min_num_players=2,
    provides_information_state_string=False,
    provides_information_state_tensor=False,
    provides_observation_string=False,
    provides_observation_tensor=False,
    parameter_specification=DEFAULTS,
)


class EscaleGame(pyspiel.Game):
    """The board, and a number for each action."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        options = DEFAULTS | (params or {})
        names = [f"Player {seat}" for seat in range(options["players"])]
        gap, discs, penalty = options["gap"] or None, options["discs"], options["penalty"]
        board = Board.new(names, gap=gap, discs=discs, penalty=penalty)
        actions: list[Action] = [Enter(), Allow(), Challenge(), SkipPeek()]
        for space in range(board.size):
            actions += [Peek(space), Move(space), Move(space, home=True)]
        info = pyspiel.GameInfo(
            num_distinct_actions=len(actions),
            max_chance_outcomes=6,
            num_players=len(names),
            min_utility=-1 / (len(names) - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=LONGEST,
        )
        super().__init__(GAME_TYPE, info, options)
        self.start, self.actions = Position.new(board), actions
        self.numbers = {action: number for number, action in enumerate(actions)}

    def new_initial_state(self) -> "EscaleState":
        return EscaleState(self, self.start)


class EscaleState(pyspiel.State):
    """A `Position`. A roll is a chance node, and opponents answer a move clockwise."""

    def __init__(self, game: EscaleGame, position: Position) -> None:
        super().__init__(game)
        self.position = position

    def current_player(self) -> int:
        if self.is_terminal():
            return pyspiel.PlayerId.TERMINAL
        if self.position.phase is Phase.ROLL:
            return pyspiel.PlayerId.CHANCE
        return self.position.waiting_for[0]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(number, 1 / 6) for number in range(6)]

    def _legal_actions(self, player: int) -> list[int]:
        numbers = self.get_game().numbers
        return sorted(numbers[action] for action in self.position.legal_actions(player))

    def _apply_action(self, number: int) -> None:
        seat = self.position.waiting_for[0]
        if self.position.phase is Phase.ROLL:
            self.position = self.position.after(seat, Roll(), die=number + 1)
        else:
            self.position = self.position.after(seat, self.get_game().actions[number])

    def _action_to_string(self, player: int, number: int) -> str:
        rolled = player == pyspiel.PlayerId.CHANCE
        return f"Roll {number + 1}" if rolled else repr(self.get_game().actions[number])

    def is_terminal(self) -> bool:
        return self.position.winner is not None or self.move_number() >= LONGEST

    def returns(self) -> list[float]:
        """1 for the winner, and the others share -1."""
        seats, winner = self.position.board.seats, self.position.winner
        if winner is None:
            return [0.0] * len(seats)
        return [1.0 if seat == winner else -1 / (len(seats) - 1) for seat in seats]

    def __str__(self) -> str:
        winner = self.position.winner
        return self.position.to_text() if winner is None else f"Player {winner} has won"


pyspiel.register_game(GAME_TYPE, EscaleGame)


def worth_trying(position: Position) -> list[Action]:
    """What a player who forgets nothing might do. The search is lost among the other actions."""
    if position.phase is Phase.PEEK:
        return [SkipPeek()]
    if position.phase is Phase.CHALLENGE:
        assert position.travel is not None
        return [Allow() if position.track[position.travel.space] == position.mover else Challenge()]
    return honest_moves(position)


class Guide(mcts.Evaluator):
    """Tells the search what to try, and rates a leaf by Escale's `chances`, not by rollouts."""

    def prior(self, state: EscaleState) -> list[tuple[int, float]]:
        if state.is_chance_node():
            return state.chance_outcomes()
        actions = worth_trying(state.position)
        return [(state.get_game().numbers[action], 1 / len(actions)) for action in actions]

    def evaluate(self, state: EscaleState) -> np.ndarray:
        players = state.num_players()
        return (players * np.array(chances(state.position)) - 1) / (players - 1)


class Mcts(RememberingBot):
    """OpenSpiel's Monte Carlo tree search, from the position that it remembers."""

    simulations = 100

    def choose(self, view: View) -> Action:
        position = Position.from_view(view, self.memory.guess())
        first, *others = worth_trying(position)
        if not others:
            return first
        rules = view.board.rules
        options = {"gap": rules.gap, "discs": rules.discs, "penalty": rules.penalty}
        game = EscaleGame({"players": len(view.board.players), **options})
        draws = np.random.RandomState(self.rng.getrandbits(32))
        search = mcts.MCTSBot(game, 0.3, self.simulations, Guide(), random_state=draws)
        return game.actions[search.step(EscaleState(game, position))]
