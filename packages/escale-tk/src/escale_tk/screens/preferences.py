"""The settings. Each is saved as it is chosen."""

from collections.abc import Callable
from functools import partial
from tkinter import ttk
from typing import Any

from escale_core.display import LANGUAGES
from escale_tk.model.settings import UNTIMED
from escale_tk.screens.base import Screen
from escale_tk.screens.navigation import Navigator
from escale_tk.widgets.controls import Pills


class SettingsScreen(Screen):
    """`in_play` leaves out the language, which a game keeps until it is left."""

    def __init__(self, nav: Navigator, done: Callable[[], object], *, in_play: bool) -> None:
        super().__init__(nav)
        self._done = done
        say, unit, now = self.say, self.unit, nav.window.settings.now
        card = self.card(say("Settings"))
        grid = ttk.Frame(card)
        grid.pack()
        no_yes = {False: say("No"), True: say("Yes")}
        seconds = sorted({3, 5, 10, now.countdown} - {UNTIMED})
        rows: dict[str, tuple[str, dict[Any, str]]] = {
            "language": (say("Language"), {None: say("Automatic"), **LANGUAGES}),
            "speed": (
                say("Speed"),
                {"slow": say("Slow"), "normal": say("Normal"), "fast": say("Fast")},
            ),
            "countdown": (
                say('Time to call "Stop!"'),
                {count: f"{count} s" for count in seconds} | {UNTIMED: say("No limit")},
            ),
            "reduced_motion": (say("Reduced motion"), no_yes),
            "fading_colours": (say("Beginner's aid: colours fade slowly"), no_yes),
        }
        if in_play:
            del rows["language"]
        self.pills: dict[str, Pills[Any]] = {}
        for row, (name, (label, choices)) in enumerate(rows.items()):
            text = ttk.Label(grid, text=label, wraplength=13 * unit)
            text.grid(row=row, column=0, sticky="w", padx=(0, unit))
            self.pills[name] = Pills(grid, choices, getattr(now, name), partial(self._change, name))
            self.pills[name].grid(row=row, column=1, sticky="w", pady=unit // 3)
        finish = self.button(card, say("Done"), done, main=True)
        finish.pack(side="right", ipadx=2 * unit, pady=(unit, 0))

    def key(self, key: str) -> None:
        if key == "Escape":
            self._done()

    def _change(self, name: str, value: object) -> None:
        self.window.change_settings(**{name: value})
        if name == "language":
            self.nav.edit_settings()
