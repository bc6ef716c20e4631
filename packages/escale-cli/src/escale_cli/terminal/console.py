"""Output that survives any encoding, and a pipe that closes."""

import codecs
import contextlib
import io
import os
import re
import sys
import unicodedata
from collections.abc import Iterator

import rich.console
from rich.text import Text

from escale_core.display import Language

SEAT_STYLES = ("bold red", "bold bright_blue", "bold green", "bold yellow")
YES, NO = ("y", "yes", "o", "oui"), ("n", "no", "non")
_GLUE = "\ufdd0"  # Not a character, so not a space to break at, as rich takes U+00A0 to be.
_STAND_INS = {
    "→": ">", "►": ">", "●": "o", "·": ".", "…": "~", "«": '"', "»": '"', "’": "'", "œ": "oe",
    "─": "-", "│": "|", "┌": "+", "┐": "+", "└": "+", "┘": "+", "┤": "|", "×": "x",
}  # fmt: skip


def _approximate(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    nearest = (
        _STAND_INS.get(c) or unicodedata.normalize("NFKD", c).encode("ascii", "ignore").decode()
        for c in error.object[error.start : error.end]
    )
    return "".join(text or "?" for text in nearest), error.end


def prepare_streams() -> None:
    """Write the nearest character that the output has, and never fail on undecodable input."""
    codecs.register_error("escale-approximate", _approximate)
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # Closed by the caller.
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: PTH123, SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="replace" if name == "stdin" else "escale-approximate")


class Console(rich.console.Console):
    """Prints text as it is: a player's name is never taken for markup."""

    def __init__(self, *, stderr: bool = False) -> None:
        super().__init__(stderr=stderr, markup=False, emoji=False, highlight=False)

    def on_broken_pipe(self) -> None:
        self.quiet = True
        raise BrokenPipeError

    @property
    def has_screen(self) -> bool:
        """Whether what was shown can be wiped."""
        return self.is_terminal and not self.is_dumb_terminal and self.file.isatty()

    def show(self, lines: list[Text], prompt: str = "") -> None:
        """Replace the whole screen, in one write so that it does not flicker."""
        with self.capture() as capture:
            for line in lines:
                self.print(line, no_wrap=True, overflow="crop")
            self.print(Text(prompt, "bold"), end="", soft_wrap=True)
        self.file.write("\x1b[H" + capture.get().replace("\n", "\x1b[K\n") + "\x1b[J")
        self.file.flush()

    @contextlib.contextmanager
    def own_screen(self) -> Iterator[None]:
        """The alternate screen. Warnings would be wiped there, so they wait until it closes."""
        held = io.StringIO()
        try:
            with (
                self.screen(hide_cursor=False),
                contextlib.redirect_stderr(held if sys.stderr.isatty() else sys.stderr),
            ):
                yield
        finally:
            sys.stderr.write(held.getvalue())

    def wrap(self, text: str, style: str = "", indent: int = 0) -> list[Text]:
        """A paragraph as lines. French punctuation stays with its word."""
        glued = Text(re.sub(r" (?=[:;!?»])|(?<=«) ", _GLUE, text))
        lines = glued.wrap(self, max(min(self.width, 80) - 1 - indent, 20))
        return [Text(line.plain.replace(_GLUE, " "), style) for line in lines]

    def read(self) -> str:
        """One answer, typed or piped. Raises `EOFError` at the end of input."""
        self.file.flush()
        line = sys.stdin.readline()
        if not (sys.stdin.isatty() and line):
            self.print()
        if not line:
            raise EOFError
        return line.strip()


def warn(message: str) -> None:
    """Tell of something that stops nothing."""
    print(f"Warning: {message}", file=sys.stderr)


def letter(seat: int, say: Language) -> str:
    """A colour's initial, so that colour is never the only cue."""
    return say.colour(seat)[0].upper()
