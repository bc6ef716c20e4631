"""The rules, on a record that is changed in place. The tests hold them to the engine's."""

from escale_core.fast._kernel.compiling import inlined
from escale_core.fast._kernel.state import (
    ALLOW,
    ANSWERING,
    CHALLENGE,
    ENTER,
    HOME,
    KIND,
    MOST_SEATS,
    MOVE,
    MOVING,
    NONE,
    OVER,
    PEEK,
    PEEKING,
    ROLL,
    ROLLING,
    SKIP_PEEK,
    Array,
    Record,
)


@inlined
def entry(game: Record, seat: int) -> int:
    """The seat's entry."""
    return int(seat * (game.gap + 1))


@inlined
def ahead(start: int, steps: int, length: int) -> int:
    """`(start + steps) % length`, for less than a lap either way. Dividing is slower."""
    place = start + steps
    return place - length if place >= length else place + length if place < 0 else place


@inlined
def _face_up(game: Record) -> int:
    """The space of the disc that was entered in this turn, or NONE."""
    return int(game.space) if game.start == NONE else NONE


@inlined
def _count_from(game: Record, space: int) -> int:
    """The space at which the die's count ends. Occupied spaces are jumped, and not counted."""
    pips = game.die
    while pips:
        space = ahead(space, 1, game.size)
        pips -= game.track[space] == NONE
    return space


@inlined
def reaches_home(game: Record, origin: int) -> bool:
    """Whether the disc on `origin` would count the mover's entry with this roll."""
    to_home = ahead(entry(game, game.mover), -origin, game.size)
    return 0 < to_home <= ahead(_count_from(game, origin), -origin, game.size)


@inlined
def list_discs(game: Record, into: Array, kind: int, leave_out: int) -> int:
    """Write `kind + space` for each disc on the track, other than `leave_out`, and count them."""
    count = 0
    for space in range(game.size):
        into[count] = kind + space  # Always written, as an `if` is much slower.
        count += (game.track[space] != NONE) & (space != leave_out)
    return count


@inlined
def _list_moves(game: Record) -> int:
    """Any disc may move. Those that may go home are found by counting back from the entry."""
    count, size = list_discs(game, game.actions, MOVE, NONE), game.size
    space, pips = entry(game, game.mover), game.die
    while pips:
        space = ahead(space, -1, size)
        game.actions[count], empty = HOME + space, game.track[space] == NONE
        count, pips = count + (not empty), pips - empty
    return count


@inlined
def list_actions(game: Record) -> int:
    """Write the legal actions at the start of `game.actions`, and return how many there are."""
    actions = game.actions
    if game.phase == ROLLING:
        actions[0] = ROLL
        return 1
    if game.phase == ANSWERING:
        actions[0], actions[1] = ALLOW, CHALLENGE
        return 2
    if game.phase == PEEKING:
        count = list_discs(game, actions, PEEK, _face_up(game))
        actions[count] = SKIP_PEEK
        return count + 1
    if game.phase == OVER:
        return 0
    if game.space != NONE:  # The disc that stopped on an entry must go on.
        actions[0], actions[1] = MOVE + game.space, HOME + game.space
        return 1 + reaches_home(game, game.space)
    if game.reserve[game.mover]:
        actions[0] = ENTER
        return 1
    return _list_moves(game)


@inlined
def landing(game: Record, action: int) -> int:
    """Where the disc stops, for an action that enters or moves one."""
    if action >= HOME:
        return entry(game, game.mover)
    return _count_from(game, entry(game, game.mover) if action == ENTER else action % KIND)


@inlined
def _start_turn(game: Record, seat: int) -> None:
    game.turn += 1
    game.phase, game.mover, game.seat = ROLLING, seat, seat
    game.die, game.start, game.space, game.home = 0, NONE, NONE, False


@inlined
def start_again(game: Record) -> None:
    """Put every disc back in reserve, for a new game in which seat 0 is first."""
    for space in range(game.size):
        game.track[space] = NONE
    for seat in range(game.players):
        game.reserve[seat], game.centre[seat], game.skips[seat] = game.discs, 0, False
    game.turn, game.peeked, game.winner = 0, NONE, NONE
    _start_turn(game, 0)


@inlined
def _pass_turn(game: Record) -> None:
    seat = ahead(game.mover, 1, game.players)
    while game.skips[seat]:
        game.skips[seat] = False
        seat = ahead(seat, 1, game.players)
    _start_turn(game, seat)


@inlined
def _let_move_stand(game: Record, extra_turn: bool) -> None:
    """End the turn. A disc that was taken home counts for its owner, whoever brought it."""
    if game.home:
        owner = game.track[game.space]
        game.track[game.space] = NONE
        game.centre[owner] += 1
        if game.centre[owner] == game.discs:
            game.phase, game.winner = OVER, owner
            game.die, game.start, game.space, game.home = 0, NONE, NONE, False
            return
    if extra_turn:
        _start_turn(game, game.mover)
    else:
        _pass_turn(game)


@inlined
def _move(game: Record, action: int) -> None:
    """Play one leg."""
    to = landing(game, action)
    if action == ENTER:
        game.reserve[game.mover] -= 1
        game.track[to] = game.mover
    else:
        origin = action % KIND
        if game.space == NONE:
            game.start = origin
        game.track[to], game.track[origin] = game.track[origin], NONE
    game.space, game.home, game.peeked = to, action >= HOME, NONE
    if to % (game.gap + 1) == 0 and not game.home:  # No disc stays on an entry.
        game.phase = ROLLING
    elif game.start == NONE:  # An entered disc is face up, so it cannot be challenged.
        _let_move_stand(game, False)
    else:
        game.phase, game.seat = ANSWERING, ahead(game.mover, 1, game.players)
        for seat in range(MOST_SEATS):
            game.allowed[seat] = False


@inlined
def _allow(game: Record) -> None:
    game.allowed[game.seat] = True
    seat = ahead(game.seat, 1, game.players)
    while game.allowed[seat]:
        seat = ahead(seat, 1, game.players)
    if seat == game.mover:
        _let_move_stand(game, False)
    else:
        game.seat = seat


@inlined
def _challenge(game: Record) -> None:
    owner = game.track[game.space]
    if owner == game.mover:
        _let_move_stand(game, True)
    else:
        game.track[game.space] = NONE
        game.track[game.start] = owner
        game.skips[game.mover] = game.skip_next
        _pass_turn(game)


@inlined
def roll(game: Record, die: int) -> None:
    """Play the mover's roll. A six gives a peek, if any disc is face down."""
    game.die, game.phase = die, MOVING
    if die == 6:
        face_down = 0 if _face_up(game) == NONE else -1
        for seat in range(game.players):
            face_down += game.discs - game.reserve[seat] - game.centre[seat]
        game.phase = PEEKING if face_down else MOVING


@inlined
def act(game: Record, action: int) -> None:
    """Play an action of `game.seat`, other than a roll. It must be legal: nothing is checked."""
    if game.phase == MOVING:
        _move(game, action)
    elif game.phase == PEEKING:
        game.phase, game.peeked = MOVING, NONE if action == SKIP_PEEK else action % KIND
    elif action == ALLOW:
        _allow(game)
    else:
        _challenge(game)
