"""Records as files."""

import os
from pathlib import Path

from escale_core._engine.dice import Dice
from escale_core._engine.game import Game
from escale_core._engine.limits import MAX_FILE_BYTES
from escale_core._errors import RecordError, SaveError, phrase
from escale_core._records import StrPath
from escale_core._records.disk import system_cause, write_atomically
from escale_core._records.text import dumps, read


def save(game: Game, path: StrPath) -> None:
    """Write the game's record, replacing any file there atomically.

    Raises:
        SaveError: The file cannot be written, or would be too long to read. It is left as it was.
    """
    text = dumps(game)
    check_fits(path, len(text.encode()))
    write_atomically(path, text)


def check_fits(path: StrPath, size: int) -> None:
    """Refuse to write a record of more bytes than the reader accepts."""
    if size > MAX_FILE_BYTES:
        raise SaveError(
            phrase(
                "cannot save {path}: the record would be over the limit of 32 MiB",
                path=os.fspath(path),
            )
        )


def load(path: StrPath, seed: int | Dice | None = None) -> Game:
    """Read a record, checking every event against the rules.

    Args:
        path: The file.
        seed: The dice to go on with. By default the record's seed, else a fresh one.

    Raises:
        RecordError: The file is refused. The message is `FILE:LINE: cause`.

    Warns:
        TruncatedRecordWarning: The last event was cut off.
    """
    return read(read_bytes(path), seed, os.fspath(path))


def read_bytes(path: StrPath) -> bytes:
    """A file's bytes, up to just past the limit on a record's size."""
    try:
        if Path(path).is_dir():
            raise RecordError(phrase("this is a folder, not a record"), os.fspath(path))
        with Path(path).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except RecordError:
        raise
    except (OSError, ValueError) as error:
        cause = system_cause(error)
        raise RecordError(
            phrase("cannot be read: {cause}", cause=cause), os.fspath(path)
        ) from error
