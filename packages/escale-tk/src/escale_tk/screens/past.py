"""The list of past games."""

import tkinter as tk
from pathlib import Path
from tkinter import ttk
from typing import TYPE_CHECKING

import escale_core as core
from escale_tk.model import shelf
from escale_tk.screens.base import Screen
from escale_tk.widgets.controls import short

if TYPE_CHECKING:
    from escale_tk.app import App

_AT_A_TIME = 10


class PastGamesScreen(Screen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        say, unit = self.say, self.unit
        self._paths = core.saved_games()
        card = self.card(say("Past games"))
        frame = ttk.Frame(card)
        frame.pack(pady=(0, unit // 2))
        columns = {say("When"): 9, say("Players"): 19, say("Result"): 10}
        self.list = ttk.Treeview(frame, columns=("0", "1", "2"), show="headings", height=10)
        self.list.configure(selectmode="browse")
        for column, (heading, width) in enumerate(columns.items()):
            self.list.heading(column, text=heading, anchor="w")
            self.list.column(column, width=width * unit)
        bar = ttk.Scrollbar(frame, command=self.list.yview)
        self.list.configure(yscrollcommand=bar.set)
        self.list.pack(side="left")
        bar.pack(side="left", fill="y")
        self.list.bind("<Return>", lambda _: self._open())
        self.list.bind("<Double-1>", self._double_click)
        opener = self.button(card, say("Open"), self._open, main=True)
        opener.pack(side="right", ipadx=2 * unit)
        self.button(card, say("Open a file..."), app.open_file).pack(side="right", padx=unit // 2)
        self.button(card, say("Main menu"), app.home).pack(side="left")
        self.first = self.list
        if self._paths:
            self._fill(0)
            self.list.selection_set("0")
            self.list.focus("0")
        else:
            opener.state(["disabled"])
            ttk.Label(frame, text=say("No games yet."), background="white").place(
                relx=0.5, rely=0.5, anchor="center"
            )

    def _fill(self, start: int) -> None:
        """A few rows at a time, so that years of games do not hold up the window."""
        for index, path in enumerate(self._paths[start : start + _AT_A_TIME], start):
            self.list.insert("", "end", str(index), values=self._describe(path))
        if start + _AT_A_TIME < len(self._paths):
            self.clock.after(10, lambda: self._fill(start + _AT_A_TIME))

    def _describe(self, path: Path) -> tuple[str, str, str]:
        say = self.say
        try:
            saved = shelf.read(path)
        except (core.RecordError, OSError):
            return "", path.name, say("Damaged")
        game, names = saved.game, saved.game.board.players
        if game.winner is None:
            result = say("Unfinished")
        else:
            result = say("{name} wins!", name=short(names[game.winner], 12))
        players = ", ".join(short(name, 40 // len(names) - 2) for name in names)
        return f"{saved.played:%Y-%m-%d %H:%M}", players, result

    def _double_click(self, event: "tk.Event[ttk.Treeview]") -> None:
        if self.list.identify_region(event.x, event.y) == "cell":
            self._open()

    def _open(self) -> None:
        for index in self.list.selection():
            self.app.open(self._paths[int(index)])
