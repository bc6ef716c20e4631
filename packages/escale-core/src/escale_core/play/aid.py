"""The beginner's aid: a player's own discs keep some of their colour."""

from collections.abc import Collection

import escale_core as core

_AT_FIRST, _AT_LAST = 0.7, 0.3  # It pales on the way round, but can be seen all the way home.


def tints(position: core.Position, seats: Collection[int]) -> dict[int, tuple[int, float]]:
    """By space: the owner of each of these seats' discs, and how much of its colour shows."""
    board, fading = position.board, (_AT_FIRST - _AT_LAST) / position.board.size
    return {
        space: (owner, round(_AT_FIRST - fading * (board.progress(owner, space) or board.size), 2))
        for space, owner in position.track.items()
        if owner in seats
    }
