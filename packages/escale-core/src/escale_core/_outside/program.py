"""A running program, which is sent lines and answers with lines. No call can hang."""

import contextlib
import os
import queue
import subprocess
import threading
import weakref
from collections.abc import Sequence
from time import monotonic
from typing import IO

from escale_core._errors import phrase, quote
from escale_core._hosting.outside import START_UP_SECONDS, ProgramError, SilenceError
from escale_core._hosting.process_group import ProcessGroup, describe_exit

_LONGEST_LINE = 65_536
_MOST_UNREAD_LINES = 8
_SECONDS_TO_EXIT = 1.0
_SECONDS_BETWEEN_CHECKS = 0.1


class Program:
    """Starts a program. It is killed when this object is dropped, or when Python exits.

    Raises:
        ProgramError: It cannot be started.
    """

    def __init__(self, command: Sequence[str]) -> None:
        group = ProcessGroup()
        try:
            process = group.start(list(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        except OSError as error:
            group.kill()
            cause = error.strerror or error
            raise ProgramError(phrase("its program cannot start: {cause}", cause=cause)) from None
        self._process = process
        self._started_by = monotonic() + START_UP_SECONDS
        self._to_send: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._received: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.kill = weakref.finalize(self, _kill, group, process, self._to_send, os.getpid())
        # Threads, since a pipe on Windows has no time limit.
        for task, *arguments in (
            (_write, process.stdin, self._to_send),
            (_read, process.stdout, self._received),
        ):
            threading.Thread(None, task, "escale program", arguments, daemon=True).start()

    def send(self, line: bytes) -> None:
        """Send a line that needs no answer."""
        self._to_send.put(line)

    def ask(self, line: bytes, seconds: float) -> bytes:
        """Send a line, and return the answer. Raises `ProgramError` if none comes in time."""
        if not self._received.empty():
            unasked = show_line(self._receive(0))
            raise ProgramError(phrase("its program wrote {line} unasked", line=unasked))
        self.send(line)
        return self._receive(seconds)

    def close(self) -> None:
        """End its input, give it a moment to exit, and then kill what is left."""
        self._to_send.put(None)
        try:
            self._exit_status()
        finally:
            self.kill()

    def _receive(self, seconds: float) -> bytes:
        deadline = max(monotonic(), self._started_by) + seconds
        while True:
            has_ended, left = self._process.poll() is not None, deadline - monotonic()
            try:
                line = self._received.get(timeout=min(max(left, 0), _SECONDS_BETWEEN_CHECKS))
                break
            except queue.Empty:
                if has_ended:  # One of its children keeps the pipe open.
                    line = b""
                    break
                if left <= 0:
                    words = phrase(
                        "its program gave no answer in {seconds} s. Does it flush each line?",
                        seconds=f"{seconds:g}",
                    )
                    raise SilenceError(words) from None
        if line:
            self._started_by = 0
            return line
        if (status := self._exit_status()) is None:
            raise ProgramError(phrase("its program closed its output"))
        raise ProgramError(phrase("its program ended with {how}", how=describe_exit(status)))

    def _exit_status(self) -> int | None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_EXIT)
        return self._process.returncode


def show_line(line: bytes) -> str:
    """A program's line, made fit for a message."""
    return quote(line.decode(errors="replace").rstrip("\r\n"))


def _write(pipe: IO[bytes], lines: "queue.SimpleQueue[bytes | None]") -> None:
    with contextlib.suppress(OSError), pipe:  # If the program has ended, the reader will say so.
        while (line := lines.get()) is not None:
            pipe.write(line)
            if lines.empty():
                pipe.flush()


def _read(pipe: IO[bytes], lines: "queue.SimpleQueue[bytes]") -> None:
    """Pass on the lines, then an empty one. A flood is cut short, or it would fill the memory."""
    with contextlib.suppress(OSError), pipe:
        while lines.qsize() < _MOST_UNREAD_LINES and (line := pipe.readline(_LONGEST_LINE)):
            lines.put(line)
    lines.put(b"")


def _kill(
    group: ProcessGroup,
    process: "subprocess.Popen[bytes]",
    to_send: "queue.SimpleQueue[bytes | None]",
    owner: int,
) -> None:
    if os.getpid() == owner:  # A forked copy of this process must leave the program alone.
        group.kill()
        process.kill()
        process.wait()
        to_send.put(None)
