"""One socket at a table, and what it has been sent."""

import asyncio
import json
from collections import deque
from collections.abc import Callable

import escale_core as core
from escale_core.display import Language
from escale_web.server.messages import Json, encode
from escale_web.server.presence import Present
from escale_web.server.refusals import language, log
from escale_web.server.updates import Updates

# Adds to a message what the page needs to show it. It is given the game, if that has started.
Dress = Callable[[Json, "Client", core.Game | None], Json]
# Codes with which a socket is closed.
REFUSED, BROKEN, TRY_LATER, REPLACED = 1008, 1011, 1013, 4001


class Client:
    """Messages wait here for the socket, so that one that is slow holds up nobody.

    Attributes:
        tokens: The hashes of its tokens.
        seats: The seats that they hold.
        made_table: Whether it holds the owner's token.
        sent: How many events it has; `None` until its first update.
        since: How many it had when it came.
        shown: How many it has shown, if it says.
        dropped: Called when the server decides to close it.
        closing: The code and the reason with which its socket is to be closed.
    """

    def __init__(self, backlog: int) -> None:
        self.say: Language = language("en")
        self.dress: Dress | None = None
        self.tokens: frozenset[str] = frozenset()
        self.seats: tuple[int, ...] = ()
        self.made_table = False
        self.since = 0
        self.sent: int | None = None
        self.shown: int | None = None
        self.closing: tuple[int, str] | None = None
        self.last: dict[str, object] = {}  # What it was last told, by the type of message.
        self.dropped: Callable[[], object] = lambda: None
        self._backlog = backlog
        self._outbox: deque[str] = deque()
        self._filled: asyncio.Future[None] | None = None

    @property
    def present(self) -> Present:
        """What it adds to the table's presence."""
        if not (self.seats or self.made_table):
            return Present()
        return Present(frozenset(self.seats), self.made_table, self.shown, self.shown is None)

    def send(self, message: Json | str, game: core.Game | None = None) -> None:
        """Queue a message, or its JSON text. A client that has stopped reading is dropped."""
        if len(self._outbox) >= self._backlog:
            self._outbox.clear()
            self.close(TRY_LATER, "too far behind: connect again")
        if self.closing is not None:
            return
        try:
            if self.dress:
                plain = json.loads(message) if isinstance(message, str) else message
                message = self.dress(plain, self, game)
            self._outbox.append(message if isinstance(message, str) else encode(message))
        except Exception:  # The table's other clients must still be told.
            log.exception("a message could not be prepared")
            self.close(BROKEN, "the server failed: connect again")
        self._wake()

    def close(self, code: int, reason: str) -> None:
        """Have the socket closed, after the messages that are waiting."""
        if self.closing is None:
            self.closing = code, reason
            self._wake()
            self.dropped()

    async def next_message(self) -> str | None:
        """Wait for the next message to send. `None` means that the socket is to be closed."""
        while not self._outbox:
            if self.closing is not None:
                return None
            self._filled = asyncio.get_running_loop().create_future()
            await self._filled
        return self._outbox.popleft()

    def update(self, updates: Updates, status: str) -> None:
        """Send the events that it lacks: its own seats' stream, and nothing more."""
        game = updates.game
        since = self.since if self.sent is None else self.sent
        first, *others = self.seats or (None,)
        events = list(game.events_for(first, since))
        for seat in others:
            for index, event in enumerate(game.events_for(seat, since)):
                if isinstance(event, core.DiscPeeked) and event.seat == seat:
                    events[index] = event
        self.sent = game.step
        self.send(updates.text(first, since, events, status), game)

    def _wake(self) -> None:
        if self._filled is not None and not self._filled.done():
            self._filled.set_result(None)
