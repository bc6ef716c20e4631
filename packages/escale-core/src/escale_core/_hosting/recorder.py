"""The subscriber that keeps a game on disk."""

import contextlib
from pathlib import Path
from typing import Self

from escale_core._engine.events import Event
from escale_core._engine.game import Game
from escale_core._errors import SaveError
from escale_core._hosting.bot import HUMAN
from escale_core._hosting.hooks import Context, Subscription, hookimpl
from escale_core._records import StrPath
from escale_core._records.folder import new_record_path
from escale_core._records.record_file import RecordFile, if_exists


class Recorder:
    """Saves a game at once, then appends each event. Give it to `Table.attach`.

    If a person plays, each event is on the disk before anyone is told of it.
    Until it is closed, nothing else in Escale will write its file. If the file is deleted, or
    replaced by a copy, the whole game is written again. If an event cannot be written,
    `SaveError` is raised. The table's next `act`, `step` or `play` tries again, and so does
    `close`.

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
        self._game = game
        self._file = RecordFile(self.path, game.events, if_exists(resume, overwrite))
        self._heard = 0

    @hookimpl
    def escale_subscribe(self, context: Context) -> list[Subscription]:
        """Follow the host's own log, ahead of every other subscriber."""
        self._file.durable = HUMAN in context.seats or None in context.seats
        return [Subscription(self._hear, unredacted=True, essential=True, stores=True)]

    def close(self) -> None:
        """Write whatever the file still lacks, and let go of it.

        Raises:
            SaveError: The file does not hold the whole game. It is let go all the same.
        """
        if not self._file.closed:
            self._file.durable = True
            with contextlib.closing(self._file):
                self._file.append(self._game.events[len(self._file.events) :])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        try:
            self.close()
        except SaveError:
            if not isinstance(error, SaveError):  # Or the host is being told already.
                raise

    def _hear(self, event: Event) -> None:
        if self._heard >= len(self._file.events):
            self._file.append([event])
        self._heard += 1
