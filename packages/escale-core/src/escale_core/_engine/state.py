"""The state of a game, and how each event changes it."""

import enum
from collections.abc import Mapping
from functools import cache

import attrs

from escale_core._engine import events as ev
from escale_core._engine import placing
from escale_core._engine.board import Board, check_seat
from escale_core._engine.ranges import Space
from escale_core._engine.sharing import shared


class Phase(enum.StrEnum):
    """What the game is waiting for."""

    ROLL = "roll"
    """The mover's roll, at the start of a turn or between legs."""
    PEEK = "peek"
    """The mover's peek, or their choice to skip it."""
    MOVE = "move"
    """The mover's choice of disc."""
    CHALLENGE = "challenge"
    """The opponents' answers to a move."""
    SETTLING = "settling"
    """Nobody: a consequence is due. Seen only between the events of one action."""
    OVER = "over"
    """Nobody: the game is won."""


# Plain names for the rules' inner loops, where looking up an enum member is slow.
ROLL, PEEK, MOVE, CHALLENGE, SETTLING, OVER = Phase


@attrs.frozen
class Travel:
    """The disc that has moved in this turn.

    Attributes:
        start: Where it began the turn; `None` if it was entered, and so is face up.
        space: Where it is now.
        home: Whether it is being taken to the centre.
    """

    start: Space | None
    space: Space
    home: bool


@attrs.frozen(weakref_slot=False)  # `_Unfrozen`, below, must have the same layout.
class State:
    """Everything about a game at one moment, secrets included."""

    board: Board
    track: Mapping[int, int] = attrs.field(hash=False)  # Space to owner. Copied, never changed.
    reserve: tuple[int, ...]
    centre: tuple[int, ...]
    skips: tuple[int, ...]
    phase: Phase
    mover: int
    waiting_for: tuple[int, ...]
    die: int | None = None
    travel: Travel | None = None
    peeked: int | None = None
    extra_turn: bool = False
    due: ev.Event | None = None  # The next consequence, when no action is awaited.
    # `==` ignores these two, since a position can be reached sooner or later.
    turn: int = attrs.field(default=0, eq=False)
    step: int = attrs.field(default=1, eq=False)

    @property
    def winner(self) -> int | None:
        return self.centre.index(self.board.rules.discs) if self.phase is OVER else None


# The same fields, not frozen. `evolve` fills one in and then turns it into a `State`, which
# takes a third of the time of filling in a frozen class.
_Unfrozen = attrs.make_class(
    "_Unfrozen", list(attrs.fields_dict(State)), slots=True, weakref_slot=False
)
_travel, _turn_started, _returned = shared(Travel), shared(ev.TurnStarted), shared(ev.DiscReturned)


def begin(event: ev.GameStarted) -> State:
    """The state after a game's first event."""
    board = Board(event.players, event.rules)
    first = check_seat(board, event.first, "the first seat")
    due, position = ev.TurnStarted(first), event.position
    if position is None:
        count = len(board.players)
        reserve, centre = (board.rules.discs,) * count, (0,) * count
        return State(board, {}, reserve, centre, (), SETTLING, first, (), due=due)
    track = placing.check_track(board, ((disc.space, disc.owner) for disc in position.track))
    centre = placing.check_centre(board, position.centre)
    reserve = placing.reserve_left(board, track, centre)
    skips = placing.check_skips(board, position.skips, first)
    return State(board, track, reserve, centre, skips, SETTLING, first, (), due=due)


def face_down(state: State) -> list[int]:
    """The spaces of the discs that can be peeked at, in order."""
    spaces = sorted(state.track)
    if state.travel is not None and state.travel.start is None:
        spaces.remove(state.travel.space)
    return spaces


def evolve(state: State, event: ev.Event) -> State:
    """The state after an event, which must already have been checked."""
    board, track, reserve, centre = state.board, state.track, state.reserve, state.centre
    skips, mover, waiting_for, die = state.skips, state.mover, state.waiting_for, state.die
    travel, extra_turn, turn = state.travel, state.extra_turn, state.turn
    peeked: int | None = None
    due: ev.Event | None = None
    phase = SETTLING

    if type(event) is ev.MoveAllowed:
        answered = waiting_for.index(event.seat)
        waiting_for = waiting_for[:answered] + waiting_for[answered + 1 :]
        if waiting_for:
            phase = CHALLENGE
        else:
            due = _move_stands(state, track, travel, extra_turn=False)
    elif type(event) is ev.DieRolled:
        die = event.value
        phase = PEEK if die == 6 and face_down(state) else MOVE
    elif type(event) is ev.TurnStarted:
        phase, mover, waiting_for = ROLL, event.seat, (event.seat,)
        die, travel, extra_turn, turn = None, None, False, turn + 1
    elif type(event) is ev.DiscMoved or type(event) is ev.DiscEntered:
        if type(event) is ev.DiscMoved:
            travel = _travel(travel.start if travel else event.origin, event.to, event.home)
            track = _shift(track, event.origin, event.to)
        else:
            travel = _travel(None, event.to, False)
            track, reserve = {**track, event.to: mover}, _add(reserve, mover, -1)
        if event.to in board.entries and not travel.home:
            phase = ROLL
        elif travel.start is None:
            due = _move_stands(state, track, travel, extra_turn=False)
        else:
            phase, waiting_for = CHALLENGE, _opponents(mover, len(reserve))
    elif type(event) is ev.MoveChallenged:
        assert travel is not None
        assert travel.start is not None
        extra_turn = event.owner == mover
        if extra_turn:
            due = _move_stands(state, track, travel, extra_turn=True)
        else:
            due = _returned(travel.start)
    elif type(event) is ev.DiscReturned:
        assert travel is not None
        track, travel = _shift(track, travel.space, event.to), None
        if board.rules.penalty == "skip_next":
            skips = tuple(sorted((*skips, mover)))
        due = _turn_after(board, skips, mover)
    elif type(event) is ev.DiscPeeked:
        phase, peeked = MOVE, event.space
    elif type(event) is ev.PeekSkipped:
        phase = MOVE
    elif type(event) is ev.DiscArrived:
        assert travel is not None
        track, centre = _shift(track, travel.space, None), _add(centre, event.owner, 1)
        travel = None
        if centre[event.owner] == board.rules.discs:
            due = ev.GameWon(event.owner)
        else:
            due = _move_stands(state, track, None, extra_turn)
    elif type(event) is ev.TurnSkipped:
        skips = tuple(seat for seat in skips if seat != event.seat)
        due = _turn_after(board, skips, event.seat)
    elif type(event) is ev.GameWon:
        phase, die, extra_turn = OVER, None, False

    after: State = _Unfrozen(
        board, track, reserve, centre, skips, phase, mover, () if due else waiting_for,
        die, travel, peeked, extra_turn, due, turn, state.step + 1,
    )  # fmt: skip
    after.__class__ = State
    return after


def settle(state: State, log: list[ev.Event]) -> State:
    """Apply every consequence that is due, and add each to `log`."""
    while state.due is not None:
        log.append(state.due)
        state = evolve(state, state.due)
    return state


def _move_stands(
    state: State, track: Mapping[int, int], travel: Travel | None, extra_turn: bool
) -> ev.Event:
    """The consequence of a move that is not sent back."""
    if travel is not None and travel.home:
        return ev.DiscArrived(track[travel.space])
    if extra_turn:
        return _turn_started(state.mover)
    return _turn_after(state.board, state.skips, state.mover)


def _turn_after(board: Board, skips: tuple[int, ...], seat: int) -> ev.Event:
    following = (seat + 1) % len(board.players)
    return ev.TurnSkipped(following) if following in skips else _turn_started(following)


@cache
def _opponents(mover: int, players: int) -> tuple[int, ...]:
    """The other seats, clockwise from the mover."""
    return (*range(mover + 1, players), *range(mover))


def _shift(track: Mapping[int, int], origin: int, to: int | None) -> dict[int, int]:
    shifted = {**track}
    owner = shifted.pop(origin)
    if to is not None:
        shifted[to] = owner
    return shifted


def _add(counts: tuple[int, ...], seat: int, amount: int) -> tuple[int, ...]:
    return (*counts[:seat], counts[seat] + amount, *counts[seat + 1 :])
