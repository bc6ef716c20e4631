"""Host people and bots over WebSockets, with a countdown. Run it again to go on with the game.

    python server.py game.db human:Ada human:Basile hard

A client first sends {"token": ..., "since": N}, where N is how many events it already has.
It is sent {"seat": ..., "events": [...]} at once, and again whenever the game moves on.
It plays by sending {"action": ..., "at": N}. A refusal comes back as {"error": ...}.
"""

import asyncio
import contextlib
import json
import secrets
import sys
from functools import partial

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from escale_core import EscaleError, Table, action_from_json, to_json
from escale_core.rooms import AsyncRoom, Room, SqliteDatabase, Store, Timing

BAD_MESSAGE = (EscaleError, ValueError, LookupError, TypeError, RecursionError)


def open_room(store: Store, seats: list[str]) -> Room:
    if not store.read():
        store.append(Table.new(seats).game.events, after=0)
    room = Room.load(store, timing=Timing(countdown=5))
    if not room.journal:
        room.note({"tokens": [secrets.token_urlsafe() for _ in room.seats]})
    return room


async def welcome(running: AsyncRoom, client: ServerConnection) -> None:
    try:
        hello = json.loads(await asyncio.wait_for(client.recv(), 10))
        tokens = running.room.journal[0]["tokens"]
        seat = [secrets.compare_digest(hello["token"], token) for token in tokens].index(True)
        running.room.game.events_for(seat, hello["since"])  # Refuses a step that does not exist.
    except (*BAD_MESSAGE, TimeoutError, ConnectionClosed):
        await client.close(1008, "send a seat's token, and how many events you have")
        return
    listening = asyncio.create_task(listen(running, client, seat))
    with contextlib.suppress(ConnectionClosed):
        async for events in running.stream(seat, hello["since"]):
            await client.send(json.dumps({"seat": seat, "events": list(map(to_json, events))}))
    await listening


async def listen(running: AsyncRoom, client: ServerConnection, seat: int) -> None:
    with contextlib.suppress(ConnectionClosed):
        async for message in client:
            try:
                request = json.loads(message)
                running.act(seat, action_from_json(request["action"]), at=request["at"] or 0)
            except BAD_MESSAGE as error:
                await client.send(json.dumps({"error": f"{type(error).__name__}: {error}"}))


async def main(path: str = "game.db", *seats: str) -> None:
    with SqliteDatabase(path) as database:
        room = open_room(
            database.store("game"), list(seats or ["human:Ada", "human:Basile", "hard"])
        )
        with AsyncRoom(room, stand_in="easy") as running:
            async with serve(partial(welcome, running), "127.0.0.1", 0, max_size=2048) as server:
                url = f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}"
                for seat in room.people:
                    name, token = room.game.board.players[seat], room.journal[0]["tokens"][seat]
                    print(f"{name}: python client.py {url} {token}", flush=True)
                await server.serve_forever()


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(main(*sys.argv[1:]))
