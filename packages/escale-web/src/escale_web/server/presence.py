"""Who is at a table just now, on this server and on any others."""

import math
import time
from collections.abc import Iterable

import attrs


@attrs.frozen
class Present:
    """The players' and the owner's screens on one server. Spectators do not count.

    Attributes:
        seats: The seats that are connected.
        owner: Whether the owner is.
        shown: The step that the slowest screen has shown, of those that say.
        silent: Whether some screen does not say what it has shown.
    """

    seats: frozenset[int] = frozenset()
    owner: bool = False
    shown: int | None = None
    silent: bool = False


def together(parts: Iterable[Present]) -> Present:
    """Several screens or servers as one."""
    parts = list(parts)
    return Present(
        frozenset().union(*(part.seats for part in parts)),
        any(part.owner for part in parts),
        min((part.shown for part in parts if part.shown is not None), default=None),
        any(part.silent for part in parts),
    )


class Presence:
    """None of this is stored. Servers tell each other, and one that falls silent is forgotten.

    Attributes:
        here: The screens on this server.
        everywhere: Those on all servers.
    """

    def __init__(self) -> None:
        self.here = self.everywhere = Present()
        self._others: dict[str, tuple[Present, float]] = {}
        self._owner_seen = time.monotonic()

    @property
    def owner_away_for(self) -> float:
        """The seconds since the owner was connected, or since the table came into memory."""
        return 0 if self.everywhere.owner else time.monotonic() - self._owner_seen

    def set_here(self, present: Present) -> None:
        """Note a change on this server."""
        self.here = present
        self.forget_after(math.inf)

    def hear(self, server: str, present: Present) -> bool:
        """Note another server's word. Returns whether that server is new here."""
        new = server not in self._others
        self._others[server] = present, time.monotonic()
        self.forget_after(math.inf)
        return new

    def forget_after(self, seconds: float) -> None:
        """Forget the servers that have been silent for so long, and add up the rest."""
        now = time.monotonic()
        if self.everywhere.owner:
            self._owner_seen = now
        self._others = {s: word for s, word in self._others.items() if now - word[1] < seconds}
        self.everywhere = together([self.here, *(word[0] for word in self._others.values())])
