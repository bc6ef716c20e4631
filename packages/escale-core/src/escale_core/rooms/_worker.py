"""A thread that does tasks in order."""

import queue
import threading
from collections.abc import Callable


class Worker:
    """A daemon, unlike an executor's, so that a bot that never answers cannot hold up the exit."""

    def __init__(self, name: str) -> None:
        self._tasks: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._thread.start()

    def submit(self, task: Callable[[], object]) -> None:
        """Add a task, which must not raise."""
        self._tasks.put(task)

    def stop(self, wait: float = 0) -> None:
        """End after the tasks that are waiting. Waits up to `wait` seconds for that."""
        self._tasks.put(None)
        self._thread.join(wait)

    def _run(self) -> None:
        while (task := self._tasks.get()) is not None:
            task()
