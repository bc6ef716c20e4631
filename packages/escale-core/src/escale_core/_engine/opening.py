"""The quick start: where the discs lie when none begins in reserve."""

from random import Random

from escale_core._engine.board import Board

# By players, gap and discs: the layouts in which the seats' chances are nearest to each other, by
# `bots.chances` and by 10,000 playouts of `rear`.
_FAIREST = {
    (2, 11, 3): (
        (1, 5, 16), (1, 8, 18), (1, 7, 17), (2, 5, 15), (1, 8, 16), (1, 6, 16),
        (1, 7, 15), (1, 8, 17), (1, 9, 18), (1, 10, 17), (1, 9, 17), (1, 6, 17),
    ),
    (3, 7, 3): (
        (3, 4, 18), (1, 3, 10), (1, 4, 11), (1, 6, 11), (2, 3, 17), (3, 4, 17),
        (1, 6, 10), (1, 6, 13), (2, 4, 17), (1, 5, 12), (2, 4, 11), (2, 5, 12),
    ),
    (4, 6, 3): (
        (2, 8, 11), (2, 8, 13), (2, 8, 10), (1, 10, 11), (3, 9, 15), (2, 8, 12),
        (1, 4, 10), (3, 8, 12), (1, 4, 9), (2, 10, 15), (1, 9, 10), (1, 3, 9),
    ),
}  # fmt: skip


def quick_progress(board: Board, rng: Random) -> list[int]:
    """How far round each of a seat's discs is, from the rear. It is the same for every seat.

    Each disc has its own distance from an entry, so no two meet. Every other one lies a stretch
    further on, among the next seat's discs, which mixes the colours.
    """
    gap = board.rules.gap
    if fairest := _FAIREST.get((len(board.players), gap, board.rules.discs)):
        return list(rng.choice(fairest))
    distances = sorted(rng.sample(range(1, gap + 1), board.rules.discs))
    return sorted(d + (gap + 1) * (place % 2) for place, d in enumerate(distances))
