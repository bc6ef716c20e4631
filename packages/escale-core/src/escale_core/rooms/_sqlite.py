"""Many games in one SQLite file."""

import contextlib
import json
import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from escale_core._engine.events import Event
from escale_core._errors import EscaleError, MalformedError, RecordError, SaveError, phrase
from escale_core._records import StrPath
from escale_core._records.codec import event_from_json
from escale_core._records.text import dump_line
from escale_core.rooms._store import Store, check_next, entry_text

if TYPE_CHECKING:
    import sqlite3

_VERSION = 1
_OPEN, _READ, _WRITE = phrase("open"), phrase("read"), phrase("write to")
_EVENTS, _JOURNAL = "escale_events", "escale_journal"
_NO_FILE = ("", ":memory:")
# Closing a file drops every lock that the process has on it, so none is opened while one is made.
_MAKING = threading.Lock()


class SqliteDatabase:
    """A SQLite file that holds a store for each game. Threads and processes may share it.

    Its tables' names begin with `escale_`, so the file can hold your own tables too. Only its
    owner can read it, since it holds the games' secrets. Each write waits for the disk.

    Args:
        path: The file, which is made if need be.
        timeout: Seconds to wait for another writer, before a write fails with `SaveError`.

    Raises:
        SaveError: The file cannot be opened, or was written by a later release.
    """

    def __init__(self, path: StrPath, *, timeout: float = 5.0) -> None:
        import sqlite3  # On use, since most programs never open a database.

        self._path = os.fspath(path)
        self._lock = threading.RLock()
        self._faults = (sqlite3.Error, OSError, UnicodeError, ValueError)
        with self._blaming(SaveError, _OPEN), contextlib.ExitStack() as on_failure:
            file = None if self._path in _NO_FILE else Path(os.path.realpath(path))
            if file:
                with _MAKING, contextlib.suppress(OSError):  # If it matters, SQLite will say why.
                    file.touch(0o600, exist_ok=False)
            self._db = sqlite3.connect(
                path, timeout=timeout, isolation_level=None, check_same_thread=False
            )
            on_failure.callback(self._db.close)
            # The switch is refused while another process is making it, and one is enough.
            with contextlib.suppress(sqlite3.OperationalError):
                self._db.execute("PRAGMA journal_mode = WAL")
            self._db.execute("PRAGMA synchronous = FULL")
            self._db.execute("PRAGMA fullfsync = ON")  # On macOS, fsync leaves it in a cache.
            self._make_tables()
            self._files = _made_private(file) if file else {}
            on_failure.pop_all()

    def store(self, name: str) -> Store:
        """The store of the game with this name. It is empty if there is no such game yet."""
        return _SqliteStore(self, name)

    def names(self) -> list[str]:
        """The names of the games that it holds, in order."""
        with self._blaming(RecordError, _READ):
            rows = self._db.execute(f"SELECT game FROM {_EVENTS} WHERE number = 0 ORDER BY game")
            return [name for (name,) in rows]

    def remove(self, name: str) -> None:
        """Delete a game and its journal."""
        with self._blaming(SaveError, _WRITE), self._transaction() as db:
            for table in (_EVENTS, _JOURNAL):
                db.execute(f"DELETE FROM {table} WHERE game = ?", [name])

    def close(self) -> None:
        """Close the file, and with it every store."""
        with self._lock:
            self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _make_tables(self) -> None:
        with self._transaction() as db:
            db.execute("CREATE TABLE IF NOT EXISTS escale_schema (version INTEGER NOT NULL)")
            (version,) = db.execute("SELECT max(version) FROM escale_schema").fetchone()
            if version is None:
                db.execute("INSERT INTO escale_schema VALUES (?)", [_VERSION])
                for table in (_EVENTS, _JOURNAL):
                    db.execute(
                        f"CREATE TABLE {table} (game TEXT, number INTEGER, json TEXT NOT NULL, "
                        "PRIMARY KEY (game, number)) WITHOUT ROWID"
                    )
            elif version != _VERSION:
                raise SaveError(
                    f"{self._path} has version {version}, newer than version {_VERSION}: "
                    "upgrade Escale to open it"
                )

    def _insert(self, table: str, game: str, texts: Sequence[str], after: int) -> None:
        with self._blaming(SaveError, _WRITE), self._transaction() as db:
            self._check_in_place()
            query = f"SELECT max(number) + 1 FROM {table} WHERE game = ?"
            check_next(db.execute(query, [game]).fetchone()[0] or 0, after)
            rows = [(game, number, text) for number, text in enumerate(texts, after)]
            db.executemany(f"INSERT INTO {table} VALUES (?, ?, ?)", rows)

    def _check_in_place(self) -> None:
        """SQLite goes on writing to a file that is deleted or replaced, and reports no error."""
        for file, opened in self._files.items():
            if not (file.exists() and os.path.samestat(file.stat(), opened)):
                raise SaveError(f"{file} has been deleted or replaced since it was opened")

    def _select(self, table: str, game: str, since: int) -> list[Any]:
        query = f"SELECT json FROM {table} WHERE game = ? AND number >= ? ORDER BY number"
        with self._blaming(RecordError, _READ):
            return [json.loads(text) for (text,) in self._db.execute(query, [game, since])]

    @contextlib.contextmanager
    def _transaction(self) -> Iterator["sqlite3.Connection"]:
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:  # Commits, or rolls back.
            yield self._db

    @contextlib.contextmanager
    def _blaming(self, kind: type[EscaleError], verb: str) -> Iterator[None]:
        """Take the lock, and turn SQLite's errors into ours."""
        try:
            with self._lock:
                yield
        except self._faults as error:
            cause = phrase(
                "cannot {verb} the database {path}: {cause}",
                verb=verb,
                path=self._path,
                cause=error,
            )
            raise kind(cause) from error


def _made_private(database: Path) -> dict[Path, os.stat_result]:
    """Close a database and the files beside it to other accounts. Returns those that there are."""
    files = (Path(f"{database}{ending}") for ending in ("", "-wal", "-shm"))
    found = {file: file.stat() for file in files if file.is_file()}
    for file, status in found.items():
        if status.st_mode & 0o077:
            with contextlib.suppress(OSError):  # It is another's, or the disk has no modes.
                file.chmod(status.st_mode & 0o700)
    return found


class _SqliteStore(Store):
    name: str

    def __init__(self, database: SqliteDatabase, name: str) -> None:
        self.name = name
        self._database = database

    def append(self, events: Sequence[Event], after: int) -> None:
        texts = [dump_line(event).rstrip() for event in events]
        self._database._insert(_EVENTS, self.name, texts, after)

    def read(self, since: int = 0) -> list[Event]:
        events = []
        for number, data in enumerate(self._database._select(_EVENTS, self.name, since), since + 1):
            try:
                events.append(event_from_json(data))
            except MalformedError as error:
                raise error._at(self.name, number) from None
        return events

    def note(self, entry: Mapping[str, Any], after: int) -> None:
        self._database._insert(_JOURNAL, self.name, [entry_text(entry)], after)

    def notes(self, since: int = 0) -> list[dict[str, Any]]:
        return self._database._select(_JOURNAL, self.name, since)
