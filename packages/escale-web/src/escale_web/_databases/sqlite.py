"""The tables of one server, in a SQLite file."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path

import escale_core as core
from escale_core.rooms import SqliteDatabase, Store
from escale_web._databases.base import VERSION, Database, check_version

# Writes are made on the event loop, so they wait only briefly for another program's lock.
_BUSY_SECONDS = 0.05
_EXPIRED_AT_ONCE = 500


class Sqlite(Database):
    """The core's tables of events and notes, and one more for when each table was used."""

    def __init__(self, path: str | os.PathLike[str] | None) -> None:
        self._path = core.games_folder().parent / "server.sqlite" if path is None else Path(path)
        self._path = self._path.absolute()  # So that no name is special to SQLite, as :memory: is.
        with contextlib.suppress(OSError):  # Opening then fails, and names the cause.
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(0o600)  # It holds the seeds of games in progress.
        self._games = SqliteDatabase(self._path, timeout=_BUSY_SECONDS)
        self._db = sqlite3.connect(self._path, timeout=_BUSY_SECONDS, check_same_thread=False)
        with contextlib.ExitStack() as on_failure, self._writing() as db:
            on_failure.callback(self.close)
            db.execute("PRAGMA synchronous = NORMAL")
            db.execute("CREATE TABLE IF NOT EXISTS escale_server_schema (version INTEGER NOT NULL)")
            (version,) = db.execute("SELECT max(version) FROM escale_server_schema").fetchone()
            check_version(version or 0, self._path)
            if version is None:
                db.execute("INSERT INTO escale_server_schema VALUES (?)", [VERSION])
                db.execute("CREATE TABLE escale_tables (code TEXT PRIMARY KEY, used REAL NOT NULL)")
            on_failure.pop_all()

    def store(self, code: str) -> Store:
        return self._games.store(code)

    def touch(self, codes: Sequence[str], now: float) -> None:
        with self._writing() as db:
            db.executemany("REPLACE INTO escale_tables VALUES (?, ?)", [(c, now) for c in codes])

    def expire(self, before: float) -> None:
        with self._writing() as db:
            query = "SELECT code FROM escale_tables WHERE used < ? LIMIT ?"
            rows = db.execute(query, [before, _EXPIRED_AT_ONCE]).fetchall()
        for (code,) in rows:
            self._games.remove(code)
        with self._writing() as db:
            db.executemany("DELETE FROM escale_tables WHERE code = ?", rows)

    def close(self) -> None:
        self._db.close()
        self._games.close()

    @contextlib.contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._db:
                yield self._db
        except sqlite3.Error as error:
            raise core.SaveError(f"cannot write to the database {self._path}: {error}") from error
