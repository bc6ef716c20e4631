"""Makes up a short game that leads to a position, so that a bot can be told of it."""

from collections import deque
from collections.abc import Iterator

from escale_core._engine.actions import Action, Allow, Enter, Move, Peek, Roll, SkipPeek
from escale_core._engine.dice import Dice
from escale_core._engine.game import Game
from escale_core._engine.position import Position
from escale_core._engine.state import Phase
from escale_core._errors import SetupError


def lead_in(position: Position) -> Game:
    """A game that begins with this turn, and reaches the position in the fewest actions.

    Raises:
        SetupError: No action is awaited, or the turn could not have been played.
    """
    if not position.waiting_for:
        raise SetupError("a bot can be asked only where an action is awaited")
    start = Game.from_position(_start_of_turn(position), Dice.HOST)
    games, seen = deque([start]), {start.position}
    while games:
        game = games.popleft()
        if game.position == position:
            return game
        for seat, action, die in _ways_on(game, position):
            after = game.fork()
            after.act(seat, action, die=die)
            if after.turn == start.turn and after.position not in seen:
                seen.add(after.position)
                games.append(after)
    raise SetupError("no turn could have led to this position")


def _start_of_turn(position: Position) -> Position:
    """The position with the moved disc put back where it began the turn."""
    track, travel = position.track, position.travel
    if travel is not None:
        owner = track.pop(travel.space)
        if travel.start is not None:
            track[travel.start] = owner
    return Position.new(
        position.board, track, position.centre, position.mover, skips=position.skips
    )


def _ways_on(game: Game, goal: Position) -> Iterator[tuple[int, Action, int | None]]:
    """Each seat, action and die that may bring the game nearer to the goal."""
    if game.phase is Phase.ROLL:
        yield from ((game.mover, Roll(), die) for die in range(1, 7))
    elif game.phase is Phase.PEEK:
        yield game.mover, SkipPeek(), None
        peeked = goal.view().peeked
        if peeked is not None and Peek(peeked) in game.legal_actions(game.mover):
            yield game.mover, Peek(peeked), None
    elif game.phase is Phase.CHALLENGE:
        yield from ((seat, Allow(), None) for seat in game.waiting_for)
    elif goal.travel is not None:
        travel = game.position.travel
        origin = goal.travel.start if travel is None else travel.space
        for action in game.legal_actions(game.mover):
            if isinstance(action, Enter) or (isinstance(action, Move) and action.origin == origin):
                yield game.mover, action, None
