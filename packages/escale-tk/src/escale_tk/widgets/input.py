"""How the mouse and keyboard behave on every screen."""

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from escale_tk.model import keys

_SECOND_CLICK_MS = 400
_FIRST_REPEAT_MS = 1200


def key_name(event: "tk.Event[tk.Misc]", root: tk.Misc) -> str:
    """The pressed key, as screens know it. It is `""` while Ctrl, Alt or Command is held."""
    system = root.tk.call("tk", "windowingsystem")
    return keys.key_name(system, event.keysym, event.char, event.keycode, int(event.state))


def bind_key(widget: tk.Misc, key: str, command: Callable[[], object]) -> None:
    """Bind a key such as `<Return>`, but not its chords with Ctrl, Alt or Command."""
    widget.bind(key, lambda event: command() if key_name(event, widget) else None)


class Keys:
    """Tells a new press from the repeats of a held key, which must answer nothing."""

    def __init__(self, root: tk.Tk) -> None:
        self._last: dict[int, tuple[bool, int]] = {}  # By key: whether it is down, and since when.
        self._x11 = root.tk.call("tk", "windowingsystem") == "x11"
        root.bind_all("<KeyRelease>", self._release, add=True)

    def is_new(self, event: "tk.Event[tk.Misc]") -> bool:
        """Whether this is a new press. Call it only once for each event."""
        down, time = self._last.get(event.keycode, (False, event.time - _FIRST_REPEAT_MS))
        self._last[event.keycode] = True, event.time
        # X11 repeats with a release at the same instant, and loses a release that was on its way
        # to a screen that the press closed. Other systems repeat with no release.
        return not 0 <= event.time - time < (_FIRST_REPEAT_MS if down and not self._x11 else 2)

    def _release(self, event: "tk.Event[tk.Misc]") -> None:
        self._last[event.keycode] = False, event.time


class Bookmark:
    """Which widget has the keyboard. It is found again even after its page has been rebuilt."""

    def __init__(self, root: tk.Misc) -> None:
        self._trail: list[tuple[tk.Misc, int]] = []  # Up to the root: each widget, and its rank.
        try:
            widget = root.focus_lastfor()
        except KeyError:  # One of Tk's own widgets, such as the list of a combobox.
            widget = None
        while widget is not None and widget.master is not None:
            self._trail.append((widget, list(widget.master.children).index(widget.winfo_name())))
            widget = widget.master

    def restore(self) -> bool:
        """Give the keyboard back, and say whether that could be done."""
        found: tk.Misc | None = None
        for widget, rank in reversed(self._trail):
            if not widget.winfo_exists():
                heirs = list(found.children.values())[rank:] if found else []
                if not heirs or type(heirs[0]) is not type(widget):
                    return False
                widget = heirs[0]
            found = widget
        if found is not None:
            found.focus_set()
        return found is not None


def walk_with_keys(root: tk.Tk, presses: Keys) -> None:
    """Enter presses a button, as Space does, and the arrows go from one to the next."""

    def press(event: "tk.Event[tk.Misc]") -> str | None:
        if not key_name(event, root):
            return None
        if presses.is_new(event) and isinstance(event.widget, ttk.Button):
            event.widget.invoke()
        return "break"  # The next screen must not get this key too.

    def walk(event: "tk.Event[tk.Misc]") -> None:
        if not key_name(event, root):
            return
        widget = event.widget
        following = widget.tk_focusNext() if event.keysym == "Down" else widget.tk_focusPrev()
        if following is not None:
            following.focus_set()

    for key in ("<Return>", "<KP_Enter>", "<space>"):
        root.bind_class("TButton", key, press)
    for key in ("<Up>", "<Down>"):
        root.bind_class("TButton", key, walk)


def ignore_second_clicks(root: tk.Tk) -> None:
    """The second half of a double click must not press whatever has appeared under it."""
    last = ("", 0, 0, 0)

    def release(event: "tk.Event[tk.Misc]") -> None:
        nonlocal last
        button = event.widget
        if not isinstance(button, ttk.Button) or not button.instate(["pressed", "!disabled"]):
            return
        button.state(["!pressed"])
        (name, time, x, y), last = last, (str(button), event.time, event.x_root, event.y_root)
        same_spot = abs(event.x_root - x) + abs(event.y_root - y) < 8
        if not (same_spot and 0 <= event.time - time < _SECOND_CLICK_MS and name != str(button)):
            button.invoke()

    root.bind_class("TButton", "<ButtonRelease-1>", release)
