"""The settings. Each is saved as it is chosen."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk
from typing import Any

from escale_core.display import LANGUAGES
from escale_core.play.settings import UNTIMED
from escale_tk.screens.base import Screen
from escale_tk.screens.navigation import Navigator
from escale_tk.widgets.controls import Pills, unbroken
from escale_tk.widgets.slider import Slider


class SettingsScreen(Screen):
    def __init__(self, nav: Navigator, done: Callable[[], object]) -> None:
        super().__init__(nav)
        self._done = done
        self._seconds = sorted({2, 3, 5, 10, self.window.settings.now.countdown} - {UNTIMED})
        self.bind("<<FullScreen>>", self._show_full_screen)
        self.build()

    def build(self) -> None:
        say, unit, now = self.say, self.unit, self.window.settings.now
        card = self.card(say("Settings"))
        grid = ttk.Frame(card)
        grid.pack(anchor="w")
        self.pills: dict[str, Pills[Any]] = {}
        for row, (name, (label, choices)) in enumerate(self._rows().items()):
            text = ttk.Label(grid, text=unbroken(label), wraplength=17 * unit)
            text.grid(row=row, column=0, sticky="w", padx=(0, unit))
            value, change = getattr(now, name), partial(self._change, name)
            control: tk.Widget
            if choices:
                control = self.pills[name] = Pills(grid, choices, value, change)
            else:
                control = self.volume = Slider(grid, self.window.theme, value, change)
            control.grid(row=row, column=1, sticky="w", pady=unit // 4)
        note = say(
            "With the aid, your discs' colours fade slowly. Each named player chooses in Players."
        )
        ttk.Label(card, text=unbroken(note), style="Muted.TLabel", wraplength=26 * unit).pack(
            side="left", pady=(unit // 2, 0)
        )
        finish = self.button(card, say("Done"), self._done, main=True)
        finish.pack(side="right", ipadx=2 * unit, padx=(unit, 0), pady=(unit // 2, 0))

    def key(self, key: str) -> None:
        if key == "Escape":
            self._done()

    def _rows(self) -> dict[str, tuple[str, dict[Any, str]]]:
        """Each setting's label and choices. The volume has none, since it slides."""
        say = self.say
        no_yes = {False: say("No"), True: say("Yes")}
        return {
            "language": (say("Language"), {None: say("Automatic"), **LANGUAGES}),
            "muted": (say("Sound"), {True: say("No"), False: say("Yes")}),
            "volume": (say("Volume"), {}),
            "full_screen": (say("Full screen") + " · F11", no_yes),
            "speed": (
                say("Speed"),
                {"slow": say("Slow"), "normal": say("Normal"), "fast": say("Fast")},
            ),
            "countdown": (
                say('Time to call "Stop!"'),
                {count: f"{count} s" for count in self._seconds} | {UNTIMED: say("No limit")},
            ),
            "reduced_motion": (say("Reduced motion"), no_yes),
            "fading_colours": (say("Beginner's aid for guests"), no_yes),
        }

    def _change(self, name: str, value: object) -> None:
        unmute = {"muted": False} if name == "volume" else {}
        self.window.change_settings(**{name: value}, **unmute)
        if name == "language":
            self.window.rebuild(*self.window.pages)
        elif name in ("volume", "muted"):
            self.pills["muted"].select(self.window.settings.now.muted)
            self.window.speaker.play("your_turn")

    def _show_full_screen(self, _: object) -> None:
        self.pills["full_screen"].select(self.window.settings.now.full_screen)
