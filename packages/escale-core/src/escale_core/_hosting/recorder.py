"""The subscriber that keeps a game on disk."""

import os
from pathlib import Path
from typing import Self

from escale_core._engine.events import Event
from escale_core._engine.game import Game
from escale_core._errors import RecordError, SaveError
from escale_core._hosting.hooks import Subscription, hookimpl
from escale_core._records.disk import StrPath, claim, saving
from escale_core._records.files import read_bytes, save
from escale_core._records.folder import new_record_path
from escale_core._records.text import dump_line, read_log


class Recorder:
    """Saves a game at once, then appends each event. Give it to `Table.attach`.

    Until it is closed, nothing else in Escale will write its file. If an event cannot be
    written, `SaveError` is raised, and the event is tried again with the next one.

    Args:
        game: The table's game.
        path: The file; by default a new one in the games folder.
        resume: The file is this game's record. It is rewritten, unless it holds moves that
            `game` lacks, as when it was played on elsewhere after being loaded.
        overwrite: Replace whatever is there.

    Attributes:
        path: The file.
    """

    def __init__(
        self,
        game: Game,
        path: StrPath | None = None,
        *,
        resume: bool = False,
        overwrite: bool = False,
    ) -> None:
        self.path = new_record_path() if path is None else Path(path)
        new = not (resume or overwrite)
        if new:
            self._reserve()
        elif resume:
            self._check_unchanged(game)
        try:
            save(game, self.path)
        except SaveError:
            if new:
                self.path.unlink(missing_ok=True)
            raise
        with saving(self.path):
            self._file = claim(self.path)
        self._already_saved = game.step
        self._unwritten = b""

    @hookimpl
    def escale_subscribe(self) -> list[Subscription]:
        """Follow the host's own log."""
        return [Subscription(self._append, unredacted=True, essential=True)]

    def close(self) -> None:
        """Let go of the file."""
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _check_unchanged(self, game: Game) -> None:
        try:
            log, _, _ = read_log(read_bytes(self.path), str(self.path))
        except RecordError as error:
            raise SaveError(f"cannot go on with {error}") from None
        if tuple(log) != game.events[: len(log)]:
            raise SaveError(f"{self.path} has changed since it was opened: open it again")

    def _reserve(self) -> None:
        with saving(self.path):
            try:
                os.close(os.open(self.path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o666))
            except FileExistsError:
                raise SaveError(f"{self.path} already exists, and was left as it is") from None

    def _append(self, event: Event) -> None:
        if self._already_saved:
            self._already_saved -= 1
            return
        self._unwritten += dump_line(event).encode()
        with saving(self.path):
            while self._unwritten:
                self._unwritten = self._unwritten[self._file.write(self._unwritten) :]
