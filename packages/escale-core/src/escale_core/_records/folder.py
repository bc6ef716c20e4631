"""The games folder, which all front-ends share."""

import contextlib
import os
import secrets
from datetime import datetime
from pathlib import Path

import platformdirs

from escale_core._records.disk import saving


def games_folder() -> Path:
    """Where games are saved: `$ESCALE_GAMES`, else the platform's folder for user data."""
    chosen = os.environ.get("ESCALE_GAMES")
    return Path(chosen) if chosen else platformdirs.user_data_path("escale-game", False) / "games"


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
        folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.jsonl"
