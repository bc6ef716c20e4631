"""The first screen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import ttk

import attrs

import escale_core as core
from escale_core.display import Scene
from escale_tk.model.saved_games import Summaries
from escale_tk.model.tasks import QUICK_SECONDS, Task
from escale_tk.screens.base import TableScreen
from escale_tk.screens.navigation import Navigator

_EXAMPLE_TRACK = {2: None, 5: 0, 6: None, 11: None, 12: 1, 17: None, 19: 2, 24: 3, 26: None}


class HomeScreen(TableScreen):
    def __init__(self, nav: Navigator, summaries: Summaries) -> None:
        super().__init__(nav)
        say, unit = self.say, self.unit
        self.top.pack_forget()
        view = core.Game.new(list("1234"), seed=0).view()
        example = attrs.evolve(view, reserve=(0, 1, 0, 0), centre=(1, 0, 1, 0), die=5)
        self.board.show(Scene.of(example, _EXAMPLE_TRACK))

        column = ttk.Frame(self.side)
        column.place(relwidth=1, rely=0.5, anchor="w")
        ttk.Label(column, text="Escale", style="Title.TLabel").pack()
        motto = say("Race round the ring, face down. Can you remember which discs are yours?")
        ttk.Label(column, text=motto, wraplength=self.text_width, justify="center").pack(
            pady=(0, unit)
        )
        entries: list[tuple[str, Callable[[], object]]] = [
            (
                say("Play against two bots"),
                partial(nav.new_game, self.window.settings.now.quick_table),
            ),
            (say("Learn to play"), nav.tutorial),
            (say("Choose the players"), nav.set_up),
            (say("Past games"), nav.past_games),
            (say("Rules"), nav.rules),
            (say("Settings"), nav.edit_settings),
        ]
        search = Task(lambda _: (summaries.to_continue(core.saved_games()) or [None])[0])
        if not search.is_done(QUICK_SECONDS):
            # The button's place is kept, so that no other button moves under the pointer later.
            late = ttk.Button(column, text=say("Reading your games..."), state="disabled")
            late.pack(fill="x", pady=unit // 5)
            self.clock.when_done(search, lambda: self._offer(late, search.result()))
        elif unfinished := search.result():
            entries.insert(0, (say("Continue"), partial(nav.open, unfinished, resume=True)))
        elif not core.saved_games():  # Newcomers are led to the tutorial first.
            entries.insert(0, entries.pop(1))
        for number, (label, command) in enumerate(entries):
            self.button(column, label, command, main=not number).pack(fill="x", pady=unit // 5)

    def _offer(self, button: ttk.Button, unfinished: Path | None) -> None:
        if unfinished is None:
            button.configure(text=self.say("No game to continue"))
        else:
            resume = partial(self.nav.open, unfinished, resume=True)
            button.configure(text=self.say("Continue"), command=resume, state="normal")

    def key(self, key: str) -> None:
        """Ignore Escape, since this is the main menu already."""
