"""The winner, the discs turned over, the rolls and the review."""

from collections import Counter
from functools import partial
from tkinter import ttk
from typing import TYPE_CHECKING

import attrs

import escale_core as core
from escale_core import display
from escale_tk.model.playback import too_long
from escale_tk.model.scene import still
from escale_tk.model.tasks import Task
from escale_tk.screens.base import TableScreen
from escale_tk.widgets.controls import ProgressBar, Prose

if TYPE_CHECKING:
    from escale_tk.app import App

_SETTLING_MS = 1000


class EndScreen(TableScreen):
    def __init__(self, app: "App", game: core.Game, *, taught: bool = False) -> None:
        super().__init__(app, side=17 if taught else 22)
        assert game.winner is not None
        say, unit, self.game = self.say, self.unit, game
        self.announce(" " + say("{name} wins!", name=game.board.players[game.winner]))
        theme = app.theme
        self.status.configure(image=theme.badges[game.winner], compound="left")
        self.board.show(still(attrs.evolve(game.view(), mover=game.winner), game.position.track))

        row = ttk.Frame(self.side)
        self.prose = Prose(self.side, theme)
        row.pack(side="bottom", fill="x")
        if taught:
            again = self.button(self.side, say("Play against two bots"), app.quick_game, main=True)
            self.prose.add(say("Well played!") + "\n", "heading")
            self.prose.add(
                say(
                    "In a real game the ring is longer, and nobody tells you which discs are "
                    "yours. You may move any disc, even to bluff! After each move, you have a "
                    'few seconds to call "Stop!".'
                )
            )
        else:
            again = self.button(self.side, say("Rematch"), partial(app.rematch, game), main=True)
            replay = self.button(row, say("Watch the replay"), partial(app.watch, game))
            replay.pack(side="left", fill="x", expand=True, padx=(0, unit // 3))
            if refusal := too_long(game, say):
                self.prose.add(refusal)
                replay.state(["disabled"])
            else:
                self._start_review(game)
        self.button(row, say("Main menu"), app.home).pack(side="left", fill="x", expand=True)
        again.pack(side="bottom", fill="x", pady=unit // 3)
        again.lower(row)  # First in the keyboard's order.
        self.prose.pack(fill="both", expand=True)
        # Space has been the key all game long: one press too many must not start another.
        self.first = self
        self.clock.after(_SETTLING_MS, partial(self._offer, again))

    def _offer(self, button: ttk.Button) -> None:
        if self.focus_lastfor() is self:
            button.focus_set()

    def _start_review(self, game: core.Game) -> None:
        waiting = ttk.Frame(self.side)
        waiting.pack(fill="x")
        ttk.Label(waiting, text=self.say("Reviewing the game..."), style="Muted.TLabel").pack()
        bar = ProgressBar(waiting)
        bar.pack(fill="x")
        task = Task(lambda progress: core.analyse(game, progress=progress))

        def finish() -> None:
            waiting.destroy()
            self._review(task.result())

        self.clock.when_done(task, finish, bar.show)

    def _review(self, review: core.Review) -> None:
        say, add, badges = self.say, self.prose.add, self.app.theme.badges
        for seat, name in enumerate(review.board.players):
            add(f" {name}\n", "bold", picture=badges[seat])
            add(display.verdict(review, seat, say) + "\n")
        stops = [f"{(3.2 + 2.3 * column) * self.unit:.0f} right" for column in range(7)]
        self.prose.text.tag_configure("table", tabs=" ".join(stops))
        add(say("What the dice gave") + "\n", "heading")
        add("\t1\t2\t3\t4\t5\t6\t" + say("All") + "\n", "table", "note")
        for seat, counts in enumerate(_rolls(self.game)):
            cells = "".join(f"\t{count}" for count in (*counts, sum(counts)))
            add(cells + "\n", "table", picture=badges[seat])
        add(say("Turning points") + "\n", "heading")
        for point in review.turning_points:
            add(display.turning_point_sentence(review, point, say) + "\n")
        add(" ".join(display.caveats(review, say)), "note")


def _rolls(game: core.Game) -> list[list[int]]:
    """How often each seat rolled each face."""
    seen = Counter((e.seat, e.value) for e in game.events if isinstance(e, core.DieRolled))
    return [[seen[seat, value] for value in range(1, 7)] for seat in game.board.seats]
