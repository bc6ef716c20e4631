"""Play a seat at server.py, at random, knowing nothing but that seat's stream.

python client.py URL TOKEN
"""

import asyncio
import json
import random
import sys

from websockets.asyncio.client import connect

from escale_core import Event, Position, event_from_json, to_json


async def play(url: str, token: str, stream: list[Event], leave_at: int | None = None) -> None:
    """Add to `stream` until the game is won. Call it again with that list to reconnect."""
    position = Position.from_events(stream) if stream else None
    async with connect(url, proxy=None) as server:
        await server.send(json.dumps({"token": token, "since": len(stream)}))
        async for text in server:
            message = json.loads(text)
            if "error" in message:  # Another seat was quicker. The news of it is on its way.
                continue
            for event in map(event_from_json, message["events"]):
                position = position.apply(event) if position else Position.from_events([event])
                stream.append(event)
            assert position is not None
            view = position.view(message["seat"])
            if view.winner is not None or (leave_at is not None and view.step >= leave_at):
                return
            if view.actions:
                action = to_json(random.choice(view.actions))
                await server.send(json.dumps({"action": action, "at": view.step}))


if __name__ == "__main__":
    events: list[Event] = []
    asyncio.run(play(sys.argv[1], sys.argv[2], events))
    print(events[-1])
