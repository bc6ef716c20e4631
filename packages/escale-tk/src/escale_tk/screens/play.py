"""The game itself."""

import math
import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import ttk

import attrs

import escale_core as core
from escale_tk import files
from escale_tk.model.local_game import LocalGame
from escale_tk.model.match import Match
from escale_tk.model.prompts import MAIN_KEYS, Prompt
from escale_tk.screens import trouble
from escale_tk.screens.base import TableScreen
from escale_tk.screens.navigation import Navigator
from escale_tk.widgets.controls import short, unbroken
from escale_tk.widgets.dialog import Answer
from escale_tk.widgets.theme import ALARM, MUTED, SAND

_STYLES = {"main": "Main.TButton", "plain": "TButton", "stop": "Stop.TButton"}
_ARROWS = {"Right": 1, "Down": 1, "Left": -1, "Up": -1}
# A held key repeats as a release and a press, closer together than this.
_KEY_REPEAT_MS = 70


class PlayScreen(TableScreen):
    """Shows a match. `local` is its game, if that is hosted on this computer."""

    def __init__(self, nav: Navigator, match: Match, local: LocalGame | None = None) -> None:
        super().__init__(nav)
        self.local = local
        self.match = match
        self.buttons: dict[str, ttk.Button] = {}
        self._prompt: Prompt | None = None
        self._seats: object = None
        self._names: tuple[str, ...] = ()
        self._release_timer: str | None = None
        self._moved_to_copy = False
        unit, side = self.unit, self.side

        self._players = ttk.Frame(side)
        self._players.pack(fill="x")
        pause = self.button(side, self.say("Pause") + " · " + self.say("Esc"), self.pause)
        pause.configure(takefocus=False)
        pause.pack(side="bottom", fill="x")
        self._coach = ttk.Label(side, style="Coach.TLabel", wraplength=self.text_width - unit)
        if match.coach is not None:
            self._coach.pack(fill="x", pady=(unit // 2, 0))
        self._countdown = tk.Canvas(side, height=unit, width=1, highlightthickness=0)
        self._countdown.configure(background=self.window.root["background"])
        self._countdown.pack(fill="x", pady=(unit // 2, unit // 4))
        self._choices = ttk.Frame(side)
        self._choices.pack(fill="both", expand=True)

        self.board.bind("<Motion>", lambda e: match.point(self.board.space_at(e.x, e.y)))
        self.board.bind("<Leave>", lambda _: match.point(None))
        self.board.bind("<Button-1>", self._click)
        self.board.bind("<ButtonRelease-1>", lambda _: match.release())
        self.bind("<FocusOut>", lambda _: match.release())
        self.clock.every_frame(self.frame)

    def leave(self) -> files.Unsaved | None:
        try:
            self.match.connection.close()
        except core.SaveError as error:
            if self.local is not None and not self._moved_to_copy:
                return files.Unsaved(self.local.connection.save_copy, error)
        return None

    def destroy(self) -> None:
        self.leave()
        super().destroy()

    def frame(self, seconds: float) -> None:
        """Let the match go on for this long, and draw it."""
        match, local, covered = self.match, self.local, self.window.covered
        match.stage.settings = self.window.settings.now
        if local is not None:  # A game that is hosted elsewhere does not wait for a dialog.
            match.paused = covered
            local.set_countdown(self.window.settings.now.countdown)
        match.tick(seconds)
        if match.error is not None and not covered:
            trouble.report(self.nav, match, local, self._move_to_copy)
        elif match.over and not covered:
            self._end()
            return
        self.board.show(match.scene)
        self._show_players()
        self._show_countdown(match.countdown)
        if (prompt := match.prompt) != self._prompt:
            self._show_prompt(prompt)

    def key(self, key: str) -> None:
        match = self.match
        if key in ("Escape", "p"):
            self.pause()
        elif key in _ARROWS:
            match.point_next(_ARROWS[key])
        elif key in MAIN_KEYS and match.prompt.picks:
            if match.pointed is None:
                match.point_next(1)
            else:
                match.pick(match.pointed)
        else:
            self.clock.cancel(self._release_timer)
            for button in match.prompt.buttons:
                if key in button.keys:
                    match.press(button.name)

    def key_repeated(self, key: str) -> None:
        self.clock.cancel(self._release_timer)
        super().key_repeated(key)

    def key_up(self, key: str) -> None:
        self.clock.cancel(self._release_timer)
        self._release_timer = self.clock.after(_KEY_REPEAT_MS, self.match.release)

    def pause(self) -> None:
        """Show the pause menu."""
        nav, say, words = self.nav, self.say, ""
        self.match.release()
        answers: list[Answer] = [
            (say("Keep playing"), None),
            (say("Rules"), self._while_paused(nav.rules)),
            (say("Settings"), partial(nav.edit_settings, in_play=True)),
        ]
        if self.local is not None and self.local.path is not None:
            words = say("The game is saved after every move.")
            copy = partial(files.save_copy, self.window, self.local.connection.save_copy)
            answers.append((say("Save a copy"), self._while_paused(copy)))
        self.window.ask(say("Pause"), words, [*answers, (say("Main menu"), nav.home)])

    def _while_paused(self, command: Callable[[], object]) -> Callable[[], None]:
        """A command that keeps the pause menu up, so that no countdown runs meanwhile."""

        def both() -> None:
            self.pause()
            command()

        return both

    def _click(self, event: "tk.Event[tk.Canvas]") -> None:
        space = self.board.space_at(event.x, event.y)
        if space is not None:
            self.match.pick(space)
            self.match.press("hold")
        elif self.board.in_middle(event.x, event.y):
            self.match.press("allow")
            if self.board.on_die(event.x, event.y):
                self.match.press("roll")

    def _end(self) -> None:
        local, log = self.local, self.match.connection.log
        assert log is not None
        if local is None:
            self.nav.end(log)
        else:
            taught = self.match.coach is not None
            self.nav.end(local.connection.finished_game(), local.path, taught=taught)

    def _move_to_copy(self, path: Path) -> None:
        self._moved_to_copy = True
        self.window.close_dialogs()
        self.nav.open(path, resume=True)

    def _show_players(self) -> None:
        moment = self.match.stage.moment
        if moment is None:
            return
        position = moment.before if self.match.stage.busy else moment.after
        if self._seats == (seats := (position.mover, position.centre, position.skips)):
            return
        self._seats, self._names = seats, position.board.players
        if not self._players.winfo_children():
            self._players.columnconfigure(0, weight=1)
            for seat, name in enumerate(position.board.players):
                badge = self.window.theme.badges[seat]
                label = ttk.Label(
                    self._players, text=f" {short(name, 16)}", image=badge, compound="left"
                )
                label.grid(row=seat, column=0, sticky="nsew")
                ttk.Label(self._players, anchor="e").grid(row=seat, column=1, sticky="nsew")
        for seat in position.board.seats:
            score = f"{position.centre[seat]}/{position.board.rules.discs}"
            tally, name_label = (self._players.grid_slaves(seat, column)[0] for column in (1, 0))
            tally["text"] = f"{self.say('waits')} · {score}" if seat in position.skips else score
            for widget in (tally, name_label):
                widget["style"] = "Mover.TLabel" if seat == position.mover else "Player.TLabel"

    def _show_countdown(self, countdown: tuple[float, float] | None) -> None:
        bar, unit = self._countdown, self.unit
        bar.delete("all")
        if countdown is not None and countdown[1]:
            left, whole = countdown
            width, y = bar.winfo_width() - 1.5 * unit, unit / 2
            bar.create_line(0, y, width, y, width=unit / 2, fill=SAND)
            bar.create_line(0, y, width * left / whole, y, width=unit / 2, fill=ALARM)
            seconds = str(math.ceil(left))
            font = self.window.theme.bold
            bar.create_text(bar.winfo_width(), y, text=seconds, anchor="e", font=font, fill=MUTED)

    def _show_prompt(self, prompt: Prompt) -> None:
        before, self._prompt, unit = self._prompt, prompt, self.unit
        self.announce(prompt.status)
        self._coach.configure(text=unbroken(prompt.coach))
        if before is not None and attrs.evolve(before, status=prompt.status) == prompt:
            return  # Making the same buttons again would make them flicker.
        self.board.configure(cursor="hand2" if prompt.picks else "")
        for widget in self._choices.winfo_children():
            widget.destroy()
        self.buttons = {}
        if prompt.note:
            note = ttk.Label(self._choices, text=unbroken(prompt.note), style="Heard.TLabel")
            note.configure(wraplength=self.text_width - unit)
            note.pack(fill="x", pady=unit // 6)
        if prompt.picks:
            hint = self.say("Click a disc, or use the arrow keys and Enter.")
            label = ttk.Label(
                self._choices, text=hint, wraplength=self.text_width, justify="center"
            )
            label.pack(pady=unit // 2)
        # Several "Stop!" buttons take one line each, so that the mover's fit under them.
        crowded = sum(choice.look == "stop" for choice in prompt.buttons) > 1
        for choice in prompt.buttons:
            words = f"{choice.label}\n({choice.hint})"
            if choice.look == "stop":
                who = f"{short(self._names[choice.plays[0][0]], 12)} ({choice.hint})"
                words = f"{self.say('Stop!')} {who}" if crowded else f"{choice.label}\n{who}"
            button = ttk.Button(
                self._choices, text=words, style=_STYLES[choice.look], takefocus=False
            )
            if choice.look == "stop":
                picture = self.window.theme.small_badges[choice.plays[0][0]]
                badge = tk.Label(button, image=picture, background=ALARM, borderwidth=0)
                # Beside the name: in French the cry above it fills the whole width.
                badge.place(x=unit // 2, rely=0.5, anchor="w" if crowded else "nw")
                badge.bind("<Button-1>", partial(self._press, choice.name))
            # On the press, not the release: a challenge is a race against the countdown.
            button.bind("<Button-1>", partial(self._press, choice.name))
            button.bind("<ButtonRelease-1>", lambda _: self.match.release())
            big = choice.look == "stop" and not crowded
            button.pack(fill="x", pady=unit // 6, ipady=unit * big)
            self.buttons[choice.name] = button

    def _press(self, name: str, _: object) -> None:
        self.match.click(name)
