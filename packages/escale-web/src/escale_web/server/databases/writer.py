"""Group commit: whatever is waiting goes to the disk together, in a thread of its own.

A room calls `Store.append` and waits. Its work runs in a greenlet on the event loop, which goes on
meanwhile. A thread for each waiting table would do too, but costs more than a move does.
"""

import asyncio
import contextlib
import queue
import threading
import time
from collections.abc import Callable
from typing import Any, Generic, NoReturn, TypeVar

from greenlet import getcurrent, greenlet  # type: ignore[import-untyped]

import escale_core as core

_T = TypeVar("_T")
_Write = TypeVar("_Write")
# A commit costs as much as a move, so they begin this far apart, unless one table writes alone.
_GAP_SECONDS = 0.005
_BREATH_SECONDS = 0.001  # A loop that never rests would keep the GIL from the disk's thread.
_IDLE_WORKERS = 100  # They are kept, since a new one has to ask the system for a stack.
_STOPPED = "the server has stopped"


class Writer(Generic[_Write]):
    """`commit` is given the writes that are waiting, and says of each whether it was made."""

    def __init__(self, commit: Callable[[list[_Write]], list[bool]]) -> None:
        self._commit = commit
        self._idle: list[greenlet] = []
        self._waiting: dict[greenlet, _Write] = {}
        self._batches: queue.SimpleQueue[dict[greenlet, _Write]] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None
        self._loop: asyncio.AbstractEventLoop
        self._busy = self._closed = False
        self._began = 0.0
        self._codes: set[str | None] = set()
        self._last_codes: set[str | None] = set()

    def start(self, work: Callable[[], _T]) -> "asyncio.Future[_T]":
        """Run `work` now, until it ends or has to wait in `write`."""
        future: asyncio.Future[_T] = asyncio.get_running_loop().create_future()
        worker = self._idle.pop() if self._idle else greenlet(self._serve)
        worker.parent = getcurrent()
        worker.switch([work, future])
        return future

    def write(self, write: _Write, code: str | None = None) -> bool:
        """Wait until it is on the disk, and say whether it was made. Only for work in `start`."""
        worker = getcurrent()
        assert worker.parent is not None, "the database is written only inside Database.call"
        if self._closed:
            raise core.SaveError(_STOPPED)
        self._waiting[worker] = write
        self._codes.add(code)
        if not self._busy:
            self._plan()
        outcome: bool | str = worker.parent.switch()
        if isinstance(outcome, str):
            raise core.SaveError(outcome)
        return outcome

    def breathe(self) -> None:
        """Let the loop do what is waiting. Only for work in `start`."""
        worker = getcurrent()
        asyncio.get_running_loop().call_later(_BREATH_SECONDS, worker.switch)
        worker.parent.switch()

    def close(self) -> None:
        """Finish the commit that is under way."""
        self._closed = True
        self._idle.clear()
        if self._thread is not None:
            self._batches.put({})
            self._thread.join()

    def _serve(self, job: list[Any]) -> NoReturn:
        while True:
            _fulfil(*job)
            job.clear()  # So that an idle worker holds no table.
            if len(self._idle) < _IDLE_WORKERS and not self._closed:
                self._idle.append(getcurrent())
            job = getcurrent().parent.switch()

    def _plan(self) -> None:
        self._busy = bool(self._waiting)
        if self._busy:
            alone = len(self._codes | self._last_codes) == 1
            delay = 0 if alone else self._began + _GAP_SECONDS - time.monotonic()
            asyncio.get_running_loop().call_later(max(delay, 0), self._hand_over)

    def _hand_over(self) -> None:
        batch, self._waiting = self._waiting, {}
        self._began, self._last_codes, self._codes = time.monotonic(), self._codes, set()
        if self._closed:
            self._wake(batch, [_STOPPED] * len(batch))
            return
        self._loop = asyncio.get_running_loop()
        if self._thread is None:
            self._thread = threading.Thread(target=self._run, name="escale disk", daemon=True)
            self._thread.start()
        self._batches.put(batch)

    def _run(self) -> None:
        while batch := self._batches.get():
            outcomes: list[bool] | list[str]
            try:
                outcomes = self._commit(list(batch.values()))
            except Exception as error:  # Every table that waits must be answered.
                outcomes = [str(error)] * len(batch)
            with contextlib.suppress(RuntimeError):  # The server has stopped meanwhile.
                self._loop.call_soon_threadsafe(self._wake, batch, outcomes)

    def _wake(self, batch: dict[greenlet, _Write], outcomes: list[bool] | list[str]) -> None:
        for worker, outcome in zip(batch, outcomes, strict=True):
            worker.switch(outcome)
        self._plan()


def _fulfil(work: Callable[[], _T], future: "asyncio.Future[_T]") -> None:
    try:
        result = work()
    except Exception as error:
        if not future.cancelled():
            future.set_exception(error)
    else:
        if not future.cancelled():
            future.set_result(result)
