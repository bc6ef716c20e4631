"""One screen or program at a table, and what it has been sent."""

from collections.abc import Callable

from escale_core.display import Language
from escale_core.play.session.messages import Json
from escale_core.play.session.refusals import language

# Why a client is hung up on, as WebSocket codes.
REFUSED, BROKEN, TRY_LATER, REPLACED = 1008, 1011, 1013, 4001
SILENT_SECONDS = 5.0  # A client that beats sends something more often than this.


class Client:
    """Whoever carries the messages makes one, with its own ways to do three things.

    Attributes:
        send: Takes a message's JSON text. It must not wait.
        hang_up: Ends the link, with a code and a reason, after what has been sent.
        store_table: Stores the first note of a rematch, and returns that table's code.
        admitted: Whether its hello has been accepted.
        page: Whether it is sent moments and questions, in place of events and views.
        tokens: The hashes of its tokens.
        seats: The seats that they hold.
        made_table: Whether it holds the owner's token.
        since: How many events it had when it came.
        sent: How many it has; `None` until its first update.
        shown: How many it has shown, if it says.
        hidden: Whether its board is out of sight.
        recaps: How many recaps it has seen to their end, if it says.
        beats: Whether it has promised never to fall silent, and to speak when its countdown ends.
        heard: When it last sent anything.
        advanced: When it came, or last showed more.
        told: What it was last told, by the type of message.
    """

    def __init__(
        self,
        send: Callable[[str], object],
        hang_up: Callable[[int, str], object],
        store_table: Callable[[Json], str],
    ) -> None:
        self.send, self.hang_up, self.store_table = send, hang_up, store_table
        self.say: Language = language("en")
        self.admitted = self.page = self.made_table = self.hidden = self.beats = False
        self.heard = self.advanced = 0.0
        self.recaps: int | None = None
        self.tokens: frozenset[str] = frozenset()
        self.seats: tuple[int, ...] = ()
        self.since = 0
        self.sent: int | None = None
        self.shown: int | None = None
        self.told: dict[str, object] = {}

    @property
    def has_say(self) -> bool:
        """Whether it is a player's or the owner's, and not a spectator's."""
        return bool(self.seats) or self.made_table

    def is_lost(self, now: float) -> bool:
        """Whether its link seems dead, though it is still open."""
        return self.beats and now >= self.heard + SILENT_SECONDS
