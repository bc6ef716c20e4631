"""Slow work, done in a thread of its own so that the window stays alive."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from typing import Generic, TypeVar

from escale_core.play import Progress

_T = TypeVar("_T")
QUICK_SECONDS = 0.15  # The window waits this long for a task before it shows that it is busy.


class Task(Generic[_T]):
    """Starts `work(progress)` at once. The work may call `progress(done, total)`.

    The work must hold no widget, since Tk's objects must be freed by the window's thread.

    Attributes:
        share: How much is done, from 0 to 1, or `None` if the work has not said.
    """

    def __init__(self, work: Callable[[Progress], _T]) -> None:
        self.share: float | None = None
        self._cancelled = False
        self._future: Future[_T] = Future()
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def is_done(self, wait: float = 0) -> bool:
        """Whether the work has ended, after waiting up to `wait` seconds for that."""
        self._thread.join(wait)
        return self._future.done()

    def result(self) -> _T:
        """What the work returned. If it raised an error, that is raised here."""
        return self._future.result()

    def cancel(self) -> None:
        """Stop the work when it next reports its progress."""
        self._cancelled = True

    def _progress(self, done: int, total: int) -> None:
        if self._cancelled:
            raise CancelledError
        self.share = done / max(total, 1)

    def _run(self, work: Callable[[Progress], _T]) -> None:
        try:
            self._future.set_result(work(self._progress))
        except Exception as error:
            self._future.set_exception(error)
