"""Saved games, as the window lists and opens them. Reading can be slow: do it in a `Task`."""

import threading
import warnings
from datetime import datetime
from pathlib import Path

import attrs

import escale_core as core

_RECENT = 20
_BIG_BYTES = 500_000
_BATCH = 10
# One record is read at a time: that bounds the memory, and `catch_warnings` is not thread-safe.
_READING = threading.RLock()


@attrs.frozen
class Opened:
    """A record's game. `cut_off` says that its last event was only partly written."""

    game: core.Game
    cut_off: bool


@attrs.frozen
class Summary:
    """What a list shows of a record."""

    played: datetime
    players: tuple[str, ...]
    winner: int | None
    has_person: bool


def read(path: Path) -> Opened:
    """Load a record. Raises `RecordError` for a file that is refused."""
    with _READING, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", core.TruncatedRecordWarning)
        game = core.load(path)
    return Opened(game, any(issubclass(w.category, core.TruncatedRecordWarning) for w in caught))


class Summaries:
    """Makes the summaries of records. A file is read again only if it has changed."""

    def __init__(self, host: core.Host) -> None:
        self._host = host
        self._known: dict[tuple[Path, int, int], Summary | None] = {}

    def of(self, path: Path) -> Summary | None:
        """The record's summary, or `None` if it is damaged or gone."""
        try:
            stat = path.stat()
        except OSError:
            return None
        version = path, stat.st_mtime_ns, stat.st_size
        if version in self._known:
            return self._known[version]
        with _READING:
            if version not in self._known:  # Another thread may have read it meanwhile.
                try:
                    game = read(path).game
                except core.RecordError as error:
                    # A file that is only busy or forbidden may be readable next time.
                    if not isinstance(error.__cause__, OSError):
                        self._known[version] = None
                    return None
                played = datetime.fromtimestamp(stat.st_mtime)
                has_person = "human" in self._host.recorded_seats(game)
                self._known[version] = Summary(played, game.board.players, game.winner, has_person)
        return self._known[version]

    def to_continue(self) -> Path | None:
        """The latest of the recent games that a person has left unfinished."""
        for path in core.saved_games()[:_RECENT]:
            summary = self.of(path)
            if summary is not None and summary.winner is None and summary.has_person:
                return path
        return None


def reading_order(paths: list[Path]) -> list[list[Path]]:
    """The paths in batches: small files first, so that a big one holds up no other."""
    small: list[Path] = []
    big: list[Path] = []
    for path in paths:
        (big if _is_big(path) else small).append(path)
    batches = [small[start : start + _BATCH] for start in range(0, len(small), _BATCH)]
    return batches + [[path] for path in big]


def _is_big(path: Path) -> bool:
    try:
        return path.stat().st_size > _BIG_BYTES
    except OSError:
        return False
