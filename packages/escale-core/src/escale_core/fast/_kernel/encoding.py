"""Actions and observations as `rl.Encoder` numbers them, for the seat that is to act."""

from escale_core.fast._kernel.compiling import inlined
from escale_core.fast._kernel.history import KEPT
from escale_core.fast._kernel.rules import ahead, entry, list_discs
from escale_core.fast._kernel.state import KIND, NONE, PEEK, Array, Record

_WITHOUT_SPACE = 3  # Allow, challenge and skip the peek: the first three kinds of action.


@inlined
def _place(game: Record, seat: int) -> int:
    """The seat, counted from the one that is to act."""
    return ahead(seat, -game.seat, game.players)


@inlined
def _progress(game: Record, space: int) -> int:
    """The space, counted from the entry of the seat that is to act."""
    return ahead(space, -entry(game, game.seat), game.size)


@inlined
def number_of(game: Record, action: int) -> int:
    """The action's number. Rolling and entering are always forced, and have none."""
    if action < PEEK:
        return action // KIND
    kind = (action - PEEK) // KIND
    return int(_WITHOUT_SPACE + kind * game.size + _progress(game, action % KIND))


@inlined
def _owner_in_sight(game: Record, space: int, recall: bool) -> int:
    entered = (space == game.space) & (game.start == NONE)
    peeked = (space == game.peeked) & (game.seat == game.mover)
    return int(game.track[space]) if recall | entered | peeked else NONE


@inlined
def _who(numbers: Array, at: int, game: Record, seat: int) -> int:
    """Mark a seat, if there is one, and return where the next part starts."""
    numbers[at + _place(game, max(seat, 0))] = seat != NONE  # Quicker than an `if`.
    return int(at + game.players)


@inlined
def _where(numbers: Array, at: int, game: Record, space: int) -> int:
    """Mark a space, if there is one, and return where the next part starts."""
    numbers[at + _progress(game, max(space, 0))] = space != NONE
    return int(at + game.size)


@inlined
def write_table(numbers: Array, game: Record, recall: bool) -> int:
    """Write the ring, the turn and the seats over zeros, and return where they end."""
    for disc in range(list_discs(game, game.spaces, 0, NONE)):
        space = game.spaces[disc]
        at = _progress(game, space) * (2 + game.players)
        numbers[at], numbers[at + 1] = 1, space == game.space
        _who(numbers, at + 2, game, _owner_in_sight(game, space, recall))
    at = game.size * (2 + game.players)
    numbers[at + game.phase] = 1
    numbers[at + 2 + game.die] = 1
    moved = NONE if game.space == NONE else _owner_in_sight(game, game.space, recall)
    numbers[at + 9], numbers[at + 10] = game.home, moved == game.mover
    numbers[at + 11] = (moved != NONE) & (moved != game.mover)
    at = _who(numbers, at + 12, game, game.mover)
    for place in range(game.players):
        seat = ahead(game.seat, place, game.players)
        numbers[at] = game.reserve[seat] / game.discs
        numbers[at + 1] = game.centre[seat] / game.discs
        numbers[at + 2] = game.skips[seat]
        at += 3
    return int(at)


@inlined
def write_turns(numbers: Array, at: int, game: Record, history: Record) -> None:
    """Write the turns since the seat's last decision, newest first, while there is room."""
    turn = game.turn
    while turn >= history.decided[game.seat] and at < len(numbers):
        then = turn % KEPT
        at = _who(numbers, at, game, history.mover[then])
        at = _where(numbers, at, game, history.start[then])
        at = _where(numbers, at, game, history.end[then])
        numbers[at] = (history.start[then] == NONE) & (history.end[then] != NONE)  # Entered.
        numbers[at + 1], numbers[at + 2] = history.home[then], history.returned[then]
        at = _who(numbers, at + 3, game, history.shown[then])
        at = _where(numbers, at, game, history.peeked[then])
        own_peek = history.mover[then] == game.seat
        at = _who(numbers, at, game, history.peek_showed[then] if own_peek else NONE)
        turn -= 1
