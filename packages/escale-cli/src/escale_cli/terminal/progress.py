"""Progress on standard error, for work that turns out to be long."""

import contextlib
from collections.abc import Callable, Iterator
from time import monotonic

from rich.progress import Progress

from escale_cli.terminal.console import Console

_SECONDS_BEFORE_A_BAR = 1
_SECONDS_BETWEEN_LINES = 10


@contextlib.contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Give a function to call with the work done and its total.

    A terminal gets a bar, which is wiped at the end. A log gets a line now and then.
    """
    notes = Console(stderr=True)
    has_screen = notes.has_screen
    bar = Progress(console=notes, transient=True, redirect_stdout=False, auto_refresh=False)
    task = bar.add_task(label)
    due = monotonic() + (_SECONDS_BEFORE_A_BAR if has_screen else _SECONDS_BETWEEN_LINES)

    def report(done: int, total: int) -> None:
        nonlocal due
        if (now := monotonic()) < due:
            return
        if has_screen:
            bar.update(task, completed=done, total=total)
            bar.start()
            bar.refresh()
        else:
            notes.print(f"{label} {done / total:.0%}")
        due = now + (0.1 if has_screen else _SECONDS_BETWEEN_LINES)

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
