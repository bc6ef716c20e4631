"""A game that is hosted on this computer."""

from collections.abc import Callable, Sequence
from pathlib import Path

import escale_core as core
from escale_core.play.setup import open_room
from escale_core.rooms import FileStore, LocalConnection, Room, Timing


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


def recorded_room(
    make_game: Callable[[], core.Game],
    seats: Sequence[str],
    host: core.Host,
    countdown: int,
    path: Path | None = None,
) -> Room:
    """Make a room that saves to `path`, or else to a new record in the games folder."""
    game = host.note_seats(make_game(), seats)
    store = FileStore.start(game, path, resume=path is not None)
    return open_room(game, seats, store, host, Timing(countdown=countdown))
