"""A process and all that it starts, which end together, and at the latest when we do."""

import contextlib
import os
import signal
import subprocess
import sys
from typing import Any

from escale_core._errors import phrase


def describe_exit(status: int) -> str:
    """How a process ended: "status 3" or "signal SIGSEGV"."""
    with contextlib.suppress(ValueError):
        if status < 0:
            return phrase("signal {name}", name=signal.Signals(-status).name)
    return phrase("status {status}", status=status)


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _EXTENDED_LIMITS, _KILL_ON_CLOSE = 9, 0x2000
    _MAY_SET_QUOTA_AND_TERMINATE = 0x0101

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", wintypes.DWORD * 2),
            ("transfers", ctypes.c_uint64 * 6),
            ("memory", ctypes.c_size_t * 4),
        )

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE

    class ProcessGroup:
        """A job object. Windows ends its processes when our handle to it is closed."""

        def __init__(self) -> None:
            self._job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
            limits = _Limits(flags=_KILL_ON_CLOSE)
            _kernel.SetInformationJobObject(
                self._job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
            )

        def start(self, command: list[str], **options: Any) -> "subprocess.Popen[bytes]":
            """Start a program in the group, where Ctrl-C does not reach it."""
            flags = subprocess.CREATE_NEW_PROCESS_GROUP
            if sys.stderr is None:  # The desktop game has no console, and should open none.
                flags |= subprocess.CREATE_NO_WINDOW
            process = subprocess.Popen(command, creationflags=flags, **options)
            self.add(process.pid)
            return process

        def add(self, pid: int) -> None:
            """Take in a process that is running."""
            process = wintypes.HANDLE(_kernel.OpenProcess(_MAY_SET_QUOTA_AND_TERMINATE, False, pid))
            _kernel.AssignProcessToJobObject(self._job, process)
            _kernel.CloseHandle(process)

        def kill(self) -> None:
            """End every process in the group."""
            job, self._job = self._job, wintypes.HANDLE()
            if job:
                _kernel.CloseHandle(job)

else:

    def start_guard(pipe: int, **options: Any) -> "subprocess.Popen[bytes]":
        """Start a process that kills its own process group when the far end of `pipe` closes.

        The system closes that end even if its owner is killed, and can clean nothing up.
        """
        return subprocess.Popen(["/bin/sh", "-c", "read _; kill -9 0"], stdin=pipe, **options)

    class ProcessGroup:
        """A process group, led by a guard."""

        def __init__(self) -> None:
            self._guard = start_guard(subprocess.PIPE, process_group=0)

        def start(self, command: list[str], **options: Any) -> "subprocess.Popen[bytes]":
            """Start a program in the group, where Ctrl-C does not reach it."""
            return subprocess.Popen(command, process_group=self._guard.pid, **options)

        def kill(self) -> None:
            """End every process in the group."""
            if self._guard.returncode is None:
                with contextlib.suppress(OSError):
                    os.killpg(self._guard.pid, signal.SIGKILL)
                self._guard.communicate()
