"""What one seat can see right now."""

from importlib import import_module

import attrs

from escale_core._engine.actions import Action, Enter, Move
from escale_core._engine.board import Board, check_seat
from escale_core._engine.ranges import Pips, Seat, Space
from escale_core._engine.rules import legal_actions
from escale_core._engine.state import MOVE, Phase, State, Travel
from escale_core._errors import IllegalActionError, quote


@attrs.frozen
class Disc:
    """A disc whose colour can be seen."""

    space: Space
    owner: Seat


@attrs.frozen(slots=False)  # A frozen class is quicker to make without slots.
class View:
    """The table through one seat's eyes. Nothing in it tells face-down discs apart.

    Attributes:
        board: The players, the options and the ring.
        seat: Whose view it is; `None` for a spectator.
        step: The number of events so far. It names this position to `Game.act`.
        turn: The number of turns started.
        phase: What the game is waiting for.
        mover: Whose turn it is.
        waiting_for: The seats that may act, clockwise from the mover.
        die: The last roll of this turn.
        occupied: The spaces that hold a disc, in order.
        shown: The colours in sight: a disc entered this turn, and this seat's own peek.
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
            raise IllegalActionError(f"{quote(action)} moves no disc just now")
        entry = self.board.entries[self.mover]
        if isinstance(action, Enter):
            return self.board.route(self.occupied, entry, self.die)
        if action.origin not in self.occupied:
            raise IllegalActionError(f"there is no disc on space {quote(action.origin)}")
        route = self.board.route(self.occupied, action.origin, self.die)
        if action.home and entry not in route:
            raise IllegalActionError(f"the disc on {action.origin} does not reach home")
        return route[: route.index(entry) + 1] if action.home else route

    def _repr_svg_(self) -> str:
        # Looked up on use, so that the engine does not depend on how it is drawn.
        return str(import_module("escale_core.display").svg(self))


def look(state: State, seat: int | None) -> View:
    """Build a view from what may be seen."""
    if seat is not None:
        seat = check_seat(state.board, seat)
    shown: tuple[Disc, ...] = ()
    if state.travel is not None and state.travel.start is None:
        shown += (Disc(state.travel.space, state.mover),)
    if state.peeked is not None and seat == state.mover:
        shown += (Disc(state.peeked, state.track[state.peeked]),)
    return View(
        board=state.board,
        seat=seat,
        step=state.step,
        turn=state.turn,
        phase=state.phase,
        mover=state.mover,
        waiting_for=state.waiting_for,
        die=state.die,
        occupied=tuple(sorted(state.track)),
        shown=shown,
        peeked=state.peeked,
        travel=state.travel,
        reserve=state.reserve,
        centre=state.centre,
        skips=state.skips,
        winner=state.winner,
        actions=() if seat is None else legal_actions(state, seat),
    )
