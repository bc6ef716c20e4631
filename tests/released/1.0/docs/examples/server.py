"""Host one game over WebSockets, on loopback. Each seat has a secret token.

    python server.py Ada Basile

A client first sends {"token": ..., "since": N}, where N is how many events it already has.
It is sent {"seat": ..., "events": [...]} at once, and again whenever the game moves on.
It plays by sending {"action": ..., "at": N}. A refusal comes back as {"error": ...}.
"""

import asyncio
import contextlib
import json
import secrets
import sys

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from escale_core import EscaleError, Game, action_from_json, to_json

BAD_MESSAGE = (EscaleError, ValueError, KeyError, TypeError, RecursionError)


class Room:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.tokens = [secrets.token_urlsafe() for _ in game.board.seats]
        self.moved = asyncio.Condition()

    def listen(self, port: int = 0) -> Server:
        return serve(self.welcome, "127.0.0.1", port, max_size=2048)

    async def welcome(self, client: ServerConnection) -> None:
        with contextlib.suppress(ConnectionClosed):
            try:
                hello = json.loads(await asyncio.wait_for(client.recv(), 10))
                known = [secrets.compare_digest(hello["token"], token) for token in self.tokens]
                seat, since = known.index(True), hello["since"]
                self.game.events_for(seat, since)  # Refuses a place that the game does not have.
            except (*BAD_MESSAGE, TimeoutError):
                await client.close(1008, "send a seat's token, and how many events you have")
                return
            feed = asyncio.create_task(self.feed(client, seat, since))
            try:
                async for message in client:
                    await self.play(client, seat, message)
            finally:
                feed.cancel()

    async def feed(self, client: ServerConnection, seat: int, sent: int) -> None:
        """Only `events_for` ever leaves the server. A slow client holds up nobody else."""
        with contextlib.suppress(ConnectionClosed):
            while True:
                events = [to_json(event) for event in self.game.events_for(seat, sent)]
                sent += len(events)
                await client.send(json.dumps({"seat": seat, "events": events}))
                async with self.moved:
                    while self.game.step == sent:
                        await self.moved.wait()

    async def play(self, client: ServerConnection, seat: int, message: str | bytes) -> None:
        try:
            request = json.loads(message)
            self.game.act(seat, action_from_json(request["action"]), at=request["at"] or 0)
        except BAD_MESSAGE as error:
            await client.send(json.dumps({"error": f"{type(error).__name__}: {error}"}))
        else:
            async with self.moved:
                self.moved.notify_all()


async def main(names: list[str]) -> None:
    room = Room(Game.new(names))
    async with room.listen() as server:
        port = server.sockets[0].getsockname()[1]
        for name, token in zip(names, room.tokens, strict=True):
            print(f"{name}: python client.py ws://127.0.0.1:{port} {token}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(main(sys.argv[1:] or ["Ada", "Basile"]))
