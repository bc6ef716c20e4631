"""The trained estimate of the chances, for the three usual tables."""

import json
import math
from collections.abc import Sequence
from functools import cache
from importlib import resources
from operator import mul

import attrs

from escale_core._engine.board import Board
from escale_core.bots._race import race


@attrs.frozen
class Network:
    """One rectified layer over one-hot inputs: (player from the mover, disc's rank, progress)."""

    gap: int
    discs: int
    inputs: list[list[list[float]]]  # By disc, then by progress: what it adds to each unit.
    outputs: list[list[float]]  # By player.

    def __call__(self, progress: Sequence[Sequence[int]]) -> list[float]:
        discs = (disc for player in progress for disc in player)
        rows = [slot[disc] for slot, disc in zip(self.inputs, discs, strict=True)]
        hidden = [total if total > 0 else 0.0 for total in map(sum, zip(*rows, strict=True))]
        weights = [math.exp(sum(map(mul, hidden, output))) for output in self.outputs]
        total = sum(weights)
        return [weight / total for weight in weights]


@cache
def _network(players: int) -> Network:
    file = resources.files(__package__) / "_weights" / f"{players}.json"
    data = json.loads(file.read_text("ascii"))
    unit = data["unit"]
    inputs = [[[w * unit for w in row] for row in slot] for slot in data["inputs"]]
    outputs = [[w * unit for w in row] for row in data["outputs"]]
    return Network(data["gap"], data["discs"], inputs, outputs)


def is_trained_for(board: Board) -> bool:
    """Whether a network knows this table."""
    network = _network(len(board.players))
    return (network.gap, network.discs) == (board.rules.gap, board.rules.discs)


def best_estimate(board: Board, progress: Sequence[Sequence[int]]) -> list[float]:
    """As `race`, but by the network where there is one."""
    return _network(len(progress))(progress) if is_trained_for(board) else race(board, progress)
