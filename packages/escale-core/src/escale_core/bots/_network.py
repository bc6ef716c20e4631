"""The trained estimate of the chances, for the three usual tables."""

import json
import math
import struct
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import resources
from typing import Any

from escale_core._engine.board import Board
from escale_core.bots._race import race

WINDOW = 6  # How many spaces in front of a disc the network looks at.
_IN_WINDOW = (1 << WINDOW) - 1
_SHIFT = 2**16  # Added to each weight of a packed row, so that none is negative.


class Network:
    """One layer of rectified units, and an output for each player.

    Each disc, by its player from the mover and its rank from the rear, adds three rows of weights
    to the units: one for its `progress`, one for the `steps` that it must count to get home, and
    one for the `crowd`, which says which of the next six spaces hold a disc.

    Args:
        weights: What `benchmarks/train_expert.py` writes.
    """

    def __init__(self, weights: Mapping[str, Any]) -> None:
        self.gap: int = weights["gap"]
        self.discs: int = weights["discs"]
        self._outputs = [tuple(map(float, row)) for row in weights["outputs"]]
        self._squares = [sum(weight * weight for weight in row) for row in self._outputs]
        self._scale = weights["unit"] ** 2 / 2
        # A row is packed into one long integer, so that one addition serves all the units.
        self._units = struct.Struct(f"<{len(self._outputs[0])}I")
        parts = [weights[part] for part in ("progress", "steps", "crowd")]
        self._rows = [
            [[self._pack(row) for row in part] for part in disc]
            for disc in zip(*parts, strict=True)
        ]
        # Sums begin here, so that a unit's top bit ends up set unless the unit is negative.
        ones = self._pack([1 - _SHIFT] * len(self._outputs[0]))
        self._top_bits = ones << 31
        self._start = self._top_bits - ones * _SHIFT * len(parts) * len(self._rows)

    def __call__(self, progress: Sequence[Sequence[int]]) -> list[float]:
        """Each player's chance, from their discs' progress, rear first. The mover comes first."""
        sector, packed, rows = self.gap + 1, self._start, iter(self._rows)
        size = sector * len(progress)
        ring = 0  # A bit for each occupied space, from the mover's entry.
        for place, discs in enumerate(progress):
            for disc in discs:
                if 0 < disc < size:
                    ring |= 1 << (place * sector + disc) % size
        for place, discs in enumerate(progress):
            way = ((ring | ring << size) >> place * sector) % (1 << size)
            for disc in discs:
                by_progress, by_steps, by_crowd = next(rows)
                in_front = way >> (disc + 1)
                packed += by_progress[disc] + by_steps[size - disc - in_front.bit_count()]
                packed += by_crowd[in_front & _IN_WINDOW]
        positive = packed & self._top_bits
        rectified = packed & (positive - (positive >> 31))
        hidden = self._units.unpack(rectified.to_bytes(self._units.size, "little"))
        # Twice each dot product, less a term that they share: `dist` is the fastest way to it.
        scores = [
            square - round(math.dist(hidden, output) ** 2)
            for output, square in zip(self._outputs, self._squares, strict=True)
        ]
        best = max(scores)
        odds = [math.exp((score - best) * self._scale) for score in scores]
        total = sum(odds)
        return [share / total for share in odds]

    def _pack(self, row: Sequence[int]) -> int:
        return int.from_bytes(self._units.pack(*[weight + _SHIFT for weight in row]), "little")


@cache
def _network(players: int) -> Network:
    file = resources.files(__package__) / "_weights" / f"{players}.json"
    return Network(json.loads(file.read_text("ascii")))


def is_trained_for(board: Board) -> bool:
    """Whether a network knows this table."""
    network = _network(len(board.players))
    return (network.gap, network.discs) == (board.rules.gap, board.rules.discs)


def best_estimate(board: Board, progress: Sequence[Sequence[int]]) -> list[float]:
    """As `race`, but by the network where there is one."""
    return _network(len(progress))(progress) if is_trained_for(board) else race(board, progress)
