"""Reading a record and saving a copy, with the dialogs that go with each."""

import contextlib
import tkinter as tk
from collections.abc import Callable
from pathlib import Path

import attrs

import escale_core as core
from escale_core.play.shelf import Opened
from escale_tk.model.file_shelf import read_record
from escale_tk.model.tasks import Task
from escale_tk.widgets import file_dialog
from escale_tk.window import Window

Save = Callable[[Path], object]


@attrs.frozen
class Unsaved:
    """A game whose record could not be written when it was left. `save` writes a copy."""

    save: Save
    error: core.SaveError


def start_reading(path: Path) -> Task[Opened]:
    """Read a record in the background."""
    return Task(lambda _: read_record(path))


def when_read(window: Window, task: Task[Opened], then: Callable[[Opened], object]) -> None:
    """Give `then` the game when it has been read. If the file is refused, say why instead."""
    say = window.say

    def finish() -> None:
        try:
            opened = task.result()
        except core.RecordError as error:
            words = f"{say('It is damaged, or is not a game of Escale.')}\n\n{say.explain(error)}"
            window.tell(say("This file cannot be opened"), words)
        else:
            then(opened)

    window.wait_for(task, say("Opening the game..."), finish)


def save_copy(window: Window, save: Save, then: Callable[[Path], object] | None = None) -> None:
    """Ask where, and call `save` in the background. `then` is called only if it worked."""
    say = window.say
    path = file_dialog.choose_copy(window.root, say)
    with contextlib.suppress(tk.TclError):  # The window may have been closed meanwhile.
        if window.dialog is not None:
            window.dialog.hold_focus()
    if path is None:
        return
    task = Task(lambda _: save(path))

    def finish() -> None:
        try:
            task.result()
        except core.SaveError as error:
            window.tell(say("The copy could not be saved"), say.explain(error))
        else:
            if then is not None:
                then(path)

    window.wait_for(task, say("Saving the copy..."), finish)


def warn_unsaved(window: Window, unsaved: Unsaved, then: Callable[[], object] | None) -> None:
    """Offer a copy of a game that was left unsaved, until one is made or refused."""

    def copy() -> None:
        warn_unsaved(window, unsaved, then)  # It stays up if no copy is made.
        save_copy(window, unsaved.save, copied)

    def copied(_: Path) -> None:
        window.close_dialogs()
        if then is not None:
            then()

    say = window.say
    # Never `None`: Escape would choose that answer, and lose the moves.
    answers = [(say("Save a copy"), copy), (say("Lose these moves"), then or (lambda: None))]
    window.ask(say("The last moves are not saved"), say.explain(unsaved.error), answers)
