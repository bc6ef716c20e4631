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
from tkinter import filedialog
from types import TracebackType
from typing import Any, Literal

import attrs

import escale_core as core
from escale_core.display import Language
from escale_tk.model import shelf, tutorial
from escale_tk.model.driver import Driver
from escale_tk.model.match import Match
from escale_tk.model.playback import Playback
from escale_tk.model.settings import SettingsFile, TableChoice
from escale_tk.screens.base import Screen
from escale_tk.screens.end import EndScreen
from escale_tk.screens.home import HomeScreen
from escale_tk.screens.past import PastGamesScreen
from escale_tk.screens.play import PlayScreen
from escale_tk.screens.preferences import SettingsScreen
from escale_tk.screens.rules import RulesWindow
from escale_tk.screens.setup import ReseatScreen, SetupScreen
from escale_tk.screens.viewer import ViewerScreen
from escale_tk.widgets.clock import Clock
from escale_tk.widgets.dialog import Answer, Dialog
from escale_tk.widgets.input import Keys, ignore_second_clicks, walk_with_keys
from escale_tk.widgets.theme import Theme


class App:
    """Shows one screen at a time, with dialogs over it."""

    def __init__(
        self,
        root: tk.Tk,
        settings: SettingsFile | None = None,
        plugins: dict[str, object] | None = None,
    ) -> None:
        self.root = root
        self.settings = settings or SettingsFile()
        self.say = Language(self.settings.now.language, "escale_tk")
        self.theme = Theme(root)
        # Subscribers run in the table's thread, so their failures come by a queue.
        self._failures: queue.SimpleQueue[str] = queue.SimpleQueue()
        trust = os.environ.get("ESCALE_TRUST", "").replace(",", " ").split()
        self.host = core.Host(plugins, trust=trust, report=self._failures.put)
        self._screens: list[Screen] = []
        self._dialogs: list[Dialog] = []
        self._rules: RulesWindow | None = None
        self._clock = Clock(root)

        unit, room = self.theme.unit, (root.winfo_screenwidth(), root.winfo_screenheight())
        root.title("Escale")
        root.geometry(f"{min(58 * unit, room[0])}x{min(40 * unit, room[1] * 9 // 10)}")
        root.minsize(min(42 * unit, room[0]), min(29 * unit, room[1] * 9 // 10))
        root.report_callback_exception = self._on_error
        root.bind("<KeyPress>", self._on_key)
        root.bind("<KeyRelease>", lambda event: self.screen.key_up(event.keysym))
        self._keys = Keys(root)
        walk_with_keys(root, self._keys)
        ignore_second_clicks(root)
        self.home()
        self.screen.first.focus_force()
        self._watch_plugins()
        if self.settings.damaged:
            words = self.say("Your settings could not be read, so the usual ones are in use.")
            self.tell(self.say("Settings"), words)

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
        host, say, settings = self.host, self.say, self.settings.now
        self.screen.clock.in_background(
            lambda: (Playback(game, host, say, settings), core.analyse(game)),
            lambda made: self._show(partial(ViewerScreen, playback=made[0], review=made[1])),
        )

    def open(self, path: Path, intent: Literal["ask", "resume"] = "ask") -> None:
        say = self.say
        try:
            saved = shelf.read(path)
        except (core.RecordError, OSError) as error:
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

    def open_file(self) -> None:
        kinds = [(self.say("Games of Escale"), "*.jsonl"), (self.say("All files"), "*")]
        if name := self._ask_for_file(filedialog.askopenfilename, filetypes=kinds):
            self.open(Path(name))

    def save_copy(self, game: core.Game) -> None:
        ask = filedialog.asksaveasfilename
        try:
            if name := self._ask_for_file(
                ask, defaultextension=".jsonl", initialfile="escale.jsonl"
            ):
                core.save(game, name)
        except core.SaveError as error:
            self.tell(self.say("The copy could not be saved"), str(error))

    def _ask_for_file(self, ask: Callable[..., Any], **options: object) -> str:
        # On Linux the dialog is Tk's own, and has its own translations.
        with contextlib.suppress(tk.TclError):
            self.root.tk.call("::msgcat::mclocale", self.say.code)
            self.root.tk.eval(
                "namespace eval ::tk {::msgcat::mcload [file join $::tk_library msgs]}"
            )
        try:
            name = ask(parent=self.root, initialdir=Path.home(), **options)
            # Tk would use its own dialog again, and then wait for ever if the window closed.
            self.root.tk.call("destroy", ".__tk_filedialog")
            if self.dialog is not None:
                self.dialog.hold_focus()
        except tk.TclError:  # The window was closed while the dialog was open.
            return ""
        return str(name or "")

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

    def _show(self, make: Callable[["App"], Screen]) -> None:
        # The old screen goes first: it may hold the record that the new one opens.
        while self._screens:
            self._screens.pop().destroy()
        gc.collect(1)  # Tk's objects must be freed by its own thread, not by a table's.
        self._lay(make(self))

    def _lay(self, screen: Screen) -> None:
        self._screens.append(screen)
        screen.place(relwidth=1, relheight=1)
        if self.dialog is None:
            screen.first.focus_set()
        else:
            screen.lower()

    def _on_key(self, event: "tk.Event[tk.Misc]") -> None:
        key = event.keysym.lower() if len(event.keysym) == 1 else event.keysym
        new, dialog = self._keys.is_new(event), self.dialog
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
