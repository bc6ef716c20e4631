"""The review of a game: how it went, how each played, and the slips to try again."""

import tkinter as tk
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tkinter import ttk

import escale_core as core
from escale_core import display
from escale_core.play import Progress
from escale_core.play.cast import cast
from escale_core.play.replay.playback import Playback, too_long
from escale_core.play.replay.slips import slip_sentences
from escale_tk.model.tasks import Task
from escale_tk.screens.base import Screen
from escale_tk.screens.navigation import Navigator
from escale_tk.widgets.chart import Chart
from escale_tk.widgets.controls import ProgressBar, short
from escale_tk.widgets.medallion import PictureLabel, medallion
from escale_tk.widgets.sheet import Sheet, paragraph

_SLIPS_AT_ONCE = 8  # Of each kind. A long game may have thousands.


class ReviewScreen(Screen):
    """Works the review out in the background. Leaving the screen cancels that."""

    def __init__(self, nav: Navigator, game: core.Game | core.Log, record: Path | None) -> None:
        super().__init__(nav)
        self.game, self._record = game, record
        self.review: core.Review | None = None
        self.sheets: list[Sheet] = []
        self._cast = cast(
            game.board.players, nav.host.recorded_seats(game), self.window.settings.now
        )
        self._refusal = too_long(game, self.say)
        self._pages: Counter[tuple[int, str]] = Counter()  # By seat and kind of slip.
        if not self._refusal:
            task = Task(partial(_work_out, game, self.say))
            self.clock.when_done(task, lambda: self._show(*task.result()), self._show_progress)
        self.build()

    def build(self) -> None:
        if self.review is None:
            self._build_waiting()
            return
        say, unit = self.say, self.unit
        self.configure(style="Cloth.TFrame")
        self.columnconfigure((0, 1), weight=1, uniform="half")
        self.rowconfigure(0, weight=1)
        self.sheets = [Sheet(self, unit), Sheet(self, unit)]
        gap = unit // 2
        self.sheets[0].grid(row=0, column=0, sticky="nsew", padx=(gap, gap // 2), pady=gap)
        self.sheets[1].grid(row=0, column=1, sticky="nsew", padx=(gap // 2, gap), pady=gap)
        self._tell_game(self.sheets[0].body, self.review)
        for seat in sorted(self.game.board.seats, key=lambda s: self._cast[s].bot is not None):
            self._tell_player(self.sheets[1].body, self.review, seat)
        for sheet in self.sheets:
            sheet.listen()

        bar = ttk.Frame(self, padding=(unit * 3 // 4, unit // 3))
        bar.grid(row=1, column=0, columnspan=2, sticky="ew")
        replay = self.button(bar, say("Watch the replay"), partial(self._watch, 1), main=True)
        replay.pack(side="left", padx=(0, gap))
        if self.game.winner is not None:
            podium = partial(self.nav.end, self.game, self._record)
            self.button(bar, say("The podium"), podium).pack(side="left")
        self.button(bar, say("Main menu"), self.nav.home).pack(side="right")

    def key(self, key: str) -> None:
        if key in ("Prior", "Next"):
            for sheet in self.sheets:
                sheet.scroll(10 if key == "Next" else -10)
        else:
            super().key(key)

    def _build_waiting(self) -> None:
        say = self.say
        if self._refusal:
            card = self.card(say("This game is too long to review"))
            ttk.Label(card, text=self._refusal, wraplength=24 * self.unit).pack()
        else:
            card = self.card(say("Reviewing the game..."))
            self._progress = ProgressBar(card, length=20 * self.unit)
            self._progress.pack(fill="x")
        leave = say("Main menu") if self._refusal else say("Cancel")
        self.button(card, leave, self.nav.home, main=True).pack(fill="x", pady=(self.unit, 0))

    def _show_progress(self, share: float | None) -> None:
        self._progress.show(share)

    def _show(self, review: core.Review, sentences: dict[core.Slip, str]) -> None:
        self.review, self._sentences = review, sentences
        self.rebuild()
        if not self.window.covered:
            self.first.focus_set()

    def _heading(self, parent: tk.Misc, words: str) -> None:
        label = paragraph(parent, words)
        label.configure(font=self.window.theme.bold, foreground=display.PALETTE.cloth)
        label.pack(fill="x", pady=(self.unit * 2 // 3, self.unit // 6))

    def _tell_game(self, body: ttk.Frame, review: core.Review) -> None:
        say, theme = self.say, self.window.theme
        paragraph(body, say("How the game went"), "Heading.TLabel").pack(fill="x")
        words = say("Each line is a player's chance to win. Click to watch from there.")
        paragraph(body, words, "Muted.TLabel").pack(fill="x")
        self.chart = Chart(body, theme, review, self._watch_turn, [m.face for m in self._cast])
        self.chart.configure(height=9 * self.unit)
        self.chart.pack(fill="x")
        if review.turning_points:
            self._heading(body, say("Turning points"))
        for number, point in enumerate(review.turning_points, 1):
            words = f"{number}. {display.turning_point_sentence(review, point, say)}"
            self._row(body, words, point.step)

        self._heading(body, say("What the dice gave"))
        table = ttk.Frame(body)
        table.pack(fill="x")
        table.columnconfigure(list(range(1, 8)), weight=1, uniform="cell")
        for column, title in enumerate([*"123456", say("All")], 1):
            ttk.Label(table, text=title, style="Muted.TLabel").grid(row=0, column=column)
        for seat, counts in enumerate(_rolls(self.game)):
            face = medallion(self._cast[seat].face, seat, self.unit * 3 // 2)
            PictureLabel(table, face).grid(row=seat + 1, column=0)
            for column, count in enumerate((*counts, sum(counts)), 1):
                ttk.Label(table, text=str(count)).grid(row=seat + 1, column=column)
        notes = paragraph(body, " ".join(display.caveats(review, say)), "Muted.TLabel")
        notes.pack(fill="x", pady=(self.unit * 2 // 3, 0))

    def _tell_player(self, body: ttk.Frame, review: core.Review, seat: int) -> None:
        say, unit, member = self.say, self.unit, self._cast[seat]
        if body.winfo_children():
            ttk.Separator(body).pack(fill="x", pady=unit * 2 // 3)
        head = ttk.Frame(body)
        head.pack(fill="x")
        mood = "happy" if seat == review.winner else "calm"
        face = PictureLabel(head, medallion(member.face, seat, 7 * unit // 2, mood))
        face.pack(side="left", anchor="n", padx=(0, unit * 2 // 3))
        paragraph(head, short(member.name), "Heading.TLabel").pack(fill="x")
        paragraph(head, display.verdict(review, seat, say)).pack(fill="x")
        if member.bot is not None:
            return
        for kind, title in (
            ("wrong_disc", say("Moved someone else's disc")),
            ("missed_challenge", say("Let a wrong move pass")),
            ("false_accusation", say('Called "Stop!" by mistake')),
        ):
            if slips := [slip for slip in review.players[seat].slips if slip.kind == kind]:
                self._heading(body, title)
                rows = ttk.Frame(body)
                rows.pack(fill="x")
                self._list_slips(rows, slips)

    def _list_slips(self, rows: ttk.Frame, slips: Sequence[core.Slip]) -> None:
        """Show a page of one player's slips of one kind."""
        pages = range(0, len(slips), _SLIPS_AT_ONCE)
        start = pages[self._pages[slips[0].seat, slips[0].kind] % len(pages)]
        shown = slips[start : start + _SLIPS_AT_ONCE]
        for slip in shown:
            self._row(rows, self._sentences[slip], slip.step, slip.turn)
        if len(pages) > 1:
            words = self.say(
                "{first} to {last} of {count}: show others",
                first=start + 1,
                last=start + len(shown),
                count=len(slips),
            )
            others = self.button(rows, words, partial(self._other_slips, rows, slips))
            others.configure(style="Pill.Toolbutton")
            others.pack(anchor="e", pady=2)

    def _other_slips(self, rows: ttk.Frame, slips: Sequence[core.Slip]) -> None:
        self._pages[slips[0].seat, slips[0].kind] += 1
        for row in rows.winfo_children():
            row.destroy()
        self._list_slips(rows, slips)
        self.sheets[1].listen()
        self.update_idletasks()
        rows.winfo_children()[-1].focus_set()

    def _row(self, parent: tk.Misc, words: str, step: int, turn: int | None = None) -> None:
        """Words with a button to watch the event at `step`, and one to play `turn` again."""
        row, say = ttk.Frame(parent), self.say
        row.pack(fill="x", pady=2)
        buttons = [self.button(row, say("Watch"), partial(self._watch, step))]
        if turn is not None and isinstance(self.game, core.Game):  # A log has no dice.
            again = partial(self.nav.try_again, self.game, turn)
            buttons.append(self.button(row, say("Try again"), again))
        for button in reversed(buttons):
            button.configure(style="Pill.Toolbutton")
            button.pack(side="right", padx=(self.unit // 4, 0))
        paragraph(row, words).pack(side="left", fill="x", expand=True)

    def _watch_turn(self, turn: int) -> None:
        starts = [n for n, e in enumerate(self.game.events, 1) if isinstance(e, core.TurnStarted)]
        self._watch(starts[min(max(turn, 1), len(starts)) - 1])

    def _watch(self, step: int) -> None:
        """Lay the viewer over the review, and play the turn that holds the event at `step`."""
        window, review = self.window, self.review
        assert review is not None
        make = partial(
            Playback,
            self.game,
            self.nav.host,
            self.say,
            window.settings.now,
            record=None if self._record is None else str(self._record),
        )
        task, focus = Task(make), self.focus_lastfor()

        def back() -> None:
            window.pop()
            (focus if focus is not None and focus.winfo_exists() else self.first).focus_set()

        def show() -> None:
            playback = task.result()
            if step > 1:
                if self.game.winner is not None:  # A slip shows only with the colours up.
                    playback.look_through("all")
                playback.play_turn(step - 1)
            self.nav.watch_over(playback, review, back)

        window.wait_for(task, self.say("Setting the table..."), show)


def _work_out(
    game: core.Game | core.Log, say: display.Language, progress: Progress
) -> tuple[core.Review, dict[core.Slip, str]]:
    review = core.analyse(game, progress=progress)
    return review, slip_sentences(game, review, say)


def _rolls(game: core.Game | core.Log) -> list[list[int]]:
    """How often each seat rolled each face."""
    seen = Counter((e.seat, e.value) for e in game.events if isinstance(e, core.DieRolled))
    return [[seen[seat, value] for value in range(1, 7)] for seat in game.board.seats]
