"""What one seat can see right now."""

from importlib import import_module

import attrs

from escale_core._engine.actions import Action, Enter, Move
from escale_core._engine.board import Board, check_seat
from escale_core._engine.events import Disc, DiscMoved
from escale_core._engine.ranges import Pips, Seat, Space
from escale_core._engine.rules import decide, legal_actions
from escale_core._engine.state import MOVE, Phase, State, Travel
from escale_core._errors import IllegalActionError, phrase, quote


@attrs.frozen(slots=False)  # A frozen class is quicker to make without slots.
class View:
    """The table through one seat's eyes. Nothing in it tells face-down discs apart.

    Attributes:
        board: The players, the options and the ring.
        seat: Whose view it is; `None` for a spectator.
        step: The number of events so far. Give it to `Game.act` as `at`.
        turn: The number of turns started.
        phase: What the game is waiting for.
        mover: Whose turn it is.
        waiting_for: The seats that may act, clockwise from the mover.
        die: The last roll of this turn.
        occupied: The spaces that hold a disc, in order.
        shown: The colours in sight: a disc entered this turn, and this seat's own peek.
            Before the first turn of a game from a position, every disc on the track.
        peeked: The space that the mover has just looked under.
        travel: The disc that has moved in this turn.
        reserve: Discs yet to enter, by seat.
        centre: Discs that have arrived, by seat.
        skips: The seats that will miss their next turn.
        winner: The seat that has won.
        actions: What this seat may do now.
    """

    board: Board
    seat: Seat | None
    step: int
    turn: int
    phase: Phase
    mover: Seat
    waiting_for: tuple[Seat, ...]
    die: Pips | None
    occupied: tuple[Space, ...]
    shown: tuple[Disc, ...]
    peeked: Space | None
    travel: Travel | None
    reserve: tuple[int, ...]
    centre: tuple[int, ...]
    skips: tuple[Seat, ...]
    winner: Seat | None
    actions: tuple[Action, ...]

    @property
    def track(self) -> dict[int, int | None]:
        """Each occupied space, with its disc's owner if that is in sight, else `None`."""
        return dict.fromkeys(self.occupied) | {disc.space: disc.owner for disc in self.shown}

    def route(self, action: Action) -> tuple[int, ...]:
        """The spaces that an `Enter` or a `Move` would count. It ends on the last."""
        if self.phase is not MOVE or self.die is None or not isinstance(action, Enter | Move):
            cause = phrase("{action} moves no disc just now", action=quote(action))
            raise IllegalActionError(cause, code="wrong_phase")
        if isinstance(action, Enter):
            return self.board.route(self.occupied, self.board.entries[self.mover], self.die)
        # The rules say where the disc stops. They are asked as if any disc could be chosen.
        track, nothing = dict.fromkeys(self.occupied, self.mover), (0,) * len(self.reserve)
        state = State(
            self.board, track, nothing, nothing, (), MOVE, self.mover, (self.mover,), self.die
        )
        if (
            action.home
            and action.origin in track
            and action not in legal_actions(state, self.mover)
        ):
            cause = phrase("the disc on {origin} does not reach home", origin=action.origin)
            raise IllegalActionError(cause, code="cannot_go_home")
        moved = decide(state, self.mover, action)
        assert isinstance(moved, DiscMoved)
        route = self.board.route(track, action.origin, self.die)
        return route[: route.index(moved.to) + 1]

    def _repr_svg_(self) -> str:
        # Looked up on use, so that the engine does not depend on how it is drawn.
        return str(import_module("escale_core.display").svg(self))


def look(state: State, seat: int | None) -> View:
    """The view of `seat`, which holds only what that seat may see."""
    if seat is not None:
        seat = check_seat(state.board, seat)
    shown: tuple[Disc, ...] = ()
    if not state.turn and state.due is not None:
        shown = tuple(Disc(*disc) for disc in sorted(state.track.items()))
    if state.travel is not None and state.travel.start is None:
        shown += (Disc(state.travel.space, state.mover),)
    if state.peeked is not None and seat == state.mover:
        shown += (Disc(state.peeked, state.track[state.peeked]),)
    actions = () if seat is None else legal_actions(state, seat)
    return View(
        state.board, seat, state.step, state.turn, state.phase, state.mover, state.waiting_for,
        state.die, tuple(sorted(state.track)), shown, state.peeked, state.travel, state.reserve,
        state.centre, state.skips, state.winner, actions,
    )  # fmt: skip
