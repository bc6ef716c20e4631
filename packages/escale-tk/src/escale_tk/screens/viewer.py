"""The replay viewer."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import ttk

from PIL import ImageTk

import escale_core as core
from escale_core.display import turning_point_sentence
from escale_core.play.cast import cast
from escale_core.play.replay.playback import Eyes, Playback
from escale_tk import files
from escale_tk.model.tasks import Task
from escale_tk.screens import keepsake
from escale_tk.screens.base import TableScreen
from escale_tk.screens.navigation import Navigator
from escale_tk.widgets.chart import Chart
from escale_tk.widgets.controls import Pills, Prose, short
from escale_tk.widgets.medallion import medallion


class ViewerScreen(TableScreen):
    """With `back`, it lies over the review, and calls that to return there.

    Otherwise the Escape key calls `escape`, or else leads to the main menu.
    """

    def __init__(
        self,
        nav: Navigator,
        playback: Playback,
        review: core.Review,
        back: Callable[[], object] | None = None,
        escape: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(nav, side=20, numbered=True)
        self.playback, self._review, self._back = playback, review, back
        self._escape = back or escape or nav.home
        game = playback.game
        members = cast(game.board.players, nav.host.recorded_seats(game), self.window.settings.now)
        self._faces = [member.face for member in members]
        self.build()
        self.clock.every_frame(self.frame)

    def build(self) -> None:
        super().build()
        self._shown: object = None
        say, unit, side, playback = self.say, self.unit, self.side, self.playback

        row = ttk.Frame(side)
        row.pack(fill="x")
        back = self.button(row, "‹ " + say("Previous"), playback.back)
        self._toggle = self.button(row, say("Play"), playback.toggle, main=True)
        for button in (back, self._toggle, self.button(row, say("Next") + " ›", self._next)):
            button.pack(side="left", fill="x", expand=True, padx=2)
        self._toggle.configure(width=7)
        self.scrubber = ttk.Scale(side, to=playback.game.step - 1, takefocus=False)
        self.scrubber.pack(fill="x", pady=unit // 3)
        self.scrubber.bind("<Button-1>", self._grab)
        self.scrubber.bind("<B1-Motion>", self._grab)

        self._build_eyes()
        self.points = Prose(side, self.window.theme)
        self._build_ways_out()
        self.points.pack(fill="both", expand=True)
        self._list_points()
        self.chart = Chart(self, self.window.theme, self._review, self._to_turn, self._faces)
        self.chart.pack(side="bottom", fill="x", before=self.board)

    def destroy(self) -> None:
        super().destroy()
        self._medallions.clear()  # Tk's objects must be freed by its own thread.

    def _build_eyes(self) -> None:
        say, side = self.say, self.side
        self._whose = ttk.Label(side, style="Muted.TLabel")
        self._whose.pack(anchor="w")
        general: dict[Eyes, str] = {None: say("An onlooker"), "all": say("All colours")}
        seats: dict[Eyes, str] = dict.fromkeys(self.playback.game.board.seats, "")
        self.eyes = [Pills(side, choices, None, self._look) for choices in (general, seats)]
        for pills in self.eyes:
            pills.pack(anchor="w", pady=2)
        self._medallions = [
            ImageTk.PhotoImage(medallion(face, seat, self.unit * 7 // 4), master=self)
            for seat, face in enumerate(self._faces)
        ]
        for seat, picture in enumerate(self._medallions):
            self.eyes[1].buttons[seat].configure(image=picture)
        self._show_eyes()

    def _build_ways_out(self) -> None:
        say, game = self.say, self.playback.game
        ways = ttk.Frame(self.side)
        ways.pack(side="bottom", fill="x")
        self._branches: list[ttk.Button] = []
        if isinstance(game, core.Game):  # A log may be one seat's stream, which is no record.
            self._branches = [
                self.button(ways, say("Try again from here"), self._try_again),
                self.button(ways, say("Play on with new dice"), self._play_on),
            ]
        keep = partial(keepsake.offer, self.window, self.playback)
        for button in (*self._branches, self.button(ways, say("Save this moment"), keep)):
            button.pack(fill="x", padx=2, pady=2)
        last = []
        if isinstance(game, core.Game):
            copy = partial(files.save_copy, self.window, partial(core.save, game))
            last.append(self.button(ways, say("Save a copy"), copy))
        if self._back is None:
            last.append(self.button(ways, say("Main menu"), self.nav.home))
        else:
            last.append(self.button(ways, "‹ " + say("Review"), self._back))
        for button in last:
            button.configure(padding=(2, self.unit // 8))  # Narrow, so that both fit in French.
            button.pack(side="left", fill="x", expand=True, padx=2, pady=(2, 0))

    def _list_points(self) -> None:
        say, review = self.say, self._review
        if not review.turning_points:
            return
        self.points.add(say("Turning points") + "\n", "heading")
        self.points.add(say("Click one, or press its number, to go there.") + "\n", "note")
        for number, point in enumerate(review.turning_points, 1):
            tag = f"point{number}"
            self.points.add(f"{number}  ", "bold", tag)
            self.points.add(turning_point_sentence(review, point, say) + "\n", tag)
            self.points.text.tag_bind(tag, "<Button-1>", partial(self._to_point, point))
        self.points.text.configure(cursor="hand2")

    def frame(self, seconds: float) -> None:
        playback = self.playback
        if self.window.dialog is None:
            playback.tick(seconds)
            for sound in playback.stage.sounds:
                self.window.speaker.play(sound)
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
        for button in self._branches:
            button.state(["!disabled" if playback.can_branch else "disabled"])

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
        elif key == "Escape":
            self._escape()
        else:
            super().key(key)

    def _try_again(self) -> None:
        playback = self.playback
        playback.playing = False
        assert isinstance(playback.game, core.Game)
        self.nav.try_again(playback.game, max(playback.moments[playback.at].after.turn, 1))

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
        self.playback.look_through(eyes)
        self._show_eyes()

    def _show_eyes(self) -> None:
        eyes = self.playback.eyes
        for pills in self.eyes:
            pills.select(eyes)
        name = short(self.playback.game.board.players[eyes]) if isinstance(eyes, int) else ""
        self._whose.configure(text=f"{self.say('Through whose eyes?')} {name}")

    def _to_point(self, point: core.TurningPoint, _: object = None) -> None:
        self._go(point.step - 1)

    def _to_turn(self, turn: int) -> None:
        point = next((point for point in self._review.turning_points if point.turn == turn), None)
        self._go(point.step - 1 if point else self.playback.end_of_turn(turn))
