"""The tokens of the seats that were taken from this computer, in files that only the user reads."""

import contextlib
import json
import time
from collections.abc import Mapping
from pathlib import Path

import filelock

import escale_core as core
from escale_core.play.session.tokens import hashed

_KEEP_SECONDS = 60 * 24 * 3600
_PATIENCE_SECONDS = 5


def kept_seats(link: str) -> dict[str, str]:
    """The tokens for a table, by the name that was asked for.

    If it has none, they are those of the last table on its server, since it may be the rematch.
    """
    file = _file(link)
    if not file.exists():
        with contextlib.suppress(OSError, ValueError):
            neighbours = file.parent.glob(f"{file.name.partition('-')[0]}-*.json")
            file = max(neighbours, key=lambda other: other.stat().st_mtime_ns)
    return _read(file)


def keep_seats(link: str, new: Mapping[str, str], earlier: Mapping[str, str] | None = None) -> None:
    """Add tokens to a table's. `earlier` ones give way to any that another window has kept.

    If the disk refuses, the game can be played all the same.
    """
    file = _file(link)
    lock = filelock.FileLock(file.parent.with_suffix(".lock"), _PATIENCE_SECONDS, mode=0o600)
    with contextlib.suppress(OSError, core.SaveError):
        file.parent.parent.mkdir(0o700, parents=True, exist_ok=True)
        file.parent.mkdir(0o700, exist_ok=True)
        with lock:
            core.write_atomically(file, json.dumps({**(earlier or {}), **_read(file), **new}))
            file.chmod(0o600)
        for old in file.parent.glob("*.json"):
            if time.time() - old.stat().st_mtime > _KEEP_SECONDS:
                old.unlink()


def _read(file: Path) -> dict[str, str]:
    try:
        kept = json.loads(file.read_bytes()).items()
    except (OSError, ValueError, AttributeError, RecursionError):
        return {}
    return {name: token for name, token in kept if isinstance(token, str)}


def _file(link: str) -> Path:
    site = link.rpartition("/")[0]
    return core.games_folder() / ".seats" / f"{hashed(site)[:32]}-{hashed(link)[:16]}.json"
