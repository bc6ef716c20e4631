"""The standard streams: their encodings, and what is at their other end."""

import codecs
import errno
import io
import json
import os
import sys
import unicodedata
from functools import cache
from typing import IO

if sys.platform == "win32":
    from escale_cli.terminal import windows

_STAND_INS = {
    "→": ">", "►": ">", "●": "o", "·": ".", "…": "~", "«": '"', "»": '"', "’": "'", "œ": "oe",
    "─": "-", "│": "|", "┌": "+", "┐": "+", "└": "+", "┘": "+", "┤": "|", "×": "x", "←": "<",
    "Ł": "L", "ł": "l", "Ø": "O", "ø": "o", "Đ": "D", "đ": "d", "Œ": "OE", "ß": "ss", "ı": "i",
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
    # Windows gives files and pipes a code page that lacks most of the world's letters.
    utf8 = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # Closed by the caller.
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: PTH123, SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(
                encoding="utf-8" if utf8 and not is_terminal(stream) else None,
                errors="replace" if name == "stdin" else "escale-approximate",
            )


def is_terminal(stream: IO[str]) -> bool:
    """Like `isatty()`, which on Windows is also true of the NUL device."""
    if sys.platform == "win32":
        return windows.console_mode(stream) is not None
    return stream.isatty()


def is_closed_pipe(error: OSError) -> bool:
    """Whether the error means that the reader of the output has gone, as `head` does."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)


def read_line() -> str:
    """Read and strip a line of standard input. Raises `EOFError` at the end."""
    _follow_byte_order_mark(sys.stdin)
    if line := sys.stdin.readline():
        return line.lstrip("\ufeff").strip()
    raise EOFError


@cache  # Once only: an encoding cannot be changed after the first read.
def _follow_byte_order_mark(stream: IO[str]) -> None:
    if not isinstance(stream, io.TextIOWrapper) or is_terminal(stream):
        return
    start = stream.buffer.peek(3) if isinstance(stream.buffer, io.BufferedReader) else b""
    if (encoding := json.detect_encoding(start)) != "utf-8":
        stream.reconfigure(encoding=encoding, errors="replace")
