"""A rough estimate of the chances at any table, from the turns that each player still needs."""

import math
from collections.abc import Sequence
from functools import cache

from escale_core._engine.board import Board

# Fitted to self-play over many tables: see benchmarks/fit_race.py.
SPREAD = 0.5
SHARPNESS = 2.0


@cache
def _turns_needed(size: int, gap: int) -> tuple[float, ...]:
    """The turns that a lone disc needs to get home, by its progress; 0 is the reserve."""
    turns = [0.0] * (size + 6)
    for progress in reversed(range(size)):
        rolls_on = progress > 0 and progress % (gap + 1) == 0
        turns[progress] = (not rolls_on) + sum(turns[progress + 1 : progress + 7]) / 6
    return tuple(turns)


def race(board: Board, progress: Sequence[Sequence[int]]) -> list[float]:
    """Each player's chance, given the progress of their discs. The mover comes first in both."""
    needed = _turns_needed(board.size, board.rules.gap)
    lengths = []
    for place, discs in enumerate(progress):
        turns = [needed[disc] for disc in discs]
        total = sum(turns)
        # Turns left on one disc are worth less than the same shared out, which leaves a choice.
        lopsided = math.sqrt(sum(t * t for t in turns))
        lengths.append(total + SPREAD * (lopsided - total) + place / len(progress))
    shortest = min(lengths)
    scale = SHARPNESS / math.sqrt(sum(lengths) / len(lengths))
    weights = [math.exp((shortest - length) * scale) for length in lengths]
    return [weight / sum(weights) for weight in weights]
