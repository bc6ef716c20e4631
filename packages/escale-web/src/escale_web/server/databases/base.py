"""What the server needs of a database."""

import abc
import asyncio
import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

import escale_core as core
from escale_core.play.session.messages import Json, encode
from escale_core.play.session.tokens import hashed
from escale_core.play.session.updates import text_of
from escale_core.rooms import Store

_T = TypeVar("_T")
VERSION = 1
EVENTS, JOURNAL = "escale_events", "escale_journal"
DAY = 86_400
# Is given a table's code, the server that speaks, and its word.
Listener = Callable[[str, str, Json], object]
EXPIRED_AT_ONCE = 50


class Append(NamedTuple):
    """Rows for one game. If they end it, its `result` goes with them: a mark, and its JSON."""

    table: str
    code: str
    texts: list[str]
    after: int
    result: tuple[str, str] | None = None


class Database(abc.ABC):
    """A store for each table, and a list of when each was last used. Use it through `call`.

    Attributes:
        shared: Whether other servers may use it too.
        events: How many this server has stored.
    """

    shared = False
    events = 0

    def store(self, code: str) -> "Rows":
        """A table's events and journal."""
        return Rows(self, code)

    @abc.abstractmethod
    def call(self, work: Callable[[], _T]) -> "asyncio.Future[_T]":
        """Start something that uses the database. The event loop goes on while it waits."""

    @abc.abstractmethod
    def insert(self, rows: Append) -> bool:
        """Put rows on the disk, if the SQL table has just `after` for this code. Says if it did."""

    @abc.abstractmethod
    def results(self, first: int, count: int) -> list[tuple[int, str, str]]:
        """So many results from this number on: each with its number and its game's mark."""

    @abc.abstractmethod
    def check(self) -> None:
        """Raise `SaveError` if it does not answer."""

    @abc.abstractmethod
    def select(self, table: str, code: str, since: int) -> list[str]:
        """The SQL table's rows for this code, less the first `since`."""

    @abc.abstractmethod
    def touch(self, codes: Sequence[str]) -> None:
        """Note that these tables are in use."""

    @abc.abstractmethod
    def expire(self, keep: float, in_use: Sequence[str]) -> bool:
        """Delete some tables that have not been used for `keep` seconds, but none of `in_use`.

        Returns whether there may be more.

        A clock that is wrong must delete nothing, and it looks just like a long stop. So the time
        since the last call counts for no more than `longest_leap(keep)`.
        """

    @abc.abstractmethod
    def close(self) -> None:
        """Let go of the database."""

    def breathe(self) -> None:  # noqa: B027
        """In a long `call` that runs on the event loop, give other tables a turn."""

    def listen(self, listener: Listener, missed: Callable[[], object]) -> None:  # noqa: B027
        """Hear the other servers, in any thread. `missed` is called if news may have been lost."""

    def announce(self, code: str, word: Json) -> None:  # noqa: B027
        """Tell the other servers something that is not stored."""


def longest_leap(keep: float) -> float:
    """The most that tables age by, from one `expire` to the next."""
    return min(DAY, keep / 2)


def check_version(version: int, place: object) -> None:
    """Refuse a database that a later release has written."""
    if version > VERSION:
        raise core.SaveError(
            f"{place} has version {version}, newer than version {VERSION}: upgrade Escale to use it"
        )


class Rows(Store):
    """One table's.

    Attributes:
        result_with: Gives the result, if these events or this note end the game.
        rewound: Whether rows that it has seen are gone, as after a backup is restored.
    """

    name: str

    def __init__(self, database: Database, code: str) -> None:
        self.name, self.rewound = code, False
        self.result_with: Callable[[Sequence[core.Event], Mapping[str, Any]], Json | None]
        self.result_with = lambda *_: None
        self._database = database
        self._last: dict[str, tuple[int, str]] = {}  # By SQL table: how many rows, and the last.

    def append(self, events: Sequence[core.Event], after: int) -> None:
        self._insert(EVENTS, list(map(text_of, events)), after, self.result_with(events, {}))
        self._database.events += len(events)

    def read(self, since: int = 0) -> list[core.Event]:
        return list(map(core.event_from_json, self._select(EVENTS, since)))

    def note(self, entry: Mapping[str, Any], after: int) -> None:
        self._insert(JOURNAL, [encode(dict(entry))], after, self.result_with((), entry))

    def notes(self, since: int = 0) -> list[Json]:
        return self._select(JOURNAL, since)

    def _insert(self, table: str, texts: list[str], after: int, result: Json | None) -> None:
        self._check()
        ending = None
        if result is not None:  # A code can be used again, but not with the same first event.
            start = self._database.select(EVENTS, self.name, 0)[0]
            ending = hashed(self.name + start), encode(result)
        if not self._database.insert(Append(table, self.name, texts, after, ending)):
            raise core.ConflictError("another writer came first")
        if texts:
            self._last[table] = after + len(texts), texts[-1]

    def _check(self) -> None:
        if self.rewound:
            raise core.SaveError("the database has gone back in time, so a table is loaded again")

    def _select(self, table: str, since: int) -> list[Any]:
        count, last = self._last.get(table, (0, ""))
        overlap = int(0 < since == count)  # The last row is read again, to see that it is there.
        texts = self._database.select(table, self.name, since - overlap)
        self.rewound |= bool(overlap) and texts[:1] != [last]
        self._check()
        if texts:
            self._last[table] = since - overlap + len(texts), texts[-1]
        try:
            return list(map(json.loads, texts[overlap:]))
        except ValueError as error:
            raise core.RecordError(f"a row of {table} is not JSON: {error}") from None
