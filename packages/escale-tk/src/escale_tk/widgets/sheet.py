"""A column of words and buttons on paper, which scrolls if it must."""

import contextlib
import tkinter as tk
from tkinter import ttk

from escale_core.play.drawing.art import PAPER
from escale_tk.widgets.controls import unbroken

_LEAST_WIDTH = 60


def paragraph(parent: tk.Misc, words: str, style: str = "TLabel") -> ttk.Label:
    """A label that wraps at whatever width it is given. Pack it with `fill="x"`."""
    label = ttk.Label(parent, text=unbroken(words), style=style, width=1, justify="left")

    def wrap(event: "tk.Event[ttk.Label]") -> None:
        # A width of a few letters means that the layout is not done yet.
        if event.width >= _LEAST_WIDTH and str(label["wraplength"]) != str(event.width - 4):
            label.configure(wraplength=event.width - 4)

    label.bind("<Configure>", wrap)
    return label


class Sheet(ttk.Frame):
    """Put widgets in `body`, then call `listen`. The wheel scrolls it, as does the focus."""

    def __init__(self, parent: tk.Misc, unit: int) -> None:
        super().__init__(parent)
        self._unit = unit
        self.canvas = canvas = tk.Canvas(self, background=PAPER, highlightthickness=0)
        canvas.configure(width=1, height=1, yscrollincrement=1, yscrollcommand=self._scrolled)
        self._bar = ttk.Scrollbar(self, command=self._drag, takefocus=False)
        canvas.pack(side="left", fill="both", expand=True)
        self.body = ttk.Frame(canvas, padding=(unit * 3 // 4, unit // 2, unit, unit // 2))
        self._item = canvas.create_window(0, 0, window=self.body, anchor="nw")
        for widget in (canvas, self.body):
            widget.bind("<Configure>", self._fit)
        for event in ("<MouseWheel>", "<Button-4>", "<Button-5>"):
            self.bind(event, self._wheel)
        with contextlib.suppress(tk.TclError):  # Tk 8.6 sends the wheel's event instead.
            self.bind("<TouchpadScroll>", self.glide)
        self._followed: tuple[str, int, int] | None = None
        self.bind("<FocusIn>", lambda event: self._see(event.widget))
        self.bind("<Configure>", self._follow)

    def listen(self, widget: tk.Misc | None = None) -> None:
        """Make every widget that is now on the sheet answer the wheel and follow the focus."""
        widget = widget or self.canvas
        if str(self) not in widget.bindtags():
            widget.bindtags((*widget.bindtags(), str(self)))
        for child in widget.winfo_children():
            self.listen(child)

    def scroll(self, lines: float) -> None:
        """Scroll down by this many lines, or up if it is below zero."""
        self.canvas.yview_scroll(round(lines * self._unit), "units")

    def glide(self, event: "tk.Event[tk.Misc]") -> None:
        """Follow two fingers on a touchpad. The low 16 bits of `delta` are pixels up, signed."""
        up = (event.delta + 0x8000) % 0x10000 - 0x8000
        self.canvas.yview_scroll(-up, "units")

    def _drag(self, verb: str, amount: str, what: str = "") -> None:
        if what == "units":
            self.scroll(2 * float(amount))
        else:
            self.canvas.yview(verb, amount, *([what] if what else []))

    def _fit(self, _: object) -> None:
        canvas = self.canvas
        canvas.itemconfigure(self._item, width=canvas.winfo_width())
        height = max(self.body.winfo_reqheight(), canvas.winfo_height())
        canvas.configure(scrollregion=(0, 0, 1, height))

    def _follow(self, _: object) -> None:
        """Words that wrap late may push the button that has the keyboard out of sight."""
        focus = self.focus_lastfor()
        if focus is None or not str(focus).startswith(f"{self.body}."):
            return
        # Scrolling also comes here, and must not be undone.
        if self._place_of(focus) != self._followed:
            self._see(focus)

    def _place_of(self, widget: tk.Misc) -> tuple[str, int, int]:
        return str(widget), self._depth(widget), self.body.winfo_height()

    def _depth(self, widget: tk.Misc) -> int:
        return widget.winfo_rooty() - self.body.winfo_rooty()

    def _scrolled(self, first: float, last: float) -> None:
        self._bar.set(first, last)
        # Over the margin, so that its coming and going does not wrap the words anew.
        if float(last) - float(first) < 1 and self.canvas.winfo_height() > 1:
            self._bar.place(relx=1, relheight=1, anchor="ne")
        else:
            self._bar.place_forget()

    def _wheel(self, event: "tk.Event[tk.Misc]") -> None:
        self.scroll(-2 if event.num == 4 or (event.num != 5 and event.delta > 0) else 2)

    def _see(self, widget: tk.Misc | None) -> None:
        if not isinstance(widget, ttk.Button):
            return
        self._followed = self._place_of(widget)
        top = self._depth(widget) - self.canvas.canvasy(0)
        below = top + widget.winfo_height() - self.canvas.winfo_height()
        if top < 0:
            self.scroll(top / self._unit - 6)
        elif below > 0:
            self.scroll(below / self._unit + 3)
