"""What screens have in common."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from escale_core.display import Language
from escale_tk.files import Unsaved
from escale_tk.screens.navigation import Navigator
from escale_tk.widgets.board import BoardView
from escale_tk.widgets.clock import Clock
from escale_tk.widgets.controls import short, unbroken
from escale_tk.widgets.harbour import Harbour
from escale_tk.window import Page


class Screen(Page):
    """Fills the window. Its timers are cancelled when it closes."""

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav.window.root)
        self.nav = nav
        self.window = nav.window
        self.clock = Clock(self)
        self.arriving = False  # Whether it is waiting to be let in at a table.

    @property
    def say(self) -> Language:
        return self.window.say

    @property
    def unit(self) -> int:
        """The height of a line of text, in pixels. It grows with the window."""
        return self.window.theme.unit

    def leave(self) -> Unsaved | None:
        """Called before the screen closes. Returns a game that is not fully saved, and why."""
        return None

    def key(self, key: str) -> None:
        if key == "Escape":
            self.nav.home()

    def key_repeated(self, key: str) -> None:
        if key in ("Left", "Right"):
            self.key(key)

    def button(
        self, parent: tk.Misc, label: str, command: Callable[[], object], *, main: bool = False
    ) -> ttk.Button:
        style = "Main.TButton" if main else "TButton"
        button = ttk.Button(parent, text=label, command=command, style=style)
        if main:
            self.first = button
        return button

    def card(self, title: str) -> ttk.Frame:
        """A sheet of paper before the harbour, for a screen with no board."""
        self.configure(style="Cloth.TFrame")
        card = ttk.Frame(self, padding=(self.unit * 3 // 4, self.unit // 2))
        card.place(relx=0.5, rely=0.5, anchor="center")
        Harbour(self, self.unit).carry(card)
        ttk.Label(card, text=title, style="Card.TLabel").pack(anchor="w", pady=(0, self.unit // 2))
        return card


class TableScreen(Screen):
    """The board, with one line above it and a column beside it. A subclass calls `build`."""

    def __init__(self, nav: Navigator, side: int = 17, *, numbered: bool = False) -> None:
        super().__init__(nav)
        self._side, self._numbered = side, numbered

    def build(self) -> None:
        unit, side = self.unit, self._side
        self.text_width = (side - 2) * unit
        self.side = ttk.Frame(self, padding=unit * 3 // 4, width=side * unit)
        self.side.pack(side="right", fill="y")
        self.side.pack_propagate(False)
        # Of a fixed height, so that a long line never makes the board jump.
        self.top = ttk.Frame(self, style="Cloth.TFrame", height=7 * unit // 2)
        self.top.pack(fill="x")
        self.status = ttk.Label(self.top, style="Status.TLabel", anchor="center", justify="center")
        self.status.place(relwidth=1, relheight=1)
        self.top.bind("<Configure>", lambda _: self.announce(self.status["text"]))
        self.board = BoardView(self, self.window.theme, numbered=self._numbered)
        self.board.pack(fill="both", expand=True)

    def announce(self, words: str) -> None:
        """Show the line above the board, in the largest type that fits it on two rows."""
        theme, room = self.window.theme, self.top.winfo_width() - self.unit
        words = unbroken(short(words, 130))
        sizes = theme.heading, theme.bold
        fitting = (f for f in sizes if self.tk.call("font", "measure", f, words) < 1.7 * room)
        self.status.configure(text=words, font=next(fitting, theme.small), wraplength=max(room, 1))
