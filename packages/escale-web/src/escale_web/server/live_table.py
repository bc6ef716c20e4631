"""A table in memory: it makes one change at a time, keeps the time, and tells its clients."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Coroutine, Iterator
from functools import partial
from typing import Any, TypeVar

import attrs

import escale_core as core
from escale_core.rooms import BotJob, Room
from escale_web.server.client import REPLACED, Client
from escale_web.server.databases import Database
from escale_web.server.limits import Limits
from escale_web.server.messages import Json, check_range
from escale_web.server.presence import Presence, Present, together
from escale_web.server.refusals import Refusal, log
from escale_web.server.table import Table
from escale_web.server.thinkers import Thinkers
from escale_web.server.updates import Updates

_T = TypeVar("_T")
_RETRY_SECONDS = 1.0
_CLOCK_TICK = 0.02  # A timer may go off this much too early.
_SILENT_BEATS = 2.5  # A server that misses this many heartbeats is taken for dead.


class LiveTable:
    """Use it from the event loop. Only `do` touches the table itself.

    Attributes:
        used_at: When it was last asked for, or last had a client.
        rematching: Held while the next table is made.
    """

    def __init__(
        self, table: Table, database: Database, limits: Limits, thinkers: Thinkers
    ) -> None:
        self.table = table
        self.clients: list[Client] = []
        self.presence = Presence()
        self.used_at = time.monotonic()
        self.rematching = asyncio.Lock()
        self._database = database
        self._limits = limits
        self._thinkers = thinkers
        self._sockets = 0  # Those that have yet to say hello too.
        self._loop = asyncio.get_running_loop()
        self._lock = asyncio.Lock()
        self._tasks: set[asyncio.Task[Any]] = set()
        self._timer: asyncio.Handle | None = None
        self._alarm: asyncio.Handle | None = None
        self._look_queued = False
        self._jobs: list[BotJob] = []
        self._failing = False
        self._stale = False  # Whether another server may have stored something.
        self._step = table.step  # As the clients have been told.
        self._closed = False

    @property
    def deserted(self) -> bool:
        """Whether it can leave memory."""
        quiet = time.monotonic() - max(self.used_at, self.table.moved_at)
        return not (self._sockets or self._lock.locked()) and quiet > self._limits.memory_seconds

    async def do(self, change: Callable[[], _T], *, refresh: bool = False) -> _T:
        """Make a change to the table, then do what is due and tell the clients."""
        self._stale |= refresh
        await self._lock.acquire()
        told: asyncio.Future[_T] = self._loop.create_future()
        work = partial(self._change, change, self.presence.everywhere, bool(self.clients))
        # In a callback, so that the change is finished and told even if the caller is cancelled.
        self._database.call(work).add_done_callback(partial(self._changed, told))
        return await told

    def soon(self, *, refresh: bool = False) -> None:
        """Do what is due, without waiting. Calls do not pile up while the database is slow."""
        self._stale |= refresh
        if not (self._closed or self._look_queued):
            self._look_queued = True
            self._spawn(self._look())

    @contextlib.contextmanager
    def kept_for(self, client: Client) -> Iterator[None]:
        """Stay in memory while a socket is open, and then let its client go. Its seat is kept."""
        self._sockets += 1
        try:
            yield
        finally:
            self._sockets -= 1
            self.used_at = time.monotonic()
            if client in self.clients:
                self.clients.remove(client)
                self.count_clients()
                self.soon()

    async def admit(self, client: Client, tokens: list[str]) -> None:
        """Let a client in, and give it its seats back from any bot."""
        table, limits = self.table, self._limits

        def identify() -> None:
            hashes = table.identify(tokens)
            check_range("since", client.since, table.step)
            with contextlib.suppress(core.SaveError):  # They can watch, and take it back later.
                for seat in table.seats_of(hashes) if table.room else ():
                    table.started().give_back(seat)
            client.tokens, client.seats = hashes, table.seats_of(hashes)
            client.made_table = table.roster.setup["owner"] in hashes

        await self.do(identify, refresh=True)
        others = [other for other in self.clients if other.closing is None]
        spectators = sum(not (other.seats or other.made_table) for other in others)
        if not tokens and spectators >= limits.spectators_per_table:
            raise Refusal("too_many")
        twins = [other for other in others if other.tokens & client.tokens]
        if len(twins) >= limits.sockets_per_token:
            twins[0].close(REPLACED, "this seat is open in too many places")
        self.clients.append(client)
        self.count_clients()
        await self.do(lambda: None)

    def count_clients(self) -> bool:
        """Work out who is here and what they have shown. Returns whether that has changed."""
        present = together(client.present for client in self.clients)
        if changed := present != self.presence.here:
            self.presence.set_here(present)
            self._announce()
        return changed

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
            self._set_alarm()

    def owns(self, client: Client) -> bool:
        """Whether a client has the owner's rights. They pass to the first player who is here."""
        seats = self.presence.everywhere.seats
        inherited = self.presence.owner_away_for >= self._limits.owner_seconds
        return client.made_table or (inherited and min(seats, default=None) in client.seats)

    def close(self) -> None:
        """Stop its timers and tasks. Everything that matters is in the database."""
        self._closed = True
        for pending in (self._timer, self._alarm, *self._tasks):
            if pending is not None:
                pending.cancel()

    def _set_alarm(self) -> None:
        """Look again when a player becomes idle or the owner's rights pass, between two beats."""
        limits = self._limits
        delays = (
            self.table.moved_at + limits.idle_seconds - time.monotonic(),
            limits.owner_seconds - self.presence.owner_away_for,
        )
        if self._alarm is not None:
            self._alarm.cancel()
        if due := [delay for delay in delays if 0 < delay < limits.heartbeat_seconds]:
            self._alarm = self._loop.call_later(min(due) + _CLOCK_TICK, self.soon)

    async def _look(self) -> None:
        async with self._lock:  # Wait for any change that is under way.
            self._look_queued = False
        await self.do(lambda: None)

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

    def _changed(self, told: "asyncio.Future[_T]", change: "asyncio.Future[_T]") -> None:
        self._lock.release()  # The next change begins only at a later turn of the loop.
        if change.cancelled():
            told.cancel()
            return
        try:
            self._publish()
        except Exception:
            log.exception("a table failed")
        error = change.exception()
        if told.cancelled():
            return
        if error is None:
            told.set_result(change.result())
        else:
            told.set_exception(error)

    def _change(self, change: Callable[[], _T], present: Present, watched: bool) -> _T:
        """This waits for the database, and may run in another thread."""
        stale, self._stale = self._stale, False
        fresh = not stale or self._trying(self.table.refresh)
        try:
            return change()
        finally:
            if self._trying(lambda: self._jobs.extend(self.table.tick(present, watched))) and fresh:
                self._failing = False

    def _trying(self, work: Callable[[], object]) -> bool:
        """Do the table's own work. If the database fails, say so once, and try again later."""
        try:
            work()
        except core.EscaleError as error:
            if not self._failing:
                log.error("%s", error)
            self._failing = self._stale = True
            return False
        return True

    def _publish(self) -> None:
        if self._closed:
            return
        table, room = self.table, self.table.room
        self._step = table.step
        self._tell_table()
        if room is not None:
            self._tell_game(room)
            while self._jobs:
                self._spawn(self._think(room, self._jobs.pop(), bool(room.people)))
        if self._timer is not None:
            self._timer.cancel()
        wake_at = room.wake_at if room is not None and table.running else None
        delay = None if wake_at is None else wake_at - time.monotonic()
        delay = _RETRY_SECONDS if self._failing else delay
        self._timer = None if delay is None else self._loop.call_later(delay, self.soon)

    def _tell_table(self) -> None:
        table, room, present = self.table, self.table.room, self.presence.everywhere
        playing = room and (room.seats, room.game.winner)
        version = table.roster.changes, playing, present.seats, table.idle_seats(), self._failing
        for client in self.clients:
            owner = self.owns(client)
            if client.last.get("table") != (version, owner):
                client.last["table"] = version, owner
                seats = table.seats_of(client.tokens)
                if client.seats != seats:  # It has left its seat.
                    client.seats = seats
                    self.count_clients()
                    self.soon()
                own = {"type": "table", "yours": seats, "owner": owner, "stalled": self._failing}
                client.send(own | table.describe(present), room.game if room else None)

    def _tell_game(self, room: Room) -> None:
        game, answered, updates = room.game, room.answered, Updates(room.game)
        deadline = room.deadline if self.table.running else None
        left = None if deadline is None else round(max(deadline - time.monotonic(), 0), 3)
        for client in self.clients:
            own = [seat for seat in answered if seat in client.seats]
            changed = client.last.get("status") != (deadline, own)
            client.last["status"] = deadline, own
            status = f'{{"seconds_left":{"null" if left is None else left},"answered":{own}}}'
            if client.sent != game.step:
                client.update(updates, status)
            elif changed:
                client.send(f'{{"type":"status","status":{status}}}', game)

    async def _think(self, room: Room, job: BotJob, for_people: bool) -> None:
        if await self._thinkers.run(job, for_people=for_people):
            await self.do(partial(room.finish, job))
        else:
            await self.do(partial(self.table.give_up_on, job))

    def _announce(self) -> None:
        if self._database.shared:
            present = attrs.asdict(self.presence.here) | {"seats": sorted(self.presence.here.seats)}
            self._database.announce(self.table.code, {"present": present})
