"""Saved games, as the window lists and opens them."""

import warnings
from collections import Counter
from datetime import datetime
from pathlib import Path

import attrs

import escale_core as core

_RECENT = 20


@attrs.frozen
class Saved:
    """A record. `torn` says that its last event was cut off."""

    path: Path
    played: datetime
    game: core.Game
    torn: bool


def read(path: Path) -> Saved:
    """Raises `RecordError` for a file that is refused."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", core.TruncatedRecordWarning)
        game = core.load(path)
    torn = any(issubclass(warning.category, core.TruncatedRecordWarning) for warning in caught)
    return Saved(path, datetime.fromtimestamp(path.stat().st_mtime), game, torn)


def to_continue(host: core.Host) -> Path | None:
    """The latest of the recent games that a person has left unfinished."""
    for path in core.saved_games()[:_RECENT]:
        try:
            game = read(path).game
        except (core.RecordError, OSError):
            continue
        if game.winner is None and "human" in host.recorded_seats(game):
            return path
    return None


def rolls(game: core.Game) -> list[list[int]]:
    """How often each seat rolled each face."""
    seen = Counter((e.seat, e.value) for e in game.events if isinstance(e, core.DieRolled))
    return [[seen[seat, value] for value in range(1, 7)] for seat in game.board.seats]
