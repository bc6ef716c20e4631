"""The first screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import ttk
from typing import TYPE_CHECKING

import attrs

import escale_core as core
from escale_tk.model.scene import still
from escale_tk.model.tasks import MOMENT, Task
from escale_tk.screens.base import TableScreen

if TYPE_CHECKING:
    from escale_tk.app import App

_SHOWPIECE = {2: None, 5: 0, 6: None, 11: None, 12: 1, 17: None, 19: 2, 24: 3, 26: None}


class HomeScreen(TableScreen):
    def __init__(self, app: "App") -> None:
        super().__init__(app)
        say, unit = self.say, self.unit
        self.top.pack_forget()
        view = core.Game.new(list("1234"), seed=0).view()
        showpiece = attrs.evolve(view, reserve=(0, 1, 0, 0), centre=(1, 0, 1, 0), die=5)
        self.board.show(still(showpiece, _SHOWPIECE))

        column = ttk.Frame(self.side)
        column.place(relwidth=1, rely=0.5, anchor="w")
        ttk.Label(column, text="Escale", style="Title.TLabel").pack()
        motto = say("Race round the ring, face down. Can you remember which discs are yours?")
        ttk.Label(column, text=motto, wraplength=self.text_width, justify="center").pack(
            pady=(0, unit)
        )
        entries: list[tuple[str, Callable[[], object]]] = [
            (say("Play against two bots"), app.quick_game),
            (say("Learn to play"), app.tutorial),
            (say("Choose the players"), app.set_up),
            (say("Past games"), app.past_games),
            (say("Rules"), app.rules),
            (say("Settings"), app.edit_settings),
        ]
        summaries = app.summaries
        search = Task(lambda _: summaries.to_continue())
        if not search.is_done(MOMENT):
            # The button's place is kept, so that no other button moves under the pointer later.
            late = ttk.Button(column, text=say("Reading your games..."), state="disabled")
            late.pack(fill="x", pady=unit // 5)
            self.clock.when_done(search, lambda: self._offer(late, search.result()))
        elif unfinished := search.result():
            entries.insert(0, (say("Continue"), partial(app.open, unfinished, "resume")))
        elif not core.saved_games():  # Newcomers are led to the tutorial first.
            entries.insert(0, entries.pop(1))
        for number, (label, command) in enumerate(entries):
            self.button(column, label, command, main=not number).pack(fill="x", pady=unit // 5)

    def _offer(self, button: ttk.Button, unfinished: Path | None) -> None:
        if unfinished is None:
            button.configure(text=self.say("No game to continue"))
        else:
            resume = partial(self.app.open, unfinished, "resume")
            button.configure(text=self.say("Continue"), command=resume, state="normal")

    def key(self, key: str) -> None:
        """Escape has nowhere further to go."""
