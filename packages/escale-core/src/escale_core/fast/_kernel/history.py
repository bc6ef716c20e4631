"""What was seen of a game's last turns, for agents that must remember."""

import numpy as np

from escale_core.fast._kernel.compiling import inlined
from escale_core.fast._kernel.rules import landing
from escale_core.fast._kernel.state import (
    CHALLENGE,
    ENTER,
    HOME,
    KIND,
    MOST_SEATS,
    MOVING,
    NONE,
    PEEKING,
    SKIP_PEEK,
    Record,
)

KEPT = 32  # More turns than any observation shows. Turn `n` is at `n % KEPT`.
_PARTS = ("mover", "start", "end", "home", "returned", "shown", "peeked", "peek_showed")
HISTORY = np.dtype(
    [
        ("decided", np.int64, (MOST_SEATS,)),  # The turn of each seat's last decision.
        *((part, np.int8, (KEPT,)) for part in _PARTS),
    ],
    align=True,
)


@inlined
def note_turn(history: Record, game: Record) -> None:
    """Begin the notes on the turn that has just started."""
    now = game.turn % KEPT
    history.mover[now], history.home[now], history.returned[now] = game.mover, False, False
    history.start[now] = history.end[now] = history.shown[now] = NONE
    history.peeked[now] = history.peek_showed[now] = NONE


@inlined
def note_action(history: Record, game: Record, action: int) -> None:
    """Note what an action, other than a roll, is about to show."""
    now = game.turn % KEPT
    if game.phase == MOVING:
        if game.space == NONE and action != ENTER:
            history.start[now] = action % KIND
        history.end[now], history.home[now] = landing(game, action), action >= HOME
        if action >= HOME and history.start[now] == NONE:  # An entered disc arrives at once.
            history.shown[now] = game.mover
    elif game.phase == PEEKING:
        if action != SKIP_PEEK:
            history.peeked[now], history.peek_showed[now] = action % KIND, game.track[action % KIND]
    elif action == CHALLENGE:
        history.shown[now] = game.track[game.space]
        history.returned[now] = game.track[game.space] != game.mover
    elif game.home and _is_last_answer(game):  # The disc is turned over in the centre.
        history.shown[now] = game.track[game.space]


@inlined
def _is_last_answer(game: Record) -> bool:
    allowed = 0
    for seat in range(game.players):
        allowed += game.allowed[seat]
    return bool(allowed == game.players - 2)
