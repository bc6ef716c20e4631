"""Starts, inspects and kills the process of a worker."""

import contextlib
import multiprocessing
import os
import re
import signal
import sys
import threading
from collections.abc import Iterator
from multiprocessing.process import BaseProcess
from time import monotonic
from typing import Any

from escale_core._hosting.process_group import ProcessGroup, describe_exit
from escale_core._study.worker import Slate, work

# Not forked: the caller may have threads, and one may hold a lock.
_SPAWN = multiprocessing.get_context("spawn")
_OUR_FRAME = re.compile(r"seated_bot\.py|bot_folders\.py|<frozen importlib")
_SECONDS_FOR_A_STACK = 0.5
_SECONDS_WITHIN_A_STACK = 0.05
_LONGEST_STACK = 1 << 16
_starting = threading.Lock()


def new_slate() -> Slate:
    """A slate in memory that a worker can share."""
    slate: Slate = _SPAWN.RawValue(Slate)
    return slate


class WorkerProcess:
    """Starts a process that runs `work`. Messages go both ways on its `pipe`."""

    def __init__(self, slate: Slate, pickled_plan: bytes, alone: bool) -> None:
        self.pipe, far_end = _SPAWN.Pipe()
        self._stacks, stacks_end = _SPAWN.Pipe(duplex=False)
        arguments = far_end, stacks_end, slate, pickled_plan, alone
        # Not a daemon, since a daemon may start no process, and a bot may want to.
        self._process = _SPAWN.Process(target=work, args=arguments, daemon=False)
        with far_end, stacks_end:
            _start(self._process)
        assert self._process.pid is not None
        self._pid = self._process.pid
        self._killed = False
        if sys.platform == "win32":
            self._group = ProcessGroup()
            self._group.add(self._pid)

    @property
    def ending(self) -> str | None:
        """How it ended, as in "status 3", or `None` while it runs."""
        status = self._process.exitcode
        return None if status is None else describe_exit(status)

    @property
    def was_told_to_stop(self) -> bool:
        """Whether SIGTERM or SIGHUP ended it."""
        status = self._process.exitcode
        return sys.platform != "win32" and status in (-signal.SIGTERM, -signal.SIGHUP)

    def send(self, message: object) -> None:
        """Send a message. If it has died, its pipe will soon say so."""
        with contextlib.suppress(OSError):
            self.pipe.send(message)

    def last_messages(self) -> Iterator[Any]:
        """What it had sent before it was killed."""
        with contextlib.suppress(EOFError, OSError):
            while self.pipe.poll():
                yield self.pipe.recv()

    def wait_until(self, deadline: float) -> None:
        """Give it time to exit."""
        self._process.join(max(deadline - monotonic(), 0))

    def kill(self) -> None:
        """End it, and all that it has started."""
        if self._killed:
            return
        self._killed = True
        if sys.platform == "win32":
            self._group.kill()
        else:
            with contextlib.suppress(OSError):
                os.killpg(self._pid, signal.SIGKILL)
        self._process.kill()
        self._process.join()

    def close(self) -> None:
        """Kill it, and close its pipes."""
        self.kill()
        self.pipe.close()
        self._stacks.close()

    def stack(self) -> str:
        """The bot's frames, now or when it crashed. On Windows, it cannot be asked for them."""
        text = b""
        if sys.platform != "win32":
            patience = 0.0
            if self.ending is None:
                os.kill(self._pid, signal.SIGUSR1)
                patience = _SECONDS_FOR_A_STACK
            while len(text) < _LONGEST_STACK and self._stacks.poll(patience):
                if not (more := os.read(self._stacks.fileno(), _LONGEST_STACK)):
                    break
                text, patience = text + more, _SECONDS_WITHIN_A_STACK
        lines = text.decode(errors="replace").splitlines(keepends=True)
        ours = next((n for n, line in enumerate(lines) if _OUR_FRAME.search(line)), len(lines))
        return "".join(lines[:ours])


def _start(process: BaseProcess) -> None:
    """Start a process, even from a daemon such as a Dask worker, and deaf to Ctrl-C at first."""
    with _starting, contextlib.ExitStack() as undo:
        current = multiprocessing.current_process()
        if getattr(current, "_inheriting", False):
            # We are a worker that is importing a script with no main guard. Its parent explains.
            raise SystemExit(1)
        undo.callback(setattr, current, "daemon", current.daemon)
        current.daemon = False
        if sys.platform != "win32":
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # Starting it would undo the next line.
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        process.start()
