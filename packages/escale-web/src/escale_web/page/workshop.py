"""Runs slow work off the event loop, and shares the time fairly between visitors."""

import asyncio
import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import attrs

from escale_core.play.session.refusals import Refusal

T = TypeVar("T")
_KEPT = 32  # Results.
_JOBS_PER_VISITOR = 200  # Enough for a school, in which everyone has a game of their own.
_REST = 3  # After a job, its visitor waits this many times as long as it took.


@attrs.define
class _Queue:
    """One visitor's jobs. A job holds the lock while it runs, and for the rest that follows."""

    lock: asyncio.Lock = attrs.field(factory=asyncio.Lock)
    jobs: int = 0


class Workshop:
    """One job runs at a time, and one visitor gets at most a quarter of that time."""

    def __init__(self) -> None:
        self._results: dict[Hashable, asyncio.Task[Any]] = {}
        self._queues: dict[Hashable, _Queue] = {}
        self._bench = asyncio.Lock()

    async def make(self, key: Hashable, visitor: Hashable, work: Callable[[], T]) -> T:
        """What `work` returns. All who ask for one key share one job, and the latest are kept."""
        if (job := self._results.get(key)) is None:
            queue = self._queues.setdefault(visitor, _Queue())
            if queue.jobs >= _JOBS_PER_VISITOR:
                raise Refusal("too_fast")
            queue.jobs += 1
            for old in [k for k, task in self._results.items() if task.done()][:-_KEPT]:
                del self._results[old]
            job = self._results[key] = asyncio.create_task(self._run(visitor, queue, work))
        result: T = await asyncio.shield(job)
        return result

    async def _run(self, visitor: Hashable, queue: _Queue, work: Callable[[], T]) -> T:
        def leave() -> None:
            queue.jobs -= 1
            queue.lock.release()
            if not queue.jobs:
                del self._queues[visitor]

        await queue.lock.acquire()
        async with self._bench:
            began = time.monotonic()
            try:
                return await asyncio.to_thread(work)
            finally:
                asyncio.get_running_loop().call_later(_REST * (time.monotonic() - began), leave)
