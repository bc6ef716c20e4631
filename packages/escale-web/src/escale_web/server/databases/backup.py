"""A whole copy of a SQLite database that may be in use."""

import contextlib
import os
import sqlite3
import sys
import tempfile
from pathlib import Path

import escale_core as core
from escale_web.server.databases.base import EVENTS, JOURNAL
from escale_web.server.databases.place import COMPANIONS, MARKS, connect


def back_up(database: Path, out: Path) -> None:
    """Copy the database as it is at one moment. `out` gets all of it, or is left as it was.

    Raises:
        SaveError: The database is missing or damaged, or `out` is not a place for the copy.
    """
    if not database.is_file():
        raise core.SaveError(f"there is no database at {database}: name it with --database")
    try:
        with contextlib.closing(connect(database)) as source:
            if not _holds_games(source):
                raise core.SaveError(f"{database} is not a database of Escale's")
            _check_place(database, out)
            if out.exists() and _is_empty(source):
                raise core.SaveError(f"{database} has no game in it, so {out} is kept as it is")
            with tempfile.TemporaryDirectory(prefix=".escale-", dir=out.parent) as folder:
                (draft := Path(folder, "backup")).touch(0o600)
                _copy(source, draft)
                draft.replace(out)
        _flush_folder(out.parent)
    except core.EscaleError:
        raise
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", None) or error
        raise core.SaveError(f"cannot copy {database} to {out}: {cause}") from error


def _holds_games(db: sqlite3.Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [EVENTS]).fetchall())


def _is_empty(db: sqlite3.Connection) -> bool:
    return not db.execute(f"SELECT 1 FROM {EVENTS} UNION ALL SELECT 1 FROM {JOURNAL}").fetchone()


def _check_place(database: Path, out: Path) -> None:
    """Only an earlier backup, or an empty file, is replaced."""
    own = [Path(f"{database}{ending}") for ending in ("", *COMPANIONS)]
    if out in own or (out.exists() and out.samefile(database)):
        raise core.SaveError(f"{out} is the database's own file: give the copy another name")
    if out.is_dir():
        raise core.SaveError(f"{out} is a folder: give the copy a file's name")
    if Path(f"{out}-wal").exists():  # SQLite would apply that log to the copy.
        raise core.SaveError(f"{out} is a database in use: give the copy another name")
    if out.exists() and not (out.is_file() and (not out.stat().st_size or _is_backup(out))):
        raise core.SaveError(f"{out} exists, and is no unused backup: give the copy another name")


def _is_backup(path: Path) -> bool:
    """A database that has been played on keeps a log. A backup does not."""
    with contextlib.suppress(sqlite3.DatabaseError), contextlib.closing(connect(path)) as db:
        return _holds_games(db) and db.execute("PRAGMA journal_mode").fetchone() != ("wal",)
    return False


def _copy(source: sqlite3.Connection, draft: Path) -> None:
    with contextlib.closing(connect(draft)) as copy:
        copy.execute("PRAGMA synchronous = FULL")
        copy.execute("PRAGMA fullfsync = ON")
        source.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # One file, which can be read anywhere.
        copy.execute(f"DROP TABLE IF EXISTS {MARKS}")
        (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":  # It must not take the place of a good one.
        raise sqlite3.DatabaseError(f"it is damaged ({' '.join(verdict.split())})")


def _flush_folder(folder: Path) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(OSError):  # Some disks cannot.
            handle = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(handle)
            finally:
                os.close(handle)
