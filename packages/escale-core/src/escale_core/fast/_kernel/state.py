"""A game as one NumPy record, and actions as numbers."""

from typing import Any, TypeAlias

import numpy as np

from escale_core._engine.position import Position
from escale_core._engine.ranges import DISCS, GAPS, PLAYERS
from escale_core._engine.state import Phase

# Compiled code reads a record's fields as attributes, which NumPy's types cannot describe.
Record: TypeAlias = Any
Array: TypeAlias = Any

NONE = -1  # No seat, or no space.
MOST_SEATS = PLAYERS.high
MOST_SPACES = MOST_SEATS * (GAPS.high + 1)

PHASES = (Phase.PEEK, Phase.MOVE, Phase.CHALLENGE, Phase.ROLL, Phase.OVER)
PEEKING, MOVING, ANSWERING, ROLLING, OVER = range(len(PHASES))

# An action is its kind, plus a space for the last three: `MOVE + 9` moves the disc on 9.
KIND = 128
ALLOW, CHALLENGE, SKIP_PEEK, ROLL, ENTER, PEEK, MOVE, HOME = range(0, 8 * KIND, KIND)

GAME = np.dtype(
    [
        ("players", np.int8),
        ("gap", np.int8),
        ("discs", np.int8),
        ("skip_next", np.bool_),
        ("size", np.int8),
        ("track", np.int8, (MOST_SPACES,)),  # The owner of the disc on each space.
        ("reserve", np.int8, (MOST_SEATS,)),
        ("centre", np.int8, (MOST_SEATS,)),
        ("skips", np.int8, (MOST_SEATS,)),
        ("turn", np.int64),
        ("phase", np.int8),
        ("mover", np.int8),
        ("seat", np.int8),  # Who acts next. Opponents answer clockwise from the mover.
        ("allowed", np.int8, (MOST_SEATS,)),  # Who has let this turn's move pass.
        ("die", np.int8),  # 0 before the turn's first roll.
        ("peeked", np.int8),
        ("start", np.int8),  # Where the travelling disc began the turn; NONE if it was entered.
        ("space", np.int8),  # Where it is now; NONE if no disc has moved.
        ("home", np.bool_),
        ("winner", np.int8),
        ("actions", np.int16, (2 * MOST_SEATS * DISCS.high + 1,)),  # Written by `list_actions`.
        ("choices", np.int8),  # How many of those are legal. Only a batch keeps it.
        ("spaces", np.int16, (MOST_SEATS * DISCS.high + 1,)),  # Room for a list of the discs.
        ("draws", np.uint64, (MOST_SEATS,)),  # Each seat's generator.
    ],
    align=True,
)


def pack(position: Position) -> Array:
    """An array of one game, which stands at the position. No consequence may be due."""
    board, travel, waiting_for = position.board, position.travel, position.waiting_for
    games = np.zeros(1, GAME)
    game = games[0]
    game["players"], game["size"] = len(board.players), board.size
    game["gap"], game["discs"] = board.rules.gap, board.rules.discs
    game["skip_next"] = board.rules.penalty == "skip_next"
    track = position.track
    game["track"] = [track.get(space, NONE) for space in range(MOST_SPACES)]
    for seat in board.seats:
        game["reserve"][seat], game["centre"][seat] = position.reserve[seat], position.centre[seat]
        game["skips"][seat] = seat in position.skips
        if position.phase is Phase.CHALLENGE:
            game["allowed"][seat] = seat != position.mover and seat not in waiting_for
    game["turn"], game["phase"] = position.turn, PHASES.index(position.phase)
    game["mover"], game["seat"] = position.mover, (*waiting_for, position.mover)[0]
    game["die"], game["peeked"] = position.die or 0, _number(position.view().peeked)
    game["start"] = _number(travel.start if travel else None)
    game["space"] = _number(travel.space if travel else None)
    game["home"], game["winner"] = bool(travel and travel.home), _number(position.winner)
    return games


def _number(value: int | None) -> int:
    return NONE if value is None else value
