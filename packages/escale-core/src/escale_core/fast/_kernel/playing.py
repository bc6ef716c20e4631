"""Games played to their end, as the bots `random` and `rear` would."""

import numpy as np

from escale_core.fast._kernel.compiling import compiled, inlined
from escale_core.fast._kernel.dice import draw, give_dice, roll_die
from escale_core.fast._kernel.rules import act, ahead, entry, list_actions, reaches_home, roll
from escale_core.fast._kernel.state import (
    ALLOW,
    ANSWERING,
    CHALLENGE,
    ENTER,
    HOME,
    MOVE,
    NONE,
    OVER,
    PEEKING,
    ROLLING,
    SKIP_PEEK,
    Array,
    Record,
)


@inlined
def random_action(game: Record) -> int:
    """Any legal action, each as likely."""
    return int(game.actions[draw(game, list_actions(game))])


@inlined
def rear_action(game: Record) -> int:
    """Move the rearmost disc, go home when able, never peek, and challenge just wrong moves."""
    if game.phase == ANSWERING:
        return ALLOW if game.track[game.space] == game.mover else CHALLENGE
    if game.phase == PEEKING:
        return SKIP_PEEK
    origin = int(game.space)
    if origin == NONE:
        if game.reserve[game.mover]:
            return ENTER
        origin = entry(game, game.mover)
        while game.track[origin] != game.mover:
            origin = ahead(origin, 1, game.size)
    return (HOME if reaches_home(game, origin) else MOVE) + origin


@compiled
def play_out(
    games: Array, first: int, last: int, rear: bool, key: np.uint64, turns: int, wins: Array
) -> int:
    """Play `games[0]` out in `games[1]`, with the dice of each number from `first` up to `last`.

    A game is given up after `turns` turns. Adds to `wins`, and returns the number of actions.
    """
    game, last_turn, actions = games[1], games[0].turn + turns, 0
    for number in range(first, last):
        games[1] = games[0]
        give_dice(game, key, number)
        while game.phase != OVER and game.turn < last_turn:
            if game.phase == ROLLING:
                roll(game, roll_die(game))
            else:
                act(game, rear_action(game) if rear else random_action(game))
            actions += 1
        if game.phase == OVER:
            wins[game.winner] += 1
    return actions
