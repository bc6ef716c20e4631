"""Writing files so that nothing is lost: atomically, and one writer at a time."""

import contextlib
import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from io import FileIO
from pathlib import Path

from escale_core._errors import SaveError

StrPath = str | os.PathLike[str]


@contextlib.contextmanager
def saving(path: StrPath) -> Iterator[None]:
    """Turn the system's errors into a `SaveError` that names the file."""
    try:
        yield
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise SaveError(f"cannot save {os.fspath(path)}: {cause}") from error


def claim(path: Path) -> FileIO:
    """Open a file to append to it, unless a game in play holds it. Closing it lets go."""
    file = FileIO(path, "a")
    # Windows needs no lock: it refuses to replace a file that is open.
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # Another writer may have replaced the file before the lock was ours.
            taken = not os.path.samestat(os.fstat(file.fileno()), path.stat())
        except OSError as error:
            taken = isinstance(error, BlockingIOError)  # Some network disks have no locks.
        if taken:
            file.close()
            raise SaveError(f"{path} is being played in another window or terminal")
    return file


def write_atomically(path: StrPath, text: str) -> None:
    """Replace a file with UTF-8 text, all at once or not at all.

    Raises:
        SaveError: The file cannot be written, or is the record of a game in play.
    """
    with saving(path), contextlib.ExitStack() as stack:
        target = Path(os.path.realpath(path))  # Write through a link, not over it.
        exists = target.exists()
        if exists and not target.is_file():
            kind = "a folder" if target.is_dir() else "not an ordinary file"
            raise SaveError(f"cannot save {os.fspath(path)}: it is {kind}")
        if exists and sys.platform != "win32":
            stack.enter_context(claim(target))
        draft = target.with_name(f".escale-{secrets.token_hex(6)}.tmp")
        with draft.open("xb") as file:
            stack.callback(draft.unlink, missing_ok=True)
            if exists:
                shutil.copymode(target, draft)
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
