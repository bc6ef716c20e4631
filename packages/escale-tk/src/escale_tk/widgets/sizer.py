"""The window's size, and the size of text that goes with it."""

import tkinter as tk
from collections.abc import Callable

from escale_core.play.kept_settings import KeptSettings
from escale_tk.widgets.clock import Clock
from escale_tk.widgets.theme import ROOM, ZOOMS, units

_USUAL = 58, 40  # In units of the system's usual text.
_SETTLE_MS = 120


class Sizer:
    """Opens the window at the size that it last had, and calls `on_zoom` when another is due.

    Attributes:
        zoom: The largest of `ZOOMS` that leaves a screen its `ROOM`.
    """

    def __init__(
        self, root: tk.Tk, settings: KeptSettings, on_zoom: Callable[[float], object]
    ) -> None:
        self._root, self._settings, self._on_zoom = root, settings, on_zoom
        self._units = units(root)
        self._clock = Clock(root)
        self._timer: str | None = None
        now, screen = settings.now, (root.winfo_screenwidth(), root.winfo_screenheight())
        most = screen[0], screen[1] * 9 // 10  # The rest is for the title bar and the task bar.
        least = [min(ROOM[axis] * self._units[ZOOMS[0]], most[axis]) for axis in (0, 1)]
        width, height = (
            max(least[axis], min(stored or _USUAL[axis] * self._units[1], most[axis]))
            for axis, stored in enumerate((now.window_width, now.window_height))
        )
        self._size = self._opened_at = width, height
        self.zoom = self._zoom_for(*(screen if now.full_screen else self._size))
        root.geometry(f"{width}x{height}")
        root.minsize(least[0], least[1])
        if now.full_screen:
            self.fill_screen()
        root.bind("<Configure>", self._on_resize, add=True)

    def fill_screen(self) -> None:
        """Enter or leave full screen, as the settings say."""
        self._root.attributes("-fullscreen", self._settings.now.full_screen)

    def remember(self) -> None:
        """Save the size, if it has changed. The window is closing, so a failure is let go."""
        if self._size != self._opened_at:
            self._settings.change_quietly(window_width=self._size[0], window_height=self._size[1])

    def _zoom_for(self, width: int, height: int) -> float:
        most = min(width / ROOM[0], height / ROOM[1])
        return max((zoom for zoom, unit in self._units.items() if unit <= most), default=ZOOMS[0])

    def _on_resize(self, event: "tk.Event[tk.Misc]") -> None:
        if event.widget is self._root:
            self._clock.cancel(self._timer)
            self._timer = self._clock.after(_SETTLE_MS, self._settle)

    def _settle(self) -> None:
        size = self._root.winfo_width(), self._root.winfo_height()
        if not self._settings.now.full_screen:
            self._size = size
        if (zoom := self._zoom_for(*size)) != self.zoom:
            self.zoom = zoom
            self._on_zoom(zoom)
