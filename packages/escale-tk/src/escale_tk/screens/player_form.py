"""Asking a person's name, face and helps."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

import attrs

from escale_core.display import FACES
from escale_core.play import head_starts
from escale_core.play.settings import Player
from escale_core.play.setup import name_problem
from escale_core.play.solo import players
from escale_tk.screens.base import Screen
from escale_tk.screens.navigation import Navigator
from escale_tk.widgets.controls import Pills
from escale_tk.widgets.input import bind_key
from escale_tk.widgets.tiles import FaceRow, Look


class PlayerForm(Screen):
    """Lies over another screen. It saves the player, closes, and gives them to `then`.

    Args:
        player: The one to change. By default a new one is added.
        welcome: It is for a newcomer, who may skip it and play under a plain name.
    """

    def __init__(
        self,
        nav: Navigator,
        then: Callable[[Player], object],
        player: Player | None = None,
        *,
        welcome: bool = False,
    ) -> None:
        super().__init__(nav)
        now = self.window.settings.now
        self._then, self._player, self._welcome = then, player, welcome
        self._typed = player.name if player else ""
        self._face = player.face if player else players.free_face(now)
        self._aid = player.aid if player else now.fading_colours
        self._head_start = player.head_start if player else 0
        self.build()
        self._under = self.window.pages[-1]
        self._under.place_forget()  # Or Tab would reach its buttons.

    def build(self) -> None:
        say, unit, theme = self.say, self.unit, self.window.theme
        title = say("Change a player") if self._player else say("New player")
        card = self.card(say("Welcome to the harbour!") if self._welcome else title)
        ttk.Label(card, text=say("What is your name?")).pack(anchor="w")
        self.name = ttk.Entry(card, font=theme.heading)
        self.name.insert(0, self._typed)
        self.name.pack(fill="x", pady=(unit // 4, unit * 2 // 3))
        bind_key(self.name, "<Return>", self._save)
        ttk.Label(card, text=say("Pick a face")).pack(anchor="w")
        self.faces = FaceRow(card, theme, (3.8, 3.9), len(FACES))
        self.faces.pack(pady=(unit // 4, unit * 2 // 3))
        self._pick(self._face)
        row = ttk.Frame(card)
        row.pack(fill="x")
        ttk.Label(row, text=say("Beginner's aid: your colour fades slowly")).pack(side="left")
        self.aid = Pills(row, {False: say("No"), True: say("Yes")}, self._aid, self._set_aid)
        self.aid.pack(side="right")
        row = ttk.Frame(card)
        row.pack(fill="x", pady=(unit // 3, 0))
        ttk.Label(row, text=say("Head start: discs already home")).pack(side="left")
        counts = {count: str(count) for count in range(head_starts.MOST + 1)}
        self.head_start = Pills(row, counts, self._head_start, self._set_head_start)
        self.head_start.pack(side="right")
        self.problem = ttk.Label(card, style="Error.TLabel", wraplength=31 * unit)
        self.problem.pack(fill="x", pady=unit // 3)
        label = say("Continue") if self._welcome else say("Save")
        self.button(card, label, self._save, main=True).pack(side="right", ipadx=2 * unit)
        if self._welcome:
            self.button(card, say("Skip"), self._skip).pack(side="left")
        else:
            self.button(card, say("Cancel"), self._close).pack(side="left")
        self.first = self.name

    def rebuild(self) -> None:
        self._typed = self.name.get()
        super().rebuild()

    def key(self, key: str) -> None:
        if key == "Escape":
            self._close()

    def _close(self) -> None:
        self._under.place(relwidth=1, relheight=1)
        self.window.pop()
        self._under.first.focus_set()

    def _pick(self, face: str) -> None:
        self._face = face
        self.faces.offer(
            [(Look("", faces=(f,), lit=f == face), partial(self._pick, f)) for f in FACES]
        )

    def _set_aid(self, aid: bool) -> None:
        self._aid = aid

    def _set_head_start(self, discs: int) -> None:
        self._head_start = discs

    def _skip(self) -> None:
        self._keep(self.say.name_seats(["human"])[0])

    def _save(self) -> None:
        self.window.settings.refresh()
        name, old = " ".join(self.name.get().split()), self._player
        known = self.window.settings.now.players
        others = [player.name for player in known if old is None or player.id != old.id]
        unchanged = old is not None and name == old.name
        if not unchanged and (problem := name_problem(name, others, self.say)):
            self.problem.configure(text=problem)
            self.name.focus_set()
            self.name.selection_range(0, tk.END)
        else:
            self._keep(name)

    def _keep(self, name: str) -> None:
        window, old = self.window, self._player
        now = window.settings.now
        player = old or players.new_player(name, now)
        player = attrs.evolve(
            player, name=name, face=self._face, aid=self._aid, head_start=self._head_start
        )
        self._close()
        window.change_settings(**players.with_player(now, player))
        self._then(player)
