"""The Windows console, through its own API. Import this only on Windows."""

import atexit
import ctypes
import msvcrt
import sys
from ctypes import wintypes
from functools import cache
from typing import IO

assert sys.platform == "win32"

_KERNEL = ctypes.WinDLL("kernel32")
_ESCAPE_CODES = 0x1 | 0x4  # ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING
_PLAIN_STYLE = "\x1b[0m"
_KEY_EVENT = 1
_NAMES = {0x23: "end", 0x24: "home", 0x25: "left", 0x26: "up", 0x27: "right", 0x28: "down"}


class _Input(ctypes.Structure):
    """An INPUT_RECORD, laid out as a key event."""

    _fields_ = (
        ("kind", wintypes.WORD),
        ("down", wintypes.BOOL),
        ("repeats", wintypes.WORD),
        ("key", wintypes.WORD),
        ("scan_code", wintypes.WORD),
        ("character", wintypes.WORD),
        ("modifiers", wintypes.DWORD),
    )


def _handle(stream: IO[str]) -> wintypes.HANDLE:
    return wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno()))


def console_mode(stream: IO[str]) -> int | None:
    """The console's flags, or `None` if the stream is not a console."""
    mode = wintypes.DWORD()
    if stream.isatty() and _KERNEL.GetConsoleMode(_handle(stream), ctypes.byref(mode)):
        return mode.value
    return None


@cache
def enable_escape_codes(stream: IO[str]) -> bool:
    """Make a console obey escape codes until the program ends. False if it cannot."""
    mode = console_mode(stream)
    if mode is None or not _KERNEL.SetConsoleMode(_handle(stream), mode | _ESCAPE_CODES):
        return False
    atexit.register(_KERNEL.SetConsoleMode, _handle(stream), mode)
    # Some consoles, such as Wine's, accept the mode and then print the codes as text.
    column = _cursor_column(stream)
    print(_PLAIN_STYLE, end="", file=stream, flush=True)
    printed = _cursor_column(stream) != column
    if printed:
        print("\b \b" * len(_PLAIN_STYLE), end="", file=stream, flush=True)
    return not printed


def _cursor_column(stream: IO[str]) -> int:
    stream.flush()
    info = (wintypes.SHORT * 11)()  # A CONSOLE_SCREEN_BUFFER_INFO: the size, then the cursor.
    _KERNEL.GetConsoleScreenBufferInfo(_handle(stream), info)
    return int(info[2])


def drop_input() -> None:
    """Forget the keys that have been pressed but not read."""
    _KERNEL.FlushConsoleInputBuffer(_handle(sys.stdin))


def read_key(timeout: float) -> str | None:
    """The next character or key name, or `None` if the time ran out or it was not a key."""
    # Not msvcrt.getwch(), which cannot tell "à" from the first half of an arrow key.
    handle, event, count = _handle(sys.stdin), _Input(), wintypes.DWORD()
    if _KERNEL.WaitForSingleObject(handle, round(1000 * timeout)) > 0:
        return None
    if not _KERNEL.ReadConsoleInputW(handle, ctypes.byref(event), 1, ctypes.byref(count)):
        raise EOFError
    if event.kind != _KEY_EVENT or not event.down:
        return None
    return chr(event.character) if event.character else _NAMES.get(event.key)
