"""The list of past games."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import ttk

import escale_core as core
from escale_core.play.solo import game_words
from escale_core.play.solo.summary import Summary
from escale_tk import files
from escale_tk.model.tasks import Task
from escale_tk.screens.base import Screen
from escale_tk.screens.navigation import Navigator
from escale_tk.widgets import file_dialog
from escale_tk.widgets.controls import short
from escale_tk.widgets.input import bind_key
from escale_tk.widgets.portraits import Portraits

_AT_A_TIME = 200


class PastGamesScreen(Screen):
    """A row's id in `list` is its record's place among those that were there at first."""

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        library = nav.library
        self._records = library.by_start(nav.shelf.records(), by_name=True)
        self._rows = {record: str(index) for index, record in enumerate(self._records)}
        self._read_so_far: dict[str, Summary | None] = {}
        self._selected = "0"
        self._timer: str | None = None
        self._portraits = Portraits(self)
        self.build()
        records = self._records
        order = Task(lambda _: library.reading_order(records))
        self.clock.when_done(order, lambda: self._read(order.result()))

    def build(self) -> None:
        say, unit = self.say, self.unit
        card = self.card(say("Past games"))
        frame = ttk.Frame(card)
        frame.pack(pady=(0, unit // 2))
        ttk.Style(self).configure("Past.Treeview", rowheight=unit * 9 // 4, indent=0)
        columns = {say("Players"): 13, say("When"): 8.4, say("Result"): 9.4, "": 7.7}
        self.list = ttk.Treeview(
            frame, columns=("0", "1", "2", "3"), height=9, style="Past.Treeview"
        )
        self.list.configure(selectmode="browse")
        self.list.column("#0", width=36 * unit // 5)
        for column, (heading, width) in enumerate(columns.items()):
            self.list.heading(column, text=heading, anchor="w")
            self.list.column(column, width=round(width * unit))
        bar = ttk.Scrollbar(frame, command=self.list.yview)
        self.list.configure(yscrollcommand=bar.set)
        self.list.pack(side="left")
        bar.pack(side="left", fill="y")
        bind_key(self.list, "<Return>", self._open)
        bind_key(self.list, "<Delete>", self._ask_to_remove)
        self.list.bind("<Double-1>", self._double_click)
        self.list.bind("<<TreeviewSelect>>", lambda _: self._offer())
        self._opener = self.button(card, say("Open"), self._open, main=True)
        replay = self.button(card, say("Replay"), partial(self._open_with, self.nav.watch))
        self._actions = self._opener, replay, self.button(card, say("Remove"), self._ask_to_remove)
        for button in self._actions:
            button.pack(side="right", padx=(unit // 3, 0), ipadx=unit // 2)
        self.button(card, say("Main menu"), self.nav.home).pack(side="left")
        self.button(card, say("Open a file..."), self._open_file).pack(side="left", padx=unit // 3)
        self._empty = ttk.Label(frame, text=say("No games yet."), background="white")
        self.first = self.list
        self.clock.cancel(self._timer)
        self._fill(0)
        self._select(self._selected if self.list.exists(self._selected) else None)

    @property
    def _record(self) -> str | None:
        return next((self._records[int(row)] for row in self.list.selection()), None)

    def _fill(self, start: int) -> None:
        """Add the rows some at a time, so that the window is not held up."""
        for record in self._records[start : start + _AT_A_TIME]:
            if record in self._rows:
                self.list.insert("", "end", self._rows[record])
                self._describe(record)
        if start + _AT_A_TIME < len(self._records):
            self._timer = self.clock.after(10, lambda: self._fill(start + _AT_A_TIME))

    def _read(self, batches: list[list[str]]) -> None:
        """Read the first batch of records, fill in their rows, and go on to the next."""
        summaries = self.nav.library.summaries
        if not batches:
            Task(lambda _: summaries.save())
            return
        batch = batches[0]
        task = Task(lambda _: [summaries.of(record) for record in batch])

        def show() -> None:
            for record, summary in zip(batch, task.result(), strict=True):
                self._read_so_far[record] = summary
                if record in self._rows and self.list.exists(self._rows[record]):
                    self._describe(record)
            self._offer()
            self._read(batches[1:])

        self.clock.when_done(task, show)

    def _describe(self, record: str) -> None:
        say, now, row = self.say, self.window.settings.now, self._rows[record]
        if (game := self._read_so_far.get(record)) is None:
            state = say("Damaged") if record in self._read_so_far else say("Reading...")
            self.list.item(row, values=(short(record, 26), "", state, ""))
            return
        names = game_words.names(game, now)
        if game.winner is None:
            result = say("Unfinished")
        else:
            result = say("{name} wins!", name=short(names[game.winner], 10))
        listed = short(", ".join(short(name, 10) for name in names), 27)
        values = listed, game_words.when(game, say), result, game_words.kind(game, say)
        faces = self._portraits(game_words.faces(game, now), 1.7 * self.unit)
        self.list.item(row, values=values, image=str(faces))

    def _select(self, row: str | None) -> None:
        if row := row or next(iter(self.list.get_children()), None):
            self.list.selection_set(row)
            self.list.focus(row)
            self.list.see(row)
        else:
            self._empty.place(relx=0.5, rely=0.5, anchor="center")
        self._offer()

    def _offer(self) -> None:
        """Suit the buttons to the game that is selected."""
        say, record = self.say, self._record
        for button in self._actions:
            button.state(["disabled" if record is None else "!disabled"])
        label = say("Open")
        if record is not None:
            self._selected = self._rows[record]
            if (game := self._read_so_far.get(record)) is not None:
                label = say("Continue") if game.winner is None else say("Review")
        self._opener.configure(text=label)

    def _double_click(self, event: "tk.Event[ttk.Treeview]") -> None:
        if self.list.identify_region(event.x, event.y) in ("cell", "tree"):
            self._open()

    def _open_file(self) -> None:
        if path := file_dialog.choose_record(self.window.root, self.say):
            self.nav.open(path)

    def _open(self) -> None:
        if (record := self._record) is None:
            return
        game = self._read_so_far.get(record)
        if game is not None and game.winner is not None:
            self._open_with(self.nav.review)
        else:
            self.nav.open(self.nav.shelf.path(record), resume=game is not None)

    def _open_with(self, show: Callable[[core.Game, Path], object]) -> None:
        if (record := self._record) is not None:
            task = files.start_reading(path := self.nav.shelf.path(record))
            files.when_read(self.window, task, lambda opened: show(opened.game, path))

    def _ask_to_remove(self) -> None:
        if (record := self._record) is None:
            return
        say, cells = self.say, self.list.set(self._rows[record])
        about = "\n".join(str(cell) for cell in cells.values() if cell)
        words = say("It will no longer count, and cannot be brought back.")
        if (
            (game := self._read_so_far.get(record))
            and game.day
            and game.begun
            and not game.practice
        ):
            words += " " + say("No other try at that day's game will count instead.")
        self.window.ask(
            say("Remove this game?"),
            f"{about}\n\n{words}",
            [(say("Cancel"), None), (say("Remove"), partial(self._remove, record))],
        )

    def _remove(self, record: str) -> None:
        say, library, players = self.say, self.nav.library, self.window.settings.now.players
        task = Task(lambda _: library.remove(record, players))

        def finish() -> None:
            try:
                task.result()
            except core.SaveError as error:
                self.window.tell(say("This game cannot be removed"), say.explain(error))
                return
            if (row := self._rows.pop(record, None)) is not None and self.list.exists(row):
                neighbour = self.list.next(row) or self.list.prev(row)
                self.list.delete(row)
                self._select(neighbour)

        self.clock.when_done(task, finish)
