"""The tables of one server, in a SQLite file."""

import asyncio
import contextlib
import json
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from time import time
from typing import TypeVar

import escale_core as core
from escale_core.play.session.messages import encode
from escale_core.rooms import SqliteDatabase
from escale_web.server.databases import place
from escale_web.server.databases.base import (
    EVENTS,
    EXPIRED_AT_ONCE,
    JOURNAL,
    VERSION,
    Append,
    Database,
    check_version,
    longest_leap,
)
from escale_web.server.databases.writer import Writer

_T = TypeVar("_T")
_BUSY_SECONDS = 2.0  # For another program's lock.
# A commit has a few statements however many tables act, since each must win the GIL back.
_LIST = "(SELECT value FROM json_each(?))"
_COUNT = """
SELECT json_group_object(
    value, (SELECT coalesce(max(number) + 1, 0) FROM {table} WHERE game = value)
) FROM json_each(?)
"""
_INSERT = """
INSERT INTO {table}
SELECT json_extract(value, '$[0]'), json_extract(value, '$[1]'), json_extract(value, '$[2]')
FROM json_each(?)
"""


_Write = Append | Callable[[], None]


def sqlite_file(path: str | os.PathLike[str] | None) -> Path:
    """The file itself, past any link; by default the one in the data folder."""
    default = core.games_folder().parent / "server.sqlite"
    return Path(os.path.realpath(default if path is None else path))


class Sqlite(Database):
    """The core's tables of events and notes, and more for when each table was used.

    It is read on the event loop, which no writer holds up, and written by one thread.
    """

    def __init__(self, path: str | os.PathLike[str] | None) -> None:
        self._path = sqlite_file(path)
        self._gone = ""  # The cause, if the file went in the middle of the last commit.
        with self._blaming("open"), contextlib.ExitStack() as stack:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            stack.enter_context(contextlib.closing(place.lock(self._path)))
            place.check_log(self._path)
            with SqliteDatabase(self._path):  # It makes the private file and its tables.
                self._db, self._reader = (
                    stack.enter_context(
                        contextlib.closing(place.connect(self._path, timeout=_BUSY_SECONDS))
                    )
                    for _ in range(2)
                )
                for db in (self._db, self._reader):  # The last to close makes a checkpoint.
                    db.execute("PRAGMA synchronous = FULL")
                    db.execute("PRAGMA fullfsync = ON")  # On macOS, fsync leaves it in a cache.
                self._make_tables()
            self._watch = place.Watch(self._path, self._db)
            self._writer = Writer(self._commit)
            stack.callback(self._writer.close)
            self._resources = stack.pop_all()

    def call(self, work: Callable[[], _T]) -> "asyncio.Future[_T]":
        return self._writer.start(work)

    def breathe(self) -> None:
        self._writer.breathe()

    def insert(self, rows: Append) -> bool:
        return self._writer.write(rows, rows.code)

    def results(self, first: int, count: int) -> list[tuple[int, str, str]]:
        query = "SELECT * FROM escale_results WHERE number >= ? ORDER BY number LIMIT ?"
        if self._gone:
            raise core.SaveError(self._gone)
        with self._blaming("read"):
            return self._reader.execute(query, [first, count]).fetchall()

    def check(self) -> None:
        self._writer.write(lambda: None)

    def select(self, table: str, code: str, since: int) -> list[str]:
        query = f"SELECT json FROM {table} WHERE game = ? AND number >= ? ORDER BY number"
        if self._gone:  # A move that was refused must not be read back and told.
            raise core.SaveError(self._gone)
        with self._blaming("read"):
            return [text for (text,) in self._reader.execute(query, [code, since])]

    def touch(self, codes: Sequence[str]) -> None:
        self._writer.write(partial(self._touch, codes))

    def expire(self, keep: float, in_use: Sequence[str]) -> bool:
        counts: list[int] = []
        self._writer.write(lambda: counts.append(self._expire(keep, in_use)))
        return counts[0] == EXPIRED_AT_ONCE

    def close(self) -> None:
        self._resources.close()

    def _make_tables(self) -> None:
        with self._transaction() as db:
            db.execute("CREATE TABLE IF NOT EXISTS escale_server_schema (version INTEGER NOT NULL)")
            (version,) = db.execute("SELECT max(version) FROM escale_server_schema").fetchone()
            check_version(version or 0, self._path)
            if version is None:
                db.execute("INSERT INTO escale_server_schema VALUES (?)", [VERSION])
                db.execute("CREATE TABLE escale_tables (code TEXT PRIMARY KEY, used REAL NOT NULL)")
            db.execute(
                "CREATE TABLE IF NOT EXISTS escale_clock AS "
                "SELECT coalesce(max(used), ?) AS seen FROM escale_tables",
                [time()],
            )
            db.execute(
                "CREATE TABLE IF NOT EXISTS escale_results "
                "(number INTEGER PRIMARY KEY, mark TEXT NOT NULL UNIQUE, json TEXT NOT NULL)"
            )

    def _commit(self, writes: list[_Write]) -> list[bool]:
        """Make these writes in one transaction. This runs in the writer's thread."""
        with self._blaming("write to"):
            self._watch.check()
            with self._transaction():
                made = self._append([write for write in writes if isinstance(write, Append)])
                for write in writes:
                    if callable(write):
                        write()
            try:
                self._watch.check()
            except core.SaveError as error:
                self._gone = str(error)
                raise
            self._gone = ""
        answers = iter(made)
        return [callable(write) or next(answers) for write in writes]

    def _append(self, appends: list[Append]) -> list[bool]:
        made = [False] * len(appends)
        for table in {append.table for append in appends}:
            codes = encode([append.code for append in appends if append.table == table])
            held = json.loads(self._db.execute(_COUNT.format(table=table), [codes]).fetchone()[0])
            rows: list[tuple[str, int, str]] = []
            for index, (into, code, texts, after, result) in enumerate(appends):
                if into == table and held[code] == after:
                    rows += [(code, number, text) for number, text in enumerate(texts, after)]
                    held[code], made[index] = after + len(texts), True
                    if result is not None:
                        query = "INSERT OR IGNORE INTO escale_results (mark, json) VALUES (?, ?)"
                        self._db.execute(query, result)
            self._db.execute(_INSERT.format(table=table), [encode(rows)])
        return made

    def _touch(self, codes: Sequence[str]) -> None:
        self._db.execute(
            "REPLACE INTO escale_tables SELECT value, max(?, seen) FROM json_each(?), escale_clock",
            [time(), encode(list(codes))],
        )

    def _expire(self, keep: float, in_use: Sequence[str]) -> int:
        db, now = self._db, time()
        (seen,) = db.execute("SELECT seen FROM escale_clock").fetchone()
        db.execute(
            "UPDATE escale_tables SET used = min(:now, used + :skipped) "
            "WHERE :skipped > 0 OR used > :now",
            {"now": now, "skipped": max(now - seen - longest_leap(keep), 0)},
        )
        db.execute("UPDATE escale_clock SET seen = ?", [now])
        query = f"SELECT code FROM escale_tables WHERE used < ? AND code NOT IN {_LIST} LIMIT ?"
        rows = db.execute(query, [now - keep, encode(list(in_use)), EXPIRED_AT_ONCE])
        old = [code for (code,) in rows]
        for table, key in ((EVENTS, "game"), (JOURNAL, "game"), ("escale_tables", "code")):
            db.execute(f"DELETE FROM {table} WHERE {key} IN {_LIST}", [encode(old)])
        return len(old)

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:  # Commits, or rolls back.
            yield self._db

    @contextlib.contextmanager
    def _blaming(self, verb: str) -> Iterator[None]:
        try:
            yield
        except core.EscaleError:
            raise
        except (sqlite3.Error, OSError) as error:
            raise core.SaveError(f"cannot {verb} the database {self._path}: {error}") from error
