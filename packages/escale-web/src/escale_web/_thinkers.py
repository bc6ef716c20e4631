"""Runs bots' jobs in threads, so that no bot holds up another table."""

import asyncio
import contextlib
import threading

from escale_core.rooms import BotJob

_TURN_SECONDS = 0.25


class Thinkers:
    """Tables where only bots play take turns, or a crowd of them would leave people no time."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def run(self, job: BotJob, *, for_people: bool) -> None:
        """Wait for a job to be done. One that is slow loses its turn, and goes on meanwhile."""
        if for_people:
            await _start(job).wait()
            return
        async with self._turn:
            done = _start(job)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_TURN_SECONDS):
                    await done.wait()
        await done.wait()


def _start(job: BotJob) -> asyncio.Event:
    loop, done = asyncio.get_running_loop(), asyncio.Event()

    def think() -> None:
        job.run()
        with contextlib.suppress(RuntimeError):  # The server has stopped meanwhile.
            loop.call_soon_threadsafe(done.set)

    # Not in a pool: bots that never answer would fill it, and keep the server from stopping.
    threading.Thread(target=think, name="escale bot", daemon=True).start()
    return done
