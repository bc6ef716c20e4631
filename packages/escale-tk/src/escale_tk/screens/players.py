"""The people who are remembered, with a page for each."""

from functools import partial
from tkinter import ttk

from escale_core.play.settings import Player
from escale_core.play.solo import players
from escale_core.play.solo.challenges import STEPS
from escale_core.play.solo.summary import Summary
from escale_tk.model.tasks import Task
from escale_tk.screens.base import Screen
from escale_tk.screens.navigation import Navigator
from escale_tk.screens.player_form import PlayerForm
from escale_tk.widgets.controls import ProgressBar, short
from escale_tk.widgets.portraits import Portraits
from escale_tk.widgets.tiles import FaceRow, Look, fitted
from escale_tk.widgets.trend import Trend

_WIDTH = 42


class PlayersScreen(Screen):
    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._player = players.current(self.window.settings.now)
        self._games: list[Summary] | None = None
        self._portraits = Portraits(self)
        self.build()
        library = nav.library
        task = Task(lambda progress: library.each(library.shelf.records(), progress))
        self.clock.when_done(task, lambda: self._read(task.result()), self._show_progress)

    def build(self) -> None:
        say, unit = self.say, self.unit
        card = self.card(say("Players"))
        self.people = FaceRow(card, self.window.theme, (5, 4.2), 8)
        self.people.pack(anchor="w")
        self._page = ttk.Frame(card, width=_WIDTH * unit, height=18 * unit)
        self._page.pack(pady=unit // 2)
        self._page.pack_propagate(False)
        self.button(card, say("Main menu"), self.nav.home).pack(side="left")
        add = self.button(card, say("New player"), partial(self._edit, None), main=True)
        add.pack(side="right")
        if self._player is not None:
            change = self.button(card, say("Change"), lambda: self._edit(self._player))
            change.pack(side="right", padx=unit // 2, ipadx=unit // 2)
            self.button(card, say("Remove"), self._ask_to_remove).pack(side="right")
        self._show(self._player)

    def _show(self, player: Player | None) -> None:
        say, unit, known = self.say, self.unit, self.window.settings.now.players
        player = player and players.with_id(known, player.id)  # Another window may change them.
        self._player, self._bar = player, None
        choices = [
            (Look(p.name, faces=(p.face,), lit=p == player), partial(self._show, p)) for p in known
        ]
        self.people.offer(choices, None if player is None else known.index(player))
        for child in self._page.winfo_children():
            child.destroy()
        if player is None:
            words = say("Nobody is here yet. Add a player, and their wins will be counted.")
            faces = self._portraits(("cat", "fox", "rabbit", "bear"), 5 * unit)
            ttk.Label(self._page, text=words, image=faces, compound="top").pack(expand=True)
            return
        head = ttk.Frame(self._page)
        head.pack(fill="x")
        ttk.Label(head, image=self._portraits([player.face], 5 * unit)).pack(side="left")
        name = fitted(self, player.name, self.window.theme.heading, 11 * unit)
        self._figure(head, name, say("With the beginner's aid") if player.aid else "", "left")
        if self._games is None:
            ttk.Label(self._page, text=say("Reading your games..."), style="Muted.TLabel").pack()
            self._bar = ProgressBar(self._page, length=20 * unit)
            self._bar.pack()
            return
        scores = self.nav.library.scores_of(self._games, known)
        self._figure(head, f"{scores.climbed(player.id)}/{len(STEPS)}", say("The ladder"))
        self._figure(head, str(len(scores.games(player.id))), say("Games"))
        self._figure(head, str(scores.wins(player.id)), say("Wins"))
        about = say("Memory: how often the disc that you moved was your own")
        ttk.Label(self._page, text=about).pack(anchor="w", pady=unit // 3)
        Trend(self._page, self.window.theme, say, (_WIDTH, 11), scores.memory(player.id)).pack()

    def _figure(self, parent: ttk.Frame, large: str, small: str, side: str = "right") -> None:
        box = ttk.Frame(parent, padding=(self.unit, 0))
        box.pack(side="left" if side == "left" else "right")
        ttk.Label(
            box, text=large, style="Heading.TLabel" if side == "left" else "Card.TLabel"
        ).pack()
        if small:
            ttk.Label(box, text=small, style="Muted.TLabel").pack()

    def _show_progress(self, share: float | None) -> None:
        if self._bar is not None:
            self._bar.show(share)

    def _read(self, games: list[Summary]) -> None:
        self._games = games
        self._show(self._player)

    def _edit(self, player: Player | None) -> None:
        self.window.push(PlayerForm(self.nav, self._changed, player))

    def _changed(self, player: Player | None) -> None:
        self._player = player
        self.rebuild()
        if self.window.dialog is None:
            self.first.focus_set()

    def _ask_to_remove(self) -> None:
        say, window, player = self.say, self.window, self._player
        assert player is not None

        def remove() -> None:
            window.change_settings(**players.without_player(window.settings.now, player))
            self._changed(players.current(window.settings.now))

        window.ask(
            say("Remove {name}?", name=short(player.name)),
            say("Their games stay among the past games."),
            [(say("Cancel"), None), (say("Remove"), remove)],
        )
