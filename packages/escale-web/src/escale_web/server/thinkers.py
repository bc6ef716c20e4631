"""Runs bots' jobs in threads, so that no bot holds up another table."""

import asyncio
import contextlib
import threading

from escale_core.rooms import BotJob

_TURN_SECONDS = 0.25


class Thinkers:
    """Tables where only bots play take turns, or a crowd of them would leave people no time."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._turn = asyncio.Lock()

    async def run(self, job: BotJob, *, for_people: bool) -> bool:
        """Whether a job is done in time. One that is slow loses its turn, and goes on meanwhile."""
        if for_people:
            return await _within(self._seconds, _start(job))
        turn = min(_TURN_SECONDS, self._seconds)
        async with self._turn:
            if await _within(turn, done := _start(job)):
                return True
        return await _within(self._seconds - turn, done)


async def _within(seconds: float, done: asyncio.Event) -> bool:
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await done.wait()
    return done.is_set()


def _start(job: BotJob) -> asyncio.Event:
    loop, done = asyncio.get_running_loop(), asyncio.Event()

    def think() -> None:
        job.run()
        with contextlib.suppress(RuntimeError):  # The server has stopped meanwhile.
            loop.call_soon_threadsafe(done.set)

    # Not in a pool: bots that never answer would fill it, and keep the server from stopping.
    threading.Thread(target=think, name="escale bot", daemon=True).start()
    return done
