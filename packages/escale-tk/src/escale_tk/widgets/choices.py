"""The side panel's buttons, and the countdown above them."""

import math
import tkinter as tk
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from tkinter import ttk

from escale_core.display import Language
from escale_core.play.cast import Member
from escale_core.play.drawing.art import PAPER
from escale_core.play.prompts import Button, Prompt
from escale_tk.widgets.controls import short, unbroken
from escale_tk.widgets.portraits import Portraits
from escale_tk.widgets.theme import ALARM, MUTED, SAND, Theme


class Countdown(tk.Canvas):
    """A bar that runs down, with the seconds that are left."""

    def __init__(self, parent: tk.Misc, theme: Theme) -> None:
        super().__init__(parent, height=theme.unit, width=1, highlightthickness=0, background=PAPER)
        self._theme = theme

    def show(self, countdown: tuple[float, float] | None) -> None:
        """Show the seconds left and the seconds in all, or nothing."""
        self.delete("all")
        if countdown is not None and countdown[1]:
            (left, whole), unit = countdown, self._theme.unit
            width, y = self.winfo_width() - 2 * unit, unit / 2
            for share, colour in ((1, SAND), (left / whole, ALARM)):
                self.create_line(
                    y / 2, y, y / 2 + width * share, y, width=y, fill=colour, capstyle="round"
                )
            seconds, font = str(math.ceil(left)), self._theme.bold
            self.create_text(self.winfo_width(), y, text=seconds, anchor="e", font=font, fill=MUTED)


class Choices(ttk.Frame):
    """A prompt's buttons. Their room is kept for them, so that the cards above stay still.

    Attributes:
        buttons: The buttons on show, by name.
        shared: Whether several people play at this keyboard.
    """

    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        say: Language,
        width: int,
        press: Callable[[str], object],
        release: Callable[[], object],
    ) -> None:
        super().__init__(parent)
        self.buttons: dict[str, ttk.Button] = {}
        self.shared, self._portraits = False, Portraits(self)
        self._theme, self._say, self._width = theme, say, width
        self._press, self._release = press, release
        self.columnconfigure(0, weight=1)
        style = ttk.Style(self)
        style.configure("Shared.Stop.TButton", padding=(0, theme.unit // 8))
        style.configure("Shared.Stop.TButton", font=(*theme.small, "bold"))
        style.configure("Pass.TButton", padding=(0, theme.unit // 8), font=theme.small, width=1)

    def keep_room(self, lines: float) -> None:
        """Never be lower than this many lines of text."""
        self.rowconfigure(0, minsize=round(lines * self._theme.unit), weight=1)

    def show(
        self, prompt: Prompt, keys: Mapping[str, str], members: Sequence[Member], idle: str
    ) -> None:
        """Replace the buttons, each with its key. `idle` is for when there is nothing to do."""
        unit, say = self._theme.unit, self._say
        for widget in self.winfo_children():
            widget.destroy()
        self.buttons = {}
        box = ttk.Frame(self)
        box.grid(sticky="nsew")
        if prompt.note:
            note = ttk.Label(box, text=unbroken(prompt.note), style="Heard.TLabel")
            note.configure(wraplength=self._width - unit, font=self._theme.small, padding=unit // 3)
            note.pack(fill="x", pady=unit // 8)
        stops = [choice for choice in prompt.buttons if choice.look == "stop"]
        others = [choice for choice in prompt.buttons if choice.look in ("main", "plain")]
        if stops:
            self._add_stops(box, prompt.buttons, keys, members)
        hint = say("Click a disc, or use the arrow keys and Enter.") if prompt.picks else idle
        if hint and not prompt.note and (prompt.picks or not prompt.buttons):
            label = ttk.Label(box, text=unbroken(hint), wraplength=self._width, justify="center")
            label.configure(foreground=MUTED, font=self._theme.small if stops else self._theme.body)
            label.pack(expand=True)
        for choice in others:
            main = choice.look == "main"
            button = self._button(box, choice, "Main.TButton" if main else "TButton")
            button["text"] = f"{choice.label} · {keys[choice.name]}"
            if button.winfo_reqwidth() > self._width or (main and len(prompt.buttons) == 1):
                button["text"] = f"{choice.label}\n({keys[choice.name]})"
            alone = main and len(prompt.buttons) == 1 and not prompt.note
            button.pack(fill="x", expand=alone, pady=unit // 8, ipady=unit * 2 // 3 * alone)

    def _add_stops(
        self,
        box: ttk.Frame,
        buttons: Sequence[Button],
        keys: Mapping[str, str],
        members: Sequence[Member],
    ) -> None:
        """Side by side, in the order of their keys on the keyboard, each over its "Pass"."""
        stops = [choice for choice in buttons if choice.look == "stop"]
        passes = {choice.plays[0][0]: choice for choice in buttons if choice.look == "pass"}
        unit, row, shared = self._theme.unit, ttk.Frame(box), self.shared
        row.pack(fill="both", expand=True, pady=unit // 8)
        row.rowconfigure(0, minsize=3 * unit, weight=1)
        row.rowconfigure(1, minsize=7 * unit // 4 * shared)  # So that no "Stop!" moves.
        for column, choice in enumerate(stops):
            seat = choice.plays[0][0]
            button = self._button(row, choice, "Shared.Stop.TButton" if shared else "Stop.TButton")
            if shared:
                face = self._portraits.in_colour(members[seat].face, seat, 2 * unit)
                button.configure(image=face, compound="top")
            if seat in passes:
                self._add_pass(row, column, passes[seat], keys)
            room = self._width // len(stops) - unit // 8
            label = button["text"] = choice.label
            if button.winfo_reqwidth() > room:
                label = label.replace("! ", "!\n", 1)
            spelt = self._say("key {key}", key=keys[choice.name])  # A bare digit reads as a score.
            wordings = [(most, spelt) for most in range(18, 7, -1)]
            for most, hint in wordings + [(most, keys[choice.name]) for most in range(12, 1, -1)]:
                name = short(members[seat].name, most)
                button["text"] = (
                    f"{self._say('Stop!')}\n{name}\n({hint})"
                    if shared
                    else f"{label}\n{name} ({hint})"
                )
                if button.winfo_reqwidth() <= room:
                    break
            row.columnconfigure(column, weight=1, uniform="stop")
            button.grid(row=0, column=column, sticky="nsew", padx=unit // 16 if shared else 0)

    def _add_pass(
        self, row: ttk.Frame, column: int, choice: Button, keys: Mapping[str, str]
    ) -> None:
        button = self._button(row, choice, "Pass.TButton")
        button["text"] = f"{choice.label} · {keys[choice.name]}"
        button.grid(row=1, column=column, sticky="ew", padx=self._theme.unit // 16, pady=(2, 0))

    def _button(self, parent: tk.Misc, choice: Button, style: str) -> ttk.Button:
        button = self.buttons[choice.name] = ttk.Button(parent, style=style, takefocus=False)
        # On the press, not the release: a challenge is a race against the countdown.
        button.bind("<Button-1>", partial(self._pressed, choice.name))
        button.bind("<ButtonRelease-1>", lambda _: self._release())
        return button

    def _pressed(self, name: str, _: object) -> None:
        self._press(name)
