"""The chances in any phase: plays the turn out, then estimates the race that is left."""

from collections.abc import Callable, Sequence

import attrs

from escale_core._engine.actions import Action, Allow, Challenge, Move, Roll, SkipPeek
from escale_core._engine.board import Board
from escale_core._engine.position import Position
from escale_core._engine.state import Phase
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
        phase, mover = position.phase, position.mover
        if phase is Phase.ROLL:
            if position.travel is None or not legs:
                return self._race(position)
            rolls = position.outcomes(mover, Roll())
            return mean([self.chances(rolled, legs - 1) for rolled in rolls])
        if phase is Phase.CHALLENGE:
            return self._window(position)
        if phase is Phase.MOVE:
            moved = (position.after(mover, move) for move in honest_moves(position))
            return max((self.chances(after, legs) for after in moved), key=lambda c: c[mover])
        if phase is Phase.PEEK:
            return self.chances(position.after(mover, SkipPeek()), legs)
        if phase is Phase.OVER:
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

    def _window(self, position: Position) -> Chances:
        """The chances while the opponents may still challenge."""
        assert position.travel is not None
        allowed = self.allowed(position)
        if position.track[position.travel.space] == position.mover:
            return allowed
        caught = self.challenged(position)
        if self.catch is not None:
            return tuple(a + (c - a) * self.catch for a, c in zip(allowed, caught, strict=True))
        return caught if any(caught[s] > allowed[s] for s in position.waiting_for) else allowed

    def _progress(self, position: Position) -> list[list[int]]:
        """By seat, how far each disc has come."""
        board = position.board
        progress = [
            [0] * reserve + [board.size] * centre
            for reserve, centre in zip(position.reserve, position.centre, strict=True)
        ]
        for space, owner in position.track.items():
            progress[owner].append(board.progress(owner, space) or 1)  # 0 would be the reserve.
        for discs in progress:
            discs.sort()
        return progress

    def _race(self, position: Position) -> Chances:
        """The chances at the start of a turn."""
        board, progress = position.board, self._progress(position)

        def with_mover(seat: int) -> list[float]:
            chances = self.estimate(board, progress[seat:] + progress[:seat])
            return chances[-seat:] + chances[:-seat]

        chances = with_mover(position.mover)
        for seat in position.skips:
            # A turn to be missed later costs about what it would cost now.
            kept, missed = with_mover(seat), with_mover((seat + 1) % len(progress))
            chances = [c * m / k for c, m, k in zip(chances, missed, kept, strict=True)]
        total = sum(chances)
        return tuple(chance / total for chance in chances)


def mean(rated: Sequence[Chances]) -> Chances:
    """The chances over outcomes that are each as likely."""
    return tuple(sum(column) / len(rated) for column in zip(*rated, strict=True))


def honest_moves(position: Position) -> list[Action]:
    """The legal moves of the mover's own discs, each going home if it can, in order of space.

    If there is none, as when a disc must enter or another's must go on, it returns all that the
    mover may do.
    """
    mover, track = position.mover, position.track
    actions = position.legal_actions(mover)
    own: list[Action] = [
        action
        for action in actions
        if isinstance(action, Move)
        and track[action.origin] == mover
        and (action.home or Move(action.origin, home=True) not in actions)
    ]
    return own or list(actions)


def chances(position: Position) -> tuple[float, ...]:
    """Each seat's estimated chance to win, if from here on all remember and play well."""
    return Outlook().chances(position)
