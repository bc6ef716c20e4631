"""How much one table takes, and how long it waits."""

import attrs


@attrs.frozen(kw_only=True)
class TableLimits:
    """The server's `Limits` describes each, and adds its own."""

    message_bytes: int = 4096
    spectators_per_table: float = 30
    sockets_per_token: float = 4
    events_per_game: float = 20_000
    screen_seconds: float = 20
    idle_seconds: float = 30
    bot_seconds: float = 10
    owner_seconds: float = 30
