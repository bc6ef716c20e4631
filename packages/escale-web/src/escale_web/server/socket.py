"""One WebSocket, from its hello to its end."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

import escale_core as core
from escale_core.play.session.client import REFUSED, TRY_LATER, Client
from escale_core.play.session.messages import Hello, encode, parse, read
from escale_core.play.session.refusals import PASSING, Refusal, describe, language
from escale_web.server.codes import tidy_code
from escale_web.server.hall import Hall
from escale_web.server.limits import Allowance
from escale_web.server.live_table import LiveTable

_BURST_SECONDS = 10
_WARNINGS = 50  # A client that is too fast this often within a burst's time is dropped.
_CLOSING_SECONDS = 2
_IN_A_ROW = 4
_LONG = 50_000  # Longer messages take turns, so that the loop does other work between them.


async def serve_socket(hall: Hall, socket: WebSocket) -> None:
    """Serve a socket until either side closes it."""
    await socket.accept()
    outbox = _Outbox(hall.limits.backlog, hall.long_messages)
    writer = asyncio.create_task(outbox.write_to(socket))
    reader = asyncio.create_task(_Reader(hall, socket, outbox).run())
    outbox.dropped = reader.cancel  # One that has stopped reading may never send again either.
    try:
        await asyncio.wait([reader])
        if not reader.cancelled():
            reader.result()
        if outbox.closing is not None:
            await asyncio.wait([writer], timeout=_CLOSING_SECONDS)
    finally:
        reader.cancel()
        writer.cancel()


class _Outbox:
    """Messages wait here for the socket, so that one that is slow holds up nobody."""

    def __init__(self, backlog: int, turns: asyncio.Lock) -> None:
        self.closing: tuple[int, str] | None = None
        self.dropped: Callable[[], object] = lambda: None
        self._backlog, self._turns = backlog, turns
        self._texts: deque[str] = deque()
        self._filled: asyncio.Future[None] | None = None

    def send(self, text: str) -> None:
        if len(self._texts) >= self._backlog:
            self._texts.clear()
            self.close(TRY_LATER, "too far behind: connect again")
        if self.closing is None:
            self._texts.append(text)
            self._wake()

    def close(self, code: int, reason: str) -> None:
        if self.closing is None:
            self.closing = code, reason
            self._wake()
            self.dropped()

    async def write_to(self, socket: WebSocket) -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError, OSError):  # It has gone.
            while self._texts or self.closing is None:
                if self._texts:
                    if len(self._texts[0]) > _LONG:  # Such as a recap, which goes to every page.
                        async with self._turns:
                            await asyncio.sleep(0.001)
                        if not self._texts:
                            continue
                    await socket.send_text(self._texts.popleft())
                else:
                    self._filled = asyncio.get_running_loop().create_future()
                    await self._filled
            await socket.close(*self.closing)

    def _wake(self) -> None:
        if self._filled is not None and not self._filled.done():
            self._filled.set_result(None)


class _Reader:
    def __init__(self, hall: Hall, socket: WebSocket, outbox: _Outbox) -> None:
        self._hall, self._socket, self._outbox = hall, socket, outbox
        self._client = Client(outbox.send, outbox.close, lambda note: self._store_table(note))
        self._client.say = language(socket.headers.get("accept-language"))
        burst = hall.limits.messages_per_second * _BURST_SECONDS
        self._allowance = Allowance(burst, _BURST_SECONDS)
        self._warnings = Allowance(_WARNINGS, _BURST_SECONDS)
        self._taken = 0

    async def run(self) -> None:
        client = self._client
        try:
            await self._read()
        except core.EscaleError as error:
            refusal = describe(error, client.say)
            client.send(encode({"type": "refused", **refusal}))
            passing = refusal["code"] in PASSING and not client.admitted
            client.hang_up(TRY_LATER if passing else REFUSED, refusal["code"])
        except TimeoutError:
            client.hang_up(REFUSED if self._taken else TRY_LATER, "no hello")
        except WebSocketDisconnect:
            pass

    async def _read(self) -> None:
        hall, client = self._hall, self._client
        visitor = hall.visit(self._socket)
        self._store_table = partial(hall.store_table, visitor)
        with hall.connection_from(visitor), contextlib.ExitStack() as stack:
            async with asyncio.timeout(hall.limits.hello_seconds):
                tokens, data = [], None
                if visitor.must_prove(tidy_code(self._socket.path_params["code"])):
                    data = await self._next()
                    hello = read(parse(data, hall.limits.message_bytes), Hello)
                    tokens = [t for t in (hello.token, *hello.tokens) if isinstance(t, str)]
                live = await hall.find(self._socket, visitor, tokens)
                stack.enter_context(live.kept_for(client))
                while not client.admitted:
                    await self._take(live, await self._next() if data is None else data)
                    data = None
            while self._outbox.closing is None:
                await self._take(live, await self._next())

    async def _next(self) -> str | bytes:
        received = await self._socket.receive()
        if received["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return received.get("text") or received.get("bytes") or ""

    async def _take(self, live: LiveTable, data: str | bytes) -> None:
        """Answer a message. A refusal leaves the socket open, unless it is a flood."""
        self._taken, allowed = self._taken + 1, self._allowance.take()
        if not (allowed or self._warnings.take()):
            raise Refusal("too_fast")
        if (change := live.session.read(self._client, data, allowed=allowed)) is not None:
            await live.driver.do(change)
        if self._taken % _IN_A_ROW == 0:  # Messages that are already here must not hold others up.
            await asyncio.sleep(0)
