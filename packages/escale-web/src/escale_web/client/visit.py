"""One screen's stay at a table, and at the rematches that follow."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

import attrs
import segno

import escale_core as core
from escale_core.display import Language
from escale_web.client.address import PATIENCE_SECONDS, Address
from escale_web.client.connection import RemoteConnection
from escale_web.client.line import Line

_POLL_SECONDS = 0.01


class RemoteVisit(core.Visit):
    """Waits until the table has let it in, or raises `NetworkError`.

    Args:
        address: Where the table is reached from here.
        tokens: Those of the seats here, and any owner's.
        link: The link to share. A host's differs from its own `address`.
        on_close: Stops the server, if this is its host. It is told whose record was last kept.
        guest_tokens: By seat, a token that its guest has yet to be given, or `""`.
    """

    connection: RemoteConnection
    _address: Address
    _line: Line

    def __init__(
        self,
        address: Address,
        tokens: Sequence[str],
        link: str,
        on_close: Callable[[str | None], object] = lambda _: None,
        guest_tokens: Sequence[str] = (),
    ) -> None:
        self._tokens, self._on_close = tokens, on_close
        self._guest_tokens = guest_tokens
        self._recorded: str | None = None
        self._connect(address, core.TableNews(link=link, code=address.code, seats=()))
        connection, deadline = self.connection, time.monotonic() + PATIENCE_SECONDS
        while not (connection.online or connection.error or time.monotonic() > deadline):
            time.sleep(_POLL_SECONDS)
            connection.poll()
        if not connection.online:
            connection.close()
            if connection.refusal:
                raise core.NetworkError(connection.refusal, "refused")
            raise connection.error or address.unreachable("WebSocket")

    @property
    def news(self) -> core.TableNews:
        return self.connection.news

    @property
    def online(self) -> bool:
        return self.connection.online

    @property
    def refusal(self) -> str:
        return self.connection.refusal

    def ask(self, command: str, seat: int | None = None) -> None:
        self.connection.command({"type": command} | ({} if seat is None else {"seat": seat}))

    def speak(self, language: str) -> None:
        if language != self._address.say.code:
            address = attrs.evolve(self._address, say=Language(language))
            self._address = self._line.address = self.connection.address = address
            self._line.send({"type": "ping", "language": language})

    def qr_code(self) -> list[list[bool]]:
        return _qr_code(self.news.link)

    def seat_links(self) -> dict[int, tuple[str, Sequence[Sequence[bool]]]]:
        tokens = enumerate(self._guest_tokens)
        links = {seat: f"{self.news.link}#seat={token}" for seat, token in tokens if token}
        return {seat: (link, _qr_code(link)) for seat, link in links.items()}

    def keep_record(self) -> Path:
        code, path = self._address.code, super().keep_record()
        self._recorded = code
        return path

    def finished_game(self) -> core.Game:
        line, address = self._line, self._address
        line.record = line.record or address.fetch(f"/{address.code}/record")
        try:
            return core.loads(line.record.decode())
        except ValueError:
            raise address.bad_answer() from None

    def move_on(self) -> None:
        old, code = self.news, self.connection.next_code
        if code is None:
            raise core.NetworkError(self._address.say("There is no rematch yet."), "not_over")
        self.connection.close()
        link = old.link.removesuffix(old.code) + code
        news = core.TableNews(link=link, code=code, seats=old.seats, yours=old.yours, started=True)
        self._connect(attrs.evolve(self._address, code=code), news)

    def close(self) -> None:
        self.connection.close()
        self._on_close(self._recorded)

    def _connect(self, address: Address, news: core.TableNews) -> None:
        self._address, self._line = address, Line(address, self._tokens)
        self.connection = RemoteConnection(address, self._line, news)


def _qr_code(link: str) -> list[list[bool]]:
    return [list(map(bool, row)) for row in segno.make_qr(link, error="m").matrix_iter()]
