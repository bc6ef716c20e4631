"""A table in memory: it makes one change at a time, keeps the time, and tells its clients."""

import asyncio
import contextlib
import threading
import time
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, TypeVar

import attrs

import escale_core as core
from escale_core.rooms import BotJob, Room
from escale_web._client import REPLACED, Client
from escale_web._databases import Database
from escale_web._limits import Limits
from escale_web._messages import Json
from escale_web._presence import Presence, Present, together
from escale_web._refusals import Refusal, log
from escale_web._table import Table

_T = TypeVar("_T")
_RETRY_SECONDS = 1.0
_SILENT_BEATS = 2.5  # A server that misses this many heartbeats is taken for dead.


class LiveTable:
    """Use it from the event loop. Only `do` touches the table itself.

    Attributes:
        used_at: When it was last asked for, or last had a client.
    """

    def __init__(self, table: Table, database: Database, limits: Limits) -> None:
        self.table = table
        self.clients: list[Client] = []
        self.presence = Presence()
        self.used_at = time.monotonic()
        self._database = database
        self._limits = limits
        self._loop = asyncio.get_running_loop()
        self._lock = asyncio.Lock()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._timer: asyncio.Handle | None = None
        self._jobs: list[BotJob] = []
        self._failing = False
        self._stale = False  # Whether another server may have stored something.
        self._step = table.step  # As the clients have been told.
        self._closed = False

    @property
    def deserted(self) -> bool:
        """Whether it can leave memory."""
        quiet = time.monotonic() - max(self.used_at, self.table.moved_at)
        return not (self.clients or self._lock.locked()) and quiet > self._limits.memory_seconds

    async def do(self, change: Callable[[], _T], *, refresh: bool = False) -> _T:
        """Make a change to the table, then do what is due and tell the clients."""
        self._stale |= refresh
        if not self._database.waits:
            try:
                return self._change(change, self.presence.everywhere, bool(self.clients))
            finally:
                self._publish()
        # In a task of its own, so that the lock is held to the end even if the caller is cancelled.
        return await asyncio.shield(self._spawn(self._do_in_thread(change)))

    def soon(self, change: Callable[[], object] = lambda: None, *, refresh: bool = False) -> None:
        """As `do`, without waiting. A failure is tried again by the timer."""
        self._stale |= refresh
        if not self._closed:
            self._spawn(self.do(change))

    async def admit(self, client: Client, tokens: list[str]) -> None:
        """Let a client in, and give it its seats back from any bot."""
        table, limits = self.table, self._limits

        def identify() -> None:
            hashes = table.identify(tokens)
            if not 0 <= client.since <= table.step:
                raise Refusal("bad_message", f'"since" must be from 0 to {table.step}')
            for seat in table.seats_of(hashes) if table.room else ():
                table.started().give_back(seat)
            client.tokens, client.seats = hashes, table.seats_of(hashes)
            client.made_table = table.roster.setup["owner"] in hashes

        await self.do(identify, refresh=True)
        if not tokens and sum(not c.tokens for c in self.clients) >= limits.spectators_per_table:
            raise Refusal("too_many")
        twins = [other for other in self.clients if other.tokens & client.tokens]
        if len(twins) >= limits.sockets_per_token:
            twins[0].close(REPLACED, "this seat is open in too many places")
        client.dropped = partial(self._loop.call_soon, self.release, client)
        self.clients.append(client)
        self.count_clients()
        await self.do(lambda: None)

    def release(self, client: Client) -> None:
        """Let a client go. Its seat is kept."""
        if client in self.clients:
            self.clients.remove(client)
            self.used_at = time.monotonic()
            self.count_clients()
            self.soon()

    def count_clients(self) -> None:
        """Work out who is here, after a client has come, gone or shown more."""
        present = together(client.present for client in self.clients)
        if present != self.presence.here:
            self.presence.set_here(present)
            self._announce()

    def hear(self, server: str, word: Json) -> None:
        """Take in another server's news of this table."""
        if "present" in word:
            told = word["present"]
            present = Present(
                frozenset(told["seats"]), told["owner"], told["shown"], told["silent"]
            )
            if self.presence.hear(server, present):
                self._announce()
            self.soon()
        else:
            self.soon(refresh=True)

    def beat(self) -> None:
        """Send each client a heartbeat, and notice what has changed with time alone."""
        for client in self.clients:
            client.send({"type": "heartbeat", "step": self._step})
        self.presence.forget_after(_SILENT_BEATS * self._limits.heartbeat_seconds)
        if self.clients:
            self._announce()
            self.soon(refresh=True)

    def owns(self, client: Client) -> bool:
        """Whether a client has the owner's rights. They pass to the first player who is here."""
        seats = self.presence.everywhere.seats
        inherited = self.presence.owner_away_for >= self._limits.owner_seconds
        return client.made_table or (inherited and min(seats, default=None) in client.seats)

    def close(self) -> None:
        """Stop its timer. Everything that matters is in the database."""
        self._closed = True
        if self._timer is not None:
            self._timer.cancel()

    def _spawn(self, work: Coroutine[Any, Any, _T]) -> "asyncio.Task[_T]":
        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._task_done)
        return task

    def _task_done(self, task: "asyncio.Task[Any]") -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if error is not None and not isinstance(error, core.EscaleError):
            log.error("a table failed", exc_info=error)

    async def _do_in_thread(self, change: Callable[[], _T]) -> _T:
        async with self._lock:
            work = partial(self._change, change, self.presence.everywhere, bool(self.clients))
            try:
                return await self._database.call(work)
            finally:
                self._publish()

    def _change(self, change: Callable[[], _T], present: Present, watched: bool) -> _T:
        """With a database that waits, this runs in another thread."""
        if self._stale:
            self._stale = False
            self._trying(self.table.refresh)
        try:
            return change()
        finally:
            self._trying(lambda: self._jobs.extend(self.table.tick(present, watched)))

    def _trying(self, work: Callable[[], object]) -> None:
        """Do the table's own work. If the database fails, say so once, and try again later."""
        try:
            work()
        except core.EscaleError as error:
            if not self._failing:
                log.error("%s", error)
            self._failing = self._stale = True
        else:
            self._failing &= self._stale

    def _publish(self) -> None:
        table, room = self.table, self.table.room
        self._step = table.step
        self._tell_table()
        if room is not None:
            self._tell_game(room)
        for job in self._jobs:
            threading.Thread(target=self._think, args=(job,), daemon=True).start()
        self._jobs.clear()
        if self._timer is not None:
            self._timer.cancel()
        wake_at = room.wake_at if room is not None and table.running else None
        delay = None if wake_at is None else wake_at - time.monotonic()
        delay = _RETRY_SECONDS if self._failing else delay
        self._timer = None if delay is None else self._loop.call_later(delay, self.soon)

    def _tell_table(self) -> None:
        table, room, present = self.table, self.table.room, self.presence.everywhere
        playing = room and (room.seats, room.game.winner)
        version = table.roster.notes, playing, present.seats, table.idle_seats(), self._failing
        for client in self.clients:
            owner = self.owns(client)
            if client.last.get("table") != (version, owner):
                client.last["table"] = version, owner
                if client.seats != (
                    seats := table.seats_of(client.tokens)
                ):  # It has left its seat.
                    client.seats = seats
                    self.count_clients()
                    self.soon()
                own = {"type": "table", "yours": seats, "owner": owner, "stalled": self._failing}
                client.send(own | table.describe(present), room.game if room else None)

    def _tell_game(self, room: Room) -> None:
        game, answered = room.game, room.answered
        deadline = room.deadline if self.table.running else None
        left = None if deadline is None else round(max(deadline - time.monotonic(), 0), 3)
        for client in self.clients:
            own = [seat for seat in answered if seat in client.seats]
            changed = client.last.get("status") != (deadline, own)
            client.last["status"] = deadline, own
            status = {"seconds_left": left, "answered": own}
            if client.sent != game.step:
                client.update(game, status)
            elif changed:
                client.send({"type": "status", "status": status}, game)

    def _think(self, job: BotJob) -> None:
        """Runs in a thread of its own, so that a slow bot holds up only its own table."""
        job.run()
        with contextlib.suppress(RuntimeError):  # The server has stopped meanwhile.
            self._loop.call_soon_threadsafe(self.soon, partial(self.table.started().finish, job))

    def _announce(self) -> None:
        if self._database.waits:
            present = attrs.asdict(self.presence.here) | {"seats": sorted(self.presence.here.seats)}
            self._database.announce(self.table.code, {"present": present})
