"""The SQLite file's place on the disk: one server holds it, and notices if the file leaves it."""

import contextlib
import os
import secrets
import sqlite3
from pathlib import Path
from urllib.parse import quote

import escale_core as core

# What lies beside a database in use, under its name.
COMPANIONS = "-wal", "-shm", "-journal", "-lock"
MARKS = "escale_server_mark"
_LOCK_SECONDS = 0.5  # For a server that is just stopping.


def connect(path: Path, options: str = "mode=rw", timeout: float = 5) -> sqlite3.Connection:
    """Open a file that exists. It has no transaction until one is begun."""
    # Not as_uri, which would make a network folder's name the URI's host, and SQLite refuses that.
    name = quote(os.fsencode(path.as_posix()))
    uri = f"file://{name}" if name.startswith("/") else f"file:///{name}"
    return sqlite3.connect(
        f"{uri}?{options}", timeout=timeout, uri=True, isolation_level=None, check_same_thread=False
    )


def lock(path: Path) -> sqlite3.Connection:
    """Keep other servers away until this is closed, or the process ends.

    The lock is on an empty file beside the database, so that other programs can still use that.
    """
    beside = Path(f"{path}-lock")
    with contextlib.suppress(FileExistsError):
        beside.touch(0o600, exist_ok=False)
    with contextlib.ExitStack() as on_failure:
        held = on_failure.enter_context(contextlib.closing(connect(beside, timeout=_LOCK_SECONDS)))
        try:
            held.execute("PRAGMA journal_mode = OFF")
            held.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise core.SaveError(
                f"another Escale server is using {path}: stop it, or choose another database"
            ) from None
        on_failure.pop_all()
    return held


def check_log(path: Path) -> None:
    """Refuse a log that another database has left here. SQLite would apply it, or delete it."""
    log = Path(f"{path}-wal")
    if not (log.is_file() and log.stat().st_size):
        return
    with contextlib.suppress(FileNotFoundError), path.open("rb") as file:
        if file.read(20)[18:] == b"\2\2":  # The header of a file that keeps a log. No backup does.
            return
    raise core.SaveError(
        f"{log} has the last moves of the database that was at {path} before: "
        "put that database back, or to go on without it, delete this log"
    )


class Watch:
    """SQLite goes on writing to a file that is deleted or replaced, and reports no error."""

    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self._path = path
        # A file that is copied over this one keeps its identity, but does not have this mark.
        mark = secrets.token_hex(8)
        db.execute(f"CREATE TABLE IF NOT EXISTS {MARKS} (one INTEGER PRIMARY KEY, mark TEXT)")
        db.execute(f"REPLACE INTO {MARKS} VALUES (1, ?)", [mark])
        db.execute("PRAGMA wal_checkpoint")
        self._marks = {mark, self._mark()}  # A reader may have held the checkpoint back.
        self._files = {file: file.stat() for file in (path, Path(f"{path}-wal")) if file.exists()}

    def check(self) -> None:
        """Raise `SaveError` if what is written now would not be there at the next start."""
        for file, before in self._files.items():
            try:
                now = file.stat()
            except (FileNotFoundError, NotADirectoryError):
                raise _gone(file, "deleted or moved") from None
            if not os.path.samestat(now, before):
                raise _gone(file, "replaced")
            changed = (now.st_mtime_ns, now.st_size) != (before.st_mtime_ns, before.st_size)
            if changed and file == self._path:
                if self._mark() not in self._marks:
                    raise _gone(file, "overwritten")
                self._files[file] = now

    def _mark(self) -> str | None:
        """The mark in the file itself, whatever the log beside it says."""
        with contextlib.closing(connect(self._path, "immutable=1&mode=ro")) as db:
            db.execute("PRAGMA writable_schema = ON")  # Or a checkpoint under way is an error.
            with contextlib.suppress(sqlite3.DatabaseError):
                return str(db.execute(f"SELECT max(mark) FROM {MARKS}").fetchone()[0])
            return None


def _gone(file: Path, how: str) -> core.SaveError:
    return core.SaveError(
        f"{file} has been {how} while the server runs, so nothing more is saved: "
        "stop the server, and start it again on the file that was here, or on a backup"
    )
