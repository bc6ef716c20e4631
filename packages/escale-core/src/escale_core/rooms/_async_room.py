"""Runs a room on an asyncio event loop."""

import logging
from collections.abc import AsyncIterator, Callable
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

        from escale_core.rooms._driver import Driver

        self.room = room
        self._loop = asyncio.get_running_loop()
        self._changed = asyncio.Event()
        self._closed = False
        prefix = f"{room.store.name or 'a room'}: "
        self._driver = Driver(_Watched(room, stand_in, prefix, self._wake_streams), prefix=prefix)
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
        self._driver.wake()

    def close(self) -> None:
        """Stop the timer and the bots' programs, and end the streams. The store stays open."""
        self._closed = True
        self._driver.close()
        stop_programs(self.room)
        self._wake_streams()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _wake_streams(self) -> None:
        self._changed.set()
        self._changed.clear()


class _Watched:
    """A room whose failed bots are logged, and replaced."""

    def __init__(
        self, room: Room, stand_in: str | None, prefix: str, tell: Callable[[], None]
    ) -> None:
        self.finish, self.tell = room.finish, tell
        self._room, self._stand_in, self._prefix = room, stand_in, prefix
        self._failed: tuple[BotError, ...] = ()

    @property
    def wake_at(self) -> float | None:
        return self._room.wake_at

    def tick(self, now: float) -> list[BotJob]:
        room = self._room
        for failure in room.failures:
            if failure not in self._failed:
                _log.error("%s%s", self._prefix, failure)
            if self._stand_in is not None and self._stand_in != room.seats[failure.seat]:
                room.stand_in(failure.seat, self._stand_in)
        self._failed = room.failures
        return room.tick(now)
