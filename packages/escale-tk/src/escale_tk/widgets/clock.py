"""Callbacks that end with the widget that asked for them."""

import time
import tkinter as tk
from collections.abc import Callable
from typing import Any

from escale_tk.model.tasks import Task

_FRAME_MS = 16


class Clock:
    def __init__(self, owner: tk.Misc) -> None:
        self._owner = owner
        # The root holds the callbacks. If a callback destroyed the widget that held it, Tkinter
        # could give its name to a new callback, and then delete that one by mistake.
        self._root: tk.Misc = owner.nametowidget(".")
        self._pending: set[str] = set()
        self._tasks: set[Task[Any]] = set()
        self._stopped = False
        owner.bind("<Destroy>", self._stop, add=True)

    def after(self, milliseconds: int, callback: Callable[[], object]) -> str:
        def fire() -> None:
            self._pending.discard(name)
            callback()

        name = "" if self._stopped else self._root.after(milliseconds, fire)
        self._pending.add(name)
        return name

    def cancel(self, name: str | None) -> None:
        if name and name in self._pending:
            self._pending.remove(name)
            self._root.after_cancel(name)

    def every_frame(self, callback: Callable[[float], object]) -> None:
        """Call back with the seconds since the last frame."""

        def frame(last: float) -> None:
            now = time.monotonic()
            # After a long stall, as when the computer slept, no move may go by unseen.
            callback(min(now - last, 0.25))
            if not self._stopped:
                # Tk draws only when no timer is due, which on a slow machine may be never.
                self._root.update_idletasks()
            spent = round(1000 * (time.monotonic() - now))
            self.after(max(_FRAME_MS - spent, 1), lambda: frame(now))

        self.after(0, lambda: frame(time.monotonic()))

    def when_done(
        self,
        task: Task[Any],
        then: Callable[[], object],
        meanwhile: Callable[[float | None], object] | None = None,
    ) -> None:
        """Call `then` when the task ends. Until then, give its progress to `meanwhile`."""

        def poll() -> None:
            if task.is_done():
                self._tasks.discard(task)
                then()
                return
            if meanwhile is not None:
                meanwhile(task.share)
            self.after(_FRAME_MS, poll)

        self._tasks.add(task)
        self.after(1, poll)

    def _stop(self, event: "tk.Event[tk.Misc]") -> None:
        if event.widget is self._owner:
            self._stopped = True
            for name in list(self._pending):
                self.cancel(name)
            while self._tasks:
                self._tasks.pop().cancel()
