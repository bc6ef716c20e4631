"""Runs bots' jobs in threads, so that no bot holds up another table."""

import asyncio
import math
import time

from escale_core.rooms import BotJob
from escale_core.rooms._driver import in_thread

_TURN_SECONDS = 0.25
_MOVE_SECONDS = 0.002  # More than it costs to store and tell a move, beside choosing it.


class Thinkers:
    """Tables where only bots play take turns, and together get only a `share` of a core."""

    def __init__(self, seconds: float, share: float = 1) -> None:
        self._seconds, self._share = seconds, share
        self._next_turn = 0.0
        self._turn = asyncio.Lock()

    async def run(self, job: BotJob, *, for_people: bool) -> bool:
        """Whether a job is done in time. One that is slow loses its turn, and goes on meanwhile."""
        if for_people:
            return await _within(self._seconds, in_thread(job))
        turn = min(_TURN_SECONDS, self._seconds)
        async with self._turn:
            await asyncio.sleep(self._next_turn - time.monotonic())
            start = time.monotonic()
            in_time = await _within(turn, done := in_thread(job))
            if self._share < 1:
                cost = time.monotonic() - start + _MOVE_SECONDS
                self._next_turn = start + cost / self._share
            if in_time:
                return True
        return await _within(self._seconds - turn, done)


async def _within(seconds: float, done: "asyncio.Future[None]") -> bool:
    await asyncio.wait([done], timeout=None if seconds == math.inf else seconds)
    return done.done()
