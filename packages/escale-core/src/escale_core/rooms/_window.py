"""The challenge window: who may shout early, and when the time to answer ends."""

from collections.abc import Sequence

import attrs

from escale_core._engine import events as ev
from escale_core._engine.position import Position
from escale_core._engine.state import Phase
from escale_core._engine.view import View
from escale_core.rooms._timing import Timing


def may_stop(view: View | Position) -> tuple[int, ...]:
    """The seats whose "Stop!" counts: from when a face-down disc sets off, until they answer."""
    if view.phase is Phase.CHALLENGE:
        return view.waiting_for
    if view.travel is None or view.travel.start is None or not view.waiting_for:
        return ()
    return tuple(seat for seat in view.board.seats if seat != view.mover)


def set_off_at(log: Sequence[ev.Event]) -> int:
    """The step at which the disc of the latest turn began to move. It must have moved."""
    step = first_leg = len(log)
    while type(log[step - 1]) is not ev.TurnStarted:
        if type(log[step - 1]) is ev.DiscMoved:
            first_leg = step
        step -= 1
    return first_leg


@attrs.define
class Window:
    """The people's time to answer one move.

    Attributes:
        turn: The turn whose move it is.
        opened: When the move had been shown, once it has.
        restarted: By seat, when its own countdown last began again.
        passing: Seats that allow the move, but share the mover's keyboard, and so must wait.
    """

    turn: int
    opened: float | None = None
    restarted: dict[int, float] = attrs.field(factory=dict)
    passing: set[int] = attrs.field(factory=set)

    def deadlines(self, people: Sequence[int], timing: Timing) -> dict[int, float]:
        """For those of `people` who have one, the time at which they allow the move."""
        assert self.opened is not None
        if timing.countdown:
            starts = {seat: self.restarted.get(seat, self.opened) for seat in people}
            return {s: max(start, self.opened) + timing.countdown for s, start in starts.items()}
        return {seat: self.opened + timing.shared_wait for seat in people if seat in self.passing}
