"""Writing files so that nothing is lost: atomically, and one writer at a time."""

import contextlib
import errno
import os
import sys
from collections.abc import Callable, Iterator
from io import FileIO
from pathlib import Path

from escale_core._errors import SaveError, phrase
from escale_core._records import StrPath
from escale_core._records.drafts import Content, open_to_append, publish
from escale_core._records.locks import in_play, lock_file, lock_name
from escale_core._records.places import games_folder

# The system's own words for these are in English only.
_SYSTEM_CAUSES = {
    errno.EACCES: phrase("Permission denied"),
    errno.EDQUOT: phrase("Disk quota exceeded"),
    errno.EEXIST: phrase("File exists"),
    errno.EFBIG: phrase("File too large"),
    errno.EIO: phrase("Input/output error"),
    errno.ENOENT: phrase("No such file or directory"),
    errno.ENOSPC: phrase("No space left on device"),
    errno.ENOTDIR: phrase("Not a directory"),
    errno.EPERM: phrase("Operation not permitted"),
    errno.EROFS: phrase("Read-only file system"),
}


def system_cause(error: Exception) -> str:
    """What the system says went wrong with a file."""
    if isinstance(error, OSError) and error.strerror:
        return _SYSTEM_CAUSES.get(error.errno or 0, error.strerror)
    return str(error)


@contextlib.contextmanager
def saving(path: StrPath) -> Iterator[None]:
    """Turn the system's errors into a `SaveError` that names the file."""
    try:
        yield
    except (OSError, ValueError) as error:
        cause = system_cause(error)
        if sys.platform == "win32" and isinstance(error, PermissionError):
            cause = phrase("another program has it open, or it is read-only")
        raise SaveError(
            phrase("cannot save {path}: {cause}", path=os.fspath(path), cause=cause)
        ) from error


class Claim:
    """The sole right to write a path, until it is closed.

    Attributes:
        place: The path, made absolute.
        file: The file there, open to append to, once it has been written.
    """

    def __init__(self, path: StrPath) -> None:
        self._path = Path(path)
        self.place = self._path.absolute()
        self.file: FileIO | None = None
        self._name_lock = contextlib.ExitStack()
        self._name_lock.enter_context(lock_name(self._target))

    def write(self, data: Content, check_old: Callable[[], object]) -> None:
        """Make `data` the whole file, all at once or not at all.

        If there is a file already, it is locked, and then `check_old` may raise to keep it.
        """
        # If another writer makes the file first, try again, unless the data are spent.
        retried = () if isinstance(data, Iterator) else (FileExistsError,)
        try:
            while True:
                with contextlib.suppress(*retried):
                    if exists := self._lock_old():
                        check_old()
                    if sys.platform == "win32":
                        self._keep(None)  # Windows cannot replace a file that is open.
                    private = self._target.parent == Path(os.path.realpath(games_folder()))
                    self._keep(publish(self._target, data, replace=exists, private=private))
                    return
        except BaseException:
            self._keep(None)
            raise

    def is_in_place(self) -> bool:
        """Whether the path still leads to `file`."""
        if self.file is None:
            return False
        if sys.platform == "win32":  # Nobody can replace or remove an open file there.
            return True
        try:
            return os.path.samestat(os.fstat(self.file.fileno()), self.place.stat())
        except FileNotFoundError:
            return False

    def close(self) -> None:
        """Let go of the path."""
        with self._name_lock:
            self._keep(None)

    @property
    def _target(self) -> Path:
        """The path with its links followed, so that we write through a link and not over it."""
        return Path(os.path.realpath(self.place))

    def _lock_old(self) -> bool:
        """Lock the file that has the path now. Returns false if there is none."""
        # In a loop, since another writer may replace the file before the lock is ours.
        while not self.is_in_place():
            if self.place.exists() and not self.place.is_file():
                cause = (
                    phrase("it is a folder")
                    if self.place.is_dir()
                    else phrase("it is not an ordinary file")
                )
                raise SaveError(phrase("cannot save {path}: {cause}", path=self._path, cause=cause))
            try:
                file = open_to_append(self.place)
            except FileNotFoundError:
                return False
            self._keep(file)
            if not lock_file(file.fileno()):
                raise in_play(self._path)
        return True

    def _keep(self, file: FileIO | None) -> None:
        old, self.file = self.file, file
        if old is not None:
            old.close()


def write_atomically(path: StrPath, text: str | bytes | Iterator[bytes]) -> None:
    """Replace a file, all at once or not at all, with UTF-8 text, bytes, or an iterator of bytes.

    Raises:
        SaveError: The file cannot be written, or is the record of a game in play.
    """
    with saving(path), contextlib.closing(Claim(path)) as claim:
        claim.write(text.encode() if isinstance(text, str) else text, check_old=lambda: None)
