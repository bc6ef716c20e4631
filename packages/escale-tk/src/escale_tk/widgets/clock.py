"""Callbacks that end with the widget that asked for them."""

import threading
import time
import tkinter as tk
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

_T = TypeVar("_T")
_FRAME_MS = 16


class Clock:
    def __init__(self, owner: tk.Misc) -> None:
        self._owner = owner
        self._pending: set[str] = set()
        self._stopped = False
        owner.bind("<Destroy>", self._stop, add=True)

    def after(self, milliseconds: int, callback: Callable[[], object]) -> str:
        def fire() -> None:
            self._pending.discard(name)
            callback()

        name = "" if self._stopped else self._owner.after(milliseconds, fire)
        self._pending.add(name)
        return name

    def cancel(self, name: str | None) -> None:
        if name and name in self._pending:
            self._pending.remove(name)
            self._owner.after_cancel(name)

    def every_frame(self, callback: Callable[[float], object]) -> None:
        """Call back with the seconds since the last frame."""

        def frame(last: float) -> None:
            now = time.monotonic()
            # After a long stall, as when the computer slept, no move may go by unseen.
            callback(min(now - last, 0.25))
            spent = round(1000 * (time.monotonic() - now))
            self.after(max(_FRAME_MS - spent, 1), lambda: frame(now))

        self.after(0, lambda: frame(time.monotonic()))

    def in_background(self, work: Callable[[], _T], then: Callable[[_T], object]) -> None:
        """Do slow work off the window's thread. An error is raised on the window's."""
        future: Future[_T] = Future()

        def poll() -> None:
            if future.done():
                then(future.result())
            else:
                self.after(_FRAME_MS, poll)

        threading.Thread(target=_fulfil, args=(future, work), daemon=True).start()
        self.after(1, poll)

    def _stop(self, event: "tk.Event[tk.Misc]") -> None:
        if event.widget is self._owner:
            self._stopped = True
            for name in list(self._pending):
                self.cancel(name)


def _fulfil(future: Future[_T], work: Callable[[], _T]) -> None:
    try:
        future.set_result(work())
    except Exception as error:
        future.set_exception(error)
