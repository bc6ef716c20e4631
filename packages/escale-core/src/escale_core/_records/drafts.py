"""A file's next contents, written whole before they get its name."""

import contextlib
import os
import secrets
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from io import FileIO
from pathlib import Path
from typing import TypeVar

from escale_core._records.locks import lock_file

Content = bytes | bytearray | Iterator[bytes]
_T = TypeVar("_T")
_WINDOWS = sys.platform == "win32"
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.8)  # Two seconds in all.
_ABANDONED_SECONDS = 60


def patiently(operation: Callable[[], _T]) -> _T:
    """Try again for a moment on Windows, where a reader such as a virus scanner blocks a file."""
    for pause in _PAUSES if _WINDOWS else ():
        with contextlib.suppress(PermissionError):
            return operation()
        time.sleep(pause)
    return operation()


def write_all(file: FileIO, data: bytes | bytearray) -> None:
    """Write every byte: the system may take only some at a time."""
    done = 0
    while done < len(data):
        done += file.write(data[done:])


def flush(descriptor: int) -> None:
    """Wait until what has been written would outlive a power cut."""
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, `fsync` leaves it in the drive's cache.
        import fcntl

        with contextlib.suppress(OSError):  # Not every disk can.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def open_to_append(path: Path) -> FileIO:
    """Open a file that exists, to add to its end."""
    flags = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)
    return FileIO(patiently(lambda: os.open(path, flags)), "a")


def publish(target: Path, data: Content, *, replace: bool, private: bool) -> FileIO:
    """Give `target` these contents, all at once. Returns it, locked and open to append to.

    A `private` file can be read by its owner alone. Any other keeps the mode that it had.

    Raises:
        FileExistsError: There is a file already, and `replace` is false.
    """
    # Not from `tempfile`, whose files are always private.
    draft = target.with_name(f".escale-{secrets.token_hex(6)}.tmp")
    with contextlib.ExitStack() as cleanup:
        cleanup.callback(draft.unlink, missing_ok=True)
        opener = partial(os.open, mode=0o600 if private else 0o666)
        file = cleanup.enter_context(FileIO(draft, "x", opener=opener))
        lock_file(file.fileno())
        if replace and not private and not _WINDOWS:
            with contextlib.suppress(OSError):  # Some disks have no modes.
                draft.chmod(target.stat().st_mode)
        for part in data if isinstance(data, Iterator) else [data]:
            write_all(file, part)
        flush(file.fileno())
        if _WINDOWS:
            file.close()
            patiently(lambda: draft.replace(target) if replace else draft.rename(target))
            return open_to_append(target)
        folder = None
        with contextlib.suppress(OSError):  # A folder that we can write to may be unreadable.
            cleanup.callback(os.close, folder := os.open(target.parent, os.O_RDONLY))
            for pause in () if replace else _PAUSES:  # So that two cannot both find the name free.
                if lock_file(folder):
                    break
                time.sleep(pause)
        if not replace and os.path.lexists(target):
            raise FileExistsError(target)
        draft.replace(target)
        if folder is not None:
            with contextlib.suppress(OSError):  # Not every disk can flush a name.
                flush(folder)
        return FileIO(os.dup(file.fileno()), "a")  # The copy shares the lock.


def sweep_drafts(folder: Path) -> None:
    """Remove the drafts that killed processes have left in a folder."""
    with contextlib.suppress(OSError):
        for draft in folder.glob(f".escale-{'[0-9a-f]' * 12}.tmp"):
            with contextlib.suppress(OSError):
                if time.time() - draft.lstat().st_mtime > _ABANDONED_SECONDS:
                    draft.unlink()
