"""A table of three clients, at Escale's server or at boardgame.io's, for load.py."""

import abc
import asyncio
import json
import random
import urllib.request
from typing import Any, ClassVar

from websockets.asyncio.client import ClientConnection, connect

SEATS = range(3)
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Table(abc.ABC):
    """Three sockets that each hold a seat's token."""

    def __init__(self, site: str) -> None:
        self.site = site
        self.sockets: list[ClientConnection] = []

    @abc.abstractmethod
    async def open(self) -> None:
        """Make the table, and seat its clients."""

    @abc.abstractmethod
    async def act(self) -> bool:
        """Make one action, and wait until all three have it. False if the game is over."""

    async def close(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self.sockets))

    async def post(self, path: str, body: object) -> Any:
        headers = {"content-type": "application/json"}
        request = urllib.request.Request(self.site + path, json.dumps(body).encode(), headers)

        def send() -> Any:
            with _DIRECT.open(request, timeout=60) as response:
                return json.load(response)

        return await asyncio.to_thread(send)

    async def connect(self, path: str) -> ClientConnection:
        url = f"ws{self.site.removeprefix('http')}{path}"
        options = {"proxy": None, "compression": None, "ping_interval": None, "open_timeout": 60}
        self.sockets.append(await connect(url, **options))
        return self.sockets[-1]


class EscaleTable(Table):
    """Plays at random, but goes home only when it must, so that a game outlasts the run."""

    hello: ClassVar[dict[str, object]] = {}

    async def open(self) -> None:
        made = await self.post("api/tables", {"seats": ["human"] * 3, "countdown": 0, "pace": 0})
        self.owner, path = made["owner"], f"api/tables/{made['table']}"
        self.path = path
        joined = [await self.post(f"{path}/join", {"name": name}) for name in "ABC"]
        for seat in joined:
            socket = await self.connect(f"{path}/socket")
            await socket.send(json.dumps({"type": "hello", "token": seat["token"]} | self.hello))
        await self._read_views()

    async def act(self) -> bool:
        if not (waiting := self._views[0]["waiting_for"]):
            return False
        view = self._views[waiting[0]]
        actions = [action for action in view["actions"] if not action.get("home")]
        action = random.choice(actions or view["actions"])
        message = {"type": "act", "action": action, "at": view["step"]}
        await self.sockets[waiting[0]].send(json.dumps(message))
        await self._read_views()
        return True

    async def _read_views(self) -> None:
        self._views = []
        for socket in self.sockets:
            while (message := json.loads(await socket.recv()))["type"] != "update":
                assert message["type"] != "refused", message
            self._views.append(message.get("view", message))


class PageTable(EscaleTable):
    """The same game, by clients that are sent what a page is, and say what they have shown."""

    hello: ClassVar = {"page": True, "shown": 0}

    async def act(self) -> bool:
        if not (waiting := self._views[0]["waiting_for"]):
            return False
        update = self._views[waiting[0]]
        asked = update["question"]
        buttons = asked["buttons"] + [b for pick in asked["picks"] for b in pick["buttons"]]
        actions = [b["action"] for b in buttons if b["name"] != "home"] or [asked["forced"]]
        if asked["kind"] == "answer":
            actions.append(update["stop"])
        message = {"type": "act", "id": 1, "action": random.choice(actions), "at": update["step"]}
        await self.sockets[waiting[0]].send(json.dumps(message))
        await self._read_views()
        for socket in self.sockets:
            await socket.send(json.dumps({"type": "shown", "step": self._views[0]["step"]}))
        return True


class RivalTable(Table):
    """Speaks Socket.IO, as boardgame.io's own client does."""

    async def open(self) -> None:
        self._match = (await self.post("games/count/create", {"numPlayers": 3}))["matchID"]
        self._tokens, self._count = [], 0
        for seat in map(str, SEATS):
            body = {"playerID": seat, "playerName": seat}
            token = (await self.post(f"games/count/{self._match}/join", body))["playerCredentials"]
            self._tokens.append(token)
            socket = await self.connect("socket.io/?EIO=4&transport=websocket")
            await socket.recv()
            await socket.send("40/count,")
            await socket.recv()
            await socket.send("42/count," + json.dumps(["sync", self._match, seat, token, 3]))
            await self._until(socket, "sync")

    async def act(self) -> bool:
        seat = self._count % 3
        move = {"type": "add", "args": [], "playerID": str(seat), "credentials": self._tokens[seat]}
        words = ["update", {"type": "MAKE_MOVE", "payload": move}, self._count, self._match]
        await self.sockets[seat].send("42/count," + json.dumps([*words, str(seat)]))
        self._count += 1
        for socket in self.sockets:
            assert (await self._until(socket, "update"))[2]["G"]["count"] == self._count
        return True

    async def _until(self, socket: ClientConnection, kind: str) -> list[Any]:
        while True:
            text = str(await socket.recv())
            if text == "2":  # A ping.
                await socket.send("3")
            elif (words := json.loads(text.partition(",")[2]))[0] == kind:
                return words
