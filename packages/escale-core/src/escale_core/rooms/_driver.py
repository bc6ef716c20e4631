"""Keeps the time on an asyncio loop, for a room or for whatever holds one."""

import asyncio
import contextlib
import logging
import math
import threading
from collections import deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Protocol, TypeVar

from escale_core._errors import EscaleError
from escale_core.rooms._seats import BotJob

_T = TypeVar("_T")
_RETRY_SECONDS = 1.0
log = logging.getLogger("escale")


class Driven(Protocol):
    """`tick` and `finish` are as a room's. `tell` follows each tick, on the loop."""

    @property
    def wake_at(self) -> float | None: ...
    def tick(self, now: float) -> list[BotJob]: ...
    def finish(self, job: BotJob) -> None: ...
    def tell(self) -> None: ...


def in_thread(job: BotJob) -> "asyncio.Future[None]":
    """Run a job. One that never ends does not keep the program from ending."""
    loop = asyncio.get_running_loop()
    done = loop.create_future()

    def run() -> None:
        job.run()
        with contextlib.suppress(RuntimeError):  # The loop has closed meanwhile.
            loop.call_soon_threadsafe(lambda: None if done.done() else done.set_result(None))

    threading.Thread(target=run, daemon=True).start()
    return done


def _at_once(work: Callable[[], _T]) -> "asyncio.Future[_T]":
    done: asyncio.Future[_T] = asyncio.get_running_loop().create_future()
    done.set_result(work())
    return done


class Driver:
    """Makes one change at a time. After each it ticks, starts the bots, tells, and sets a timer.

    Args:
        driven: What is driven.
        prefix: Begins each line of the log. A failing store is logged once, and tried again.
        call: Starts work that may wait for the store.
        think: Runs a bot's job.
    """

    def __init__(
        self,
        driven: Driven,
        *,
        prefix: str = "",
        call: Callable[[Callable[[], Any]], "asyncio.Future[Any]"] = _at_once,
        think: Callable[[BotJob], Awaitable[object]] = in_thread,
    ) -> None:
        self.busy = False
        self._driven, self._prefix, self._call, self._think = driven, prefix, call, think
        self._loop = asyncio.get_running_loop()
        self._waiting: deque[tuple[Callable[[], Any], asyncio.Future[Any]]] = deque()
        self._jobs: list[BotJob] = []
        self._thoughts: set[asyncio.Future[object]] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._timer_at = math.inf  # For a time that has passed, uvloop's handle has no `when`.
        self._failing = self._closed = False

    def do(self, change: Callable[[], _T]) -> "asyncio.Future[_T]":
        """Make a change. It is finished and told even if the future is cancelled."""
        told: asyncio.Future[_T] = self._loop.create_future()
        self._waiting.append((change, told))
        self._go_on()
        return told

    def wake(self) -> None:
        """Tick. Calls do not pile up while the store is slow."""
        if not self._waiting:
            self.do(lambda: None)

    def close(self) -> None:
        """Tick no more."""
        self._closed = True
        for pending in (self._timer, *self._thoughts):
            if pending is not None:
                pending.cancel()

    def _go_on(self) -> None:
        while self._waiting and not self.busy:
            self.busy, (change, told) = True, self._waiting.popleft()
            done = self._call(partial(self._change, change))
            if done.done():
                self._end(told, done)
            else:
                done.add_done_callback(partial(self._end, told))
                done.add_done_callback(lambda _: self._go_on())

    def _change(self, change: Callable[[], _T]) -> _T:
        try:
            return change()
        finally:
            try:
                self._jobs += [] if self._closed else self._driven.tick(self._loop.time())
                self._failing = False
            except Exception as error:
                if not self._failing:
                    log.error(
                        "%s%s", self._prefix, error, exc_info=not isinstance(error, EscaleError)
                    )
                self._failing = True

    def _end(self, told: "asyncio.Future[_T]", done: "asyncio.Future[_T]") -> None:
        try:
            if not (self._closed or done.cancelled()):
                self._start_bots()
                self._set_timer()
                self._driven.tell()
        finally:
            self.busy = False
            if done.cancelled():
                told.cancel()
            elif (error := done.exception()) is not None and not told.done():
                told.set_exception(error)
            elif not told.done():
                told.set_result(done.result())

    def _start_bots(self) -> None:
        while self._jobs:
            thought = asyncio.ensure_future(self._think(job := self._jobs.pop()))
            self._thoughts.add(thought)
            thought.add_done_callback(partial(self._take_back, job))

    def _take_back(self, job: BotJob, thought: "asyncio.Future[object]") -> None:
        self._thoughts.discard(thought)
        if not thought.cancelled():
            self.do(partial(self._driven.finish, job))

    def _set_timer(self) -> None:
        """An earlier timer is left to go off, which costs less than moving it at each change."""
        due = self._loop.time() + _RETRY_SECONDS if self._failing else self._driven.wake_at
        if due is not None and due < self._timer_at:
            if self._timer is not None:
                self._timer.cancel()
            self._timer, self._timer_at = self._loop.call_at(due, self._ring), due

    def _ring(self) -> None:
        self._timer, self._timer_at = None, math.inf
        self.wake()
