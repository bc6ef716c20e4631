"""A small JSON file that every window may change, and that only its owner can read."""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import filelock

import escale_core as core
from escale_core.display import Language

_PATIENCE_SECONDS = 5


class SharedFile:
    """To change it, read and write it inside `locked`, so that no other window's change is lost."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> Any:
        """Its JSON: `None` if there is no file, and `{}` if it cannot be read."""
        try:
            data = json.loads(self.path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError, RecursionError):
            return {}
        return {} if data is None else data

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Wait for any other writer. Raises `SaveError` if the folder cannot be written."""
        folder = self.path.parent
        lock = folder / f".{self.path.name.lstrip('.')}.lock"
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            with filelock.FileLock(lock, _PATIENCE_SECONDS, mode=0o600):
                yield
        except OSError as error:
            say = Language()
            cause = error.strerror or say("another window is writing it")
            words = say("cannot save {path}: {cause}", path=self.path, cause=cause)
            raise core.SaveError(words) from error

    def write(self, data: object, indent: int | None = 2) -> None:
        """Replace it, all at once. Raises `SaveError`."""
        core.write_atomically(self.path, json.dumps(data, indent=indent) + "\n")
        keep_private(self.path)


def keep_private(path: Path) -> None:
    """Leave a file or a folder to its owner alone."""
    with contextlib.suppress(OSError):  # It is not there, or the disk has no modes.
        path.chmod(path.stat().st_mode & 0o700)
