"""A rough estimate of the chances at any table, from the turns that each player still needs."""

import math
from collections.abc import Sequence
from functools import cache

from escale_core._engine.board import Board

# Each disc's distance counts this much of the one behind it: discs that keep together jump each
# other, and leave a choice. Chosen for its wins against `rear` over tables of every size.
_TOGETHERNESS = 0.7
# How surely a lead wins. Chosen for the likelihood of the results of self-play.
_SHARPNESS = 2.5


@cache
def _costs(size: int, gap: int, discs: int) -> tuple[tuple[float, ...], ...]:
    """The turns that a disc adds, by its rank from the rear and its progress; 0 is the reserve."""
    alone = [0.0] * (size + 6)
    for progress in reversed(range(size)):
        rolls_on = progress > 0 and progress % (gap + 1) == 0
        alone[progress] = (not rolls_on) + sum(alone[progress + 1 : progress + 7]) / 6
    shares = [_TOGETHERNESS**rank for rank in range(discs)]
    extras = [(discs * share / sum(shares) - 1) * alone[0] for share in shares]
    return tuple(
        tuple(alone[progress] + extra * (1 - progress / size) for progress in range(size + 1))
        for extra in extras
    )


def race(board: Board, progress: Sequence[Sequence[int]]) -> list[float]:
    """Each player's chance, from their discs' progress, rear first. The mover comes first."""
    costs = _costs(board.size, board.rules.gap, board.rules.discs)
    lengths = [
        sum(cost[disc] for cost, disc in zip(costs, discs, strict=True)) + place / len(progress)
        for place, discs in enumerate(progress)
    ]
    shortest = min(lengths)
    scale = _SHARPNESS / math.sqrt(shortest + 1)
    weights = [math.exp((shortest - length) * scale) for length in lengths]
    return [weight / sum(weights) for weight in weights]
