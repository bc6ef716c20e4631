"""The game between honest players who forget nothing, on the kernel.

They move only their own discs, take a disc home when they can, and never peek or challenge.
"""

from escale_core.fast._kernel.compiling import inlined
from escale_core.fast._kernel.rules import act, list_actions, roll
from escale_core.fast._kernel.state import (
    ALLOW,
    ANSWERING,
    ENTER,
    HOME,
    KIND,
    MOVE,
    PEEKING,
    SKIP_PEEK,
    Record,
)


@inlined
def roll_and_list(game: Record, die: int) -> int:
    """Play a roll, write the honest moves at the start of `game.actions`, and count them."""
    roll(game, die)
    if game.phase == PEEKING:
        act(game, SKIP_PEEK)
    actions, count = game.actions, 0
    for index in range(list_actions(game)):
        action = actions[index]
        if action < HOME:
            actions[count] = action
            count += (action == ENTER) | (game.track[action % KIND] == game.mover)
        else:  # These are listed last. Each replaces the plain move of the same disc.
            for kept in range(count):
                if actions[kept] == MOVE + action % KIND:
                    actions[kept] = action
    return count


@inlined
def play(game: Record, action: int) -> None:
    """Play a move, which every opponent allows."""
    act(game, action)
    while game.phase == ANSWERING:
        act(game, ALLOW)
