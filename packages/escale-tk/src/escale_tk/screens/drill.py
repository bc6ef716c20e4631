"""The memory drill."""

import tkinter as tk
from random import Random
from tkinter import ttk

import escale_core as core
from escale_core.play.cast import cast
from escale_core.play.solo import players
from escale_core.play.solo.drill import ROUNDS, YOU, Drill
from escale_core.play.solo.levels import TOP_LEVEL
from escale_tk.model.button_keys import MAIN_KEYS
from escale_tk.screens.base import TableScreen
from escale_tk.screens.navigation import Navigator
from escale_tk.widgets.controls import ProgressBar, short, unbroken
from escale_tk.widgets.medallion import PictureLabel, medallion
from escale_tk.widgets.sheet import paragraph

_ARROWS = {"Right": 1, "Left": -1}


class DrillScreen(TableScreen):
    """Starts with the chosen player. If nobody is remembered, the id and the name are `""`."""

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        now = self.window.settings.now
        self._people = [(player.id, player.name) for player in now.players] or [("", "")]
        chosen = players.current(now)
        self._id, self._name = ("", "") if chosen is None else (chosen.id, chosen.name)
        self._save_failed = False
        self._start()
        self.build()
        self.clock.every_frame(self.frame)

    def build(self) -> None:
        super().build()
        say, unit, side = self.say, self.unit, self.side
        self._shown: object = None
        ttk.Label(side, text=say("Memory drill"), style="Heading.TLabel").pack()
        self._face = PictureLabel(side, medallion("robot", YOU, 5 * unit))
        self._face.configure(compound="top", font=self.window.theme.bold)
        self._face.pack(pady=unit // 3)
        self._level = ttk.Label(side, style="Muted.TLabel")
        self._level.pack()
        self._bar = ProgressBar(side)
        self._bar.pack(fill="x", pady=(unit // 6, unit // 2))
        self._main = self.button(side, "", lambda: self.drill.go_on(), main=True)
        self._other = self.button(side, say("Another player"), self._next_player)
        self.button(side, say("Main menu"), self.nav.home).pack(side="bottom", fill="x")
        if len(self._people) > 1:
            self._other.pack(side="bottom", fill="x", pady=(0, unit // 4))
        self._main.pack(side="bottom", fill="x", pady=unit // 4, ipady=unit // 4)
        self._words = paragraph(side, "")
        self._words.pack(fill="x")
        self._results = ttk.Label(side, style="Muted.TLabel")
        self._results.pack(anchor="w", pady=(unit // 3, 0))
        self.board.bind("<Motion>", lambda e: self.drill.point(self.board.space_at(e.x, e.y)))
        self.board.bind("<Button-1>", self._click)
        self._show_step()

    def frame(self, seconds: float) -> None:
        """Let the drill go on for this long, and draw it."""
        drill = self.drill
        if not self.window.covered:
            for sound in drill.tick(seconds):
                self.window.speaker.play(sound)
        self.board.show(drill.scene)
        if self._shown != (now := (drill, drill.step, drill.round, len(drill.picked))):
            self._shown = now
            self._show_step()
            choosing = self.first is self._main and self.focus_lastfor() is self._other
            if not (self.window.covered or choosing):
                self.first.focus_set()

    def key(self, key: str) -> None:
        drill = self.drill
        if key in _ARROWS:
            drill.point_next(_ARROWS[key])
        elif key in MAIN_KEYS and drill.step == "point":
            if drill.pointed is None:
                drill.point_next(1)
            else:
                self._pick(drill.pointed)
        else:
            super().key(key)

    def _start(self) -> None:
        level = self.nav.levels.of(self._id)
        self.drill = Drill(level, self.say, self.window.settings.now, Random())

    def _next_player(self) -> None:
        after = self._people.index((self._id, self._name)) + 1
        self._id, self._name = self._people[after % len(self._people)]
        self._start()

    def _click(self, event: "tk.Event[tk.Canvas]") -> None:
        self._pick(self.board.space_at(event.x, event.y))

    def _pick(self, space: int | None) -> None:
        drill = self.drill
        if drill.step != "point":
            return
        drill.pick(space)
        if len(drill.picked) < len(drill.yours):
            return
        self.window.speaker.play("home" if drill.picked == drill.yours else "flip")
        try:
            self.nav.levels.remember(self._id, drill.level)
        except core.SaveError as error:
            if not self._save_failed:
                self.window.tell(self.say("Your level could not be saved"), self.say.explain(error))
            self._save_failed = True

    def _show_step(self) -> None:
        drill, say = self.drill, self.say
        status, words, action = drill.wording()
        self.announce(status)
        self._words.configure(text=unbroken(words))
        (member,) = cast([self._name], ["human"], self.window.settings.now)
        pleased = drill.step == "done" or drill.picked == drill.yours
        self._face.show(medallion(member.face, YOU, 5 * self.unit, "happy" if pleased else "calm"))
        self._face.configure(text=short(self._name))
        level = say("Level {level} of {top}", level=drill.level, top=TOP_LEVEL)
        rounds = say("Round {round} of {rounds}", round=drill.round, rounds=ROUNDS)
        self._level.configure(text=f"{level} · {rounds}")
        self._bar.show(drill.level / TOP_LEVEL)
        lines = (
            say("Round {round}: {found} of {wanted}", round=number, found=found, wanted=wanted)
            for number, (found, wanted) in enumerate(drill.results, 1)
        )
        self._results.configure(text="\n".join(lines))
        self.board.configure(cursor="hand2" if drill.step == "point" else "")
        waiting = drill.step in ("watch", "point")
        self._main.configure(text=action)
        for button in (self._main, self._other):
            button.state(["disabled" if waiting else "!disabled"])
        self.first = self if waiting else self._main
