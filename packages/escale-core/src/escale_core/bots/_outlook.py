"""The chances in any phase: plays the turn out, then estimates the race that is left."""

from collections.abc import Callable, Sequence
from operator import itemgetter

import attrs

from escale_core._engine.actions import Action, Allow, Challenge, Move, Roll, SkipPeek
from escale_core._engine.board import Board
from escale_core._engine.position import Position
from escale_core._engine.state import CHALLENGE, MOVE, OVER, PEEK, ROLL
from escale_core._errors import SetupError
from escale_core.bots._network import best_estimate

Chances = tuple[float, ...]
Estimate = Callable[[Board, Sequence[Sequence[int]]], list[float]]

# A disc could hop from entry to entry for ever. The search stops after this many re-rolls.
LEGS = 3


@attrs.frozen
class Outlook:
    """Rates positions.

    Attributes:
        estimate: Rates the start of a turn.
        catch: The chance that a wrong move is challenged. By default it is exactly when that
            helps an opponent who may still answer.
    """

    estimate: Estimate = best_estimate
    catch: float | None = None

    def chances(self, position: Position, legs: int = LEGS) -> Chances:
        """Each seat's chance to win."""
        state = position._state
        phase, mover = state.phase, state.mover
        if phase is ROLL:
            if state.travel is None or not legs:
                return self._race(position)
            rolls = position.outcomes(mover, Roll())
            return mean([self.chances(rolled, legs - 1) for rolled in rolls])
        if phase is CHALLENGE:
            return self._window(position)
        if phase is MOVE:
            return max(self._each_move(position, legs), key=itemgetter(mover))
        if phase is PEEK:
            return self.chances(position.after(mover, SkipPeek()), legs)
        if phase is OVER:
            return tuple(float(seat == position.winner) for seat in position.board.seats)
        raise SetupError("chances can be estimated only where an action is awaited")

    def allowed(self, position: Position) -> Chances:
        """The chances if all who are yet to answer let the move pass."""
        for seat in position.waiting_for:
            position = position.after(seat, Allow())
        return self.chances(position)

    def challenged(self, position: Position) -> Chances:
        """The chances if the move is challenged."""
        return self.chances(position.after(position.waiting_for[0], Challenge()))

    def _each_move(self, position: Position, legs: int) -> list[Chances]:
        """The chances after each honest move."""
        moved = (position.after(position.mover, move) for move in honest_moves(position))
        return [self.chances(after, legs) for after in moved]

    def _window(self, position: Position) -> Chances:
        """The chances while the opponents may still challenge."""
        state, allowed = position._state, self.allowed(position)
        assert state.travel is not None
        if state.track[state.travel.space] == state.mover:
            return allowed
        caught = self.challenged(position)
        if self.catch is not None:
            return tuple(a + (c - a) * self.catch for a, c in zip(allowed, caught, strict=True))
        return caught if any(caught[s] > allowed[s] for s in position.waiting_for) else allowed

    def _progress(self, position: Position) -> list[list[int]]:
        """By seat, how far each disc has come."""
        state = position._state
        size, entries = state.board.size, state.board.entries
        progress = [
            [0] * reserve + [size] * centre
            for reserve, centre in zip(state.reserve, state.centre, strict=True)
        ]
        for space, owner in state.track.items():
            progress[owner].append((space - entries[owner]) % size or 1)  # 0 is the reserve.
        for discs in progress:
            discs.sort()
        return progress

    def _race(self, position: Position) -> Chances:
        """The chances at the start of a turn."""
        board, progress = position.board, self._progress(position)
        chances = self._start_of_turn(board, progress, position.mover)
        for seat in position.skips:
            # A turn to be missed later costs about what it would cost now.
            kept = self._start_of_turn(board, progress, seat)
            missed = self._start_of_turn(board, progress, (seat + 1) % len(progress))
            odds = [c * m / k for c, m, k in zip(chances, missed, kept, strict=True)]
            chances = tuple(share / sum(odds) for share in odds)
        return chances

    def _start_of_turn(self, board: Board, progress: list[list[int]], mover: int) -> Chances:
        """The chances if nobody is to miss a turn."""
        chances = self.estimate(board, progress[mover:] + progress[:mover])
        return (*chances[-mover:], *chances[:-mover])


def mean(rated: Sequence[Chances]) -> Chances:
    """The chances over outcomes that are each as likely."""
    return tuple(sum(column) / len(rated) for column in zip(*rated, strict=True))


def honest_moves(position: Position) -> list[Action]:
    """The legal moves of the mover's own discs, each going home if it can, in order of space.

    If there is none, as when a disc must enter or another's must go on, it returns all that the
    mover may do.
    """
    mover, track = position.mover, position._state.track
    actions = position.legal_actions(mover)
    own: dict[int, Action] = {}
    for action in actions:
        if isinstance(action, Move) and track[action.origin] == mover:
            own.setdefault(action.origin, action)  # A disc's way home is listed first.
    return list(own.values() or actions)


def chances(position: Position) -> tuple[float, ...]:
    """Each seat's estimated chance to win, if from here on all remember and play well."""
    return Outlook().chances(position)
