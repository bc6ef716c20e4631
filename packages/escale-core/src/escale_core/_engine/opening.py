"""The quick start: where the discs lie when none begins in reserve."""

from random import Random

from escale_core._engine.board import Board

# By players, gap and discs: the layouts in which playing first is worth least, by `bots.chances`.
_FAIREST = {
    (2, 11, 3): (
        (1, 8, 16), (1, 8, 18), (1, 7, 17), (1, 8, 17), (1, 9, 18), (1, 9, 17),
        (1, 7, 15), (1, 9, 16), (1, 5, 16), (1, 8, 15), (1, 10, 17), (1, 10, 18),
    ),
    (3, 7, 3): (
        (2, 4, 11), (1, 6, 10), (2, 5, 11), (1, 3, 10), (3, 4, 18), (2, 5, 12),
        (1, 6, 11), (1, 4, 11), (1, 4, 18), (3, 5, 12), (1, 4, 10), (1, 6, 15),
    ),
    (4, 6, 3): (
        (2, 8, 11), (1, 10, 11), (1, 4, 10), (2, 8, 10), (1, 4, 9), (1, 9, 10),
        (1, 6, 10), (1, 3, 9), (1, 10, 12), (3, 9, 15), (2, 10, 15), (1, 9, 11),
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
