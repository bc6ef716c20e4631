"""The games folder, which all front-ends share."""

import contextlib
import secrets
from datetime import datetime
from pathlib import Path

from escale_core._records.disk import saving
from escale_core._records.places import games_folder, usual_games_folder


def saved_games() -> list[Path]:
    """The records in the games folder, the last played first."""
    found = []
    with contextlib.suppress(OSError):
        for path in games_folder().glob("*.jsonl"):
            with contextlib.suppress(OSError):
                if path.is_file() and (stat := path.stat()).st_size:
                    found.append((stat.st_mtime_ns, path))
    return [path for _, path in sorted(found, reverse=True)]


def new_record_path() -> Path:
    """An unused name in the games folder, which is made if need be."""
    folder = games_folder()
    with saving(folder):
        # A record in progress holds the dice to come.
        folder.mkdir(0o700, parents=True, exist_ok=True)
    if folder == usual_games_folder():  # Releases up to 1.1 left it open.
        with contextlib.suppress(OSError):
            folder.chmod(0o700)
    return folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.jsonl"
