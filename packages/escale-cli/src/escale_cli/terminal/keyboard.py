"""Reads keys one at a time, and builds a typed answer from them."""

import codecs
import contextlib
import os
import re
import select
import sys
from typing import Any

from rich.cells import cell_len

from escale_cli.terminal.streams import is_terminal

if sys.platform == "win32":
    from escale_cli.terminal import windows
else:
    import termios

ENTER = ("\r", "\n")
_END_OF_INPUT = "\x1a" if sys.platform == "win32" else "\x04"  # Ctrl-Z there, else Ctrl-D.
_SEQUENCE = re.compile(r"\x1b(?:\[\[?[0-?]*|O)[@-Z^-~]")
_UNFINISHED = re.compile(r"\x1b(?:\[\[?[0-?]*|O)?")
_SEQUENCE_SECONDS = 0.1  # After this wait, an unfinished escape sequence is dropped.
_NAMES = {
    "[A": "up", "[B": "down", "[C": "right", "[D": "left", "[H": "home", "[F": "end",
    "OA": "up", "OB": "down", "OC": "right", "OD": "left", "OH": "home", "OF": "end",
    "[1~": "home", "[4~": "end", "[7~": "home", "[8~": "end", "OM": "\n",
}  # fmt: skip


def drop_early_keys() -> None:
    """Forget what has been typed but not read. Piped answers are kept."""
    if not is_terminal(sys.stdin):
        return
    if sys.platform == "win32":
        windows.drop_input()
    else:
        with contextlib.suppress(termios.error):
            termios.tcflush(sys.stdin, termios.TCIFLUSH)


class Keyboard:
    """Reads a terminal's keys one at a time, between `open()` and `close()`."""

    def __init__(self) -> None:
        self._saved_mode: list[Any] | None = None
        self._decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("ignore")
        self._unread = ""

    def open(self) -> None:
        """Stop the terminal from echoing keys, and from waiting for Enter. Ctrl-C still works."""
        if sys.platform != "win32":
            saved, mode = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
            mode[3] &= ~(termios.ECHO | termios.ICANON)
            mode[6][termios.VMIN], mode[6][termios.VTIME] = 1, 0
            termios.tcsetattr(sys.stdin, termios.TCSANOW, mode)
            self._saved_mode = saved

    def close(self) -> None:
        """Put the terminal back as it was."""
        if sys.platform != "win32" and self._saved_mode is not None:
            with contextlib.suppress(termios.error):  # The terminal may have been closed.
                termios.tcsetattr(sys.stdin, termios.TCSANOW, self._saved_mode)
            self._saved_mode = None

    def drop_early_keys(self) -> None:
        """Forget what has been typed but not read."""
        self._unread = ""
        drop_early_keys()

    def key(self, timeout: float) -> str | None:
        """A character, or a name such as `"left"`. `None` if no such key came in time."""
        if sys.platform == "win32":
            return windows.read_key(timeout)
        if not self._unread:
            self._receive(timeout)
        while _UNFINISHED.fullmatch(self._unread):
            if not self._receive(_SEQUENCE_SECONDS):
                self._unread = ""
        sequence = _SEQUENCE.match(self._unread)
        length = sequence.end() if sequence else 1
        key, self._unread = self._unread[:length], self._unread[length:]
        return _NAMES.get(key[1:]) if sequence else key or None

    def _receive(self, timeout: float) -> bool:
        if not select.select([sys.stdin], [], [], timeout)[0]:
            return False
        data = os.read(sys.stdin.fileno(), 1024)
        if not data:
            raise EOFError
        self._unread += self._decoder.decode(data)
        return True


class Answer:
    """An answer that is being typed."""

    def __init__(self) -> None:
        self.text = ""

    def press(self, key: str, room: int) -> str:
        """Apply a key, keeping within `room` columns. Returns what to write to show the change."""
        if key == _END_OF_INPUT and not self.text:
            raise EOFError
        if key in ("\b", "\x7f", "\x15", "\x17"):  # Backspace twice, Ctrl-U, Ctrl-W.
            before, self.text = self.text, self.text[:-1] if key in "\b\x7f" else ""
            return "\b \b" * (cell_len(before) - cell_len(self.text))
        if len(key) == 1 and key.isprintable() and cell_len(self.text + key) <= room:
            self.text += key
            return key
        return ""

    def take(self) -> str:
        """Return the answer, and start a new one."""
        text, self.text = self.text, ""
        return text.strip()
