"""The game itself."""

import math
import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import ttk
from typing import TYPE_CHECKING

import escale_core as core
from escale_tk.model.match import Match
from escale_tk.model.prompts import MAIN_KEYS, Prompt
from escale_tk.screens.base import TableScreen
from escale_tk.widgets.controls import short, unbroken
from escale_tk.widgets.dialog import Answer
from escale_tk.widgets.theme import ALARM, MUTED, SAND

if TYPE_CHECKING:
    from escale_tk.app import App

_STYLES = {"main": "Main.TButton", "plain": "TButton", "stop": "Stop.TButton"}
_ARROWS = {"Right": 1, "Down": 1, "Left": -1, "Up": -1}
# A held key repeats as a release and a press, closer together than this.
_KEY_REPEAT_MS = 70


class PlayScreen(TableScreen):
    """`resumed` is the game that the match goes on with, in case it cannot start."""

    def __init__(
        self, app: "App", match: Match, *, teaching: bool = False, resumed: core.Game | None = None
    ) -> None:
        super().__init__(app)
        self._resumed = resumed
        self.match = match
        self.buttons: dict[str, ttk.Button] = {}
        self._teaching = teaching
        self._prompt: Prompt | None = None
        self._seats: object = None
        self._names: tuple[str, ...] = ()
        self._letting_go: str | None = None
        self._moved_to_copy = False
        unit, side = self.unit, self.side

        self._players = ttk.Frame(side)
        self._players.pack(fill="x")
        pause = self.button(side, self.say("Pause") + " · " + self.say("Esc"), self.pause)
        pause.configure(takefocus=False)
        pause.pack(side="bottom", fill="x")
        self._coach = ttk.Label(side, style="Coach.TLabel", wraplength=self.text_width - unit)
        if teaching:
            self._coach.pack(fill="x", pady=(unit // 2, 0))
        self._countdown = tk.Canvas(side, height=unit, width=1, highlightthickness=0)
        self._countdown.configure(background=self.app.root["background"])
        self._countdown.pack(fill="x", pady=(unit // 2, unit // 4))
        self._choices = ttk.Frame(side)
        self._choices.pack(fill="both", expand=True)

        self.board.bind("<Motion>", lambda e: match.point(self.board.space_at(e.x, e.y)))
        self.board.bind("<Leave>", lambda _: match.point(None))
        self.board.bind("<Button-1>", self._click)
        self.board.bind("<ButtonRelease-1>", lambda _: match.release())
        self.bind("<FocusOut>", lambda _: match.release())
        self.clock.every_frame(self.frame)

    def leave(self) -> tuple[core.Game, core.SaveError] | None:
        match = self.match
        error = match.driver.close()
        if error is None or self._moved_to_copy:
            return None
        match.paused = True
        match.tick(0)  # Takes in a move that was made since the last frame.
        return None if match.game is None else (match.game, error)

    def destroy(self) -> None:
        self.match.driver.close()
        super().destroy()

    def frame(self, seconds: float) -> None:
        match = self.match
        match.paused = self.app.dialog is not None or self.app.covered
        match.adopt(self.app.settings.now)
        match.tick(seconds)
        if match.error is not None and not match.paused:
            self._report(match.error)
        elif match.over and not match.paused:
            assert match.game is not None
            self.app.end(match.game, taught=self._teaching)
            return
        self.board.show(match.scene)
        self._show_players()
        self._show_countdown(match.time_left)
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
            self.clock.cancel(self._letting_go)
            for button in match.prompt.buttons:
                if key in button.keys:
                    match.press(button.name)

    def key_repeated(self, key: str) -> None:
        self.clock.cancel(self._letting_go)
        super().key_repeated(key)

    def key_up(self, key: str) -> None:
        self.clock.cancel(self._letting_go)
        self._letting_go = self.clock.after(_KEY_REPEAT_MS, self.match.release)

    def pause(self) -> None:
        app, say = self.app, self.say
        self.match.release()
        answers: list[Answer] = [
            (say("Keep playing"), None),
            (say("Rules"), self._then_pause(app.rules)),
        ]
        answers.append((say("Settings"), self._settings))
        if self._teaching:
            app.ask(say("Pause"), "", [*answers, (say("Main menu"), app.home)])
            return
        answers += [(say("Save a copy"), self._save_copy), (say("Main menu"), app.home)]
        app.ask(say("Pause"), say("The game is saved after every move."), answers)

    def _then_pause(self, command: Callable[[], object]) -> Callable[[], None]:
        def both() -> None:
            self.pause()
            command()

        return both

    def _settings(self) -> None:
        self.app.edit_settings(over=self)

    def _save_copy(self) -> None:
        self.pause()  # The countdown must not run behind the system's file dialog.
        if self.match.game is not None:
            self.app.save_copy(self.match.game)

    def _click(self, event: "tk.Event[tk.Canvas]") -> None:
        space = self.board.space_at(event.x, event.y)
        if space is not None:
            self.match.pick(space)
            self.match.press("hold")
        elif self.board.in_middle(event.x, event.y):
            self.match.press("allow")
            if self.board.on_die(event.x, event.y):
                self.match.press("roll")

    def _report(self, error: Exception) -> None:
        app, say, match = self.app, self.say, self.match
        game, menu = match.game or self._resumed, (say("Main menu"), app.home)
        carry_on = partial(setattr, match, "error", None)
        if isinstance(error, core.SaveError) and match.game is None:
            hint = say("It cannot be saved: it may be read-only, or open in another window.")
            anew = [(say("Go on in a copy"), partial(app.resume, game))] if game else []
            app.ask(say("The game cannot start"), f"{hint}\n\n{error}", [menu, *anew])
        elif game is None:
            app.ask(say("The game cannot start"), str(error), [menu])
        elif isinstance(error, core.SaveError):
            copy = (say("Save a copy"), partial(app.save_copy, game, self._move_to_copy))
            answers: list[Answer] = [(say("Try again"), match.retry_save), copy, menu]
            hint = say("Try again, or save a copy somewhere else and go on there.")
            app.ask(say("The last move could not be saved"), f"{hint}\n\n{error}", answers)
        elif game.winner is not None:
            app.ask(say("A bot has stopped"), str(error), [(say("OK"), carry_on)])
        else:
            reseat = (say("Choose the players"), partial(app.reseat, game, match.driver.path))
            words = f"{say('The game is saved, and can go on with another player.')}\n\n{error}"
            app.ask(say("A bot has stopped"), words, [reseat, menu])

    def _move_to_copy(self, path: Path) -> None:
        app, game = self.app, self.match.game
        assert game is not None
        self._moved_to_copy = True
        app.close_dialogs()
        if game.winner is None:
            app.resume(game, path)
        else:
            app.end(game)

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
                badge = self.app.theme.badges[seat]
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

    def _show_countdown(self, left: float | None) -> None:
        bar, unit = self._countdown, self.unit
        bar.delete("all")
        if left is not None:
            width, y = bar.winfo_width() - 1.5 * unit, unit / 2
            bar.create_line(0, y, width, y, width=unit / 2, fill=SAND)
            bar.create_line(0, y, width * left, y, width=unit / 2, fill=ALARM)
            seconds = str(math.ceil(left * self.app.settings.now.countdown))
            font = self.app.theme.bold
            bar.create_text(bar.winfo_width(), y, text=seconds, anchor="e", font=font, fill=MUTED)

    def _show_prompt(self, prompt: Prompt) -> None:
        self._prompt, unit = prompt, self.unit
        self.announce(prompt.status)
        self._coach.configure(text=unbroken(prompt.coach))
        self.board.configure(cursor="hand2" if prompt.picks else "")
        for widget in self._choices.winfo_children():
            widget.destroy()
        self.buttons = {}
        if prompt.picks:
            hint = self.say("Click a disc, or use the arrow keys and Enter.")
            label = ttk.Label(
                self._choices, text=hint, wraplength=self.text_width, justify="center"
            )
            label.pack(pady=unit // 2)
        for choice in prompt.buttons:
            words = f"{choice.label}\n({choice.hint})"
            if choice.look == "stop":
                words = (
                    f"{choice.label}\n{short(self._names[choice.plays[0][0]], 12)} ({choice.hint})"
                )
            button = ttk.Button(
                self._choices, text=words, style=_STYLES[choice.look], takefocus=False
            )
            if choice.look == "stop":
                picture = self.app.theme.small_badges[choice.plays[0][0]]
                badge = tk.Label(button, image=picture, background=ALARM, borderwidth=0)
                # Beside the name: in French the cry above it fills the whole width.
                badge.place(x=unit // 2, rely=0.5, anchor="nw")
                badge.bind("<Button-1>", partial(self._press, choice.name))
            # On the press, not the release: a challenge is a race against the countdown.
            button.bind("<Button-1>", partial(self._press, choice.name))
            button.bind("<ButtonRelease-1>", lambda _: self.match.release())
            big = choice.look == "stop" and len(prompt.buttons) <= 2
            button.pack(fill="x", pady=unit // 6, ipady=unit * big)
            self.buttons[choice.name] = button

    def _press(self, name: str, _: object) -> None:
        self.match.press(name)
