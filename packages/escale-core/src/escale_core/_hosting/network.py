"""What a plugin offers so that a front-end can play at a table elsewhere, or host one."""

import abc
import contextlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import attrs

from escale_core._engine.game import Game
from escale_core._errors import EscaleError
from escale_core._records.files import save
from escale_core._records.folder import new_record_path, saved_games
from escale_core._records.places import games_folder
from escale_core._records.text import dumps

Command = Literal[
    "start", "leave", "pause", "resume", "recap", "stand_in", "take_back", "open_seat", "rematch"
]  # fmt: skip


class NetworkError(EscaleError):
    """A table cannot be reached, or has refused.

    Attributes:
        code: `"bad_link"`, `"unreachable"`, `"bad_answer"`, or the server's own, such as
            `"table_full"`.
    """

    def __init__(self, message: str, code: str = "unreachable") -> None:
        super().__init__(message)
        self.code = code


@attrs.frozen(kw_only=True)
class SeatNews:
    """One seat of a table on the network.

    Attributes:
        kind: `"human"`, or a bot's name.
        name: `None` while the seat is open.
        face: One of `display.FACES` for a person who has one, else `""`.
        away: Whether it is a person's, who is not connected.
        idle: Whether the others have long been waiting for them.
        stand_in: The bot that plays for them meanwhile.
        awaited: Whether a countdown is waiting for their screen.
        may_open: Whether they have been gone for long enough to offer their seat to someone else.
        open: Whether the next to join takes it.
    """

    kind: str
    name: str | None = None
    face: str = ""
    away: bool = False
    idle: bool = False
    stand_in: str | None = None
    awaited: bool = False
    may_open: bool = False
    open: bool = False


@attrs.frozen(kw_only=True)
class TableNews:
    """How a table on the network stands.

    Attributes:
        link: The link to share.
        code: Its short code.
        yours: The seats that are held from here.
        owner: Whether this screen has the owner's rights.
        recaps: How many recaps the owner has run. Show one when it grows.
        recapping: Whether the game is paused only until every screen has shown the last of those.
        rematch: Whether the next table is ready.
    """

    link: str
    code: str
    seats: tuple[SeatNews, ...]
    yours: tuple[int, ...] = ()
    owner: bool = False
    started: bool = False
    over: bool = False
    paused: bool = False
    recaps: int = 0
    recapping: bool = False
    rematch: bool = False

    @property
    def missing(self) -> tuple[int, ...]:
        """The people elsewhere who are away, idle or awaited, and for whom no bot plays yet."""
        gone = (
            n
            for n, s in enumerate(self.seats)
            if (s.away or s.idle or s.awaited) and not s.stand_in
        )
        return tuple(seat for seat in gone if seat not in self.yours)


@attrs.frozen(kw_only=True)
class KeptTable:
    """A table that was hosted here, and closed before its game was won and saved.

    Attributes:
        key: What `Network.reopen` and `Network.discard` know it by.
        players: The names, by seat.
        turn: How far the game has come.
        home: By seat, the discs in the centre.
        saved: When it last changed, in seconds since 1970.
        nearby: Whether it listens beyond this computer. If so, ask the user before `reopen`.
    """

    key: str
    players: tuple[str, ...]
    turn: int
    home: tuple[int, ...]
    saved: float
    nearby: bool


class Visit(abc.ABC):
    """One screen's stay at a table. Polling its `connection` brings the rest up to date.

    Attributes:
        connection: The game's `rooms.Connection`. It asks nothing while the table is paused or
            out of reach, and has an `error` only when it has given up.
    """

    connection: Any  # The rooms stand above this module, so their types cannot be named here.

    @property
    @abc.abstractmethod
    def news(self) -> TableNews:
        """How the table stands."""

    @property
    @abc.abstractmethod
    def online(self) -> bool:
        """Whether the server is in reach. If not, the connection keeps trying."""

    @property
    @abc.abstractmethod
    def refusal(self) -> str:
        """For a few seconds, why the server has refused something; else `""`."""

    @abc.abstractmethod
    def ask(self, command: Command, seat: int | None = None) -> None:
        """Send a command without waiting. `leave`, `stand_in` and `open_seat` need a `seat`."""

    @abc.abstractmethod
    def qr_code(self) -> Sequence[Sequence[bool]]:
        """The link's QR code with its margin, row by row. Dark squares are true."""

    def speak(self, language: str) -> None:  # noqa: B027
        """Give refusals in another language from now on."""

    def seat_links(self) -> dict[int, tuple[str, Sequence[Sequence[bool]]]]:
        """If it has reopened elsewhere: by seat, a link that takes it, and its QR code."""
        return {}

    @abc.abstractmethod
    def finished_game(self) -> Game:
        """The won game, with all its secrets. It may wait, and raise `NetworkError`."""

    @abc.abstractmethod
    def move_on(self) -> None:
        """Go to the rematch, without waiting. There is then a new `connection`."""

    @abc.abstractmethod
    def close(self) -> None:
        """Leave. The seats are kept, but a server that this visit started is stopped.

        Its game, if it has started, is among `Network.kept_tables` until its record is kept.
        """

    def keep_record(self) -> Path:
        """Save the won game in the games folder, unless it is there already. Returns its file."""
        game = self.finished_game()
        data = dumps(game).encode()
        for path in saved_games():
            with contextlib.suppress(OSError):
                if path.stat().st_size == len(data) and path.read_bytes() == data:
                    return path
        save(game, path := new_record_path())
        return path


class Network(abc.ABC):
    """Reaches tables by their links. Each method may wait, and raise `NetworkError`.

    `language` is a code such as `"fr"`, for the words of errors and refusals.
    """

    @abc.abstractmethod
    def look(self, link: str, *, language: str = "en") -> TableNews:
        """How a table stands. It takes no seat."""

    @abc.abstractmethod
    def join(
        self,
        link: str,
        name: str = "",
        *,
        face: str = "",
        watch: bool = False,
        language: str = "en",
    ) -> Visit:
        """Take a seat, or only `watch`.

        A seat that was taken from this computer under that `name`, or under any if none is
        given, is taken again.
        """

    def make_table(
        self,
        server: str,
        seats: Sequence[str],
        *,
        options: Mapping[str, Any] | None = None,
        language: str = "en",
    ) -> str:
        """Make a table at a running server, and return its link. `join` is then its owner.

        If the answer is lost, the same call gives the same table. See `invite` for the arguments.
        """
        raise NetworkError(f"{server}: this network cannot make a table there", "bad_link")

    @abc.abstractmethod
    def invite(
        self,
        seats: Sequence[str],
        people: Sequence[tuple[str, str]] = (),
        *,
        nearby: bool = False,
        options: Mapping[str, Any] | None = None,
        language: str = "en",
    ) -> Visit:
        """Start a server with one table, and visit it as its owner.

        Args:
            seats: For each, `"human"` or a bot's name.
            people: The name and the face of each person at this screen. They sit first.
            nearby: Listen beyond this computer, so that phones can come. Ask the user first.
            options: Any of `countdown`, `pace`, `gap`, `discs`, `penalty` and `first`.
            language: As for the other methods.
        """

    @staticmethod
    def tables_folder() -> Path:
        """Where hosted tables are kept. If it is empty, there is no need to ask `kept_tables`."""
        return games_folder() / ".tables"

    def kept_tables(self) -> list[KeptTable]:
        """The tables that can be reopened, the last played first."""
        return []

    def reopen(self, key: str, *, language: str = "en") -> Visit:
        """Host a kept table again, paused, and at the same address if that can be had."""
        raise NetworkError(f"{key}: no such table", "no_table")

    def discard(self, key: str) -> None:
        """Delete a kept table for good."""
        raise NetworkError(f"{key}: no such table", "no_table")
