"""Where the server keeps its tables."""

import os
import re

import escale_core as core
from escale_web.server.databases.base import Database
from escale_web.server.databases.sqlite import Sqlite

__all__ = ["Database", "names_a_file", "open_database"]
# Taken for a file, this would make an empty database, perhaps with a password in its name.
_MISTYPED_URL = re.compile(r"postgres(ql)?:|(host|dbname|user|password|service)\s*=", re.IGNORECASE)


def names_a_file(place: str | os.PathLike[str] | None) -> bool:
    """Whether it is neither a URL nor an attempt at one."""
    return "://" not in str(place) and not _MISTYPED_URL.match(str(place))


def open_database(place: str | os.PathLike[str] | None) -> Database:
    """Open a `postgresql://` URL, a SQLite file, or by default the one in the data folder.

    Raises:
        SaveError: It cannot be opened, or was written by a later release.
        SetupError: The URL is of another kind, or its driver is not installed.
    """
    if names_a_file(place):
        return Sqlite(place)
    scheme, is_url, _ = str(place).partition("://")
    if not is_url:
        raise core.SetupError("a PostgreSQL database is given as postgresql://USER@HOST/NAME")
    if scheme not in ("postgresql", "postgres"):
        raise core.SetupError(
            f"the database must be a file or a postgresql:// URL, not {scheme}://"
        )
    try:
        from escale_web.server.databases.postgres import Postgres
    except ImportError as error:
        raise core.SetupError(
            f"PostgreSQL needs psycopg: install escale-web with its extra, [postgres] ({error})"
        ) from None
    return Postgres(str(place))
