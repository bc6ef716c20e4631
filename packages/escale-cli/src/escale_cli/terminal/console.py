"""Printing text, and asking a question a line at a time."""

import re
import sys
import textwrap

import rich.console
from rich.cells import cell_len
from rich.text import Text

from escale_cli.terminal.keyboard import ENTER, Answer, Keyboard
from escale_cli.terminal.streams import is_terminal, read_line
from escale_core.display import Language

if sys.platform == "win32":
    from escale_cli.terminal import windows

SEAT_STYLES = ("bold red", "bold bright_blue", "bold green", "bold yellow")
YES, NO, QUIT = ("y", "yes", "o", "oui"), ("n", "no", "non"), ("q", "quit")
_UNBREAKABLE = "\ufdd0"  # Stands in for a no-break space, since rich breaks lines at U+00A0.
_FRENCH_SPACE = re.compile(r" (?=[:;!?»])|(?<=«) ")
_LONGEST_ANSWER = 4096


class Console(rich.console.Console):
    """Prints text as it is: a player's name is never taken for markup."""

    def __init__(self, *, stderr: bool = False) -> None:
        legacy = False
        if sys.platform == "win32":
            stream = sys.stderr if stderr else sys.stdout
            legacy = stream.isatty() and not windows.enable_escape_codes(stream)
        super().__init__(
            stderr=stderr, markup=False, emoji=False, highlight=False, legacy_windows=legacy
        )

    def on_broken_pipe(self) -> None:
        self.quiet = True
        raise BrokenPipeError

    @property
    def has_screen(self) -> bool:
        """Whether the output is a terminal that can be redrawn."""
        plain = self.is_dumb_terminal or self.legacy_windows
        return self.is_terminal and not plain and is_terminal(self.file)

    def write(self, text: str) -> None:
        """Send text to the terminal at once, with any control characters in it."""
        self.file.write(text)
        self.file.flush()

    def text_width(self, indent: int = 0) -> int:
        """The columns that a paragraph may take."""
        return max(min(self.width, 80) - 1 - indent, 20)

    def wrap(self, text: str, style: str = "", indent: int = 0) -> list[Text]:
        """A paragraph as lines. French punctuation stays with its word."""
        return [Text(line, style) for line in self.split(text, self.text_width(indent))]

    def split(self, text: str, width: int) -> list[str]:
        """As `wrap`, but to a given width and as plain strings."""
        if cell_len(text) <= width:
            return [text]
        glued = _FRENCH_SPACE.sub(_UNBREAKABLE, text)
        if cell_len(text) == len(text):  # Much faster, but it knows nothing of wide characters.
            lines = textwrap.wrap(glued, width, break_on_hyphens=False)
        else:
            lines = [line.plain.rstrip() for line in Text(glued).wrap(self, width)]
        return [line.replace(_UNBREAKABLE, " ") for line in lines]

    def ask(self, question: str) -> str:
        """One answer, typed or piped. Raises `EOFError` at the end of input."""
        if self.has_screen and is_terminal(sys.stdin):
            return self._ask_by_key(question)
        self.print(question, end=" ", soft_wrap=True)
        echoed = False
        try:
            answer = read_line()
            echoed = is_terminal(sys.stdin)
            return answer
        finally:
            if not echoed:
                self.print()

    def _ask_by_key(self, question: str) -> str:
        """Read an answer key by key, so that arrow keys are not echoed as escape codes."""
        keyboard, answer = Keyboard(), Answer()
        keyboard.open()
        try:
            self.print(question, end=" ", soft_wrap=True)
            while (key := keyboard.key(0.1)) not in ENTER:
                self.write(answer.press(key or "", _LONGEST_ANSWER))
            return answer.take()
        finally:
            keyboard.close()
            self.print()


def warn(message: str) -> None:
    """Print a warning on standard error."""
    print(f"Warning: {message}", file=sys.stderr, flush=True)


def letter(seat: int, say: Language) -> str:
    """A colour's initial, so that colour is never the only cue."""
    return say.colour(seat)[0].upper()
