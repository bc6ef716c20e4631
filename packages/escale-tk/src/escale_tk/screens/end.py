"""The end of a game: a celebration, the podium, and the ways on."""

import tkinter as tk
from functools import partial
from pathlib import Path
from tkinter import ttk

import attrs

import escale_core as core
from escale_core import display
from escale_core.play import Progress
from escale_core.play.cast import cast
from escale_core.play.replay.playback import too_long
from escale_core.play.solo.game_words import after_tutorial, last_words
from escale_core.play.solo.scores import climbs
from escale_core.play.solo.summary import summarise
from escale_tk.model.tasks import Task
from escale_tk.screens.base import Screen
from escale_tk.screens.navigation import Navigator
from escale_tk.screens.progress import ProgressPanel
from escale_tk.widgets.board import BoardView
from escale_tk.widgets.controls import ProgressBar, short
from escale_tk.widgets.podium import Finisher, Podium
from escale_tk.widgets.sheet import paragraph

# Space has been the key all game long. It starts nothing until the keys have rested this long.
QUIET_SECONDS = 3.0


class EndScreen(Screen):
    """`taught` is for the tutorial's end, which leads to a first real game.

    `faces` are those that people have picked elsewhere, by name.
    """

    def __init__(
        self,
        nav: Navigator,
        game: core.Game | core.Log,
        record: Path | None,
        *,
        taught: bool = False,
        faces: dict[str, str] | None = None,
    ) -> None:
        super().__init__(nav)
        assert game.winner is not None
        self.game, self._winner, self._record, self._taught = game, game.winner, record, taught
        self._cast = cast(
            game.board.players, nav.host.recorded_seats(game), self.window.settings.now, faces
        )
        self.finishers = [
            Finisher(member.name, member.face, place, home)
            for member, place, home in zip(
                self._cast, display.places(game), game.position.centre, strict=True
            )
        ]
        self._climbs = climbs(summarise(game, 0))
        self._refusal = too_long(game, self.say)
        self._awarding = not self._refusal
        self._seconds = self._quiet_seconds = 0.0
        self._ready = False  # Whether the main button may have the keyboard.
        self.build()
        self.window.speaker.play("win")
        self.clock.every_frame(self.frame)
        if self._awarding:
            task = Task(partial(_awards, game, self.say))
            self.clock.when_done(task, lambda: self._award(task.result()), self._show_progress)

    def build(self) -> None:
        say, unit, game, theme = self.say, self.unit, self.game, self.window.theme
        self.configure(style="Cloth.TFrame")
        side = ttk.Frame(self, style="Cloth.TFrame", width=43 * unit // 2)
        side.pack(side="right", fill="y")
        side.pack_propagate(False)
        title = say("{name} wins!", name=short(game.board.players[self._winner]))
        still = self.window.settings.now.reduced_motion
        self.podium = Podium(
            self, theme, title, self.finishers, game.board.rules.discs, still=still
        )
        self.podium.pack(fill="both", expand=True)

        card = ttk.Frame(side, padding=unit * 3 // 4)
        card.pack(side="bottom", fill="x")
        self._again = self._build_buttons(card)
        heading, words = self._words()
        paragraph(card, heading, "Heading.TLabel").pack(fill="x")
        self.words = paragraph(card, words)
        self.words.pack(fill="x", pady=(0, unit // 2))
        if self._refusal:
            paragraph(card, self._refusal, "Muted.TLabel").pack(fill="x", pady=(0, unit // 2))
        if not self._taught:
            ProgressPanel(card, self.nav, game, self._record).pack(fill="x")

        self.board = BoardView(side, theme)
        self.board.pack(fill="both", expand=True)
        view = attrs.evolve(game.view(), mover=self._winner)
        self.board.show(display.Scene.of(view, game.position.track))
        self._progress = ProgressBar(self.podium)
        if self._awarding:
            self._progress.place(relx=0.5, rely=1, y=-2 * unit, relwidth=0.4, anchor="s")
        self.first = self._again if self._ready else self

    def frame(self, seconds: float) -> None:
        """Let the celebration go on for this long."""
        self._seconds += seconds
        self.podium.celebrate(self._seconds)
        if not self.window.covered:
            self._quiet_seconds += seconds
            if self._quiet_seconds >= QUIET_SECONDS:
                self._offer_again()

    def key(self, key: str) -> None:
        self._quiet_seconds = 0.0
        # An arrow may be left over from choosing the last disc, but not for long.
        if key in ("Up", "Down") and self._seconds >= QUIET_SECONDS / 2:
            self._offer_again()
        super().key(key)

    def key_repeated(self, key: str) -> None:
        self._quiet_seconds = 0.0

    def _offer_again(self) -> None:
        if not self._ready:
            self._ready, self.first = True, self._again
            # The window itself has the keyboard if it was clicked before this screen showed.
            if self.focus_lastfor() in (self, self.winfo_toplevel()):
                self._again.focus_set()

    def _build_buttons(self, card: tk.Misc) -> ttk.Button:
        """Make the buttons, in the keyboard's order. Returns the main one."""
        say, nav, gap = self.say, self.nav, self.unit // 4
        buttons = ttk.Frame(card)
        buttons.pack(side="bottom", fill="x", pady=(gap, 0))
        buttons.columnconfigure((0, 1), weight=1, uniform="half")
        if self._taught:
            again = self.button(buttons, say("Play a real game"), nav.quick_play, main=True)
        else:
            words = say("Next table") if self._climbs else say("Rematch")
            again = self.button(buttons, words, partial(nav.rematch, self.game), main=True)
            ways = (say("See the review"), nav.review), (say("Watch the replay"), nav.watch)
            for column, (label, way) in enumerate(ways):
                button = self.button(buttons, label, partial(way, self.game, self._record))
                margins = (gap, 0) if column else 0
                button.grid(row=1, column=column, sticky="ew", padx=margins, pady=(0, gap))
                button.state(["disabled" if self._refusal else "!disabled"])
        again.grid(row=0, columnspan=2, sticky="ew", pady=gap, ipady=gap)
        self.button(buttons, say("Main menu"), nav.home).grid(row=2, columnspan=2, sticky="ew")
        return again

    def _words(self) -> tuple[str, str]:
        """A heading and a sentence for the people at the table, whoever has won."""
        say, game = self.say, self.game
        if self._taught:
            return after_tutorial(say)
        return last_words(game, self._cast, list(map(short, game.board.players)), say)

    def _show_progress(self, share: float | None) -> None:
        self._progress.show(share)

    def _award(self, awards: list[tuple[str, str]]) -> None:
        self._awarding = False
        self._progress.place_forget()
        self.finishers = [
            attrs.evolve(finisher, award=f"{short(finisher.name)} · {title}", reason=reason)
            for finisher, (title, reason) in zip(self.finishers, awards, strict=True)
        ]
        self.podium.show(self.finishers)


def _awards(
    game: core.Game | core.Log, say: display.Language, progress: Progress
) -> list[tuple[str, str]]:
    review = core.analyse(game, progress=progress)
    return [(award.title, award.reason) for award in display.awards(game, review, say)]
