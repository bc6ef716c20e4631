"""The list of past games."""

import tkinter as tk
from datetime import datetime
from pathlib import Path
from tkinter import ttk

import escale_core as core
from escale_tk.model.saved_games import Summaries, Summary, reading_order
from escale_tk.model.tasks import Task
from escale_tk.screens.base import Screen
from escale_tk.screens.navigation import Navigator
from escale_tk.widgets import file_dialog
from escale_tk.widgets.controls import short
from escale_tk.widgets.input import bind_key

_AT_A_TIME = 200


class PastGamesScreen(Screen):
    def __init__(self, nav: Navigator, summaries: Summaries) -> None:
        super().__init__(nav)
        say, unit = self.say, self.unit
        self._summaries = summaries
        self._paths = core.saved_games()
        self._rows = {path: str(index) for index, path in enumerate(self._paths)}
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
        bind_key(self.list, "<Return>", self._open)
        self.list.bind("<Double-1>", self._double_click)
        opener = self.button(card, say("Open"), self._open, main=True)
        opener.pack(side="right", ipadx=2 * unit)
        self.button(card, say("Open a file..."), self._open_file).pack(side="right", padx=unit // 2)
        self.button(card, say("Main menu"), nav.home).pack(side="left")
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
        """Add the rows by file name, some at a time, so that the window is not held up."""
        for path in self._paths[start : start + _AT_A_TIME]:
            values = "", short(path.name, 40), self.say("Reading...")
            self.list.insert("", "end", self._rows[path], values=values)
        if start + _AT_A_TIME < len(self._paths):
            self.clock.after(10, lambda: self._fill(start + _AT_A_TIME))
        else:
            self._read(reading_order(self._paths))

    def _read(self, batches: list[list[Path]]) -> None:
        """Read the first batch of records, fill in their rows, and go on to the next."""
        batch, summaries = batches[0], self._summaries
        task = Task(lambda _: [summaries.of(path) for path in batch])

        def show() -> None:
            for path, summary in zip(batch, task.result(), strict=True):
                self.list.item(self._rows[path], values=self._describe(path, summary))
            if len(batches) > 1:
                self._read(batches[1:])

        self.clock.when_done(task, show)

    def _describe(self, path: Path, summary: Summary | None) -> tuple[str, str, str]:
        say = self.say
        if summary is None:
            return "", short(path.name, 40), say("Damaged")
        names = summary.players
        if summary.winner is None:
            result = say("Unfinished")
        else:
            result = say("{name} wins!", name=short(names[summary.winner], 12))
        players = ", ".join(short(name, 40 // len(names) - 2) for name in names)
        return f"{datetime.fromtimestamp(summary.played):%Y-%m-%d %H:%M}", players, result

    def _double_click(self, event: "tk.Event[ttk.Treeview]") -> None:
        if self.list.identify_region(event.x, event.y) == "cell":
            self._open()

    def _open_file(self) -> None:
        if path := file_dialog.choose_record(self.window.root, self.say):
            self.nav.open(path)

    def _open(self) -> None:
        for index in self.list.selection():
            self.nav.open(self._paths[int(index)])
