"""The side panel's buttons, and the countdown above them."""

import math
import tkinter as tk
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from tkinter import ttk

from escale_core.display import Language
from escale_core.play.prompts import Button, Prompt
from escale_tk.widgets.art import PAPER
from escale_tk.widgets.controls import short, unbroken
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
        self._theme, self._say, self._width = theme, say, width
        self._press, self._release = press, release
        self.columnconfigure(0, weight=1)
        style = ttk.Style(self)
        style.configure("Shared.Stop.TButton", padding=(0, theme.unit // 8))
        style.configure("Shared.Stop.TButton", font=(*theme.small, "bold"))

    def keep_room(self, lines: float) -> None:
        """Never be lower than this many lines of text."""
        self.rowconfigure(0, minsize=round(lines * self._theme.unit), weight=1)

    def show(
        self, prompt: Prompt, keys: Mapping[str, str], names: Sequence[str], idle: str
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
        others = [choice for choice in prompt.buttons if choice.look != "stop"]
        if stops:
            self._add_stops(box, stops, keys, names)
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
        self, box: ttk.Frame, stops: Sequence[Button], keys: Mapping[str, str], names: Sequence[str]
    ) -> None:
        """Side by side, in the order of their keys on the keyboard."""
        unit, row, shared = self._theme.unit, ttk.Frame(box), len(stops) > 1
        row.pack(fill="both", expand=True, pady=unit // 8)
        row.rowconfigure(0, minsize=3 * unit, weight=1)
        for column, choice in enumerate(stops):
            seat = choice.plays[0][0]
            button = self._button(row, choice, "Shared.Stop.TButton" if shared else "Stop.TButton")
            if shared:
                picture = self._theme.small_badges[seat]
                badge = tk.Label(button, image=picture, background=ALARM, borderwidth=0)
                badge.place(x=unit // 4, rely=1, y=-unit // 4, anchor="sw")
                badge.bind("<Button-1>", partial(self._pressed, choice.name))
            spelt = self._say("key {key}", key=keys[choice.name])  # A bare digit reads as a score.
            wordings = [(most, spelt) for most in range(18, 7, -1)]
            for most, hint in wordings + [(most, keys[choice.name]) for most in range(12, 1, -1)]:
                name = short(names[seat], most)
                button["text"] = (
                    f"{self._say('Stop!')}\n{name}\n({hint})"
                    if shared
                    else f"{choice.label}\n{name} ({hint})"
                )
                if button.winfo_reqwidth() <= self._width // len(stops) - unit // 8:
                    break
            row.columnconfigure(column, weight=1, uniform="stop")
            button.grid(row=0, column=column, sticky="nsew", padx=unit // 16 if shared else 0)

    def _button(self, parent: tk.Misc, choice: Button, style: str) -> ttk.Button:
        button = self.buttons[choice.name] = ttk.Button(parent, style=style, takefocus=False)
        # On the press, not the release: a challenge is a race against the countdown.
        button.bind("<Button-1>", partial(self._pressed, choice.name))
        button.bind("<ButtonRelease-1>", lambda _: self._release())
        return button

    def _pressed(self, name: str, _: object) -> None:
        self._press(name)
