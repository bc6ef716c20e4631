"""A checked list of events, and the position that they lead to."""

from collections.abc import Iterable, Sequence
from typing import Any

from escale_core._engine.board import check_seat
from escale_core._engine.checks import fold
from escale_core._engine.events import Event, GameStarted, redact
from escale_core._engine.meta import thaw
from escale_core._engine.position import Position, Stateful
from escale_core._engine.ranges import Range, whole
from escale_core._errors import check_kind


class Logged(Stateful):
    """The properties and methods that a `Game` and a `Log` share."""

    __slots__ = ()
    _log: list[Event]

    @property
    def events(self) -> tuple[Event, ...]:
        """Every event. Those of a `Game` hold every secret, so do not send them to a player."""
        return tuple(self._log)

    @property
    def position(self) -> Position:
        """The position now, with every colour: not for a player's eyes."""
        return Position(self._state)

    @property
    def meta(self) -> dict[str, Any]:
        """A copy of the notes in the first event. A seat's stream has none."""
        return thaw(self._start.meta)

    def events_for(self, seat: int | None, since: int = 0) -> tuple[Event, ...]:
        """The stream that `seat` may be sent (`None`: a spectator), less its first `since`."""
        if seat is not None:
            seat = check_seat(self.board, seat)
        since = whole(since, "since", Range(0, len(self._log)))
        return tuple(redact(event, seat) for event in self._log[since:])

    @property
    def _start(self) -> GameStarted:
        start = self._log[0]
        assert isinstance(start, GameStarted)
        return start


def live_events(game: Logged) -> Sequence[Event]:
    """The game's own list of events, which grows as it is played. `events` is a copy."""
    return game._log


class Log(Logged):
    """A game to read, not to play: it has no dice, and never changes.

    The review, the pages and `Host.replay` take one as they take a `Game`. So a client can use
    them with nothing but its stream: `analyse(Log(stream))`.

    Args:
        events: A game's events or one seat's stream, from the first. Each is checked.

    Raises:
        RecordError: An event is malformed or could not have happened.
    """

    __slots__ = ("_log", "_state")

    def __init__(self, events: Iterable[Event]) -> None:
        self._log = list(events)
        self._state = fold(self._log, redacted=True)

    def extended(self, events: Iterable[Event]) -> "Log":
        """A new log with these events added. Only they are checked."""
        events, log = list(events), object.__new__(Log)
        log._state = fold(events, self._state, redacted=True)
        log._log = self._log + events
        return log

    def __repr__(self) -> str:
        return f"<Log of {', '.join(self.board.players)}: turn {self.turn}, {self.phase}>"


def check_logged(game: object) -> None:
    """Refuse what is neither a game nor a log, such as a table or a file's name."""
    check_kind(game, Logged, "this needs a Game, such as table.game or load(path)")
