"""The window: its pages, the dialogs over them, and where each key press goes."""

import gc
import tkinter as tk
from collections.abc import Callable, Sequence
from tkinter import ttk
from typing import Any

import escale_core as core
from escale_core.display import Language
from escale_tk.audio import Speaker
from escale_tk.model.settings import SettingsFile
from escale_tk.model.tasks import QUICK_SECONDS, Task
from escale_tk.widgets.dialog import Answer, Dialog
from escale_tk.widgets.input import Keys, ignore_second_clicks, key_name, walk_with_keys
from escale_tk.widgets.theme import Theme


class Page(ttk.Frame):
    """Something that fills the window. `first` takes the keyboard when it opens."""

    def __init__(self, root: tk.Tk) -> None:
        super().__init__(root)
        self.first: tk.Misc = self

    def build(self) -> None:
        """Make the page's widgets, at the theme's present size."""

    def rebuild(self) -> None:
        """Make the widgets again, as when the theme has grown. The page keeps its state."""
        for child in self.winfo_children():
            child.destroy()
        self.first = self
        self.build()

    def key(self, key: str) -> None:
        """Handle a key that was pressed."""

    def key_repeated(self, key: str) -> None:
        """Handle a key that is being held down."""

    def key_up(self, key: str) -> None:
        """Handle a key that was released."""


class Window:
    """Shows a stack of pages, with dialogs over them. It knows no particular screen.

    Attributes:
        pages: The main page, and any that lie over it.
    """

    def __init__(self, root: tk.Tk, settings: SettingsFile) -> None:
        self.root = root
        self.settings = settings
        self.say = Language(settings.now.language, "escale_tk")
        self.theme = Theme(root)
        self.speaker = Speaker()
        self.pages: list[Page] = []
        self._dialogs: list[Dialog] = []

        unit = self.theme.unit
        width, height = root.winfo_screenwidth(), root.winfo_screenheight() * 9 // 10
        root.title("Escale")
        root.geometry(f"{min(58 * unit, width)}x{min(40 * unit, height)}")
        root.minsize(min(42 * unit, width), min(29 * unit, height))
        root.bind("<KeyPress>", self._on_key)
        root.bind("<KeyRelease>", lambda event: self.pages[-1].key_up(event.keysym))
        self._keys = Keys(root)
        walk_with_keys(root, self._keys)
        ignore_second_clicks(root)

    @property
    def dialog(self) -> Dialog | None:
        """The dialog on top, if there is one."""
        self._dialogs = [dialog for dialog in self._dialogs if dialog.winfo_exists()]
        return self._dialogs[-1] if self._dialogs else None

    @property
    def covered(self) -> bool:
        """Whether a dialog or another page hides the main page."""
        return self.dialog is not None or len(self.pages) > 1

    def push(self, page: Page) -> None:
        """Lay a page over the others, but under any dialog."""
        self.pages.append(page)
        page.place(relwidth=1, relheight=1)
        if self.dialog is None:
            page.first.focus_set()
        else:
            page.lower()

    def pop(self) -> None:
        """Close the top page, and give the keyboard to the one under it."""
        self.pages.pop().destroy()
        self.pages[-1].focus_set()

    def clear(self) -> None:
        """Close every page."""
        while self.pages:
            self.pages.pop().destroy()
        gc.collect(1)  # Tk's objects must be freed by its own thread, not by a room's.

    def ask(self, title: str, message: str, answers: Sequence[Answer]) -> None:
        """Show a dialog with a button for each answer."""
        self._dialogs.append(Dialog(self.root, self.theme, title, message, answers))

    def tell(self, title: str, message: str) -> None:
        """Show a dialog with only an OK button."""
        self.ask(title, message, [(self.say("OK"), None)])

    def close_dialogs(self) -> None:
        """Close every dialog, with no answer."""
        while self._dialogs:
            self._dialogs.pop().destroy()

    def wait_for(self, task: Task[Any], title: str, then: Callable[[], object]) -> None:
        """Call `then` when the task ends. If it is slow, show its progress and offer to cancel."""
        if task.is_done(QUICK_SECONDS):
            then()
        else:
            self.ask(title, "", [(self.say("Cancel"), None)])
            self._dialogs[-1].wait_for(task, then)

    def change_settings(self, **changes: Any) -> None:
        """Change some settings and save them. If they cannot be saved, say so."""
        try:
            self.settings.change(**changes)
        except core.SaveError as error:
            self.tell(self.say("Your settings could not be saved"), self.say.explain(error))
        self.say = Language(self.settings.now.language, "escale_tk")

    def _on_key(self, event: "tk.Event[tk.Misc]") -> None:
        key = key_name(event, self.root)
        new, dialog, page = self._keys.is_new(event), self.dialog, self.pages[-1]
        if not key:
            return
        if dialog is None:
            (page.key if new else page.key_repeated)(key)
        elif new and key == "Escape":
            dialog.dismiss()
        else:
            dialog.hold_focus()
