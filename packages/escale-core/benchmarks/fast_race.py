"""The game between honest players who forget nothing, on NumPy arrays of many positions.

A position is `progress[player, disc]`, with the mover first and each player's discs in order:
0 is the reserve, and `size` is home. A disc of the mover's on an entry is between legs.
The tests check these moves against the engine's.
"""

import numpy as np
from numpy.typing import NDArray

from escale_core import Board

Ints = NDArray[np.int16]
Flags = NDArray[np.bool_]


def moves(board: Board, progress: Ints) -> tuple[Ints, Flags]:
    """The mover's discs after each roll and choice, `[n, roll, choice, disc]`; legal choices."""
    size, sector = board.size, board.rules.gap + 1
    count, players, discs = progress.shape
    on_track = (progress > 0) & (progress < size)
    spaces = (progress + sector * np.arange(players, dtype=np.int16)[:, None]) % size
    # One bit for each space, counted from the mover's entry. Nothing past it is needed.
    taken = np.where(on_track, np.int64(1) << spaces.astype(np.int64), 0).reshape(count, -1).sum(1)
    assert size + 1 < 63, "the ring must fit in a machine word"
    own = progress[:, 0]
    at = own.astype(np.int64)
    after = np.empty((count, 6, discs, discs), np.int16)
    for roll in range(6):
        free = ~taken[:, None] >> (at + 1)
        at = np.minimum(at + np.frexp(free & -free)[1], size)  # The next empty space, or home.
        after[:, roll] = np.where(np.eye(discs, dtype=bool), at[:, :, None], own[:, None, :])
    travelling = between_legs(board, own)
    entering = (own == 0) & (np.arange(discs) == 0)
    legal = np.where(entering.any(1, keepdims=True), entering, own < size)
    legal = np.where(travelling.any(1, keepdims=True), travelling, legal)
    return np.sort(after), legal


def between_legs(board: Board, own: Ints) -> Flags:
    """Which of a player's discs stand on an entry."""
    found: Flags = (own > 0) & (own < board.size) & (own % (board.rules.gap + 1) == 0)
    return found


def usual_board(players: int) -> Board:
    """The table that the rules give for so many players."""
    return Board.new("ABCD"[seat] for seat in range(players))
