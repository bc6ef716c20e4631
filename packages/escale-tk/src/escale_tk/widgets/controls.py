"""Small controls that several screens use."""

import re
import tkinter as tk
from collections.abc import Callable, Mapping
from functools import partial
from tkinter import ttk
from typing import Generic, TypeVar

from escale_core.play.drawing.art import CLOTH, INK, PAPER
from escale_tk.widgets.theme import MUTED, Theme

_T = TypeVar("_T")


def short(name: str, most: int = 18) -> str:
    """A name or message cut to `most` letters, with nothing in it that Tk cannot show."""
    name = re.sub("[\ud800-\udfff]", "\ufffd", name)  # Tk raises an error on a lone surrogate.
    return name if len(name) <= most else name[: most - 1] + "…"


def unbroken(words: str) -> str:
    """Keep French punctuation, and a sentence's last number, off the start of a line."""
    return re.sub(r" (?=[:;!?»%]|\d+\.$)|(?<=«) ", "\u00a0", words)


class Pills(ttk.Frame, Generic[_T]):
    """One choice among a few, side by side."""

    def __init__(
        self,
        parent: tk.Misc,
        choices: Mapping[_T, str],
        value: _T,
        on_change: Callable[[_T], object],
    ) -> None:
        super().__init__(parent)
        self._on_change = on_change
        self.buttons = {
            choice: ttk.Button(
                self, text=label, style="Pill.Toolbutton", command=partial(self._choose, choice)
            )
            for choice, label in choices.items()
        }
        for button in self.buttons.values():
            button.pack(side="left", padx=(0, 4), fill="y")
        self.select(value)

    def select(self, value: _T) -> None:
        self.value = value
        for choice, button in self.buttons.items():
            button.state(["selected" if choice == value else "!selected"])

    def _choose(self, value: _T) -> None:
        self.select(value)
        self._on_change(value)


class ProgressBar(ttk.Progressbar):
    """Shows how much of a task is done, or only that it is running."""

    def show(self, share: float | None) -> None:
        if share is None:
            self.configure(mode="indeterminate")
            self.step()
        else:
            self.configure(mode="determinate", value=100 * share)


class Prose(ttk.Frame):
    """Text to read, which scrolls if it must. Its styles are `heading`, `bold` and `note`."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent)
        self.text = text = tk.Text(
            self, wrap="word", font=theme.body, background=PAPER, foreground=INK, relief="flat",
            highlightthickness=0, width=1, height=1, cursor="arrow", state="disabled",
            takefocus=True, spacing3=theme.unit // 8, yscrollcommand=self._scrolled,
        )  # fmt: skip
        text.tag_configure(
            "heading", font=theme.bold, foreground=CLOTH, spacing1=theme.unit * 2 // 3
        )
        text.tag_configure("bold", font=theme.bold)
        text.tag_configure("note", font=theme.small, foreground=MUTED, spacing1=theme.unit // 4)
        for key, lines in (("<Up>", -2), ("<Down>", 2)):
            text.bind(key, partial(self._scroll, lines))
        self._bar = ttk.Scrollbar(self, command=text.yview)
        text.pack(side="left", fill="both", expand=True)

    def add(self, words: str, *styles: str, picture: object = None) -> None:
        self.text.configure(state="normal")
        start = self.text.index("end-1c")
        if picture is not None:
            self.text.image_create("end", image=str(picture))
        self.text.insert("end", unbroken(words))
        for style in styles:
            self.text.tag_add(style, start, "end-1c")
        self.text.configure(state="disabled")

    def clear(self) -> None:
        self.text.configure(state="normal")
        self.text.delete("1.0", "end")
        self.text.configure(state="disabled")

    def _scroll(self, lines: int, _: object) -> str:
        self.text.yview_scroll(lines, "units")
        return "break"

    def _scrolled(self, first: float, last: float) -> None:
        self._bar.set(first, last)
        if float(last) - float(first) < 1:
            self._bar.pack(side="right", fill="y", before=self.text)
        else:
            self._bar.pack_forget()
