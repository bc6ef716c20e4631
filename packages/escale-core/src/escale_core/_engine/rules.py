"""Which actions are legal, the event that each one makes, and why the others are refused."""

from functools import cache

from escale_core._engine import events as ev
from escale_core._engine.actions import Action, Allow, Challenge, Enter, Move, Peek, Roll, SkipPeek
from escale_core._engine.ranges import PIPS, whole
from escale_core._engine.state import CHALLENGE, MOVE, OVER, PEEK, ROLL, State, face_down
from escale_core._errors import IllegalActionError, quote

# Actions are values, so one of each serves every game.
_ROLL, _ENTER, _ANSWERS, _SKIP = (Roll(),), (Enter(),), (Allow(), Challenge()), SkipPeek()
_peek, _move = cache(Peek), cache(Move)


def legal_actions(state: State, seat: int) -> tuple[Action, ...]:
    """All that `seat` may do now. The order depends on spaces alone, so it tells no colour."""
    if seat not in state.waiting_for:
        return ()
    if state.phase is CHALLENGE:
        return _ANSWERS
    if state.phase is ROLL:
        return _ROLL
    if state.phase is PEEK:
        return (*map(_peek, face_down(state)), _SKIP)
    if state.travel is None and state.reserve[seat]:
        return _ENTER
    origins = sorted(state.track) if state.travel is None else [state.travel.space]
    homing = _within_reach_of_home(state)
    moves = []
    for origin in origins:
        if origin in homing:
            moves.append(_move(origin, True))
        moves.append(_move(origin, False))
    return tuple(moves)


def decide(state: State, seat: int, action: Action, die: int | None = None) -> ev.Event:
    """The event that an action makes. A roll needs its `die`."""
    if seat not in state.waiting_for:
        raise IllegalActionError(_not_awaited(state, seat))
    phase = state.phase
    if phase is ROLL and type(action) is Roll:
        if die is None:
            raise IllegalActionError("this roll is the host's to supply: give its value as die=")
        return ev.DieRolled(seat, whole(die, "the die", PIPS, IllegalActionError))
    if die is not None and type(action) is not Roll:
        raise IllegalActionError("only a roll takes a die")
    if phase is CHALLENGE:
        if type(action) is Allow:
            return ev.MoveAllowed(seat)
        if type(action) is Challenge:
            assert state.travel is not None
            return ev.MoveChallenged(seat, state.track[state.travel.space])
    elif phase is MOVE:
        if type(action) is Move:
            return _moved(state, action)
        if type(action) is Enter:
            return _entered(state)
    elif phase is PEEK:
        if type(action) is Peek:
            return _peeked(state, action.space)
        if type(action) is SkipPeek:
            return ev.PeekSkipped(seat)
    raise IllegalActionError(_out_of_place(state, seat, action))


def _within_reach_of_home(state: State) -> list[int]:
    """The discs that would count the mover's entry, found by counting back from it."""
    assert state.die is not None
    space, spare, found = state.board.entries[state.mover], state.die, []
    if space in state.track:  # The travelling disc is leaving it, and no leg is a whole lap.
        return []
    while spare:
        space = (space - 1) % state.board.size
        if space in state.track:
            found.append(space)
        else:
            spare -= 1
    return found


def _peeked(state: State, space: int) -> ev.Event:
    _need_disc(state, space)
    if space not in face_down(state):
        raise IllegalActionError(f"the disc on {space} has just entered, and is still face up")
    return ev.DiscPeeked(state.mover, space, state.track[space])


def _entered(state: State) -> ev.Event:
    assert state.die is not None
    board, mover = state.board, state.mover
    if state.travel is not None:
        raise IllegalActionError(_must_go_on(state))
    if not state.reserve[mover]:
        raise IllegalActionError(f"{board.players[mover]} has no disc left in reserve")
    return ev.DiscEntered(mover, board.route(state.track, board.entries[mover], state.die)[-1])


def _moved(state: State, move: Move) -> ev.Event:
    assert state.die is not None
    board, mover = state.board, state.mover
    name = board.players[mover]
    if state.travel is not None:
        if move.origin != state.travel.space:
            raise IllegalActionError(_must_go_on(state))
    elif state.reserve[mover]:
        raise IllegalActionError(f"{name} still has a disc in reserve and must enter it")
    _need_disc(state, move.origin)
    route = board.route(state.track, move.origin, state.die)
    if not move.home:
        return ev.DiscMoved(mover, move.origin, route[-1], False)
    if board.entries[mover] not in route:
        raise IllegalActionError(
            f"with a {state.die}, the disc on {move.origin} does not reach {name}'s entry, "
            "so it cannot go home"
        )
    return ev.DiscMoved(mover, move.origin, board.entries[mover], True)


def _need_disc(state: State, space: int) -> None:
    if space not in state.track:
        raise IllegalActionError(f"there is no disc on space {quote(space)}")


def _must_go_on(state: State) -> str:
    assert state.travel is not None
    name = state.board.players[state.mover]
    return f"{name} must go on with the disc that stopped on the entry at {state.travel.space}"


def awaited(state: State) -> str:
    """What must happen next, as a clause."""
    names = " and ".join(state.board.players[seat] for seat in state.waiting_for)
    if state.phase is CHALLENGE:
        return f"{names} must allow or challenge {state.board.players[state.mover]}'s move"
    if state.phase is ROLL:
        return f"{names} must roll" + (" again, for the disc on an entry" if state.travel else "")
    if state.phase is PEEK:
        return f"{names} rolled a six and must peek or skip the peek"
    if state.phase is MOVE:
        return f"{names} rolled a {state.die} and must move"
    return "the last action has consequences still to come"


def _not_awaited(state: State, seat: int) -> str:
    players = state.board.players
    if state.phase is OVER:
        assert state.winner is not None
        return f"the game is over: {players[state.winner]} has won"
    if seat not in state.board.seats:
        return f"there is no seat {quote(seat)} at a table of {len(players)}"
    if state.phase is CHALLENGE and seat != state.mover:
        return f"{players[seat]} has already allowed this move"
    return f"it is not for {players[seat]} to act: {awaited(state)}"


def _out_of_place(state: State, seat: int, action: object) -> str:
    if not isinstance(action, Action):
        return f"{quote(action)} is not an action"
    verb = {SkipPeek: "skip a peek", Enter: "enter a disc", Allow: "allow a move"}.get(
        type(action), type(action).__name__.lower()
    )
    return f"{state.board.players[seat]} cannot {verb} now: {awaited(state)}"
