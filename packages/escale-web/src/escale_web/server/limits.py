"""How much the server takes from each client, and how long it waits."""

import math
import time

import attrs

import escale_core as core
from escale_core.play.session.limits import TableLimits

_MAY_BE_ZERO = (
    "new_tables_per_hour",
    "spectators_per_table",
    "screen_seconds",
    "idle_seconds",
    "owner_seconds",
    "memory_seconds",
)
_KNOWN_CODES = 500
_MUST_END = "message_bytes", "heartbeat_seconds"


@attrs.frozen(kw_only=True)
class Limits(TableLimits):
    """The server's limits. An address is an IPv4 address, or an IPv6 network of 64 bits.

    Attributes:
        message_bytes: The size of a request's body, or of a message on a socket.
        messages_per_second: For one socket, after a burst of ten seconds' worth.
        requests_per_minute: For one address: requests to the API, and new sockets.
        new_tables_per_hour: For one address.
        wrong_codes_per_hour: For one address. After that, it needs a token for a while.
        connections: Sockets in all.
        connections_per_address: Sockets from one address.
        spectators_per_table: Sockets with no token, at one table.
        sockets_per_token: Tabs or devices with one token. One more closes the oldest.
        tables: Tables in memory at once.
        events_per_game: A game stops at this many events. A usual one has about 200.
        bots_share: Of a core, for all the tables with no person at them.
        backlog: Messages that may wait for a client that does not read, before it is dropped.
        hello_seconds: The time that a new socket has to say who it is.
        heartbeat_seconds: The time between two heartbeats.
        screen_seconds: A countdown waits this long for a screen that has dropped. After as long
            offline, a seat can be opened to someone else.
        idle_seconds: After this long without moving, a player can be replaced by a bot.
        bot_seconds: A bot that thinks for this long gets a stand-in.
        owner_seconds: After this long away, the owner's rights pass to another player.
        memory_seconds: A table with nobody at it leaves memory after this long.
        keep_days: A table that nobody opens for this long is deleted.

    Raises:
        SetupError: A value is not a number, or is one with which the server cannot work.
    """

    messages_per_second: float = 30
    requests_per_minute: float = 600
    new_tables_per_hour: float = 60
    wrong_codes_per_hour: float = 60
    connections: float = 4000
    connections_per_address: float = 200
    tables: float = 2000
    bots_share: float = 0.25
    backlog: int = 1000
    hello_seconds: float = 10
    heartbeat_seconds: float = 15
    memory_seconds: float = 120
    keep_days: float = 30

    def __attrs_post_init__(self) -> None:
        for name, value in attrs.asdict(self, recurse=False).items():
            if (wanted := _fault(name, value)) is not None:
                raise core.SetupError(f"the limit {name} must be {wanted}, not {value!r}")

    def lifted(self) -> "Limits":
        """The same, with no limit on rates or numbers: for benchmarks and arenas of bots."""
        rates = ["messages_per_second", "requests_per_minute", "new_tables_per_hour"]
        numbers = ["connections", "connections_per_address", "spectators_per_table", "tables"]
        names = [*rates, *numbers, "wrong_codes_per_hour", "sockets_per_token", "events_per_game"]
        return attrs.evolve(self, bots_share=1, **dict.fromkeys(names, math.inf))  # type: ignore[arg-type]


def _fault(name: str, value: object) -> str | None:
    """What a limit must be, if this value is not that."""
    if isinstance(value, bool) or not isinstance(value, int | float) or value != value:
        return "a number"
    if name in _MUST_END and value == math.inf:
        return "finite"
    if name in _MAY_BE_ZERO:
        return None if value >= 0 else "0 or more"
    if name.endswith(("_seconds", "_days", "_share")):
        return None if value > 0 else "more than 0"
    least = 0.1 if name == "messages_per_second" else 1  # Less would never allow even one.
    return None if value >= least else f"{least} or more"


class Allowance:
    """So many uses in so many seconds. It fills up again steadily."""

    def __init__(self, uses: float, seconds: float) -> None:
        self._uses = self._left = uses
        self._seconds = seconds
        self._counted_at = time.monotonic()

    @property
    def left(self) -> float:
        """How many uses there are now."""
        now = time.monotonic()
        if self._left < self._uses:
            gained = (now - self._counted_at) * self._uses / self._seconds
            self._left = min(self._uses, self._left + gained)
        self._counted_at = now
        return self._left

    @property
    def full(self) -> bool:
        """Whether it is as if it had never been used."""
        return self.left >= self._uses

    def take(self) -> bool:
        """Use it once, if there is a use left."""
        if self.left < 1:
            return False
        self._left -= 1
        return True


class Visitor:
    """What one address has used."""

    def __init__(self, limits: Limits) -> None:
        self.requests = Allowance(limits.requests_per_minute, 60)
        self.new_tables = Allowance(limits.new_tables_per_hour, 3600)
        self.wrong_codes = Allowance(limits.wrong_codes_per_hour, 3600)
        self.connections = 0
        self._codes: dict[str, None] = {}

    def learn(self, code: str) -> None:
        """Note a table that it has been let in to."""
        self._codes.pop(code, None)
        self._codes[code] = None
        if len(self._codes) > _KNOWN_CODES:
            self._codes.pop(next(iter(self._codes.copy())), None)

    def must_prove(self, code: str | None) -> bool:
        """Whether it has guessed too often to be told of this table without a token."""
        return code not in self._codes and self.wrong_codes.left < 1

    @property
    def forgettable(self) -> bool:
        """Whether a new visitor would be the same."""
        allowances = self.requests, self.new_tables, self.wrong_codes
        return not self.connections and all(allowance.full for allowance in allowances)
