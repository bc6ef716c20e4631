"""The settings' file."""

import contextlib
from pathlib import Path
from typing import Any

import attrs
import platformdirs

import escale_core as core
from escale_core.play.settings import FORMAT, Settings, merged, parse
from escale_tk.model.shared_file import SharedFile, keep_private


class SettingsFile:
    """Writes each change at once, and leaves what other windows have changed.

    Attributes:
        damaged: Whether some or all of the file was refused. It is then kept beside the new one.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or platformdirs.user_config_path("escale-game", False) / "settings.json"
        self._file = SharedFile(self.path)
        self.now = self._saved = Settings()
        self.now, self.damaged = self._read()
        self._saved = self.now
        if path is None:
            keep_private(self.path.parent)  # The first releases left it open to every account.
        if self.damaged:
            with contextlib.suppress(core.SaveError):
                self.change()  # Writes the values that were good.

    def change(self, **changes: Any) -> None:
        """Raises `SaveError` if they cannot be written; they hold for this run all the same."""
        self.now = attrs.evolve(self.now, **changes)
        with self._file.locked():
            theirs, damaged = self._read()
            if damaged:
                with contextlib.suppress(OSError):
                    keep_private(self.path.replace(self.path.with_suffix(".damaged")))
            both = merged(self._saved, self.now, theirs)
            self._file.write({"format": FORMAT} | attrs.asdict(both))
        self.now = self._saved = _with_people(self.now, both)

    def refresh(self) -> None:
        """Take in the players as other windows have left them."""
        theirs, _ = self._read()
        self.now = _with_people(self.now, merged(self._saved, self.now, theirs))
        self._saved = _with_people(self._saved, theirs)

    def _read(self) -> tuple[Settings, bool]:
        data = self._file.read()
        if isinstance(data, dict) and data:
            return parse(data)
        return self._saved, data is not None


def _with_people(settings: Settings, other: Settings) -> Settings:
    """A window keeps its own language, size, sound and chosen player while it is open."""
    return attrs.evolve(settings, players=other.players, table=other.table, taught=other.taught)
