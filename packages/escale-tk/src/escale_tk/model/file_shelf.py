"""The desktop's shelf: the games folder, and small files that every window may change."""

from __future__ import annotations

import contextlib
import json
import threading
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import platformdirs

import escale_core as core
from escale_core import rooms
from escale_core.play import phrase, system_cause
from escale_core.play.shelf import Document, Opened, Shelf, Stamp

_FILES = {"settings": "settings.json", "levels": "drill.json", "summaries": "summaries.cache"}
_PATIENCE_SECONDS = 5
_LONGEST_LINE = 500_000


class FileShelf(Shelf):
    """A record's name is that of its file in the games folder. A file elsewhere goes by its path.

    Args:
        folder: For the settings. By default it is the platform's, and only its owner can read it.
    """

    # One record is read at a time: that bounds the memory, and `catch_warnings` is not thread-safe.
    reading = threading.RLock()

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or platformdirs.user_config_path("escale-game", False)
        self._games = core.games_folder()
        if folder is None:
            _keep_private(self.folder)  # The first releases left it open to every account.

    def file(self, document: Document) -> Path:
        """The used days are among the records, so that a copy of those gives the same scores."""
        used = document == "used_days"
        return self._games / "used-days.json" if used else self.folder / _FILES[document]

    def path(self, record: str) -> Path:
        return self._games / record

    def holds(self, path: Path) -> bool:
        """Whether a file is in the games folder, from which alone the scores are worked out."""
        return path.absolute().parent.resolve() == self._games.resolve()

    def name(self, path: Path | None) -> str | None:
        if path is None:
            return None
        return path.name if self.holds(path) else str(path.absolute())

    def read(self, document: Document) -> Any:
        try:
            data = json.loads(self.file(document).read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError, RecursionError):
            return {}
        return {} if data is None else data

    def change(self, document: Document, edit: Callable[[Any], object]) -> None:
        import filelock  # It is slow to import, and the start seldom writes.

        path, indent = self.file(document), 2 if document in ("settings", "levels") else None
        lock = path.with_name(f".{path.name}.lock")
        try:
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            with filelock.FileLock(lock, _PATIENCE_SECONDS, mode=0o600):
                text = json.dumps(edit(self.read(document)), indent=indent)
                core.write_atomically(path, text + "\n")
                _keep_private(path)
        except OSError as error:
            cause = (
                system_cause(error) if error.strerror else phrase("another window is writing it")
            )
            words = phrase("cannot save {path}: {cause}", path=path, cause=cause)
            raise core.SaveError(words) from error

    def set_aside(self, document: Document) -> None:
        path = self.file(document)
        with contextlib.suppress(OSError):
            _keep_private(path.replace(path.with_suffix(".damaged")))

    def records(self) -> list[str]:
        return [path.name for path in core.saved_games()]

    def stamp(self, record: str) -> Stamp | None:
        try:
            stat = self.path(record).stat()
        except OSError:
            return None
        return Stamp(stat.st_size, stat.st_mtime_ns)

    def first_line(self, record: str) -> str:
        try:
            with self.path(record).open("rb") as file:
                return file.readline(_LONGEST_LINE).decode(errors="replace")
        except OSError:
            return ""

    def load(self, record: str) -> Opened:
        return read_record(self.path(record))

    def store(self, game: core.Game, record: str | None = None) -> rooms.FileStore:
        path = None if record is None else self.path(record)
        return rooms.FileStore.start(game, path, resume=path is not None)

    def remove(self, record: str) -> None:
        path = self.path(record)
        try:
            path.unlink(missing_ok=True)
            path.with_name(f".{path.name}.journal").unlink(missing_ok=True)
        except OSError as error:
            words = phrase("{place}{cause}", place=f"{path}: ", cause=system_cause(error))
            raise core.SaveError(words) from error


def read_record(path: Path) -> Opened:
    """Load any file. It can be slow: do it in a `Task`. Raises `RecordError`."""
    with FileShelf.reading, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", core.TruncatedRecordWarning)
        game = core.load(path)
    return Opened(game, any(issubclass(w.category, core.TruncatedRecordWarning) for w in caught))


def _keep_private(path: Path) -> None:
    with contextlib.suppress(OSError):  # It is not there, or the disk has no modes.
        path.chmod(path.stat().st_mode & 0o700)
