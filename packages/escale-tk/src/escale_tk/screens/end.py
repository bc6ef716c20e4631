"""The winner, the discs turned over, the rolls and the review."""

from collections import Counter
from functools import partial
from pathlib import Path
from tkinter import ttk

import attrs

import escale_core as core
from escale_core import display
from escale_tk.model.playback import too_long
from escale_tk.model.settings import TableChoice
from escale_tk.model.tasks import Task
from escale_tk.screens.base import TableScreen
from escale_tk.screens.navigation import Navigator
from escale_tk.widgets.controls import ProgressBar, Prose

_FOCUS_DELAY_MS = 1000


class EndScreen(TableScreen):
    def __init__(
        self,
        nav: Navigator,
        game: core.Game | core.Log,
        record: Path | None,
        *,
        taught: bool = False,
    ) -> None:
        super().__init__(nav, side=17 if taught else 22)
        assert game.winner is not None
        say, unit, self.game = self.say, self.unit, game
        self.announce(" " + say("{name} wins!", name=game.board.players[game.winner]))
        theme = nav.window.theme
        self.status.configure(image=theme.badges[game.winner], compound="left")
        self.board.show(
            display.Scene.of(attrs.evolve(game.view(), mover=game.winner), game.position.track)
        )

        row = ttk.Frame(self.side)
        self.prose = Prose(self.side, theme)
        row.pack(side="bottom", fill="x")
        if taught:
            quick = partial(nav.new_game, self.window.settings.now.quick_table)
            again = self.button(self.side, say("Play against two bots"), quick, main=True)
            self.prose.add(say("Well played!") + "\n", "heading")
            self.prose.add(
                say(
                    "In a real game the ring is longer, and nobody tells you which discs are "
                    "yours. You may move any disc, even to bluff! After each move, you have a "
                    'few seconds to call "Stop!".'
                )
            )
        else:
            again = self.button(self.side, say("Rematch"), self._rematch, main=True)
            replay = self.button(row, say("Watch the replay"), partial(nav.watch, game, record))
            replay.pack(side="left", fill="x", expand=True, padx=(0, unit // 3))
            if refusal := too_long(game, say):
                self.prose.add(refusal)
                replay.state(["disabled"])
            else:
                self._start_review(game)
        self.button(row, say("Main menu"), nav.home).pack(side="left", fill="x", expand=True)
        again.pack(side="bottom", fill="x", pady=unit // 3)
        again.lower(row)  # First in the keyboard's order.
        self.prose.pack(fill="both", expand=True)
        # Space has been the key all game long: one press too many must not start another.
        self.first = self
        self.clock.after(_FOCUS_DELAY_MS, partial(self._focus_if_untouched, again))

    def _rematch(self) -> None:
        """Start a game at the same table, with the next player going first."""
        start, rules = self.game.events[0], self.game.board.rules
        assert isinstance(start, core.GameStarted)
        seats = tuple(seat or "human" for seat in self.nav.host.recorded_seats(self.game))
        choice = TableChoice(seats, rules.gap, rules.discs, rules.penalty)
        self.nav.new_game(choice, start.players, (start.first + 1) % len(seats))

    def _focus_if_untouched(self, button: ttk.Button) -> None:
        if self.focus_lastfor() is self:
            button.focus_set()

    def _start_review(self, game: core.Game | core.Log) -> None:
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
        say, add, badges = self.say, self.prose.add, self.window.theme.badges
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


def _rolls(game: core.Game | core.Log) -> list[list[int]]:
    """How often each seat rolled each face."""
    seen = Counter((e.seat, e.value) for e in game.events if isinstance(e, core.DieRolled))
    return [[seen[seat, value] for value in range(1, 7)] for seat in game.board.seats]
