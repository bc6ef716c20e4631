"""Runs bots' jobs in threads, so that no bot holds up another table."""

import asyncio
import math

from escale_core.rooms import BotJob
from escale_core.rooms._driver import in_thread

_TURN_SECONDS = 0.25


class Thinkers:
    """Tables where only bots play take turns, or a crowd of them would leave people no time."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._turn = asyncio.Lock()

    async def run(self, job: BotJob, *, for_people: bool) -> bool:
        """Whether a job is done in time. One that is slow loses its turn, and goes on meanwhile."""
        if for_people:
            return await _within(self._seconds, in_thread(job))
        turn = min(_TURN_SECONDS, self._seconds)
        async with self._turn:
            if await _within(turn, done := in_thread(job)):
                return True
        return await _within(self._seconds - turn, done)


async def _within(seconds: float, done: "asyncio.Future[None]") -> bool:
    await asyncio.wait([done], timeout=None if seconds == math.inf else seconds)
    return done.done()
