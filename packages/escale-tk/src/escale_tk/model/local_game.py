"""A game that is hosted on this computer."""

from collections.abc import Callable
from pathlib import Path

from escale_core.rooms import LocalConnection, Room


class LocalGame:
    """Opens a connection, and does what a game hosted elsewhere could not.

    Args:
        open_room: Makes the room. It is called in the room's own thread.
        countdown: The room's countdown, or `None` if the settings must not change it.
        path: The record that the game goes on with, if it has one already.
    """

    def __init__(
        self, open_room: Callable[[], Room], countdown: int | None = None, path: Path | None = None
    ) -> None:
        self.connection = LocalConnection(open_room, threads=True)
        self._countdown = countdown
        self._path = path

    @property
    def path(self) -> Path | None:
        """The record. A new game has none until it has started."""
        status = self.connection.status
        record = None if status is None else status.context.record
        return self._path if record is None else Path(record)

    def set_countdown(self, seconds: int) -> None:
        """Follow the settings. A countdown of a new length starts again."""
        if self._countdown not in (None, seconds):
            self._countdown = seconds
            self.connection.set_countdown(seconds)
