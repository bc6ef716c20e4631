"""The replay viewer."""

import tkinter as tk
from functools import partial
from tkinter import ttk

import escale_core as core
from escale_core.display import turning_point_sentence
from escale_tk import files
from escale_tk.model.playback import Eyes, Playback
from escale_tk.model.tasks import Task
from escale_tk.screens.base import TableScreen
from escale_tk.screens.navigation import Navigator
from escale_tk.widgets.chart import Chart
from escale_tk.widgets.controls import Pills, Prose


class ViewerScreen(TableScreen):
    def __init__(self, nav: Navigator, playback: Playback, review: core.Review) -> None:
        super().__init__(nav, side=20, numbered=True)
        self.playback, self._review = playback, review
        self._shown: object = None
        say, unit, side, game = self.say, self.unit, self.side, playback.game

        row = ttk.Frame(side)
        row.pack(fill="x")
        back = self.button(row, "‹ " + say("Back"), playback.back)
        self._toggle = self.button(row, say("Play"), playback.toggle, main=True)
        for button in (back, self._toggle, self.button(row, say("Next") + " ›", self._next)):
            button.pack(side="left", fill="x", expand=True, padx=2)
        self._toggle.configure(width=7)
        self.scrubber = ttk.Scale(side, to=game.step - 1, takefocus=False)
        self.scrubber.pack(fill="x", pady=unit // 2)
        self.scrubber.bind("<Button-1>", self._grab)
        self.scrubber.bind("<B1-Motion>", self._grab)

        self._whose = ttk.Label(side, text=say("Through whose eyes?"), style="Muted.TLabel")
        self._whose.pack(anchor="w")
        general: dict[Eyes, str] = {None: say("An onlooker"), "all": say("All colours")}
        seats: dict[Eyes, str] = dict.fromkeys(game.board.seats, "")
        self.eyes = [Pills(side, choices, None, self._look) for choices in (general, seats)]
        for pills in self.eyes:
            pills.pack(anchor="w", pady=2)
        for seat in game.board.seats:
            self.eyes[1].buttons[seat].configure(image=nav.window.theme.badges[seat])

        self.points = Prose(side, nav.window.theme)
        if review.turning_points:
            self.points.add(say("Turning points") + "\n", "heading")
            self.points.add(say("Click one, or press its number, to go there.") + "\n", "note")
        for number, point in enumerate(review.turning_points, 1):
            tag = f"point{number}"
            self.points.add(f"{number}  ", "bold", tag)
            self.points.add(turning_point_sentence(review, point, say) + "\n", tag)
            self.points.text.tag_bind(tag, "<Button-1>", partial(self._to_point, point))
        self.points.text.configure(cursor="hand2")
        self._branch = self.button(side, say("Play on from here"), self._play_on)
        row = ttk.Frame(side)
        row.pack(side="bottom", fill="x")
        buttons = [self.button(row, say("Main menu"), nav.home)]
        if isinstance(game, core.Game):  # A log may be one seat's stream, which is no record.
            copy = partial(files.save_copy, self.window, partial(core.save, game))
            buttons.insert(0, self.button(row, say("Save a copy"), copy))
            buttons[0].lower()  # First in the keyboard's order.
            self._branch.pack(side="bottom", fill="x", padx=2, pady=unit // 4)
        for button in buttons:
            button.pack(side="left", fill="x", expand=True, padx=2)
        self.points.pack(fill="both", expand=True)

        self.chart = Chart(self, nav.window.theme, review, self._to_turn)
        self.chart.pack(side="bottom", fill="x", before=self.board)
        self.clock.every_frame(self.frame)

    def frame(self, seconds: float) -> None:
        playback = self.playback
        playback.tick(seconds)
        self.board.show(playback.scene)
        if self._shown == (
            now := (playback.at, playback.eyes, playback.playing, playback.sentence)
        ):
            return
        self._shown = now
        position = playback.moments[playback.at].after
        self.announce(playback.sentence)
        self.scrubber.configure(value=playback.at)
        self.chart.mark(position.turn)
        self._toggle.configure(text=self.say("Pause") if playback.playing else self.say("Play"))
        self._branch.state(["!disabled" if playback.can_branch else "disabled"])

    def key(self, key: str) -> None:
        points = {str(n): point for n, point in enumerate(self._review.turning_points, 1)}
        if key == "Left":
            self.playback.back()
        elif key == "Right":
            self._next()
        elif key in ("Home", "End"):
            self.playback.seek(0 if key == "Home" else self.playback.game.step)
        elif key in points:
            self._to_point(points[key])
        else:
            super().key(key)

    def _play_on(self) -> None:
        playback, nav = self.playback, self.nav
        playback.playing = False
        task = Task(lambda _: playback.branch())
        nav.window.wait_for(
            task, self.say("Setting the table..."), lambda: nav.resume(task.result())
        )

    def _next(self) -> None:
        self.playback.playing = False
        self.playback.forward()

    def _grab(self, event: "tk.Event[ttk.Scale]") -> str:
        self._go(self.scrubber.get(event.x, event.y))
        return "break"

    def _go(self, index: float) -> None:
        self.playback.playing = False
        self.playback.seek(round(index))

    def _look(self, eyes: Eyes) -> None:
        for pills in self.eyes:
            pills.select(eyes)
        name = self.playback.game.board.players[eyes] if isinstance(eyes, int) else ""
        self._whose.configure(text=f"{self.say('Through whose eyes?')} {name}")
        self.playback.look_through(eyes)

    def _to_point(self, point: core.TurningPoint, _: object = None) -> None:
        self._go(point.step - 1)

    def _to_turn(self, turn: int) -> None:
        point = next((point for point in self._review.turning_points if point.turn == turn), None)
        self._go(point.step - 1 if point else self.playback.end_of_turn(turn))
