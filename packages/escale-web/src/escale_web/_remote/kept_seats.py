"""The tokens of the seats that were taken from this computer, in files that only the user reads."""

import contextlib
import json
import os
import time
from pathlib import Path

import escale_core as core
from escale_web._secrets import hashed

_KEEP_SECONDS = 60 * 24 * 3600


def kept_seats(link: str) -> dict[str, str]:
    """The tokens for a table, by the name that was asked for.

    If it has none, they are those of the last table on its server, since it may be the rematch.
    """
    file = _file(link)
    try:
        if not file.exists():
            neighbours = file.parent.glob(f"{file.name.partition('-')[0]}-*.json")
            file = max(neighbours, key=lambda other: other.stat().st_mtime_ns)
        kept = dict(json.loads(file.read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
    return {name: token for name, token in kept.items() if isinstance(token, str)}


def keep_seats(link: str, tokens: dict[str, str]) -> None:
    """Replace a table's tokens. If the disk refuses, the game can be played all the same."""
    file = _file(link)
    with contextlib.suppress(OSError):
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as out:
            json.dump(tokens, out)
        for old in file.parent.glob("*.json"):
            if time.time() - old.stat().st_mtime > _KEEP_SECONDS:
                old.unlink()


def _file(link: str) -> Path:
    site = link.rpartition("/")[0]
    return core.games_folder() / ".seats" / f"{hashed(site)[:32]}-{hashed(link)[:16]}.json"
