"""The same chances as `Outlook`, for a review, which meets most positions several times."""

from bisect import insort
from collections.abc import Hashable

import attrs

from escale_core._engine.board import Board
from escale_core._engine.events import DiscEntered, DiscMoved, Event
from escale_core._engine.position import Position
from escale_core._engine.rules import decide
from escale_core._engine.state import State
from escale_core.bots._outlook import Chances, Outlook, honest_moves

_MOST_KEPT = 1_000  # Those of the last few turns are enough.
_Progress = list[list[int]]


@attrs.frozen
class QuickOutlook(Outlook):
    """For one board. It keeps what it has rated, and takes a short cut through plain moves."""

    _races: dict[Hashable, Chances] = attrs.field(factory=dict, init=False)
    # For each way that the discs lie: their progress, and the moves that have been rated.
    _tables: dict[Hashable, tuple[_Progress, dict[Hashable, list[Chances]]]] = attrs.field(
        factory=dict, init=False
    )

    def _each_move(self, position: Position, legs: int) -> list[Chances]:
        state = position._state
        board, mover = state.board, state.mover
        if len(self._tables) >= _MOST_KEPT:
            self._tables.clear()
            self._races.clear()
        if (table := (state.centre, frozenset(state.track.items()))) not in self._tables:
            self._tables[table] = self._progress(position), {}
        progress, known = self._tables[table]
        if (leg := (mover, state.die, state.travel, legs, state.skips)) not in known:
            known[leg] = [
                self._start_of_turn(board, after, (mover + 1) % len(progress))
                if (after := _after_plain_move(state, decide(state, mover, move), progress))
                else self.chances(position.after(mover, move), legs)
                for move in honest_moves(position)
            ]
        return known[leg]

    def _start_of_turn(self, board: Board, progress: _Progress, mover: int) -> Chances:
        key = mover, *map(tuple, progress)
        if (chances := self._races.get(key)) is None:
            chances = self._races[key] = Outlook._start_of_turn(self, board, progress, mover)
        return chances


def _after_plain_move(state: State, move: Event, progress: _Progress) -> _Progress | None:
    """The discs' progress, if nobody would challenge the move and the next seat is then to play."""
    board, mover = state.board, state.mover
    if isinstance(move, DiscEntered):
        start, home = 0, False
    elif isinstance(move, DiscMoved) and state.track[move.origin] == mover:
        start, home = board.progress(mover, move.origin) or 1, move.home
    else:
        return None
    wins = home and state.centre[mover] + 1 == board.rules.discs
    if wins or state.skips or (move.to in board.entries and not home):
        return None
    discs = progress[mover].copy()
    discs.remove(start)
    insort(discs, board.size if home else board.progress(mover, move.to))
    return [*progress[:mover], discs, *progress[mover + 1 :]]
