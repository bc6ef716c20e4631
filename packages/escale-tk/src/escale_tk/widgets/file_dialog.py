"""The system's dialogs for choosing a file."""

import contextlib
import tkinter as tk
from collections.abc import Callable
from pathlib import Path
from tkinter import filedialog
from typing import Any

from escale_core.display import Language


def choose_record(root: tk.Tk, say: Language) -> Path | None:
    """Ask which record to open. Returns `None` if the player cancels."""
    kinds = [(say("Games of Escale"), "*.jsonl"), (say("All files"), "*")]
    return _ask(filedialog.askopenfilename, root, say, filetypes=kinds)


def choose_copy(root: tk.Tk, say: Language) -> Path | None:
    """Ask where to save a copy. Returns `None` if the player cancels."""
    ask = filedialog.asksaveasfilename
    return _ask(ask, root, say, defaultextension=".jsonl", initialfile="escale.jsonl")


def choose_picture(root: tk.Tk, say: Language, name: str) -> Path | None:
    """Ask where to save a picture of the kind that `name` is. `None` if the player cancels."""
    ending = Path(name).suffix
    kinds = [(ending[1:].upper(), f"*{ending}")]
    ask = filedialog.asksaveasfilename
    return _ask(ask, root, say, defaultextension=ending, initialfile=name, filetypes=kinds)


def _ask(ask: Callable[..., Any], root: tk.Tk, say: Language, **options: object) -> Path | None:
    # On Linux the dialog is Tk's own, and has its own translations.
    with contextlib.suppress(tk.TclError):
        root.tk.call("::msgcat::mclocale", say.code)
        root.tk.eval("namespace eval ::tk {::msgcat::mcload [file join $::tk_library msgs]}")
    try:
        name = ask(parent=root, initialdir=Path.home(), **options)
        # Tk would use its own dialog again, and then wait for ever if the window closed.
        root.tk.call("destroy", ".__tk_filedialog")
    except tk.TclError:  # The window was closed while the dialog was open.
        return None
    return Path(str(name)) if name else None
