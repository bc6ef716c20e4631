"""The `escale-tk` command, and the plugin that offers it as `escale gui`.

Tk and Pillow are imported only when the window opens, so that `escale --help` stays light.
"""

import sys
from pathlib import Path

import click

from escale_core import hookimpl


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("file", type=click.Path(readable=False, path_type=Path), required=False)
@click.version_option(package_name="escale-tk", prog_name="escale-tk")
def gui(file: Path | None) -> None:
    """Open the desktop game.

    With FILE, open that record, to go on playing it or to watch it.
    """
    try:
        import tkinter
    except ImportError:
        raise click.ClickException(
            "this Python has no Tkinter: install it (python3-tk on Debian and Ubuntu, "
            "python-tk with Homebrew), or play in the terminal with escale play."
        ) from None
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.shcore.SetProcessDpiAwareness(1)  # Or Windows would enlarge and blur it.
    try:
        root = tkinter.Tk(className="escale")
    except tkinter.TclError as error:
        cause = str(error).strip().partition("\n")[0]
        raise click.ClickException(
            f"no window can be opened ({cause}): start it from a desktop, "
            "or play in the terminal with escale play."
        ) from None
    from escale_tk.app import App

    app = App(root)
    if file is not None:
        app.open(file)
    root.mainloop()


@hookimpl
def escale_commands() -> list[click.Command]:
    return [gui]
