"""A question laid over the window. It runs no loop of its own, so nothing waits on it."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import ttk
from typing import Any

from escale_core.play.drawing.art import PAPER
from escale_tk.model.tasks import Task
from escale_tk.widgets.clock import Clock
from escale_tk.widgets.controls import ProgressBar, short, unbroken
from escale_tk.widgets.harbour import Harbour
from escale_tk.widgets.input import Bookmark
from escale_tk.widgets.theme import Theme

Answer = tuple[str, Callable[[], object] | None]
_MOST_LETTERS = 420  # More would push the buttons off a small window.


class Dialog(ttk.Frame):
    """Covers the window until an answer is chosen. The first is the main one."""

    def __init__(
        self, parent: tk.Misc, theme: Theme, title: str, message: str, answers: Sequence[Answer]
    ) -> None:
        super().__init__(parent, style="Cloth.TFrame")
        self.title, self.message = title, message
        self._theme, self._answers = theme, answers
        self._focus = Bookmark(parent)
        self._outcomes = [then for _, then in answers]
        self._bar: ProgressBar | None = None
        self.place(relwidth=1, relheight=1)
        self._build()
        self.update_idletasks()  # Only a widget that is on the screen can take the keyboard.
        self.buttons[0].focus_set()

    def rebuild(self) -> None:
        """Make the widgets again, at the theme's present size."""
        for child in self.winfo_children():
            child.destroy()
        self._build()
        if self._bar is not None:
            self._add_bar()

    def _build(self) -> None:
        unit, title, message = self._theme.unit, self.title, self.message
        card = tk.Frame(self, background=PAPER, padx=3 * unit // 2, pady=unit * 2 // 3)
        card.place(relx=0.5, rely=0.48, anchor="center")
        Harbour(self, unit).carry(card)
        for words, style in ((title, "Heading.TLabel"), (short(message, _MOST_LETTERS), "TLabel")):
            if words:
                label = ttk.Label(
                    card, text=unbroken(words), style=style, wraplength=26 * unit, justify="center"
                )
                label.pack(pady=(0, unit * 2 // 3))
        self.buttons: list[ttk.Button] = []
        for label_text, then in self._answers:
            style = "TButton" if self.buttons else "Main.TButton"
            button = ttk.Button(card, text=label_text, style=style, width=-26)
            button.configure(command=partial(self._answer, then))
            button.pack(fill="x", pady=unit // 6)
            # The keyboard must not wander to the screen underneath.
            for key, step in (("<Tab>", 1), ("<Down>", 1), ("<<PrevWindow>>", -1), ("<Up>", -1)):
                button.bind(key, partial(self._cycle, len(self.buttons) + step))
            self.buttons.append(button)

    def wait_for(self, task: Task[Any], then: Callable[[], object]) -> None:
        """Show the task's progress, then close and call `then`. Any answer cancels the task."""
        self._add_bar()
        Clock(self).when_done(task, partial(self._answer, then), self._show_progress)

    def _add_bar(self) -> None:
        self._bar = ProgressBar(self.buttons[0].master)
        self._bar.pack(fill="x", pady=(0, self._theme.unit * 2 // 3), before=self.buttons[0])

    def _show_progress(self, share: float | None) -> None:
        assert self._bar is not None
        self._bar.show(share)

    def hold_focus(self) -> None:
        if self.focus_lastfor() not in self.buttons:
            self.buttons[0].focus_set()

    def dismiss(self) -> None:
        """Choose the answer that does nothing, if there is one, else the first."""
        self._answer(None if None in self._outcomes else self._outcomes[0])

    def _cycle(self, index: int, _: object) -> str:
        self.buttons[index % len(self.buttons)].focus_set()
        return "break"

    def _answer(self, then: Callable[[], object] | None) -> None:
        self.destroy()
        self._focus.restore()
        if then is not None:
            then()
