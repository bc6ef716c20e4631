"""The game itself."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import ttk
from typing import Self

import attrs

import escale_core as core
from escale_core.play.match import Match
from escale_core.play.prompts import Prompt
from escale_core.play.solo import tutorial
from escale_core.rooms import Room
from escale_tk import files
from escale_tk.model.button_keys import MAIN_KEYS, button_keys
from escale_tk.model.local_game import LocalGame
from escale_tk.screens import trouble
from escale_tk.screens.base import TableScreen
from escale_tk.screens.navigation import Navigator
from escale_tk.widgets.choices import Choices, Countdown
from escale_tk.widgets.controls import unbroken
from escale_tk.widgets.dialog import Answer
from escale_tk.widgets.player_cards import PlayerCards

_ARROWS = {"Right": 1, "Down": 1, "Left": -1, "Up": -1}
# A held key repeats as a release and a press, closer together than this.
_KEY_REPEAT_MS = 70


class PlayScreen(TableScreen):
    """Shows a match. `local` is its game, if that is hosted on this computer.

    Attributes:
        to_review: For a second try, the way back to the review of the first.
    """

    def __init__(self, nav: Navigator, match: Match, local: LocalGame | None = None) -> None:
        super().__init__(nav)
        self.local = local
        self.match = match
        self.to_review: Callable[[], object] | None = None
        self._release_timer: str | None = None
        self._moved_to_copy = False
        self.bind("<FocusOut>", lambda _: match.release())
        self.build()
        self.clock.every_frame(self.frame)

    @classmethod
    def hosting(
        cls, nav: Navigator, open_room: Callable[[], Room], countdown: int, path: Path | None
    ) -> Self:
        """A game on this computer. The arguments are those of `LocalGame`."""
        local, window = LocalGame(open_room, countdown, path), nav.window
        return cls(nav, Match(local.connection, window.say, window.settings.now), local)

    @classmethod
    def tutorial(cls, nav: Navigator) -> Self:
        say, settings = nav.window.say, nav.window.settings.now
        local = LocalGame(partial(tutorial.room, say))
        return cls(nav, Match(local.connection, say, settings, tutorial.Coach(say)), local)

    @property
    def buttons(self) -> dict[str, ttk.Button]:
        """The prompt's buttons, by name."""
        return self._choices.buttons

    def build(self) -> None:
        super().build()
        match, theme, unit, side = self.match, self.window.theme, self.unit, self.side
        match.speak(self.say)
        self._prompt: Prompt | None = None
        self._muted: bool | None = None
        footer = ttk.Frame(side)
        footer.pack(side="bottom", fill="x", pady=(unit // 3, 0))
        pause = self.button(footer, self.say("Pause") + " · " + self.say("Esc"), self.pause)
        self._mute = self.button(footer, "", self.toggle_sound)
        for column, button in enumerate((pause, self._mute)):
            button.configure(takefocus=False)
            button.grid(row=0, column=column, sticky="ew", padx=(column * unit // 4, 0))
            footer.columnconfigure(column, weight=1)
        self._choices = Choices(side, theme, self.say, self.text_width, match.click, match.release)
        self._choices.pack(side="bottom", fill="x")
        self._countdown = Countdown(side, theme)
        self._coach = ttk.Label(side, style="Coach.TLabel", wraplength=self.text_width - unit)
        if match.coach is None:
            self._countdown.pack(side="bottom", fill="x", pady=(0, unit // 8))
        else:
            # Of a fixed height, so that the cards do not change with each lesson.
            lesson = ttk.Frame(side, height=8 * unit)
            lesson.pack(side="bottom", fill="x", pady=(0, unit // 4))
            self._coach.place(in_=lesson, relwidth=1, relheight=1)
            self._coach.lift()
        self._cards = PlayerCards(side, theme, self.say)
        self._cards.pack(fill="both", expand=True)

        self.board.bind("<Motion>", lambda e: match.point(self.board.space_at(e.x, e.y)))
        self.board.bind("<Leave>", lambda _: match.point(None))
        self.board.bind("<Button-1>", self._click)
        self.board.bind("<ButtonRelease-1>", lambda _: match.release())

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
        for sound in match.take_sounds():
            self.window.speaker.play(sound)
        if match.error is not None and not covered:
            self._report_trouble()
        elif match.over and not covered:
            self._end()
            return
        self.board.show(match.scene)
        self._countdown.show(match.countdown)
        if self._muted != (muted := self.window.settings.now.muted):
            self._muted = muted
            self._mute["text"] = (self.say("Unmute") if muted else self.say("Mute")) + " · M"
        if (prompt := match.prompt) != self._prompt:
            self._show_prompt(prompt)
        self._show_players()

    def key(self, key: str) -> None:
        match = self.match
        if key in ("Escape", "p"):
            self.pause()
        elif key == "m":
            self.toggle_sound()
        elif key in _ARROWS:
            match.point_next(_ARROWS[key])
        elif key in MAIN_KEYS and match.prompt.picks:
            if match.pointed is None:
                match.point_next(1)
            else:
                match.pick(match.pointed)
        else:
            self.clock.cancel(self._release_timer)
            for name, keys in button_keys(match.prompt, match.people, self.say).items():
                if key in keys.names:
                    match.press(name)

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
        if self.to_review is not None:
            answers.append((say("Back to the review"), self.to_review))
        self.window.ask(say("Pause"), words, [*answers, (say("Main menu"), nav.home)])

    def toggle_sound(self) -> None:
        """Mute the game, or let it be heard again."""
        self.window.change_settings(muted=not self.window.settings.now.muted)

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

    def _report_trouble(self) -> None:
        trouble.report(self.nav, self.match, self.local, self._move_to_copy)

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
        stage = self.match.stage
        if stage.moment is not None:
            position = stage.moment.before if stage.busy else stage.moment.after
            self._cards.show(self.match.company.cards(position, self.match.people))

    def _show_prompt(self, prompt: Prompt) -> None:
        match, before, self._prompt = self.match, self._prompt, prompt
        self.announce(prompt.status)
        self._coach.configure(text=unbroken(prompt.coach))
        self._choices.shared = len(match.people) > 1
        self._choices.keep_room(9 if self._choices.shared else 7 if match.people else 3)
        if before is not None and attrs.evolve(before, status=prompt.status) == prompt:
            return  # Making the same buttons again would make them flicker.
        self.board.configure(cursor="hand2" if prompt.picks else "")
        keys = button_keys(prompt, match.people, self.say)
        idle = self.say("Follow your discs: face down, they all look alike.")
        hints = {name: key.hint for name, key in keys.items()}
        self._choices.show(prompt, hints, match.company.members, idle)
