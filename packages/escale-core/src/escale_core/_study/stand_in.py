"""How a game between bots goes on, and who wins it, after a forfeit."""

from collections.abc import Sequence

from escale_core._engine.actions import Action, Allow, Enter, Move, SkipPeek
from escale_core._engine.position import Position
from escale_core._engine.state import Phase
from escale_core.bots._outlook import honest_moves


def stand_in_action(position: Position) -> Action:
    """Move the rearmost disc, never the last one home, and challenge nobody."""
    if position.phase is not Phase.MOVE:
        return Allow() if position.phase is Phase.CHALLENGE else SkipPeek()
    board, seat = position.board, position.mover
    moves = [move for move in honest_moves(position) if isinstance(move, Move)]
    if not moves:
        return Enter()
    move = min(moves, key=lambda move: board.progress(seat, move.origin))
    return Move(move.origin) if position.centre[seat] == board.rules.discs - 1 else move


def furthest(position: Position, seats: Sequence[int]) -> int:
    """The one among these seats whose discs have come furthest."""
    board = position.board

    def covered(seat: int) -> int:
        own = [space for space, owner in position.track.items() if owner == seat]
        return position.centre[seat] * board.size + sum(board.progress(seat, at) for at in own)

    return max(seats, key=covered)
