"""One writer for each file. A lock ends with its process, and never stops a reader."""

import contextlib
import hashlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from escale_core._errors import SaveError, phrase


def in_play(path: Path) -> SaveError:
    """The error for a file that another writer has locked."""
    return SaveError(phrase("{path} is being played in another window or terminal", path=path))


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateMutexW.restype = wintypes.HANDLE
    _kernel.CreateMutexW.argtypes = wintypes.LPVOID, wintypes.BOOL, wintypes.LPCWSTR
    _kernel.CloseHandle.argtypes = (wintypes.HANDLE,)
    _ALREADY_EXISTS = 183

    def lock_file(descriptor: int) -> bool:
        """Nothing to do: Windows must close a file to replace it, so the name is locked."""
        return True

    @contextlib.contextmanager
    def lock_name(path: Path) -> Iterator[None]:
        """Hold a mutex named after the path, or raise `SaveError` if one exists already."""
        ctypes.set_last_error(0)
        handle = _kernel.CreateMutexW(None, False, f"Global\\escale-{_fingerprint(path)}")
        try:
            if not handle or ctypes.get_last_error() == _ALREADY_EXISTS:
                raise in_play(path)
            yield
        finally:
            if handle:
                _kernel.CloseHandle(handle)

else:
    import fcntl

    def lock_file(descriptor: int) -> bool:
        """Lock an open file until it is closed. Returns false if another writer has it."""
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)  # Some network disks have no locks.
        return True

    @contextlib.contextmanager
    def lock_name(path: Path) -> Iterator[None]:
        """Nothing to do: here the file is locked, and so is the draft that replaces it."""
        yield


def _fingerprint(path: Path) -> str:
    return hashlib.sha256(os.fsencode(os.path.normcase(path))).hexdigest()
