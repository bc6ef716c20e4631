"""Tables in PostgreSQL, which several servers can share."""

import asyncio
import contextlib
import json
import re
import secrets
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import psycopg
from psycopg.conninfo import conninfo_to_dict

import escale_core as core
from escale_core.play.session.messages import Json, encode
from escale_web.server.databases.base import (
    EVENTS,
    EXPIRED_AT_ONCE,
    JOURNAL,
    VERSION,
    Append,
    Database,
    Listener,
    check_version,
    longest_leap,
)
from escale_web.server.databases.postgres_pool import Connection, Pool, failure

_T = TypeVar("_T")
_THREADS = 8
_NOW = "extract(epoch FROM now())::double precision"  # The servers' own clocks may disagree.
_SCHEMA = f"""
CREATE TABLE escale_tables (code text PRIMARY KEY, used double precision NOT NULL);
CREATE TABLE {EVENTS} (game text, number integer, json text NOT NULL, PRIMARY KEY (game, number));
CREATE TABLE {JOURNAL} (game text, number integer, json text NOT NULL, PRIMARY KEY (game, number));
INSERT INTO escale_server_schema VALUES ({VERSION});
"""
# One statement, so that it is all or nothing. Of two writers at one step, the key refuses one.
_APPEND = """
WITH added AS (
    INSERT INTO {table}
    SELECT %(game)s, %(after)s + place - 1, json
    FROM unnest(%(texts)s::text[]) WITH ORDINALITY AS given (json, place)
    WHERE (SELECT coalesce(max(number) + 1, 0) FROM {table} WHERE game = %(game)s) = %(after)s
    RETURNING 1
)
SELECT pg_notify('escale', %(word)s) FROM added LIMIT 1
"""
# The count's row stays locked until the commit, so results are numbered in the order of commits.
_RESULT = """
WITH counted AS (UPDATE escale_result_count SET number = number + 1 RETURNING number)
INSERT INTO escale_results SELECT number, %s, %s FROM counted
"""
_RESULTS = """
CREATE TABLE IF NOT EXISTS escale_results
    (number bigint PRIMARY KEY, mark text NOT NULL UNIQUE, json text NOT NULL);
CREATE TABLE IF NOT EXISTS escale_result_count AS SELECT 0::bigint AS number
"""
_APPENDED = """
SELECT 1 FROM {table} WHERE game = %(game)s
    AND number >= %(after)s AND number < %(after)s + cardinality(%(texts)s::text[])
HAVING array_agg(json ORDER BY number) = %(texts)s::text[]
"""
_CLOCK = f"""
CREATE TABLE IF NOT EXISTS escale_clock AS
SELECT coalesce(max(used), {_NOW}) AS seen FROM escale_tables
"""
_TOUCH = f"""
INSERT INTO escale_tables
SELECT unnest(%s::text[]), greatest({_NOW}, (SELECT seen FROM escale_clock))
ON CONFLICT (code) DO UPDATE SET used = excluded.used
"""
_SKIP_A_LEAP = f"""
WITH leap AS (SELECT greatest({_NOW} - seen - %s, 0) AS skipped FROM escale_clock),
    clock AS (UPDATE escale_clock SET seen = {_NOW})
UPDATE escale_tables SET used = least({_NOW}, used + skipped)
FROM leap WHERE skipped > 0 OR used > {_NOW}
"""
_EXPIRE = f"""
WITH old AS (
    DELETE FROM escale_tables WHERE code = ANY(ARRAY(
        SELECT code FROM escale_tables
        WHERE used < (SELECT seen FROM escale_clock) - %s AND code <> ALL(%s::text[])
        LIMIT {EXPIRED_AT_ONCE} FOR UPDATE SKIP LOCKED
    ))
    RETURNING code
), events AS (DELETE FROM {EVENTS} WHERE game = ANY(ARRAY(SELECT code FROM old))),
notes AS (DELETE FROM {JOURNAL} WHERE game = ANY(ARRAY(SELECT code FROM old)))
SELECT count(*) FROM old
"""


class Postgres(Database):
    """It is used in threads, which take their connections from a pool."""

    shared = True

    def __init__(self, url: str) -> None:
        self._pool = Pool(_read_url(url), _THREADS + 1)
        self._server, self._closed = secrets.token_hex(8), self._pool.closed
        self._make_tables()
        self._pool.open()
        self._workers = ThreadPoolExecutor(_THREADS, "escale database")
        self._announcer = ThreadPoolExecutor(1, "escale news")
        self._unannounced: dict[str, str] = {}

    def insert(self, rows: Append) -> bool:
        table, code, texts, after, result = rows
        word = self.news(code, {"moved": table == EVENTS})
        values = {"game": code, "after": after, "texts": texts, "word": word}

        def work(db: Connection, again: bool) -> bool:
            if again and db.execute(_APPENDED.format(table=table), values).fetchall():
                return True  # Only the answer was lost.
            # With a commit of its own, a move that was refused is not made when the database thaws.
            with db.transaction():
                added = bool(db.execute(_APPEND.format(table=table), values).fetchall())
                if added and result is not None:
                    db.execute(_RESULT, result)
            return added

        return self._pool.run(work)

    def results(self, first: int, count: int) -> list[tuple[int, str, str]]:
        query = "SELECT * FROM escale_results WHERE number >= %s ORDER BY number LIMIT %s"
        return self.run(query, [first, count])

    def check(self) -> None:
        self.run("SELECT 1", None)

    def select(self, table: str, code: str, since: int) -> list[str]:
        query = f"SELECT json FROM {table} WHERE game = %s AND number >= %s ORDER BY number"
        return [text for (text,) in self.run(query, [code, since])]

    def touch(self, codes: Sequence[str]) -> None:
        self.run(_TOUCH, [sorted(codes)])

    def expire(self, keep: float, in_use: Sequence[str]) -> bool:
        self.run(_SKIP_A_LEAP, [longest_leap(keep)])
        return self.run(_EXPIRE, [keep, list(in_use)]) == [(EXPIRED_AT_ONCE,)]

    def close(self) -> None:
        self._pool.close()
        for threads in (self._workers, self._announcer):
            threads.shutdown(cancel_futures=True)

    def call(self, work: Callable[[], _T]) -> "asyncio.Future[_T]":
        return asyncio.get_running_loop().run_in_executor(self._workers, work)

    def listen(self, listener: Listener, missed: Callable[[], object]) -> None:
        threading.Thread(target=self._listen, args=(listener, missed), daemon=True).start()

    def announce(self, code: str, word: Json) -> None:
        # Only a table's latest word is kept, so that none pile up while the database is away.
        waiting, self._unannounced[code] = code in self._unannounced, self.news(code, word)
        if not (waiting or self._closed.is_set()):
            self._announcer.submit(self._announce)

    def news(self, code: str, word: Json) -> str:
        """A notification from this server."""
        return encode([code, self._server, word])

    def run(self, query: str, values: Any) -> list[Any]:
        """Run one statement that does no harm twice, and return its rows."""
        return self._pool.run(lambda db, _: _rows(db.execute(query, values)))

    def _make_tables(self) -> None:
        try:
            with self._pool.connect() as db, db.transaction():
                # Servers that start together take turns.
                db.execute("SELECT pg_advisory_xact_lock(hashtext('escale'))")
                db.execute("CREATE TABLE IF NOT EXISTS escale_server_schema (version integer)")
                [(version,)] = db.execute("SELECT max(version) FROM escale_server_schema")
                check_version(version or 0, "the database")
                if version is None:
                    db.execute(_SCHEMA)
                db.execute(_CLOCK)
                db.execute(_RESULTS)
        except psycopg.Error as error:
            raise failure(error) from None

    def _announce(self) -> None:
        while self._unannounced:
            text = self._unannounced.pop(next(iter(self._unannounced.copy())))
            with contextlib.suppress(core.SaveError):  # The next heartbeat says it again.
                self.run("SELECT pg_notify('escale', %s)", [text])

    def _listen(self, listener: Listener, missed: Callable[[], object]) -> None:
        while not self._closed.is_set():
            # Another program's notice on this channel may not be readable.
            with (
                contextlib.suppress(psycopg.Error, ValueError, TypeError),
                self._pool.connect() as db,
            ):
                db.execute("LISTEN escale")
                missed()
                while not self._closed.is_set():
                    for notice in db.notifies(timeout=1):
                        code, server, word = json.loads(notice.payload)
                        if server != self._server:
                            listener(code, server, word)
            self._closed.wait(0.5)


def _read_url(url: str) -> dict[str, Any]:
    """A password's bare @ or / would put part of it in the host or port, and so in messages."""
    with contextlib.suppress(psycopg.Error, ValueError):  # Their words may quote the password.
        if re.fullmatch(r"\w+://([^@/]*@)?[^@?]*(\?.*)?", url):
            return conninfo_to_dict(url)
    raise core.SetupError(
        "the PostgreSQL URL cannot be read. In a password, write @ as %40, / as %2F and % as %25"
    )


def _rows(cursor: psycopg.Cursor[Any]) -> list[Any]:
    return cursor.fetchall() if cursor.description else []
