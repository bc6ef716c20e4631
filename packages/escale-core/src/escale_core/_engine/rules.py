"""Which actions are legal, the event that each one makes, and why the others are refused."""

from functools import cache, reduce

from escale_core._engine import events as ev
from escale_core._engine.actions import Action, Allow, Challenge, Enter, Move, Peek, Roll, SkipPeek
from escale_core._engine.ranges import GAPS, PIPS, PLAYERS, whole
from escale_core._engine.sharing import shared
from escale_core._engine.state import CHALLENGE, MOVE, OVER, PEEK, ROLL, State, face_down
from escale_core._errors import IllegalActionError, phrase, quote

# Actions and events are values, so one of each serves every game.
_ROLL, _ENTER, _ANSWERS, _SKIP = (Roll(),), (Enter(),), (Allow(), Challenge()), SkipPeek()
_peek = cache(Peek)
_die_rolled, _disc_moved = shared(ev.DieRolled), shared(ev.DiscMoved)
_move_allowed, _move_challenged = shared(ev.MoveAllowed), shared(ev.MoveChallenged)
_SPACES = range(PLAYERS.high * (GAPS.high + 1))
_ONWARD = [Move(space) for space in _SPACES]
_HOME = [Move(space, home=True) for space in _SPACES]
_THE_DIE = phrase("the die")
_VERBS: dict[type, str] = {
    Roll: phrase("roll"),
    Peek: phrase("peek"),
    SkipPeek: phrase("skip a peek"),
    Enter: phrase("enter a disc"),
    Move: phrase("move"),
    Allow: phrase("allow a move"),
    Challenge: phrase("challenge"),
}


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
            moves.append(_HOME[origin])
        moves.append(_ONWARD[origin])
    return tuple(moves)


def decide(state: State, seat: int, action: Action, die: int | None = None) -> ev.Event:
    """The event that an action makes. A roll needs its `die`."""
    if seat not in state.waiting_for:
        raise _not_awaited(state, seat)
    phase = state.phase
    if phase is ROLL and type(action) is Roll:
        if die is None:
            raise IllegalActionError(
                phrase("this roll is the host's to supply: give its value as die="),
                code="die_needed",
            )
        return _die_rolled(seat, whole(die, _THE_DIE, PIPS, IllegalActionError))
    if die is not None and type(action) is not Roll:
        raise IllegalActionError(phrase("only a roll takes a die"), code="die_not_needed")
    if phase is CHALLENGE:
        if type(action) is Allow:
            return _move_allowed(seat)
        if type(action) is Challenge:
            assert state.travel is not None
            return _move_challenged(seat, state.track[state.travel.space])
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
    raise _out_of_place(state, seat, action)


def _within_reach_of_home(state: State) -> list[int]:
    """The discs that would count the mover's entry, found by counting back from it."""
    assert state.die is not None
    track, size = state.track, state.board.size
    space, spare, found = state.board.entries[state.mover], state.die, []
    if space in track:  # The travelling disc is leaving it, and no leg is a whole lap.
        return []
    while spare:
        space = (space - 1) % size
        if space in track:
            found.append(space)
        else:
            spare -= 1
    return found


def _peeked(state: State, space: int) -> ev.Event:
    _need_disc(state, space)
    if space not in face_down(state):
        raise IllegalActionError(
            phrase("the disc on {space} has just entered, and is still face up", space=space),
            code="face_up",
        )
    return ev.DiscPeeked(state.mover, space, state.track[space])


def _entered(state: State) -> ev.Event:
    assert state.die is not None
    board, mover = state.board, state.mover
    if state.travel is not None:
        raise _must_go_on(state)
    if not state.reserve[mover]:
        raise IllegalActionError(
            phrase("{name} has no disc left in reserve", name=board.players[mover]),
            code="reserve_empty",
        )
    return ev.DiscEntered(mover, board.route(state.track, board.entries[mover], state.die)[-1])


def _moved(state: State, move: Move) -> ev.Event:
    assert state.die is not None
    board, mover = state.board, state.mover
    name = board.players[mover]
    if state.travel is not None:
        if move.origin != state.travel.space:
            raise _must_go_on(state)
    elif state.reserve[mover]:
        raise IllegalActionError(
            phrase("{name} still has a disc in reserve and must enter it", name=name),
            code="must_enter",
        )
    _need_disc(state, move.origin)
    route = board.route(state.track, move.origin, state.die)
    if not move.home:
        return _disc_moved(mover, move.origin, route[-1], False)
    if board.entries[mover] not in route:
        raise IllegalActionError(
            phrase(
                "with a {die}, the disc on {space} does not reach {name}'s entry, so it "
                "cannot go home",
                die=state.die,
                space=move.origin,
                name=name,
            ),
            code="cannot_go_home",
        )
    return _disc_moved(mover, move.origin, board.entries[mover], True)


def _need_disc(state: State, space: int) -> None:
    if space not in state.track:
        raise IllegalActionError(
            phrase("there is no disc on space {value}", value=quote(space)), code="no_disc"
        )


def _must_go_on(state: State) -> IllegalActionError:
    assert state.travel is not None
    name, space = state.board.players[state.mover], state.travel.space
    return IllegalActionError(
        phrase(
            "{name} must go on with the disc that stopped on the entry at {space}",
            name=name,
            space=space,
        ),
        code="must_go_on",
    )


def awaited(state: State) -> str:
    """What must happen next, as a clause."""
    names = [state.board.players[seat] for seat in state.waiting_for]
    name = state.board.players[state.mover]
    if state.phase is CHALLENGE:
        who = reduce(lambda some, more: phrase("{some} and {more}", some=some, more=more), names)
        return phrase("{who} must allow or challenge {name}'s move", who=who, name=name)
    if state.phase is ROLL and state.travel:
        return phrase("{name} must roll again, for the disc on an entry", name=name)
    if state.phase is ROLL:
        return phrase("{name} must roll", name=name)
    if state.phase is PEEK:
        return phrase("{name} rolled a six and must peek or skip the peek", name=name)
    if state.phase is MOVE:
        return phrase("{name} rolled a {die} and must move", name=name, die=state.die)
    return phrase("the last action has consequences still to come")


def game_over(winner: str) -> IllegalActionError:
    """The refusal of any action after the win."""
    return IllegalActionError(
        phrase("the game is over: {winner} has won", winner=winner), code="game_over"
    )


def _not_awaited(state: State, seat: int) -> IllegalActionError:
    players = state.board.players
    if state.phase is OVER:
        assert state.winner is not None
        return game_over(players[state.winner])
    if seat not in state.board.seats:
        return IllegalActionError(
            phrase(
                "there is no seat {value} at a table of {count}",
                value=quote(seat),
                count=len(players),
            ),
            code="no_such_seat",
        )
    if state.phase is CHALLENGE and seat != state.mover:
        return IllegalActionError(
            phrase("{name} has already allowed this move", name=players[seat]),
            code="already_allowed",
        )
    next_ = awaited(state)
    return IllegalActionError(
        phrase("it is not for {name} to act: {next}", name=players[seat], next=next_),
        code="not_your_turn",
    )


def _out_of_place(state: State, seat: int, action: object) -> IllegalActionError:
    if type(action) not in _VERBS:
        return IllegalActionError(
            phrase("{value} is not an action", value=quote(action)), code="not_an_action"
        )
    verb, next_ = _VERBS[type(action)], awaited(state)
    return IllegalActionError(
        phrase(
            "{name} cannot {verb} now: {next}",
            name=state.board.players[seat],
            verb=verb,
            next=next_,
        ),
        code="wrong_phase",
    )
