"""A percentage, chosen in tens."""

import tkinter as tk
from collections.abc import Callable
from functools import partial

from escale_core.play.drawing.art import INK, PAPER
from escale_tk.widgets.input import bind_key
from escale_tk.widgets.theme import FOCUS, SAND, TEAL, Theme

_STEP = 10


class Slider(tk.Canvas):
    """Ten rising bars, set by a click, a drag, or the left and right arrows."""

    def __init__(
        self, parent: tk.Misc, theme: Theme, value: int, on_change: Callable[[int], object]
    ) -> None:
        unit = theme.unit
        super().__init__(
            parent, width=14 * unit, height=3 * unit // 2, background=PAPER, takefocus=True,
            highlightthickness=max(unit // 7, 2), highlightbackground=PAPER, highlightcolor=FOCUS,
            cursor="hand2",
        )  # fmt: skip
        self.value, self._theme, self._on_change = value, theme, on_change
        self.bind("<Button-1>", self._point)
        self.bind("<B1-Motion>", self._point)
        bind_key(self, "<Left>", lambda: self._choose(self.value - _STEP))
        bind_key(self, "<Right>", lambda: self._choose(self.value + _STEP))
        bind_key(self, "<Up>", partial(self._walk, self.tk_focusPrev))
        bind_key(self, "<Down>", partial(self._walk, self.tk_focusNext))
        self._draw()

    def _walk(self, neighbour: Callable[[], tk.Misc | None]) -> None:
        (neighbour() or self).focus_set()

    def _point(self, event: "tk.Event[tk.Canvas]") -> None:
        self.focus_set()
        self._choose(round(event.x / self._theme.unit + 0.2) * _STEP)

    def _choose(self, value: int) -> None:
        if (value := max(0, min(value, 100))) != self.value:
            self.value = value
            self._draw()
            self._on_change(value)

    def _draw(self) -> None:
        unit = self._theme.unit
        self.delete("all")
        for bar in range(100 // _STEP):
            box = (bar + 0.45) * unit, (1.1 - bar * 0.085) * unit, (bar + 1.15) * unit, 1.45 * unit
            self.create_rectangle(box, width=0, fill=TEAL if bar * _STEP < self.value else SAND)
        words, font = f"{self.value}\u00a0%", self._theme.body
        self.create_text(10.7 * unit, 0.95 * unit, text=words, font=font, fill=INK, anchor="w")
