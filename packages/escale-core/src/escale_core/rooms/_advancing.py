"""Drives a room in the caller's thread, for a host that has no loop."""

from typing import TYPE_CHECKING

from escale_core._engine.actions import Roll

if TYPE_CHECKING:
    from escale_core.rooms._room import Room


def advance(room: "Room", now: float, forced: bool) -> None:
    """See `Room.advance`."""
    room.refresh()
    while True:
        for job in (jobs := room.tick(now)):
            job.run()
            room.finish(job)
        if room.failures:
            raise room.failures[0]
        if not (jobs or (forced and _force(room, now))):
            return


def _force(room: "Room", now: float) -> bool:
    """Make a person's only action, if there is one. A real die is theirs to roll."""
    game = room.game
    for seat in set(game.waiting_for).intersection(room.people):
        only, *others = game.legal_actions(seat)
        if not (others or (only == Roll() and game.seed is None)):
            room.act(seat, only, now=now)
            return True
    return False
