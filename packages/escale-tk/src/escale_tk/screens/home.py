"""The first screen."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from tkinter import ttk

import escale_core as core
from escale_core.play.cast import bot_face
from escale_core.play.settings import Player
from escale_core.play.solo import challenges, game_words, players
from escale_core.play.solo.challenges import STEPS
from escale_core.play.solo.day_tries import Day
from escale_core.play.solo.library import Library
from escale_core.play.solo.scores import Scores
from escale_core.play.solo.summary import Summary
from escale_tk.model.tasks import QUICK_SECONDS, Task
from escale_tk.model.together import kept_tables, may_have_tables
from escale_tk.screens import kept_table
from escale_tk.screens.base import Screen
from escale_tk.screens.navigation import Navigator
from escale_tk.widgets.controls import short
from escale_tk.widgets.quay import Quay
from escale_tk.widgets.tiles import FaceRow, Look, Tile, walk_sideways

_WIDTH = 23  # Of the menu, in units.
_Command = Callable[[], object]
_Unfinished = Summary | core.KeptTable | None
_Recent = tuple[list[str], _Unfinished]


class HomeScreen(Screen):
    """It opens at once, and fills in what it reads from the records."""

    def __init__(self, nav: Navigator) -> None:
        super().__init__(nav)
        self._unfinished: _Unfinished = None
        self.scores: Scores | None = None
        self._reading = self._has_top_tile = True
        self._newcomer = False
        host = nav.host if may_have_tables() else None
        search = Task(partial(_look_for_recent, nav.library, host))
        if search.is_done(QUICK_SECONDS):
            self._found(*search.result())
            self._has_top_tile = self._newcomer or self._unfinished is not None
        else:
            # The tile's place is kept, so that no other button moves under the pointer later.
            self.clock.when_done(search, lambda: self._found_late(search.result()))
        self.build()

    def build(self) -> None:
        say, unit, nav, theme = self.say, self.unit, self.nav, self.window.theme
        still = self.window.settings.now.reduced_motion
        card = ttk.Frame(self, padding=unit // 4)
        card.place(relx=1, x=-3 * unit // 2, rely=0.5, anchor="e")
        Quay(self, theme, say, (_WIDTH + 3) * unit, still=still).carry(card)
        self._people = FaceRow(card, theme, (3.63, 3.4), 6)
        if len(self.window.settings.now.players) > 1:
            self._people.pack(anchor="w", pady=(0, unit // 2))

        def tile(command: _Command, look: Look | None = None, height: float = 3.1) -> Tile:
            made = Tile(card, theme, (_WIDTH, height), look or Look(""), command)
            made.pack(pady=(0, unit // 3))
            return made

        self._top = tile(self._open_top, height=3.7) if self._has_top_tile else None
        self._quick = tile(nav.quick_play, height=3.7)
        friends = tuple(player.face for player in self.window.settings.now.players[:3])
        friends = friends if len(friends) > 1 else ("fox", "rabbit", "bear")
        tile(nav.set_up, Look(say("Play together"), say("Choose the players"), friends))
        self._day = tile(nav.day_game)
        tile(nav.drill, Look(say("Memory drill"), say("One minute to train your eye"), ("owl",)))

        # Three to a row, then the two ways to play over a network.
        entries: dict[str, _Command] = {
            say("The ladder"): nav.ladder,
            say("Players"): nav.players,
            say("Past games"): nav.past_games,
            say("Learn to play"): nav.tutorial,
            say("Rules"): nav.rules,
            say("Settings"): nav.edit_settings,
        }
        grid = ttk.Frame(card)
        grid.pack(fill="x")
        grid.columnconfigure((0, 1, 2), weight=1)
        for at, (label, command) in enumerate(entries.items()):
            button = self.button(grid, label, command)
            gap = unit // 4 if at % 3 else 0
            button.grid(row=at // 3, column=at % 3, sticky="ew", padx=(gap, 0), pady=(unit // 4, 0))
            walk_sideways(button)
        row = ttk.Frame(card)
        row.pack(fill="x", pady=(unit // 4, 0))
        row.columnconfigure((0, 1), weight=1, uniform="half")
        ways = (say("Invite phones"), nav.invite), (say("Join a table"), nav.join)
        for at, (label, command) in enumerate(ways):
            button = self.button(row, label, command)
            button.grid(row=0, column=at, sticky="ew", padx=(at * unit // 4, 0))
            walk_sideways(button)
        self._fill_in()
        self.first = self._top if self._top and self._top.look.enabled else self._quick

    def key(self, key: str) -> None:
        """Ignore Escape, since this is the main menu already."""

    def _found(self, records: list[str], unfinished: _Unfinished) -> None:
        self._reading, self._unfinished = False, unfinished
        self._newcomer = not (records or unfinished or self.window.settings.now.taught)
        task = Task(partial(self.nav.library.challenges, records))

        def show() -> None:
            self.scores = self.nav.library.scores_of(
                task.result(), self.window.settings.now.players
            )
            self._fill_in()

        self.clock.when_done(task, show)

    def _found_late(self, recent: _Recent) -> None:
        self._found(*recent)
        self._fill_in()
        if self._top is not None and self._top.look.enabled:
            self.first = self._top
            if self.focus_lastfor() is self._quick or not self._quick.winfo_viewable():
                self._top.focus_set()

    def _fill_in(self) -> None:
        say, now, scores = self.say, self.window.settings.now, self.scores
        player = players.current(now)
        self._people.offer(
            [
                (Look(p.name, faces=(p.face,), lit=p == player), partial(self._play_as, p))
                for p in now.players
            ],
            None if player is None else now.players.index(player),
        )
        top = self._top_look()
        if self._top is not None:
            self._top.show(top)
        person, today = "" if player is None else player.id, challenges.today()
        detail, bots = say("Reading your games..."), tuple[str, ...]()
        if scores is not None:
            step = scores.next_step(person)
            detail = say("Step {step}: {place}", step=step, place=say(STEPS[step - 1].name))
            bots = STEPS[step - 1].bots
        self._quick.show(Look(say("Quick play"), detail, tuple(map(bot_face, bots)), not top.lit))
        day = Day() if scores is None else scores.day(person, today)
        detail = game_words.day_state(
            day, 0 if scores is None else scores.streak(person, today), say
        )
        opponents = tuple(map(bot_face, challenges.day_bots(today)))
        self._day.show(Look(say("The day's game"), detail, opponents))

    def _top_look(self) -> Look:
        say, now = self.say, self.window.settings.now
        if self._reading:
            return Look(say("Reading your games..."), enabled=False)
        if self._newcomer:
            return Look(say("Learn to play"), say("Every rule, in one short game"), ("dog",), True)
        if self._unfinished is None:
            return Look(say("No game to continue"), enabled=False)
        if isinstance(self._unfinished, core.KeptTable):
            table = self._unfinished
            title = say("Continue: {names}", names=", ".join(short(n, 10) for n in table.players))
            return Look(title, f"{say('With phones')} · {game_words.how_far(table, say)}", lit=True)
        game = self._unfinished
        names = ", ".join(short(name, 10) for name in game_words.names(game, now))
        detail = game_words.left_at(game, say)
        return Look(say("Continue: {names}", names=names), detail, lit=True)

    def _open_top(self) -> None:
        if self._unfinished is None:
            self.nav.tutorial()
        elif isinstance(self._unfinished, core.KeptTable):
            kept_table.reopen(self.nav, self._unfinished)
        else:
            self.nav.open(self.nav.shelf.path(self._unfinished.record), resume=True)

    def _play_as(self, player: Player) -> None:
        self.window.change_settings(player=player.id)
        self._fill_in()


def _look_for_recent(library: Library, host: core.Host | None, _: object) -> _Recent:
    records = library.shelf.records()
    game, table = library.to_continue(records), next(iter(kept_tables(host) if host else ()), None)
    stamp = game and library.shelf.stamp(game.record)
    return records, game if table is None or (stamp and stamp.time / 1e9 > table.saved) else table
