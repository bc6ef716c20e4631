"""One WebSocket, from its hello to its end."""

import asyncio
import contextlib

from starlette.websockets import WebSocket, WebSocketDisconnect

import escale_core as core
from escale_core.play import later
from escale_web.page import presenter
from escale_web.server.client import REFUSED, TRY_LATER, Client
from escale_web.server.commands import Commands
from escale_web.server.hall import Hall
from escale_web.server.limits import Allowance
from escale_web.server.messages import Json, field, parse, step_in
from escale_web.server.refusals import PASSING, Refusal, describe, language

_BURST_SECONDS = 10
_WARNINGS = 50  # A client that is too fast this often within a burst's time is dropped.
_CLOSING_SECONDS = 2


async def serve_socket(hall: Hall, socket: WebSocket) -> None:
    """Serve a socket until either side closes it."""
    await socket.accept()
    client = Client(hall.limits.backlog)
    client.say = language(socket.headers.get("accept-language"))
    writer = asyncio.create_task(_write(socket, client))
    reader = asyncio.create_task(_Reader(hall, socket, client).run())
    client.dropped = reader.cancel  # One that has stopped reading may never send again either.
    try:
        await asyncio.wait([reader])
        if not reader.cancelled():
            reader.result()
        if client.closing is not None:
            await asyncio.wait([writer], timeout=_CLOSING_SECONDS)
    finally:
        reader.cancel()
        writer.cancel()


async def _write(socket: WebSocket, client: Client) -> None:
    with contextlib.suppress(WebSocketDisconnect, RuntimeError, OSError):  # It has gone.
        while (text := await client.next_message()) is not None:
            await socket.send_text(text)
        assert client.closing is not None
        await socket.close(*client.closing)


class _Reader:
    def __init__(self, hall: Hall, socket: WebSocket, client: Client) -> None:
        self._hall = hall
        self._socket = socket
        self._client = client
        self._allowance = Allowance(
            hall.limits.messages_per_second * _BURST_SECONDS, _BURST_SECONDS
        )
        self._warnings = Allowance(_WARNINGS, _BURST_SECONDS)
        self._spoke = self._admitted = False

    async def run(self) -> None:
        client = self._client
        try:
            await self._read()
        except core.EscaleError as error:
            refusal = describe(error, client.say)[1]
            client.send({"type": "refused", **refusal})
            passing = refusal["code"] in PASSING and not self._admitted
            client.close(TRY_LATER if passing else REFUSED, refusal["code"])
        except TimeoutError:
            client.close(REFUSED if self._spoke else TRY_LATER, "no hello")
        except WebSocketDisconnect:
            pass

    async def _read(self) -> None:
        hall, limits = self._hall, self._hall.limits
        visitor = hall.visit(self._socket)
        with hall.connection_from(visitor), contextlib.ExitStack() as stack:
            live = await hall.find(self._socket, visitor)
            stack.enter_context(live.kept_for(self._client))
            commands = Commands(hall, live, self._client, visitor)
            async with asyncio.timeout(limits.hello_seconds):
                while not self._admitted:
                    await self._take_one(commands)
            while self._client.closing is None:
                await self._take_one(commands)

    async def _take_one(self, commands: Commands) -> None:
        """Read a message and answer it. A refusal leaves the socket open, unless it is a flood."""
        received = await self._socket.receive()
        if received["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        self._spoke, allowed, reply = True, self._allowance.take(), {}
        if not (allowed or self._warnings.take()):
            raise Refusal("too_fast")
        try:
            data = received.get("text") or received.get("bytes") or ""
            message = parse(data, self._hall.limits.message_bytes)
            if (number := field(message, "id", int, None)) is not None:
                reply = {"id": number}
            if not allowed:
                raise Refusal("too_fast")
            await (commands.run(message) if self._admitted else self._hello(commands, message))
        except core.EscaleError as error:
            refusal = describe(error, self._client.say)[1]
            self._client.send({"type": "refused", **refusal, **reply})
            if refusal["code"] in PASSING and not self._admitted:
                self._client.close(TRY_LATER, refusal["code"])
        else:
            if reply:
                self._client.send({"type": "done", **reply})
        await asyncio.sleep(0)  # Messages that are already here must not keep the others waiting.

    async def _hello(self, commands: Commands, message: Json) -> None:
        client = self._client
        if message.get("type") != "hello":
            raise Refusal("bad_message", later('the first one must be a "hello"'))
        if wanted := field(message, "language", str, None):
            client.say = language(wanted)
        tokens = field(message, "tokens", list, [])
        if (token := field(message, "token", str, None)) is not None:
            tokens = [token, *tokens]
        if not all(isinstance(token, str) for token in tokens):
            raise Refusal("bad_token")
        client.since = field(message, "since", int, 0)
        client.shown = step_in(message, "shown")
        client.dress = presenter() if field(message, "page", bool, False) else None
        await commands.live.admit(client, tokens)
        self._admitted = True
