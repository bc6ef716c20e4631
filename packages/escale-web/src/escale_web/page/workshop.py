"""Runs slow work off the event loop, and shares the time fairly between visitors."""

import asyncio
import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import attrs

from escale_web.server.refusals import Refusal

T = TypeVar("T")
_KEPT = 32  # Results.
_JOBS_PER_VISITOR = 12
_REST = 3  # After a job, its visitor waits this many times as long as it took.


@attrs.define
class _Queue:
    """One visitor's jobs. A job holds the lock while it runs, and for the rest that follows."""

    lock: asyncio.Lock = attrs.field(factory=asyncio.Lock)
    jobs: int = 0


class Workshop:
    """One job runs at a time, and one visitor gets at most a quarter of that time."""

    def __init__(self) -> None:
        self._results: dict[Hashable, Any] = {}
        self._queues: dict[Hashable, _Queue] = {}
        self._bench = asyncio.Lock()

    async def make(self, key: Hashable, visitor: Hashable, work: Callable[[], T]) -> T:
        """What `work` returns. The latest results are kept by key, and cost nothing again."""
        if key not in self._results:
            await self._queue_up(key, visitor, work)
        result: T = self._results[key]
        return result

    async def _queue_up(self, key: Hashable, visitor: Hashable, work: Callable[[], T]) -> None:
        queue, took = self._queues.setdefault(visitor, _Queue()), 0.0
        if queue.jobs >= _JOBS_PER_VISITOR:
            raise Refusal("too_fast")

        def leave(locked: bool) -> None:
            queue.jobs -= 1
            if locked:
                queue.lock.release()
            if not queue.jobs:
                del self._queues[visitor]

        queue.jobs, locked = queue.jobs + 1, False
        try:
            locked = await queue.lock.acquire()
            async with self._bench:
                if key not in self._results:
                    began = time.monotonic()
                    self._results[key] = await asyncio.to_thread(work)
                    took = time.monotonic() - began
                    if len(self._results) > _KEPT:
                        del self._results[next(iter(self._results))]
        finally:
            asyncio.get_running_loop().call_later(_REST * took, leave, locked)
