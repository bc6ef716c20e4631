"""What a finished game adds to: the evening's score, the ladder, or the day's result."""

import textwrap
import tkinter as tk
from pathlib import Path
from tkinter import ttk

import escale_core as core
from escale_core.play import Progress
from escale_core.play.cast import cast
from escale_core.play.head_starts import offer_words
from escale_core.play.settings import Player
from escale_core.play.solo.challenges import STEPS
from escale_core.play.solo.day_tries import is_day_game
from escale_core.play.solo.players import who, with_id, with_player
from escale_core.play.solo.scores import day_line, day_news
from escale_core.play.solo.summary import Summary
from escale_tk.model.tasks import Task
from escale_tk.screens.navigation import Navigator
from escale_tk.widgets.clock import Clock
from escale_tk.widgets.controls import short, unbroken
from escale_tk.widgets.portraits import Portraits

_MOST_NEWS = 4


def copy_text(widget: tk.Misc, text: str) -> None:
    """Put text on the clipboard."""
    widget.clipboard_clear()
    widget.clipboard_append(text)


class ProgressPanel(ttk.Frame):
    """It fills itself in when the records have been read."""

    def __init__(
        self, parent: tk.Misc, nav: Navigator, game: core.Game | core.Log, record: Path | None
    ) -> None:
        super().__init__(parent)
        self._window, self._say, self._unit = nav.window, nav.window.say, nav.window.theme.unit
        # Its size is fixed, so that nothing round it moves when it fills in.
        self.configure(width=19 * self._unit, height=23 * self._unit // 4)
        self._body = ttk.Frame(self)
        self._body.place(relx=0.5, rely=0.5, anchor="center")
        self._portraits = Portraits(self)
        library, known = nav.library, nav.window.settings.now.players
        self._library, self.offers = library, list[ttk.Button]()

        def read(progress: Progress) -> tuple[list[Summary], list[Player]]:
            games = library.with_neighbours(game, nav.shelf.name(record), progress)
            return games, library.offers(games[0], known)

        task = Task(read)
        Clock(self).when_done(task, lambda: self._show(*task.result()))

    def _show(self, games: list[Summary], offers: list[Player]) -> None:
        known = self._window.settings.now.players
        game, scores = games[0], self._library.scores_of(games, known)
        if is_day_game(game) and (first := scores.day_of(game).result):
            self._day(game, first, day_news(scores, who(game, 0, known), game.day, self._say))
        elif game.practice or game.day:
            self._line(self._say("A practice game: it counts in no statistics."), "Muted.TLabel")
        elif game.ladder:
            self._ladder(game.ladder, won=game.won_by(0))
        else:
            self._evening(game, scores.evening(game))
        for offer in offers:
            self._offer(offer)
        self._body.update_idletasks()
        self.configure(height=max(self["height"], self._body.winfo_reqheight()))

    def _offer(self, offer: Player) -> None:
        window, words = (
            self._window,
            offer_words(short(offer.name, 12), offer.head_start, self._say),
        )
        before = with_id(window.settings.now.players, offer.id) or offer

        label = self._say("Next time: {words}", words=words)

        def show() -> None:
            sign = "☑" if offer in window.settings.now.players else "☐"
            button["text"] = textwrap.fill(f"{sign} {label}", 32)

        def change() -> None:
            now = window.settings.now
            window.change_settings(**with_player(now, before if offer in now.players else offer))
            show()

        button = ttk.Button(self._body, command=change)
        button.pack(fill="x", pady=(self._unit // 4, 0))
        self.offers.append(button)
        show()

    def _day(self, game: Summary, first: Summary, news: list[str]) -> None:
        say = self._say
        title = (
            say("The day's game")
            if first is game
            else say("Your first try is the one that counts.")
        )
        self._line(title, "Muted.TLabel")
        line = day_line(first, say)
        self._line(line)
        if news:
            self._line("\n".join(news[:_MOST_NEWS]), "Muted.TLabel")

        def copy() -> None:
            copy_text(self, line)
            button.configure(text=say("Copied"))

        button = ttk.Button(self._body, text=say("Copy the result"), command=copy)
        button.pack(pady=(self._unit // 4, 0))

    def _ladder(self, step: int, *, won: bool) -> None:
        say, total = self._say, len(STEPS)
        climbed = step if won else step - 1
        self._line(say("Ladder: step {step} of {total}", step=step, total=total), "Muted.TLabel")
        self._line(" ".join("●" * climbed + "○" * (total - climbed)))
        if climbed == total:
            self._line(say("You have reached the top of the ladder!"))
        elif won:
            self._line(say("Next: {place}", place=say(STEPS[step].name)))
        else:
            self._line(say("Win to climb a step."))

    def _evening(self, game: Summary, wins: list[int]) -> None:
        self._line(self._say("The evening's score"), "Muted.TLabel")
        row = ttk.Frame(self._body)
        row.pack()
        members = cast(game.players, [s or None for s in game.seats], self._window.settings.now)
        for member, count in zip(members, wins, strict=True):
            face = self._portraits([member.face], 2 * self._unit)
            ttk.Label(
                row, text=f" {count}", image=face, compound="left", style="Heading.TLabel"
            ).pack(side="left", padx=self._unit // 3)

    def _line(self, words: str, style: str = "TLabel") -> None:
        width = 18 * self._unit
        ttk.Label(
            self._body, text=unbroken(words), style=style, wraplength=width, justify="center"
        ).pack()
