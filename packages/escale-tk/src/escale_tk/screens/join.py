"""Taking a seat at someone else's table, by its link."""

import contextlib
import tkinter as tk
from functools import partial
from tkinter import ttk

import escale_core as core
from escale_core.play.solo import players
from escale_tk.screens.arrival import Arrival
from escale_tk.screens.base import Screen
from escale_tk.screens.navigation import Navigator
from escale_tk.widgets.controls import short, unbroken
from escale_tk.widgets.input import bind_key


class JoinScreen(Screen):
    def __init__(self, nav: Navigator, network: core.Network) -> None:
        super().__init__(nav)
        self._network = network
        self._arrival = Arrival(self, self._refuse)
        player = players.current(self.window.settings.now)
        self._typed = "", "" if player is None else player.name
        self.build()

    def build(self) -> None:
        say, unit = self.say, self.unit
        card = self.card(say("Join a table"))
        ttk.Label(card, text=say("The link that you were given")).pack(anchor="w")
        row = ttk.Frame(card)
        row.pack(fill="x", pady=(unit // 4, unit * 2 // 3))
        self.link = ttk.Entry(row)
        self.link.pack(side="left", fill="both", expand=True, padx=(0, unit // 2))
        self.button(row, say("Paste"), self._paste).pack(side="right")
        ttk.Label(card, text=say("What is your name?")).pack(anchor="w")
        self.name = ttk.Entry(card)
        self.name.pack(fill="x", pady=unit // 4)
        for entry, typed in zip((self.link, self.name), self._typed, strict=True):
            entry.insert(0, typed)
            bind_key(entry, "<Return>", self._join)
        # Of a fixed size, so that no button moves when a message comes.
        room = ttk.Frame(card, width=34 * unit, height=5 * unit)
        room.pack()
        self.problem = ttk.Label(room, wraplength=33 * unit)
        self.problem.place(rely=0.5, anchor="w")
        self.button(card, say("Take a seat"), self._join, main=True).pack(side="right", ipadx=unit)
        watch = self.button(card, say("Just watch"), partial(self._join, watch=True))
        watch.pack(side="right", padx=unit // 2)
        self.button(card, say("Main menu"), self.nav.home).pack(side="left")
        self.first = self.link

    def rebuild(self) -> None:
        self._typed = self.link.get(), self.name.get()
        super().rebuild()

    def _paste(self) -> None:
        with contextlib.suppress(tk.TclError):  # The clipboard holds no text.
            link = self.clipboard_get().strip()
            self.link.delete(0, "end")
            self.link.insert(0, short(link, 500))

    def _join(self, *, watch: bool = False) -> None:
        name = self.name.get().strip()
        player = players.find(self.window.settings.now.players, name)
        work = partial(
            self._network.join, self.link.get(), name,
            face="" if player is None else player.face, watch=watch, language=self.say.code,
        )  # fmt: skip
        self.problem.configure(text=self.say("Looking for the table..."), style="TLabel")
        self._arrival.start(work, hosting=False)

    def _refuse(self, error: core.EscaleError) -> None:
        words = unbroken(short(self.say.explain(error), 220))
        self.problem.configure(text=words, style="Error.TLabel")
