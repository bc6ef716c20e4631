"""Many games, each taken from one decision to the next."""

from typing import Any

import numpy as np

from escale_core.fast._kernel.compiling import compiled
from escale_core.fast._kernel.dice import give_dice, roll_die
from escale_core.fast._kernel.encoding import number_of, write_table, write_turns
from escale_core.fast._kernel.history import note_action, note_turn
from escale_core.fast._kernel.rules import act, list_actions, roll, start_again
from escale_core.fast._kernel.state import MOST_SEATS, NONE, OVER, ROLLING, Array, Record

_NEW_GAME = np.int64(NONE)  # A plain constant would have a copy of `_advance` compiled for it.


@compiled
def _advance(game: Record, history: Record, action: Any) -> None:
    """Play an action, or with NONE start a new game, and go on to the next decision."""
    if action == NONE:
        start_again(game)
        for seat in range(MOST_SEATS):
            history.decided[seat] = game.turn
    else:
        history.decided[game.seat] = game.turn
    while True:
        if action != NONE:
            note_action(history, game, action)
            act(game, action)
        if game.phase == ROLLING:
            if game.space == NONE:
                note_turn(history, game)
            roll(game, roll_die(game))
        game.choices = list_actions(game)
        if game.choices != 1:
            return
        action = game.actions[0]


@compiled
def begin(games: Array, histories: Array, key: np.uint64) -> None:
    """Give each game its own dice, and play it to its first decision."""
    for index in range(len(games)):
        give_dice(games[index], key, index)
        _advance(games[index], histories[index], _NEW_GAME)


@compiled
def find_actions(games: Array, numbers: Array, actions: Array) -> int:
    """Write the action of each number. Return the first game in which it is illegal."""
    for index in range(len(games)):
        game, found = games[index], NONE
        for choice in range(game.choices):
            action = game.actions[choice]
            found = action if number_of(game, action) == numbers[index] else found
        if found == NONE:
            return index
        actions[index] = found
    return NONE


@compiled
def step(
    games: Array,
    histories: Array,
    actions: Array,
    max_turns: float,
    rewards: Array,
    terminated: Array,
    truncated: Array,
) -> None:
    """Play a legal action in each game. One that ends writes its result, and starts again."""
    for index in range(len(games)):
        game = games[index]
        _advance(game, histories[index], actions[index])
        if game.phase == OVER:
            terminated[index] = True
            for seat in range(game.players):
                rewards[index, seat] = 1 if seat == game.winner else -1 / (game.players - 1)
        elif game.turn > max_turns:
            truncated[index] = True
        else:
            continue
        _advance(game, histories[index], _NEW_GAME)


@compiled
def observe(
    games: Array, histories: Array, recall: bool, seats: Array, masks: Array, observations: Array
) -> None:
    """Write who is to act in each game, what they see, and, over zeros, what they may do."""
    for index in range(len(games)):
        game, numbers = games[index], observations[index]
        seats[index] = game.seat
        for at in range(len(numbers)):  # Quicker here than for the whole array at once.
            numbers[at] = 0
        for choice in range(game.choices):
            masks[index, number_of(game, game.actions[choice])] = True
        write_turns(numbers, write_table(numbers, game, recall), game, histories[index])
