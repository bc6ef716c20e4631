"""A bot that tries each of its discs, and plays the game out many times.

escale tournament rollout_bot.py:Rollout rear rear --games 200

With the `fast` extra it plays many more games, in less time.
"""

from random import Random

from escale_core import (
    Action,
    Allow,
    Challenge,
    Move,
    Phase,
    Position,
    Roll,
    SetupError,
    SkipPeek,
    View,
    fast,
)
from escale_core.bots import RememberingBot, honest_moves

try:  # The first call compiles the kernel. Here, that does not count as time to choose.
    fast.playouts(Position.from_text("3/9"), 1)
    COMPILED = True
except SetupError:
    COMPILED = False


def rear_first(position: Position) -> list[Action]:
    """The mover's honest moves, with the rearmost disc's first."""

    def progress(action: Action) -> int:
        if not isinstance(action, Move):
            return 0
        return position.board.progress(position.mover, action.origin)

    return sorted(honest_moves(position), key=progress)


def play_out(position: Position, seed: str) -> int:
    """The winner, if from here on everyone moves their rearmost disc."""
    # Dice for each seat, so that one player's extra roll does not change the others' luck.
    dice = [Random(f"{seed} {seat}") for seat in position.board.seats]
    while position.winner is None:
        seat, phase = position.waiting_for[0], position.phase
        if phase is Phase.ROLL:
            position = position.after(seat, Roll(), die=dice[seat].randint(1, 6))
        elif phase is Phase.MOVE:
            position = position.after(seat, rear_first(position)[0])
        else:
            position = position.after(seat, SkipPeek() if phase is Phase.PEEK else Allow())
    return position.winner


class Rollout(RememberingBot):
    """Plays each choice out, and takes the one that wins most."""

    playouts = 2000 if COMPILED else 60

    def choose(self, view: View) -> Action:
        if view.phase is Phase.PEEK:
            return SkipPeek()
        position = Position.from_view(view, self.memory.guess())
        if view.phase is Phase.CHALLENGE:
            assert view.travel is not None
            return Allow() if position.track[view.travel.space] == view.mover else Challenge()
        # Every choice meets the same dice, so that luck does not decide between them.
        seed = self.rng.getrandbits(64)

        def wins(move: Action) -> int:
            after = position.after(self.seat, move)
            if COMPILED:
                return fast.playouts(after, self.playouts, "rear", seed).wins[self.seat]
            return sum(play_out(after, f"{seed} {n}") == self.seat for n in range(self.playouts))

        moves = rear_first(position)
        return moves[0] if len(moves) == 1 else max(moves, key=wins)
