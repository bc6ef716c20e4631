"""A socket to a table that opens again by itself. It runs in threads, so that nobody waits."""

import contextlib
import json
import math
import queue
import random
import threading
import time
from collections.abc import Sequence

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect

import escale_core as core
from escale_core.play.session.messages import Json
from escale_web.client.address import MOST_BYTES, PATIENCE_SECONDS, Address, refusal

QUIET_SECONDS = 2.0  # Between two pings, by which each side knows that the link is alive.
DEAD_SECONDS = 5.0  # After this much silence, it opens a new socket.
RETRY_SECONDS = 0.2, 3.0  # The first wait before it tries again, and the longest.
_REPLACED = 4001
_FINAL = (
    "no_table",
    "bad_token",
    "bad_message",
    "closed",
)  # Refusals of a hello that will not change.
_CLOSING_SECONDS = 1.0


class Line:
    """Each event reaches `inbox` once and in order, however often the socket drops.

    Attributes:
        inbox: The server's messages, each with the time when it came. A socket that drops adds
            `{"type": "down"}`, and a `NetworkError` is the last of all.
        shown: How many events this screen has shown, for the next hello.
        recaps: The same, for recaps.
        record: The finished game's record, if it could be fetched.
    """

    def __init__(self, address: Address, tokens: Sequence[str]) -> None:
        self.inbox: queue.SimpleQueue[tuple[float, Json | core.NetworkError]] = queue.SimpleQueue()
        self.shown = self.recaps = 0
        self._ping_at = self._countdown_ends = math.inf
        self.record: bytes | None = None
        self.address, self._tokens = address, list(tokens)
        self._events = 0
        self._admitted = False
        self._closed = threading.Event()
        self._outbox: queue.SimpleQueue[Json | None] = queue.SimpleQueue()
        self._writer: threading.Thread | None = None
        threading.Thread(target=self._run, name="escale line", daemon=True).start()

    def send(self, message: Json) -> None:
        """Send it on the present socket. If that has dropped, the message is lost."""
        self._outbox.put(message)

    def close(self) -> None:
        """Hang up, after what is waiting to be sent."""
        self._closed.set()
        self._outbox.put(None)
        if self._writer is not None:
            self._writer.join(_CLOSING_SECONDS)

    def _run(self) -> None:
        wait, say = RETRY_SECONDS[0], self.address.say
        while not self._closed.is_set():
            try:
                self._call()
            except core.NetworkError as error:
                self._deliver(error)
                return
            except (OSError, WebSocketException, ImportError) as error:
                code = error.rcvd.code if isinstance(error, ConnectionClosed) and error.rcvd else 0
                if code == _REPLACED:
                    words = say("This seat is now being played from somewhere else.")
                    self._deliver(core.NetworkError(words, "replaced"))
                    return
            except (ValueError, LookupError, TypeError):
                self._deliver(self.address.bad_answer())
                return
            self._deliver({"type": "down"})
            wait = RETRY_SECONDS[0] if self._admitted else min(2 * wait, RETRY_SECONDS[1])
            self._admitted = False
            self._closed.wait(wait * random.uniform(0.5, 1))  # So that not everyone calls at once.

    def _call(self) -> None:
        address = self.address
        with connect(
            address.socket, proxy=None if address.nearby else True, open_timeout=PATIENCE_SECONDS,
            close_timeout=_CLOSING_SECONDS, ping_interval=None, max_size=MOST_BYTES,
        ) as socket:  # fmt: skip
            outbox = queue.SimpleQueue[Json | None]()
            hello = {"type": "hello", "token": None, "tokens": self._tokens, "since": self._events}
            screen = {"shown": self.shown, "recaps": self.recaps, "beats": True}
            outbox.put(hello | screen | {"language": address.say.code})
            self._ping_at = math.inf
            self._outbox = outbox
            writer = threading.Thread(target=_write, args=(socket, outbox), daemon=True)
            writer.start()
            self._writer = writer
            try:
                while not self._closed.is_set() and self._take(self._next(socket)):
                    pass
            finally:
                outbox.put(None)
                writer.join(_CLOSING_SECONDS)

    def _next(self, socket: ClientConnection) -> Json:
        """The server ends a countdown only when it hears from this screen, so it pings then too."""
        give_up = time.monotonic() + (DEAD_SECONDS if self._admitted else PATIENCE_SECONDS)
        while (now := time.monotonic()) < give_up:
            if now >= (ping_at := min(self._ping_at, self._countdown_ends)):
                self.send({"type": "ping"})
                self._ping_at = now + QUIET_SECONDS
                self._countdown_ends = (
                    math.inf if now >= self._countdown_ends else self._countdown_ends
                )
                continue
            with contextlib.suppress(TimeoutError):
                return dict(json.loads(socket.recv(min(give_up, ping_at) - now)))
        raise TimeoutError

    def _take(self, message: Json) -> bool:
        """Pass a message on. Returns false if this socket cannot be relied on any more."""
        if "status" in message:
            left = message["status"]["seconds_left"]
            self._countdown_ends = math.inf if left is None else time.monotonic() + left
        ahead = not self._admitted and self._events and message.get("code") == "bad_message"
        if ahead or message.get("type") == "rewound":
            self._events = self.shown = 0
            self._deliver({"type": "rewound"})
            return False
        match message.get("type"):
            case "refused" if not self._admitted or message["code"] == "closed":
                if message["code"] in _FINAL:
                    raise refusal(message)
                self._deliver(message)
                return False
            case "heartbeat":
                return bool(message["step"] <= self._events)
            case "update":
                if message["since"] != self._events:
                    return False
                self._events += len(message["events"])
            case "table":
                self._admitted = True
                self._ping_at = min(self._ping_at, time.monotonic() + QUIET_SECONDS)
                if message["over"] and self.record is None:
                    # At once: a host may stop its server before the last move has been shown here.
                    with contextlib.suppress(core.NetworkError):
                        self.record = self.address.fetch(f"/{self.address.code}/record")
        self._deliver(message)
        return True

    def _deliver(self, message: Json | core.NetworkError) -> None:
        self.inbox.put((time.monotonic(), message))


def _write(socket: ClientConnection, outbox: "queue.SimpleQueue[Json | None]") -> None:
    with contextlib.suppress(OSError, WebSocketException):  # The reader notices too.
        while (message := outbox.get()) is not None:
            socket.send(json.dumps(message))
        socket.close()
