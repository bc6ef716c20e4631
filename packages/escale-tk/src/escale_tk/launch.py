"""The commands `escale-tk` and `escale-desktop`, and the plugin that offers `escale gui`.

Tk and Pillow are imported only when the window opens, so that `escale --help` stays light.
"""

import contextlib
import gc
import io
import sys
import traceback
from pathlib import Path
from typing import TYPE_CHECKING

import click

from escale_core import hookimpl

if TYPE_CHECKING:
    import tkinter

# Each call to Tk waits this long for a busy thread. Python's usual 5 ms makes the window stutter.
_THREAD_SWITCH_SECONDS = 0.0005


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("file", type=click.Path(readable=False, path_type=Path), required=False)
@click.version_option(package_name="escale-tk", prog_name="escale-tk")
def gui(file: Path | None) -> None:
    """Open the desktop game.

    With FILE, open that record, to go on playing it or to watch it.
    """
    root = _open_window()
    gc.disable()  # All that is loaded here stays, so no collection need ever look at it.
    from escale_tk.app import App

    gc.freeze()
    gc.enable()
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    App(root, file=file)
    root.mainloop()


def without_console() -> None:
    """Run `gui` from a shortcut. Windows then gives no console, so messages go in a box."""
    if sys.stderr is not None:
        gui()
    printed = io.StringIO()
    try:
        with contextlib.redirect_stdout(printed):
            context = gui.make_context("escale-desktop", sys.argv[1:])
        with context:
            gui.invoke(context)
    except click.exceptions.Exit:  # After --help or --version.
        _message_box(printed.getvalue())
    except click.ClickException as error:
        _message_box(error.format_message())
        sys.exit(error.exit_code)
    except Exception:  # A fault of ours: show what a report would need.
        _message_box(traceback.format_exc())
        sys.exit(1)


@hookimpl
def escale_commands() -> list[click.Command]:
    return [gui]


def _open_window() -> "tkinter.Tk":
    """Make an empty window that can show pictures, or raise a `ClickException` that says why."""
    from escale_core.display import Language

    say = Language()
    try:
        import tkinter
    except ImportError:
        words = say(
            "this Python has no Tkinter: install it (python3-tk on Debian and Ubuntu, "
            "python-tk with Homebrew), or play in the terminal with escale play."
        )
        raise click.ClickException(words) from None
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.shcore.SetProcessDpiAwareness(1)  # Or Windows would enlarge and blur it.
    try:
        root = tkinter.Tk(className="escale")
    except tkinter.TclError as error:
        words = say(
            "no window can be opened ({cause}): start it from a desktop, "
            "or play in the terminal with escale play.",
            cause=_first_line(error),
        )
        raise click.ClickException(words) from None
    try:
        from PIL import Image, ImageTk

        # Pillow looks for Tk only at the first picture, and can fail in many ways.
        ImageTk.PhotoImage(Image.new("RGB", (1, 1)), master=root)
    except Exception as error:
        root.destroy()
        words = say(
            "Pillow cannot draw in this window ({cause}): update it (pip install -U pillow, or "
            "python3-pil.imagetk on Debian and Ubuntu), or play in the terminal with escale play.",
            cause=_first_line(error),
        )
        raise click.ClickException(words) from None
    return root


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]


def _message_box(words: str) -> None:
    """Show Windows' own box, which works even if Tk does not."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, words, "Escale", 0)
