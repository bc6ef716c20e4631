"""A record file as a store."""

import contextlib
import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs

from escale_core._engine.events import Event, GameStarted, GameWon
from escale_core._engine.game import Game
from escale_core._engine.meta import thaw
from escale_core._errors import SaveError
from escale_core._records import StrPath
from escale_core._records.disk import write_atomically
from escale_core._records.files import read_bytes
from escale_core._records.folder import new_record_path
from escale_core._records.record_file import RecordFile, if_exists
from escale_core._records.text import dump_line, read_log
from escale_core.rooms._journal import stand_ins
from escale_core.rooms._store import Store, check_next, entry_text


class FileStore(Store):
    """Keeps a game in an ordinary record, with all the care of a `Recorder`.

    The file is locked until `close`. Any journal goes in a hidden file beside it, which is
    removed once the game is won. Its stand-ins are then in the record's `meta`.

    Args:
        path: A record to go on with, or a file that the first append will make.

    Raises:
        RecordError: The file is refused.
        SaveError: It cannot be written, or is in play elsewhere.

    Attributes:
        path: The file.
    """

    path: Path
    _file: RecordFile | None
    _notes: list[dict[str, Any]]

    def __init__(self, path: StrPath) -> None:
        file = None
        if os.path.exists(path):  # noqa: PTH110 - Path.exists raises for some bad names
            events, _, _ = read_log(read_bytes(path), os.fspath(path))
            file = RecordFile(Path(path), events, "resume")
        self._open(Path(path), file)

    @classmethod
    def start(
        cls,
        game: Game,
        path: StrPath | None = None,
        *,
        resume: bool = False,
        overwrite: bool = False,
    ) -> "FileStore":
        """Write a game so far, and return its store. The arguments are those of `Recorder`."""
        path = new_record_path() if path is None else Path(path)
        store = cls.__new__(cls)
        store._open(path, RecordFile(path, game.events, if_exists(resume, overwrite)))
        if not resume:
            store._drop_journal()
        return store

    def append(self, events: Sequence[Event], after: int) -> None:
        check_next(len(self._events), after)
        if self._file is None:
            self._file = RecordFile(self.path, events, "refuse")
            return
        if events and isinstance(events[-1], GameWon):
            self._note_stand_ins(events)
        try:
            self._file.append(events)
        except SaveError:
            with contextlib.suppress(SaveError):
                self._file.append([])  # Cuts off the part that was written.
            raise

    def read(self, since: int = 0) -> list[Event]:
        return self._events[since:]

    def note(self, entry: Mapping[str, Any], after: int) -> None:
        check_next(len(self._notes), after)
        notes, step = [*self._notes, json.loads(entry_text(entry))], len(self._events)
        journal = {"step": step, "game": self._fingerprint(step), "notes": notes}
        write_atomically(self._journal_path, json.dumps(journal) + "\n")
        self._notes = notes

    def notes(self, since: int = 0) -> list[dict[str, Any]]:
        return [json.loads(entry_text(entry)) for entry in self._notes[since:]]

    def close(self) -> None:
        """Make sure that the file still holds the game, and let go of it. May raise `SaveError`."""
        if self._file is None or self._file.closed:
            return
        with contextlib.closing(self._file):
            self._file.append([])
            self._note_stand_ins()
        if isinstance(self._events[-1], GameWon):
            self._drop_journal()

    def _note_stand_ins(self, coming: Sequence[Event] = ()) -> None:
        """Copy the journal's stand-ins into the record, which is shared without it."""
        assert self._file is not None
        start = self._events[0]
        assert isinstance(start, GameStarted)
        meta, spans = thaw(start.meta), stand_ins([*self._events, *coming], self._notes)
        if spans and spans != meta.get("stand_ins"):
            self._file.restate(attrs.evolve(start, meta=meta | {"stand_ins": spans}))

    def _open(self, path: Path, file: RecordFile | None) -> None:
        self.path, self.name, self._file = path, str(path), file
        self._journal_path = path.absolute().with_name(f".{path.name}.journal")
        self._notes = []
        # A journal is passed over if it is damaged, or if the record has since been replaced.
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            journal = json.loads(self._journal_path.read_bytes())
            if journal["game"] == self._fingerprint(journal["step"]):
                self._notes = [dict(entry) for entry in journal["notes"]]

    @property
    def _events(self) -> list[Event]:
        return [] if self._file is None else self._file.events

    def _fingerprint(self, step: int) -> str:
        """It leaves out the first event, whose notes change when a game is resumed."""
        return hashlib.sha256("".join(map(dump_line, self._events[1:step])).encode()).hexdigest()

    def _drop_journal(self) -> None:
        self._notes = []
        with contextlib.suppress(OSError):
            self._journal_path.unlink()
