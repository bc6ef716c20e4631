"""Many games played out from one position."""

from typing import Literal

import attrs

from escale_core._engine import placing
from escale_core._engine.position import Position
from escale_core._engine.ranges import whole
from escale_core._errors import SetupError, check_kind, quote
from escale_core._hosting.table import MAX_TURNS
from escale_core.fast._extra import require_extra

_GAMES_AT_ONCE = 500  # Ctrl-C is noticed only between two calls of compiled code.


@attrs.frozen
class Playouts:
    """What came of playing a position out.

    Attributes:
        wins: Games won, by seat. A game with no winner after `MAX_TURNS` turns counts for nobody.
        actions: All that were played, rolls and forced ones included.
    """

    wins: tuple[int, ...]
    actions: int


def playouts(
    position: Position,
    count: int,
    policy: Literal["random", "rear"] = "rear",
    seed: int | None = None,
) -> Playouts:
    """Play a position to the end many times: `playouts(game.position, 10_000).wins`.

    Args:
        position: Any position, in the middle of a turn too.
        count: How many games to play.
        policy: The built-in bot that every seat plays as.
        seed: Fixes the dice and the random choices. A fresh one is drawn by default. With one
            seed, each seat of `rear` gets the same rolls from any position.

    Raises:
        SetupError: An argument is refused, or the `fast` extra is not installed.
    """
    position = _ready(position)
    if (count := whole(count, "count")) < 0:
        raise SetupError(f"count must be 0 or more, not {quote(count)}")
    if not isinstance(policy, str) or policy not in ("random", "rear"):
        raise SetupError(f"policy must be random or rear, not {quote(policy)}")
    require_extra()
    import numpy as np

    from escale_core.fast._kernel import dice, playing, state

    games, key = state.pack(position).repeat(2), dice.key_for(seed)
    wins, actions = np.zeros(len(position.board.players), np.int64), 0
    for first in range(0, count, _GAMES_AT_ONCE):
        last = min(first + _GAMES_AT_ONCE, count)
        actions += playing.play_out(games, first, last, policy == "rear", key, MAX_TURNS, wins)
    return Playouts(tuple(wins.tolist()), actions)


def _ready(position: Position) -> Position:
    """The position after any consequences that are due, if a game can go on from it."""
    check_kind(position, Position, "position must be a Position, such as game.position")
    while position.due is not None:
        position = position.apply(position.due)
    if position.winner is None:
        # A position from a view that was made by hand may be impossible, and compiled code
        # checks nothing.
        board, moving = position.board, position.travel.space if position.travel else None
        track = placing.check_track(board, position.track.items(), moving)
        placing.reserve_left(board, track, position.centre)
    return position
