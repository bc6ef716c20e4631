"""A session in the server's memory, driven as `AsyncRoom` drives a room."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from escale_core.play.session.client import Client
from escale_core.play.session.messages import Json
from escale_core.play.session.presence import Present
from escale_core.play.session.session import Session
from escale_core.rooms import BotJob
from escale_core.rooms._driver import Driver
from escale_web.server.databases import Database
from escale_web.server.databases.base import Rows
from escale_web.server.limits import Limits
from escale_web.server.thinkers import Thinkers

_T = TypeVar("_T")
_SETS = "seats", "watching"
_SILENT_BEATS = 2.5  # A server that misses this many heartbeats is taken for dead.


class LiveTable:
    """Use it from the event loop.

    Attributes:
        used_at: When it was last asked for, or last had a client.
    """

    def __init__(
        self, session: Session, store: Rows, database: Database, limits: Limits, thinkers: Thinkers
    ) -> None:
        self.session, self.sitting = session, session.sitting
        self.tick, self.finish = session.tick, session.sitting.finish
        self.used_at, session.breathe = session.clock(), database.breathe
        self._database, self._limits, self._thinkers = database, limits, thinkers
        self._store = store
        self._sockets = 0  # Those that have yet to say hello too.
        self._announced: object = Present(), {}
        self.driver = Driver(self, call=database.call, think=self._think)
        self.driver.wake()

    @property
    def wake_at(self) -> float | None:
        return self.session.wake_at

    @property
    def rewound(self) -> bool:
        """Whether it has given up, since the database has less than it was told. Load it again."""
        return self._store.rewound

    @property
    def deserted(self) -> bool:
        """Whether it can leave memory."""
        quiet = self.session.clock() - max(self.used_at, self.sitting.moved_at)
        return not (self._sockets or self.driver.busy) and quiet > self._limits.memory_seconds

    def do(self, work: Callable[[], _T]) -> "asyncio.Future[_T]":
        """Read or change the sitting, as the database has it now."""
        self.session.stale = True
        return self.driver.do(partial(self.session.change, work))

    def refresh(self) -> None:
        """Take in what another server may have stored."""
        self.session.stale = True
        self.driver.wake()

    @contextlib.contextmanager
    def kept_for(self, client: Client) -> Iterator[None]:
        """Stay in memory while a socket is open, and then let its client go."""
        self._sockets += 1
        try:
            yield
        finally:
            self._sockets -= 1
            self.used_at = self.session.clock()
            self.driver.do(partial(self.session.leave, client))

    def tell(self) -> None:
        """Tell the clients, and the other servers."""
        self.session.tell()
        if self._store.rewound:
            self.session.rewind()
            self.driver.close()
        elif self._database.shared:
            attendance = self.session.attendance
            if self._announced != (attendance.presence.here, attendance.own_deadlines()):
                self._announce()

    def hear(self, server: str, word: Json) -> None:
        """Take in another server's news of this table."""
        if word.get("moved"):
            self.driver.do(self.session.read_moves)
            return
        if (told := word.get("present")) is None:
            self.refresh()
            return
        present = Present(**told | {key: frozenset(told[key]) for key in _SETS if key in told})
        if self.session.hear(server, present, _SILENT_BEATS * self._limits.heartbeat_seconds):
            self._announce()
        for turn, seat, left in word.get("deadlines", ()):
            ends = self.session.clock() + left
            self.driver.do(partial(self.session.attendance.agree, turn, seat, ends))
        self.driver.wake()

    def beat(self) -> None:
        """Send the heartbeats, and notice what has changed with time alone."""
        self.session.beat()
        if self.session.clients:
            self._announce()
            self.driver.wake()

    async def _think(self, job: BotJob) -> None:
        if not await self._thinkers.run(job, for_people=bool(self.sitting.started().people)):
            self.sitting.give_up_on(job)

    def _announce(self) -> None:
        if self._database.shared:
            attendance, now = self.session.attendance, self.session.clock()
            here, deadlines = self._announced = attendance.presence.here, attendance.own_deadlines()
            present = here._asdict() | {key: sorted(getattr(here, key)) for key in _SETS}
            left = [(*key, deadline - now) for key, deadline in deadlines.items()]
            self._database.announce(self.sitting.code, {"present": present, "deadlines": left})
