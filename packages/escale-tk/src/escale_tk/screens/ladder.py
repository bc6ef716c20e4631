"""A player's way up the ladder, as a path."""

import tkinter as tk
from functools import partial
from tkinter import ttk

from escale_core.play.cast import bot_face
from escale_core.play.drawing.art import PAPER, blend
from escale_core.play.settings import Player
from escale_core.play.solo.challenges import STEPS
from escale_tk.screens.base import Screen
from escale_tk.screens.navigation import Navigator
from escale_tk.widgets.controls import short
from escale_tk.widgets.portraits import Portraits
from escale_tk.widgets.theme import FOCUS, MUTED
from escale_tk.widgets.tiles import Look, Tile

# The middle of each step, in units: along the bottom, then back along the top.
_PLACES = (
    (4.6, 19.9), (13.3, 19.4), (22, 18.9), (30.7, 18.4), (39.4, 17.9),
    (39.4, 7.9), (27.8, 7.2), (16.2, 6.5), (4.6, 5.8),
)  # fmt: skip


class LadderScreen(Screen):
    """`climbed` is the highest step that the player has won. Any up to the next can be played."""

    def __init__(self, nav: Navigator, player: Player, climbed: int) -> None:
        super().__init__(nav)
        self._player, self._climbed = player, climbed
        self._portraits = Portraits(self)
        self.build()

    def build(self) -> None:
        say, unit, climbed = self.say, self.unit, self._climbed
        card = self.card(say("{name}'s ladder", name=short(self._player.name)))
        path = tk.Canvas(card, width=44 * unit, height=23 * unit, background=PAPER)
        path.configure(highlightthickness=0)
        path.pack(pady=(0, unit // 2))
        places = [(x * unit, y * unit) for x, y in _PLACES]
        here = min(climbed, len(STEPS) - 1)
        path.create_line(places, fill=blend(PAPER, MUTED, 0.4), width=unit // 5, dash=(6, 6))
        if here:
            path.create_line(places[: here + 1], fill=FOCUS, width=unit // 2)
        self.steps = []
        for at, (step, (x, y)) in enumerate(zip(STEPS, places, strict=True)):
            state = say("Won") if at < climbed else say("Step {step}", step=at + 1)
            faces = tuple(map(bot_face, step.bots))
            look = Look(
                say(step.name),
                f"★ {state}" if at < climbed else state,
                faces,
                at == here,
                at <= here,
            )
            play = partial(self.nav.quick_play, at + 1)
            self.steps.append(
                Tile(path, self.window.theme, (8.3 if at < 5 else 9, 6), look, play, upright=True)
            )
            path.create_window(x, y, window=self.steps[at])
        x, y = places[here]
        face = self._portraits([self._player.face], 2.8 * unit)
        path.create_image(x - 2.6 * unit, y - 2.9 * unit, image=face, anchor="s")
        self.button(card, say("Main menu"), self.nav.home).pack(side="left")
        done = climbed == len(STEPS)
        words = (
            say("You have reached the top of the ladder!") if done else say("Win to climb a step.")
        )
        ttk.Label(card, text=words).pack(side="right")
        self.first = self.steps[here]
