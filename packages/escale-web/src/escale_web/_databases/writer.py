"""The thread that writes to SQLite. Whatever is waiting goes to the disk in one commit."""

import asyncio
import contextlib
import queue
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

import escale_core as core
from escale_web._databases.waiting import wait_for

_Write = TypeVar("_Write")
_Promise = asyncio.Future[bool]


class Writer(Generic[_Write]):
    """`commit` is given the writes that are waiting, and says of each whether it was made."""

    def __init__(self, commit: Callable[[list[_Write]], list[bool]]) -> None:
        self._commit = commit
        self._waiting: list[tuple[_Write, _Promise]] = []
        self._batches: queue.SimpleQueue[list[tuple[_Write, _Promise]]] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None
        self._busy = self._closed = False

    def write(self, write: _Write) -> bool:
        """Wait until it is on the disk, and say whether it was made. Raises what `commit` does."""
        if self._closed:
            raise core.SaveError("the server has stopped")
        loop = asyncio.get_running_loop()
        promise: _Promise = loop.create_future()
        self._waiting.append((write, promise))
        if not self._busy:
            self._busy = True
            loop.call_soon(self._hand_over)  # Tables that act at this turn of the loop go too.
        return wait_for(promise)

    def close(self) -> None:
        """Finish the commit that is under way."""
        self._closed = True
        if self._thread is not None:
            self._batches.put([])
            self._thread.join()

    def _hand_over(self) -> None:
        batch, self._waiting = self._waiting, []
        self._busy = bool(batch)
        if batch and self._closed:
            self._settle(batch, "the server has stopped")
        elif batch:
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="escale disk", daemon=True)
                self._thread.start()
            self._batches.put(batch)

    def _run(self) -> None:
        while batch := self._batches.get():
            outcome: list[bool] | str
            try:
                outcome = self._commit([write for write, _ in batch])
            except Exception as error:  # Every table that waits must be answered.
                outcome = str(error)
            with contextlib.suppress(RuntimeError):  # The server has stopped meanwhile.
                batch[0][1].get_loop().call_soon_threadsafe(self._settle, batch, outcome)

    def _settle(self, batch: list[tuple[_Write, _Promise]], outcome: list[bool] | str) -> None:
        for number, (_, promise) in enumerate(batch):
            if promise.cancelled():
                continue
            if isinstance(outcome, str):
                promise.set_exception(core.SaveError(outcome))
            else:
                promise.set_result(outcome[number])
        # After those tables have been told, so that the thread does not fight them for the GIL.
        asyncio.get_running_loop().call_soon(self._hand_over)
