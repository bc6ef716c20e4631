"""Runs a room on an asyncio event loop."""

import contextlib
import logging
import threading
from collections.abc import AsyncIterator
from typing import Self

from escale_core._engine.actions import Action
from escale_core._engine.events import Event
from escale_core._errors import BotError
from escale_core.rooms._room import Room, stop_programs
from escale_core.rooms._seats import BotJob

_log = logging.getLogger("escale")


class AsyncRoom:
    """Keeps a room's time, and lets its bots think in threads, so that none blocks the loop.

    Make it inside the loop, and use it from there: `with AsyncRoom(room) as running: ...`.
    A failed bot or a failed store is logged to the `escale` logger, and the store is tried again.

    Args:
        room: The room. After any call of your own to it, such as `stand_in`, call `wake`.
        stand_in: The bot that takes over from one that fails. By default that seat waits.

    Attributes:
        room: The room.
    """

    def __init__(self, room: Room, *, stand_in: str | None = None) -> None:
        import asyncio  # On use, since it is slow to import.

        self.room = room
        self._stand_in = stand_in
        self._loop = asyncio.get_running_loop()
        self._changed = asyncio.Event()
        self._timer: asyncio.Handle | None = None
        self._failed: list[BotError] = []
        self._closed = False
        self.wake()

    def act(
        self, seat: int, action: Action, *, at: int | None = None, die: int | None = None
    ) -> None:
        """Play a person's action, as `Room.act` does."""
        try:
            self.room.act(seat, action, now=self._loop.time(), at=at, die=die)
        finally:
            self.wake()

    async def stream(self, seat: int | None, since: int = 0) -> AsyncIterator[tuple[Event, ...]]:
        """Yield a seat's events after the first `since`: at once, then whenever there are more.

        The first batch may be empty. It ends after the win, or when the room is closed.
        """
        while True:
            game = self.room.game
            yield game.events_for(seat, since)
            since = game.step
            while self.room.game.step == since:
                if game.winner is not None or self._closed:
                    return
                await self._changed.wait()

    def wake(self) -> None:
        """Tick the room now, start its bots, and set the timer for the next tick."""
        if self._timer is not None:
            self._timer.cancel()
        if not self._closed:
            try:
                self._replace_failed_bots()
                for job in self.room.tick(self._loop.time()):
                    threading.Thread(target=self._think, args=(job,), daemon=True).start()
                wake_at = self.room.wake_at
            except Exception as error:
                _log.error("%s: %s", self.room.store.name or "a room", error)
                wake_at = self._loop.time() + 1
            self._timer = None if wake_at is None else self._loop.call_at(wake_at, self.wake)
        self._changed.set()  # Wakes every stream that is waiting now.
        self._changed.clear()

    def close(self) -> None:
        """Stop the timer and the bots' programs, and end the streams. The store stays open."""
        self._closed = True
        stop_programs(self.room)
        self.wake()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _think(self, job: BotJob) -> None:
        """Runs in a thread of its own."""
        job.run()
        with contextlib.suppress(RuntimeError):  # The loop has closed meanwhile.
            self._loop.call_soon_threadsafe(self._finish, job)

    def _finish(self, job: BotJob) -> None:
        self.room.finish(job)
        self.wake()

    def _replace_failed_bots(self) -> None:
        for failure in self.room.failures:
            if failure not in self._failed:
                _log.error("%s: %s", self.room.store.name or "a room", failure)
            if self._stand_in not in (None, self.room.seats[failure.seat]):
                assert self._stand_in is not None
                self.room.stand_in(failure.seat, self._stand_in)
        self._failed = list(self.room.failures)
