"""The review of a game: memory, skill and luck."""

from itertools import islice

from escale_core._engine.game import Game
from escale_core._engine.log import Log, check_logged
from escale_core._engine.position import Position
from escale_core._engine.state import Phase
from escale_core._study.ledger import Ledger
from escale_core._study.long_games import Progress, check_length, with_progress
from escale_core._study.review import Review
from escale_core._study.turns import note_turn
from escale_core.bots._network import is_trained_for

_TURNING_POINTS = 3


def analyse(game: Game | Log, *, progress: Progress | None = None) -> Review:
    """Review a game, as far as it goes.

    The estimates assume that from each position on, everyone remembers every disc and plays
    well. A wrong disc that helped its mover is taken for a bluff, and does not count against
    memory. What a stand-in or the clock did for a player is not counted as theirs.

    Args:
        game: The game, or a log of it.
        progress: Called now and then with the number of events done, and their total.

    Raises:
        TooLongError: The game has more than `MAX_REVIEW_EVENTS` events.
    """
    check_logged(game)
    check_length(game.step)
    while (due := game.position.due) is not None:  # A stream may stop within an action.
        game = Log([*game.events, due])
    events = game.events
    before = position = Position.from_events(events[:2])
    ledger = Ledger(game, position)
    turns: list[Review.Turn] = []
    for event in islice(with_progress(events, progress), 2, None):
        position = position.apply(event)
        if position.phase is not Phase.SETTLING:
            ledger.book(before, events[before.step], position)
            note_turn(turns, before, events[before.step], ledger.outcome)
            before = position
    ledger.close(position)
    biggest = sorted(ledger.swings, key=ledger.size, reverse=True)[:_TURNING_POINTS]
    return Review(
        game.board,
        ledger.outcome.winner,
        tuple(map(ledger.player, game.board.seats)),
        tuple(ledger.chances),
        tuple(map(ledger.turning_point, sorted(biggest))),
        not is_trained_for(game.board),
        tuple(ledger.rolls),
        ledger.outcome.forfeits,
        ledger.outcome.own_win,
        tuple(turns),
    )
