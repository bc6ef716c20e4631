"""Who is at a table just now, on this server and on any others."""

from collections.abc import Iterable
from typing import NamedTuple


class Present(NamedTuple):
    """The players' and the owner's screens on one server. Spectators do not count.

    Attributes:
        seats: The seats that are connected, and have not fallen silent.
        owner: Whether the owner is.
        shown: The step that the slowest screen has shown, of those that say.
        silent: Whether some screen does not say what it has shown.
        watching: Those of `seats` whose board is in sight.
        recapping: Whether some screen is still showing a recap.
    """

    seats: frozenset[int] = frozenset()
    owner: bool = False
    shown: int | None = None
    silent: bool = False
    watching: frozenset[int] = frozenset()
    recapping: bool = False


class Standing(NamedTuple):
    """What everyone is told of one seat's person."""

    online: bool = False
    awaited: bool = False
    away: bool = False
    idle: bool = False
    may_open: bool = False
    owner: bool = False


def together(parts: Iterable[Present]) -> Present:
    """Several screens or servers as one."""
    seats, owners, steps, silent, watching, recapping = zip(Present(), *parts, strict=True)
    shown = min((step for step in steps if step is not None), default=None)
    union = frozenset[int]().union
    return Present(union(*seats), any(owners), shown, any(silent), union(*watching), any(recapping))


class Presence:
    """None of this is stored. Servers tell each other, and one that falls silent is forgotten.

    Attributes:
        here: The screens on this server.
        everywhere: Those on all servers.
        owner_seen: When the owner was last connected, or the table came into memory.
    """

    def __init__(self, now: float) -> None:
        self.here = self.everywhere = Present()
        self.owner_seen = now
        self._others: dict[str, tuple[Present, float]] = {}  # With the time until which it holds.

    def hear(self, server: str, present: Present, until: float) -> bool:
        """Note another server's word for the next count. Returns whether that server is new."""
        others = self._others
        self._others = others | {server: (present, until)}  # A count may be reading the old one.
        return server not in others

    def count(self, here: Present, now: float) -> None:
        """Add up this server's screens, and those of the servers that still speak."""
        if self.everywhere.owner:
            self.owner_seen = now
        others = [present for present, until in self._others.values() if now < until]
        self.here, self.everywhere = here, together([here, *others]) if others else here
