"""The window, and the ways from one screen to another."""

import contextlib
import gc
import os
import queue
import tkinter as tk
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import Any, Literal

import attrs

import escale_core as core
from escale_core.display import Language
from escale_tk.model import saved_games, tutorial
from escale_tk.model.driver import Driver
from escale_tk.model.match import Match
from escale_tk.model.playback import prepare_replay, too_long
from escale_tk.model.settings import SettingsFile, TableChoice
from escale_tk.model.tasks import MOMENT, Task
from escale_tk.screens.base import Screen
from escale_tk.screens.end import EndScreen
from escale_tk.screens.home import HomeScreen
from escale_tk.screens.past import PastGamesScreen
from escale_tk.screens.play import PlayScreen
from escale_tk.screens.preferences import SettingsScreen
from escale_tk.screens.rules import RulesWindow
from escale_tk.screens.setup import ReseatScreen, SetupScreen
from escale_tk.screens.viewer import ViewerScreen
from escale_tk.widgets import file_dialog
from escale_tk.widgets.clock import Clock
from escale_tk.widgets.dialog import Answer, Dialog
from escale_tk.widgets.input import Keys, ignore_second_clicks, key_name, walk_with_keys
from escale_tk.widgets.theme import Theme

Intent = Literal["ask", "resume"]


class App:
    """Shows one screen at a time, with dialogs over it. `file` is a record to open at once."""

    def __init__(
        self,
        root: tk.Tk,
        settings: SettingsFile | None = None,
        plugins: dict[str, object] | None = None,
        file: Path | None = None,
    ) -> None:
        self.root = root
        self.settings = settings or SettingsFile()
        self.say = Language(self.settings.now.language, "escale_tk")
        self.theme = Theme(root)
        # Subscribers run in the table's thread, so their failures come by a queue.
        self._failures: queue.SimpleQueue[str] = queue.SimpleQueue()
        trust = os.environ.get("ESCALE_TRUST", "").replace(",", " ").split()
        self.host = core.Host(plugins, trust=trust, report=self._failures.put)
        self.summaries = saved_games.Summaries(self.host)
        self._screens: list[Screen] = []
        self._dialogs: list[Dialog] = []
        self._rules: RulesWindow | None = None
        self._clock = Clock(root)

        unit, room = self.theme.unit, (root.winfo_screenwidth(), root.winfo_screenheight())
        root.title("Escale")
        root.geometry(f"{min(58 * unit, room[0])}x{min(40 * unit, room[1] * 9 // 10)}")
        root.minsize(min(42 * unit, room[0]), min(29 * unit, room[1] * 9 // 10))
        root.report_callback_exception = self._on_error
        root.protocol("WM_DELETE_WINDOW", self.quit)
        root.createcommand("::tk::mac::Quit", self.quit)  # Command-Q on macOS.
        root.bind("<KeyPress>", self._on_key)
        root.bind("<KeyRelease>", lambda event: self.screen.key_up(event.keysym))
        self._keys = Keys(root)
        walk_with_keys(root, self._keys)
        ignore_second_clicks(root)
        # The file is read before the home screen's records, which may be big.
        reading = None if file is None else Task(lambda _: saved_games.read(file))
        self.home()
        self.screen.first.focus_force()
        self._watch_plugins()
        if self.settings.damaged:
            words = self.say("Your settings could not be read, so the usual ones are in use.")
            self.tell(self.say("Settings"), words)
        if file is not None and reading is not None:
            self._open_when_read(reading, file, "ask")

    @property
    def screen(self) -> Screen:
        return self._screens[-1]

    @property
    def covered(self) -> bool:
        """Whether another screen lies over the main one."""
        return len(self._screens) > 1

    @property
    def dialog(self) -> Dialog | None:
        self._dialogs = [dialog for dialog in self._dialogs if dialog.winfo_exists()]
        return self._dialogs[-1] if self._dialogs else None

    def ask(self, title: str, message: str, answers: Sequence[Answer]) -> None:
        self._dialogs.append(Dialog(self.root, self.theme, title, message, answers))

    def tell(self, title: str, message: str) -> None:
        self.ask(title, message, [(self.say("OK"), None)])

    def close_dialogs(self) -> None:
        while self._dialogs:
            self._dialogs.pop().destroy()

    def wait_for(self, task: Task[Any], title: str, then: Callable[[], object]) -> None:
        """Call `then` when the task ends. If it is slow, show its progress and offer to cancel."""
        if task.is_done(MOMENT):
            then()
        else:
            self.ask(title, "", [(self.say("Cancel"), None)])
            self._dialogs[-1].wait_for(task, then)

    def quit(self) -> None:
        """Close the window. If some moves are not saved, first offer to save a copy."""
        if self._screens[0].leave() is None:
            self.root.destroy()
        else:
            self.close_dialogs()
            self._show(HomeScreen, after_warning=self.root.destroy)

    def home(self) -> None:
        self._show(HomeScreen)

    def set_up(self) -> None:
        self._show(SetupScreen)

    def past_games(self) -> None:
        self._show(PastGamesScreen)

    def edit_settings(self, over: PlayScreen | None = None) -> None:
        if over is None:
            self._show(partial(SettingsScreen, done=self.home, in_play=False))
            return

        def done() -> None:
            self._screens.pop().destroy()
            over.focus_set()

        self._lay(SettingsScreen(self, done, in_play=True))

    def change_settings(self, **changes: Any) -> None:
        try:
            self.settings.change(**changes)
        except core.SaveError as error:
            self.tell(self.say("Your settings could not be saved"), str(error))
        self.say = Language(self.settings.now.language, "escale_tk")

    def rules(self) -> None:
        if self._rules is not None:
            self._rules.destroy()
        self._rules = RulesWindow(self.root, self.theme, self.say)

    def quick_game(self) -> None:
        named = [seat for seat in self.settings.now.table.seats if seat.startswith("human:")]
        self.new_game(TableChoice((named[0] if named else "human", "easy", "medium")))

    def new_game(self, choice: TableChoice, names: Sequence[str] = (), first: int = 0) -> None:
        options = attrs.asdict(choice, filter=attrs.filters.exclude("seats"))
        names = names or self.say.name_seats(choice.seats)
        self._play(
            partial(
                core.Table.new, choice.seats, names=names, first=first, host=self.host, **options
            )
        )

    def rematch(self, game: core.Game) -> None:
        """The same table, with the next player going first."""
        start, rules = game.events[0], game.board.rules
        assert isinstance(start, core.GameStarted)
        seats = tuple(seat or "human" for seat in self.host.recorded_seats(game))
        choice = TableChoice(seats, rules.gap, rules.discs, rules.penalty)
        self.new_game(choice, start.players, (start.first + 1) % len(seats))

    def tutorial(self) -> None:
        def screen(app: App) -> Screen:
            driver = Driver(partial(tutorial.table, app.say), saved=False)
            match = Match(driver, app.say, app.settings.now, tutorial.lessons(app.say))
            return PlayScreen(app, match, teaching=True)

        self._show(screen)

    def resume(self, game: core.Game, path: Path | None = None) -> None:
        """Go on with a game: in its own record, or with no `path` in a new one."""
        seats = self.host.recorded_seats(game)
        if None in seats or (path is None and "human" not in seats):
            self.reseat(game, path)
        else:
            self._go_on(game, path, [seat for seat in seats if seat])

    def reseat(self, game: core.Game, path: Path | None) -> None:
        self._show(partial(ReseatScreen, game=game, then=partial(self._go_on, game, path)))

    def end(self, game: core.Game, *, taught: bool = False) -> None:
        self._show(partial(EndScreen, game=game, taught=taught))

    def watch(self, game: core.Game) -> None:
        if refusal := too_long(game, self.say):
            self.tell(self.say("This game is too long to watch"), refusal)
            return
        task = Task(partial(prepare_replay, game, self.host, self.say, self.settings.now))

        def show() -> None:
            playback, review = task.result()
            self._show(partial(ViewerScreen, playback=playback, review=review))

        self.wait_for(task, self.say("Reviewing the game..."), show)

    def open(self, path: Path, intent: Intent = "ask") -> None:
        self._open_when_read(Task(lambda _: saved_games.read(path)), path, intent)

    def open_file(self) -> None:
        if path := file_dialog.choose_record(self.root, self.say):
            self.open(path)

    def save_copy(self, game: core.Game, then: Callable[[Path], object] | None = None) -> None:
        """Ask where, and save the game there. `then` is called only if it was saved."""
        path = file_dialog.choose_copy(self.root, self.say)
        with contextlib.suppress(tk.TclError):  # The window may have been closed meanwhile.
            if self.dialog is not None:
                self.dialog.hold_focus()
        if path is None:
            return
        task = Task(lambda _: core.save(game, path))

        def finish() -> None:
            try:
                task.result()
            except core.SaveError as error:
                self.tell(self.say("The copy could not be saved"), str(error))
            else:
                if then is not None:
                    then(path)

        self.wait_for(task, self.say("Saving the copy..."), finish)

    def _open_when_read(self, task: Task[saved_games.Opened], path: Path, intent: Intent) -> None:
        then = partial(self._opened, task, path, intent)
        self.wait_for(task, self.say("Opening the game..."), then)

    def _opened(self, task: Task[saved_games.Opened], path: Path, intent: Intent) -> None:
        say = self.say
        try:
            saved = task.result()
        except core.RecordError as error:
            self.tell(
                say("This file cannot be opened"),
                f"{say('It is damaged, or is not a game of Escale.')}\n\n{error}",
            )
            return
        game = saved.game
        resume, watch = partial(self.resume, game, path), partial(self.watch, game)
        if game.winner is not None:
            watch()
        elif intent == "resume" and not saved.torn:
            resume()
        else:
            note = say("The end of the record was cut off. The rest is safe.") if saved.torn else ""
            answers = [(say("Continue"), resume), (say("Watch the replay"), watch)]
            self.ask(say("This game is unfinished"), note, [*answers, (say("Cancel"), None)])

    def _warn_unsaved(
        self, game: core.Game, error: core.SaveError, then: Callable[[], object] | None
    ) -> None:
        """Offer a copy of a game that was left unsaved, until one is made or refused."""

        def copy() -> None:
            self._warn_unsaved(game, error, then)  # It stays up if no copy is made.
            self.save_copy(game, copied)

        def copied(_: Path) -> None:
            self.close_dialogs()
            if then is not None:
                then()

        say = self.say
        # Never `None`: Escape would choose that answer, and lose the moves.
        answers = [(say("Save a copy"), copy), (say("Lose these moves"), then or (lambda: None))]
        self.ask(say("The last moves are not saved"), str(error), answers)

    def _go_on(self, game: core.Game, path: Path | None, seats: Sequence[str]) -> None:
        self._play(partial(core.Table.resume, game, seats, host=self.host), path, game)

    def _play(
        self,
        seat: Callable[[], core.Table],
        path: Path | None = None,
        resumed: core.Game | None = None,
    ) -> None:
        def screen(app: App) -> Screen:
            match = Match(Driver(seat, path), app.say, app.settings.now)
            return PlayScreen(app, match, resumed=resumed)

        self._show(screen)

    def _show(
        self, make: Callable[["App"], Screen], after_warning: Callable[[], object] | None = None
    ) -> None:
        # The old screen goes first: it may hold the record that the new one opens.
        unsaved = self._screens[0].leave() if self._screens else None
        while self._screens:
            self._screens.pop().destroy()
        gc.collect(1)  # Tk's objects must be freed by its own thread, not by a table's.
        self._lay(make(self))
        if unsaved is not None:
            self._warn_unsaved(*unsaved, after_warning)

    def _lay(self, screen: Screen) -> None:
        self._screens.append(screen)
        screen.place(relwidth=1, relheight=1)
        if self.dialog is None:
            screen.first.focus_set()
        else:
            screen.lower()

    def _on_key(self, event: "tk.Event[tk.Misc]") -> None:
        key = key_name(event, self.root)
        new, dialog = self._keys.is_new(event), self.dialog
        if not key:
            return
        if dialog is None:
            (self.screen.key if new else self.screen.key_repeated)(key)
        elif new and key == "Escape":
            dialog.dismiss()
        else:
            dialog.hold_focus()

    def _watch_plugins(self) -> None:
        if not self._failures.empty():
            self.tell(self.say("A plugin has stopped"), self._failures.get())
        self._clock.after(200, self._watch_plugins)

    def _on_error(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        if isinstance(error, KeyboardInterrupt):
            self.root.destroy()
            return
        if not isinstance(error, core.EscaleError):
            traceback.print_exception(error)  # A fault of ours: keep what a report would need.
        answers = [(self.say("Main menu"), self.home)]
        self.ask(self.say("Something went wrong"), str(error) or kind.__name__, answers)
