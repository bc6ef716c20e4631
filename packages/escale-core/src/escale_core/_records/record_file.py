"""A record that is being played: locked, added to, and written again if it is tampered with."""

import contextlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from escale_core._engine.events import Event
from escale_core._errors import RecordError, SaveError, message_of, phrase
from escale_core._records.disk import Claim, saving
from escale_core._records.drafts import flush, sweep_drafts, write_all
from escale_core._records.files import check_fits, read_bytes
from escale_core._records.text import dump_line, read_log

IfExists = Literal["refuse", "resume", "overwrite"]


def if_exists(resume: bool, overwrite: bool) -> IfExists:
    """What to do with an existing file, from the two flags that callers are given."""
    return "resume" if resume else "overwrite" if overwrite else "refuse"


class RecordFile:
    """Writes a game so far, and holds the file until it is closed.

    With `"resume"`, an existing file is replaced only if it holds nothing but these events.

    Attributes:
        events: Those that the file holds.
        durable: Whether `append` waits until its events are on the disk.
    """

    def __init__(self, path: Path, events: Iterable[Event], existing: IfExists) -> None:
        self.path = path
        self.events = list(events)
        self._data = bytearray(_lines(self.events))
        self.closed = False
        self.durable = True
        check_fits(path, len(self._data))
        checks = {"refuse": self._refuse, "resume": self._check_resumable, "overwrite": _accept}
        with saving(path), contextlib.ExitStack() as on_failure:
            self._claim = on_failure.enter_context(contextlib.closing(Claim(path)))
            self._claim.write(self._data, checks[existing])
            self._stamp = self._look()
            on_failure.pop_all()
        sweep_drafts(self._claim.place.parent)

    def append(self, events: Iterable[Event]) -> None:
        """Add events. With none, only make sure that the file still holds the game.

        Raises:
            SaveError: They are not counted as written. Part of them may be in the file, until
                the next call cuts it off.
        """
        events = list(events)
        lines = _lines(events)
        if self.closed:
            raise SaveError(phrase("cannot save {path}: it has been closed", path=self.path))
        check_fits(self.path, len(self._data) + len(lines))
        with saving(self.path):
            if not self._claim.is_in_place() or self._look() != self._stamp:
                self._claim.write(self._data, self._check_replaceable)
            file = self._claim.file
            assert file is not None
            try:
                if file.seek(0, os.SEEK_END) > len(self._data):
                    file.seek(file.truncate(len(self._data)))
                write_all(file, lines)
                if self.durable:
                    flush(file.fileno())
            finally:
                self._stamp = self._look()
        self._data += lines
        self.events += events

    def restate(self, start: Event) -> None:
        """Write the file again, with other notes in its first event. May raise `SaveError`."""
        self.append([])
        events = [start, *self.events[1:]]
        data = bytearray(_lines(events))
        check_fits(self.path, len(data))
        with saving(self.path):
            self._claim.write(data, _accept)
            self._stamp = self._look()
        self._data, self.events = data, events

    def close(self) -> None:
        """Let go of the file."""
        self.closed = True
        with saving(self.path):
            self._claim.close()

    def _look(self) -> tuple[int, int]:
        """The file's size and time, which change if someone edits it."""
        assert self._claim.file is not None
        stat = os.fstat(self._claim.file.fileno())
        return stat.st_size, stat.st_mtime_ns

    def _refuse(self) -> None:
        raise SaveError(phrase("{path} already exists, and was left as it is", path=self.path))

    def _check_resumable(self) -> None:
        try:
            behind = self._is_behind(read_bytes(self.path))
        except RecordError as error:
            raise SaveError(phrase("cannot go on with {cause}", cause=message_of(error))) from None
        if not behind:
            raise SaveError(
                phrase("{path} has changed since it was opened: open it again", path=self.path)
            )

    def _check_replaceable(self) -> None:
        """Let a copy of this game be replaced, however old, but nothing else."""
        with contextlib.suppress(RecordError):
            data = read_bytes(self._claim.place)
            if self._data.startswith(data) or self._is_behind(data):
                return
        raise SaveError(
            phrase(
                "{path} was changed during play, and holds something other than this "
                "game: move it away, and the game will be written there again",
                path=self.path,
            )
        )

    def _is_behind(self, data: bytes) -> bool:
        log, _, _ = read_log(data, str(self.path))
        return log == self.events[: len(log)]


def _accept() -> None:
    """Any file may be overwritten."""


def _lines(events: Iterable[Event]) -> bytes:
    return "".join(map(dump_line, events)).encode()
