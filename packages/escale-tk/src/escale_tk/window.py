"""The window: its pages, the dialogs over them, and where each key press goes."""

import tkinter as tk
from collections.abc import Callable, Sequence
from tkinter import ttk
from typing import Any

import escale_core as core
from escale_core.display import Language
from escale_core.play.kept_settings import KeptSettings
from escale_tk.audio import Speaker
from escale_tk.model.tasks import QUICK_SECONDS, Task
from escale_tk.widgets import memory
from escale_tk.widgets.dialog import Answer, Dialog
from escale_tk.widgets.input import Bookmark, Keys, ignore_second_clicks, key_name, walk_with_keys
from escale_tk.widgets.sizer import Sizer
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

    def __init__(self, root: tk.Tk, settings: KeptSettings) -> None:
        self.root = root
        self.settings = settings
        self.say = Language(settings.now.language)
        self.pages: list[Page] = []
        self._dialogs: list[Dialog] = []
        self._sizer = Sizer(root, settings, self._zoom)
        self.theme = Theme(root, self._sizer.zoom)
        self.speaker = Speaker()
        self._set_volume()

        root.title("Escale")
        root.bind("<Destroy>", self._on_destroy, add=True)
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
        if self.pages:
            while self.pages:
                self.pages.pop().destroy()
            memory.tidy()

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
        self.say = Language(self.settings.now.language)
        self._set_volume()
        if "full_screen" in changes:
            self._sizer.fill_screen()

    def rebuild(self, *parts: Page | Dialog) -> None:
        """Make these pages and dialogs again. The keyboard stays where it was."""
        focus = Bookmark(self.root)
        for part in parts:
            part.rebuild()
        self.root.update_idletasks()  # Only a widget that is on the screen can take the keyboard.
        if not focus.restore() and self.pages:
            (self.dialog.buttons[0] if self.dialog else self.pages[-1].first).focus_set()

    def _zoom(self, zoom: float) -> None:
        self.theme.resize(zoom)
        self.rebuild(*self.pages, *(dialog for dialog in self._dialogs if dialog.winfo_exists()))
        for child in self.root.winfo_children():
            if isinstance(child, tk.Toplevel):
                child.event_generate("<<Zoomed>>")

    def _set_volume(self) -> None:
        now = self.settings.now
        self.speaker.volume = 0 if now.muted else now.volume / 100

    def _on_destroy(self, event: "tk.Event[tk.Misc]") -> None:
        if event.widget is self.root:
            self._sizer.remember()
            self.speaker.close()

    def _on_key(self, event: "tk.Event[tk.Misc]") -> None:
        key = key_name(event, self.root)
        new, dialog, page = self._keys.is_new(event), self.dialog, self.pages[-1]
        if not key:
            return
        if key == "F11":
            if new:
                self.change_settings(full_screen=not self.settings.now.full_screen)
                page.event_generate("<<FullScreen>>")
        elif dialog is None:
            (page.key if new else page.key_repeated)(key)
        elif new and key == "Escape":
            dialog.dismiss()
        else:
            dialog.hold_focus()
