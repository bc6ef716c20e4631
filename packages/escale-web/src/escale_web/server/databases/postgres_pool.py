"""Connections to PostgreSQL on which nothing waits for long, even if the database is frozen."""

import contextlib
import logging
import socket
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import psycopg
from psycopg_pool import ConnectionPool, PoolTimeout

import escale_core as core

_T = TypeVar("_T")
Connection = psycopg.Connection[Any]
# So that a database that has gone away is noticed in seconds. The URL may set others.
_TIMEOUTS = {"connect_timeout": 3, "tcp_user_timeout": 5000, "keepalives_idle": 10}
_WAIT_SECONDS = 3.0  # For a connection.
_ANSWER_SECONDS = 5.5  # Just after the database would have given up by itself.
_REST_SECONDS = 0.5  # After such a wait, all that has queued behind it fails at once.
# Only "off" answers before the disk has it. Any other choice of the database's is kept.
_SETTINGS = """
SELECT set_config('statement_timeout', '5s', false), set_config(
    'synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), false
)
"""
logging.getLogger("psycopg.pool").setLevel(logging.ERROR)  # The server logs a failure once.


class Pool:
    """A frozen database's system still answers TCP, so a wait is ended by cutting its socket."""

    def __init__(self, options: dict[str, Any], size: int) -> None:
        self._options: dict[str, Any] = _TIMEOUTS | options | {"autocommit": True}
        self._pool = ConnectionPool[Connection](
            kwargs=self._options, min_size=0, max_size=size, configure=_configure, open=False,
            timeout=_WAIT_SECONDS, reconnect_timeout=1,
        )  # fmt: skip
        self._busy: dict[Connection, float] = {}  # With when each must have answered.
        self._cutting = threading.Lock()
        self._failing_until = 0.0
        self.closed = threading.Event()

    def open(self) -> None:
        self._pool.open()
        threading.Thread(target=self._watch, name="escale watch", daemon=True).start()

    def connect(self) -> Connection:
        """One of the caller's own."""
        _configure(connection := psycopg.connect(**self._options))
        return connection

    def run(self, work: Callable[[Connection, bool], _T]) -> _T:
        """Call `work` with a connection. If that has been lost, it is called `again`, with true."""
        try:
            with self._connection() as db:
                try:
                    return work(db, False)
                except psycopg.Error:
                    if not db.closed:
                        raise
            self._pool.drain()  # After a restart, the others are dead too.
            with self._connection() as db:
                return work(db, True)
        except psycopg.errors.UniqueViolation:
            raise core.ConflictError("another writer came first") from None
        except PoolTimeout:
            self._failing_until = time.monotonic() + _REST_SECONDS
            raise _silent() from None
        except psycopg.Error as error:
            raise failure(error) from None

    def close(self) -> None:
        self.closed.set()
        self._cut(float("inf"))
        self._pool.close(timeout=0.5)

    @contextlib.contextmanager
    def _connection(self) -> Iterator[Connection]:
        if time.monotonic() < self._failing_until or self.closed.is_set():
            raise _silent()
        db = self._pool.getconn()
        self._busy[db] = time.monotonic() + _ANSWER_SECONDS
        try:
            yield db
        finally:
            with self._cutting:
                del self._busy[db]
            self._pool.putconn(db)

    def _watch(self) -> None:
        while not self.closed.wait(0.2):
            self._cut(time.monotonic())

    def _cut(self, now: float) -> None:
        with self._cutting:
            busy = self._busy.copy()
            if any(due <= now for due in busy.values()):
                self._failing_until = time.monotonic() + _REST_SECONDS
            for db in (db for db, due in busy.items() if due <= now):
                with (
                    contextlib.suppress(OSError, psycopg.Error),
                    socket.fromfd(db.fileno(), socket.AF_INET, socket.SOCK_STREAM) as line,
                ):
                    line.shutdown(socket.SHUT_RDWR)


def _configure(connection: Connection) -> None:
    connection.execute(_SETTINGS)


def _silent() -> core.SaveError:
    return core.SaveError("cannot use the PostgreSQL database: it does not answer")


def failure(error: psycopg.Error) -> core.SaveError:
    """Without the error's detail, which may quote a row."""
    words = error.diag.message_primary or str(error)
    return core.SaveError(f"cannot use the PostgreSQL database: {' '.join(words.split())}")
