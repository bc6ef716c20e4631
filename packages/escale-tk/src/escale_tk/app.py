"""The program: it makes each screen, and leads from one to another."""

from __future__ import annotations

import os
import queue
import tkinter as tk
import traceback
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

import escale_core as core
from escale_core.play import Words
from escale_core.play.kept_settings import KeptSettings
from escale_core.play.settings import Player, TableChoice
from escale_core.play.shelf import Opened
from escale_core.play.solo import new_games
from escale_core.play.solo.levels import Levels
from escale_core.play.solo.library import Library
from escale_core.play.solo.scores import Scores
from escale_tk import files, screens
from escale_tk.model.file_shelf import FileShelf
from escale_tk.model.tasks import Task
from escale_tk.model.together import Together
from escale_tk.screens import kept_table
from escale_tk.screens.base import Screen
from escale_tk.screens.home import HomeScreen
from escale_tk.widgets.clock import Clock
from escale_tk.window import Window

if TYPE_CHECKING:
    from escale_core.play.replay.playback import Playback


class App:
    """The screens' `Navigator`, whose methods are described there. `file` is opened at once."""

    def __init__(
        self,
        root: tk.Tk,
        shelf: FileShelf | None = None,
        plugins: dict[str, object] | None = None,
        file: Path | None = None,
    ) -> None:
        self.shelf = shelf or FileShelf()
        window = self.window = Window(root, KeptSettings(self.shelf))
        # Plugins run in the room's thread, so their failures come by a queue.
        self._plugin_failures: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._plugins = plugins
        self.library = Library(self.shelf)
        self._screen: Screen | None = None
        self._record_in_review: Path | None = None  # Of the review or replay that is on show.
        self._together: Together | None = None
        self._rules: screens.RulesWindow | None = None
        self._clock = Clock(root)

        root.report_callback_exception = self._on_error
        root.bind("<Destroy>", self._on_destroy, add=True)
        root.protocol("WM_DELETE_WINDOW", self.quit)
        root.createcommand("::tk::mac::Quit", self.quit)  # Command-Q on macOS.
        # The file is read before the home screen's records, which may be big.
        reading = None if file is None else files.start_reading(file)
        window.settings.remember_last_table()
        self.levels = Levels(self.shelf, window.settings.now.players)
        self.home()
        window.pages[-1].first.focus_force()
        self._report_plugin_failures()
        self._watch_for_rematch()
        if window.settings.damaged:
            say = window.say
            words = say("Some settings could not be read. Those are back to their usual values.")
            window.tell(say("Settings"), words)
        if file is not None and reading is not None:
            files.when_read(window, reading, partial(self._opened, file, False))

    @cached_property
    def host(self) -> core.Host:
        """Finding the plugins takes time, and the main menu needs none."""
        trust = os.environ.get("ESCALE_TRUST", "").replace(",", " ").split()
        return core.Host(self._plugins, trust=trust, report=self._plugin_failures.put)

    def quit(self) -> None:
        """Close the window. If some moves are not saved, first offer to save a copy."""
        if self._asks_before_leaving(self.quit):
            return
        if (unsaved := self._leave()) is None:
            self.window.root.destroy()
            return
        self.window.close_dialogs()
        self.home()
        files.warn_unsaved(self.window, unsaved, self.window.root.destroy)

    def home(self) -> None:
        if not self._asks_before_leaving(self.home):
            self._show(partial(HomeScreen, self))

    def invite(self) -> None:
        kept_table.offer(self, partial(self._with_network, screens.InviteScreen))

    def join(self) -> None:
        self._with_network(screens.JoinScreen)

    def lobby(self, together: Together) -> None:
        reopened = together.hosting and together.visit.news.started
        self._show(
            partial(screens.ReunionScreen if reopened else screens.LobbyScreen, self, together)
        )
        self._together = together

    def play_together(self) -> None:
        assert self._together is not None
        self._show(partial(screens.SharedPlayScreen, self, self._together), at_table=True)

    def set_up(self) -> None:
        self._show(partial(screens.SetupScreen, self))

    def past_games(self) -> None:
        self._show(partial(screens.PastGamesScreen, self))

    def players(self) -> None:
        self._show(partial(screens.PlayersScreen, self))

    def ladder(self) -> None:
        def show(player: Player, scores: Scores) -> None:
            self._show(partial(screens.LadderScreen, self, player, scores.climbed(player.id)))

        screens.alone.with_scores(self, show)

    def quick_play(self, step: int | None = None) -> None:
        def start(player: Player, scores: Scores) -> None:
            chosen = step or scores.next_step(player.id)
            self.start(new_games.on_ladder(player, chosen, self.window.say))

        screens.alone.with_scores(self, start)

    def day_game(self) -> None:
        screens.alone.with_scores(self, partial(screens.alone.day_game, self))

    def drill(self) -> None:
        self._show(partial(screens.DrillScreen, self))

    def edit_settings(self, *, in_play: bool = False) -> None:
        if in_play:
            self.window.push(screens.SettingsScreen(self, self.window.pop))
        else:
            self._show(partial(screens.SettingsScreen, self, self.home))

    def rules(self) -> None:
        if self._rules is not None:
            self._rules.destroy()
        self._rules = screens.RulesWindow(self.window.root, self.window.theme, self.window.say)

    def tutorial(self) -> None:
        self._show(partial(screens.PlayScreen.tutorial, self))

    def new_game(self, choice: TableChoice) -> None:
        self.start(new_games.chosen(choice, self.window.settings.now.players, self.window.say))

    def start(self, game: core.Game, introduction: Words | None = None) -> None:
        self._host_game(game, None, game.meta["seats"])
        self._introduce(introduction)

    def rematch(self, game: core.Game | core.Log) -> None:
        if self._together is not None:
            if words := self._together.ask_for_rematch(self.window.say):
                self.window.tell(self.window.say("Rematch"), words)
            return
        known = self.window.settings.now.players
        self.start(new_games.next_game(game, self.host, known, self.window.say))

    def try_again(self, game: core.Game | core.Log, turn: int) -> None:
        window, task = self.window, Task(lambda _: new_games.from_turn(game, turn))
        record = self._record_in_review

        def start() -> None:
            self._resume(task.result(), None, False)
            if isinstance(screen := self._screen, screens.PlayScreen):
                screen.to_review = partial(self.review, game, record)
            self._introduce(
                lambda say: say("A second try at turn {turn}, with the same dice.", turn=turn)
            )

        prepare = partial(screens.alone.before_showing, self, game, start)
        window.wait_for(task, window.say("Setting the table..."), prepare)

    def open(self, path: Path, *, resume: bool = False) -> None:
        files.when_read(self.window, files.start_reading(path), partial(self._opened, path, resume))

    def resume(self, game: core.Game, path: Path | None = None, *, reseat: bool = False) -> None:
        screens.alone.before_showing(self, game, partial(self._resume, game, path, reseat), path)

    def _resume(self, game: core.Game, path: Path | None, reseat: bool) -> None:
        if path is None:
            game = new_games.as_practice(game, "copy")
        seats = new_games.seats_to_resume(game, self.host, copy=path is None)
        if reseat or seats is None:
            self._show(
                partial(screens.ReseatScreen, self, game, partial(self._host_game, game, path))
            )
        else:
            self._host_game(game, path, seats)

    def end(
        self, game: core.Game | core.Log, record: Path | None = None, *, taught: bool = False
    ) -> None:
        if taught:
            self.window.settings.change_quietly(taught=True)
        faces = None if self._together is None else self._together.faces
        screen = partial(screens.EndScreen, self, game, record, taught=taught, faces=faces)
        self._show(screen, at_table=True)

    def review(self, game: core.Game | core.Log, record: Path | None = None) -> None:
        self._show(partial(screens.ReviewScreen, self, game, record), at_table=True)
        self._record_in_review = record

    def watch(self, game: core.Game | core.Log, record: Path | None = None) -> None:
        from escale_core.play.replay.playback import too_long  # The main menu needs no replay.

        window, say = self.window, self.window.say
        if refusal := too_long(game, say):
            window.tell(say("This game is too long to watch"), refusal)
        elif game.winner is None:

            def show(seen: core.Game | core.Log) -> None:
                screens.alone.before_showing(self, seen, partial(self._watch, seen, record))

            screens.alone.warn_of_colours(self, game, record, show)
        else:
            self._watch(game, record)

    def watch_over(
        self, playback: Playback, review: core.Review, back: Callable[[], object]
    ) -> None:
        self.window.push(screens.ViewerScreen(self, playback, review, back))

    def _watch(self, game: core.Game | core.Log, record: Path | None) -> None:
        from escale_core.play.replay.playback import prepare_replay

        window, say = self.window, self.window.say
        name = None if record is None else str(record)
        task = Task(partial(prepare_replay, game, name, self.host, say, window.settings.now))

        def show() -> None:
            leave = (
                self.past_games if isinstance(self._screen, screens.PastGamesScreen) else self.home
            )
            self._show(
                partial(screens.ViewerScreen, self, *task.result(), escape=leave), at_table=True
            )
            self._record_in_review = record

        window.wait_for(task, say("Reviewing the game..."), show)

    def _opened(self, path: Path, resume: bool, opened: Opened) -> None:
        game, say = opened.game, self.window.say
        go_on, watch = partial(self.resume, game, path), partial(self.watch, game, path)
        if game.winner is not None:
            watch()
        elif resume and not opened.cut_off:
            go_on()
        else:
            note = say("The end of the record was cut off. The rest is safe.")
            self.window.ask(
                say("This game is unfinished"),
                note if opened.cut_off else "",
                [(say("Continue"), go_on), (say("Watch the replay"), watch), (say("Cancel"), None)],
            )

    def _introduce(self, words: Words | None) -> None:
        if isinstance(self._screen, screens.PlayScreen):
            self._screen.match.introduction = words

    def _host_game(self, game: core.Game, path: Path | None, seats: Sequence[str]) -> None:
        countdown, record = self.window.settings.now.countdown, self.shelf.name(path)
        open_room = partial(self.library.room, game, seats, self.host, countdown, record)
        self._show(partial(screens.PlayScreen.hosting, self, open_room, countdown, path))

    def _with_network(self, make: Callable[[App, core.Network], Screen]) -> None:
        if (network := self.host.network) is not None:
            self._show(partial(make, self, network))
            return
        say = self.window.say
        words = say("Playing over a network is a package of its own: install packages/escale-web.")
        self.window.tell(say("Something is missing"), words)

    def _asks_before_leaving(self, then: Callable[[], object]) -> bool:
        """Ask, if guests depend on this program. `then` is called if the user leaves anyway."""
        if self._together is None or not self._together.others_depend:
            return False

        def leave() -> None:
            self.window.close_dialogs()
            self._leave_table()
            then()

        say = self.window.say
        words = say("The table runs on this computer. If you leave, it closes for everyone.")
        if self._together.visit.news.started:
            words += " " + say("The game is saved, and can go on from the main menu.")
        answers = [(say("Stay"), None), (say("Close the table"), leave)]
        self.window.ask(say("Close the table?"), words, answers)
        return True

    def _on_destroy(self, event: tk.Event[tk.Misc]) -> None:
        if event.widget is self.window.root:
            self._leave_table()

    def _leave_table(self) -> None:
        together, self._together = self._together, None
        if together is not None:
            together.visit.close()

    def _watch_for_rematch(self) -> None:
        """Whoever asks for it, a rematch brings this screen along from the podium or the review."""
        self._clock.after(100, self._watch_for_rematch)
        if self._together is None or isinstance(
            self._screen, screens.LobbyScreen | screens.SharedPlayScreen
        ):
            return
        if self._together.follow_rematch():
            self.window.close_dialogs()
            self.play_together()
        elif (words := self._together.visit.refusal) and self._together.awaits_rematch:
            self._together.awaits_rematch = False
            self.window.tell(self.window.say("Rematch"), words)

    def _show(self, make: Callable[[], Screen], *, at_table: bool = False) -> None:
        if not at_table:
            self._leave_table()
        # The old screen goes first: it may hold the record that the new one opens.
        unsaved, self._record_in_review = self._leave(), None
        self.window.clear()
        self.window.settings.refresh()
        self._screen = make()
        self.window.push(self._screen)
        if unsaved is not None:
            files.warn_unsaved(self.window, unsaved, None)

    def _leave(self) -> files.Unsaved | None:
        screen, self._screen = self._screen, None
        return None if screen is None else screen.leave()

    def _report_plugin_failures(self) -> None:
        if not self._plugin_failures.empty():
            say, failure = self.window.say, core.PluginWarning(self._plugin_failures.get())
            self.window.tell(say("A plugin has stopped"), say.explain(failure))
        self._clock.after(200, self._report_plugin_failures)

    def _on_error(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        window, say = self.window, self.window.say
        if isinstance(error, KeyboardInterrupt):
            window.root.destroy()
            return
        if not isinstance(error, core.EscaleError):
            traceback.print_exception(error)  # A fault of ours: keep what a report would need.
        cause = say.explain(error) or kind.__name__
        window.ask(say("Something went wrong"), cause, [(say("Main menu"), self.home)])
