"""A table and its clients: reads what they send, does what is due, and tells them."""

import contextlib
import math
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import escale_core as core
from escale_core.play import later
from escale_core.play.session import commands
from escale_core.play.session.client import REPLACED, TRY_LATER, Client
from escale_core.play.session.herald import Herald
from escale_core.play.session.limits import TableLimits
from escale_core.play.session.messages import (
    Envelope,
    Hello,
    Json,
    Shown,
    check_range,
    encode,
    not_one_of,
    parse,
    read,
)
from escale_core.play.session.presence import Presence, Present, together
from escale_core.play.session.refusals import PASSING, Refusal, describe, language
from escale_core.play.session.sitting import Sitting
from escale_core.play.session.tokens import hashed
from escale_core.rooms import BotJob, Store

_T = TypeVar("_T")
Change = Callable[[], object]
_TYPES = *commands.BY_TYPE, "shown", "ping"


class Session:
    """Give each message to `receive`, and call `settle` when `wake_at` says so.

    A host whose store or bots are slow takes the steps itself: `read` a message; make its change
    and `tick`, one at a time and in any thread; then `tell`. Only `read` and `tell` send anything.

    Attributes:
        wake_at: When `tick` is next needed, if ever.
        stale: Set it when another server may have stored something.
        stalled: Whether the store is failing.
    """

    def __init__(
        self,
        code: str,
        store: Store,
        host: core.Host,
        limits: TableLimits | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.limits, self.clock = limits or TableLimits(), clock
        self.sitting = Sitting(code, store, host, self.limits, clock())
        self.clients: list[Client] = []
        self.presence = Presence(clock())
        self.wake_at: float | None = None
        self.stale = self.stalled = False
        self._herald = Herald()
        self._recount = True
        self._roster_changes = self.sitting.roster.changes
        self._afterwards: list[Change] = []  # Answers, which follow what a message has caused.

    def receive(self, client: Client, data: str | bytes) -> None:
        """Carry out a message, and all that follows from it."""
        if (change := self.read(client, data)) is not None:
            change()
            self.settle()

    def settle(self) -> None:
        """Do what is due, with the bots in this thread, and tell the clients."""
        try:
            while jobs := self.tick(self.clock()):
                self.tell()
                for job in jobs:
                    job.run()
                    self.sitting.finish(job)
        finally:
            self.tell()

    def read(self, client: Client, data: str | bytes, *, allowed: bool = True) -> Change | None:
        """The change that a message asks for, unless it can be answered at once."""
        reply: Json = {}
        try:
            message = parse(data, self.limits.message_bytes)
            if "id" in message:
                reply["id"] = read(message, Envelope).id
            if not allowed:
                raise Refusal("too_fast")
            change = self._change_for(client, message)
        except core.EscaleError as error:
            self._answer(client, reply, error)
            return None
        if change is None:
            self._answer(client, reply)
            return None
        return partial(self._carry_out, change, client, reply)

    def change(self, work: Callable[[], _T]) -> _T:
        """Run anything that reads or changes the sitting."""
        with contextlib.suppress(core.EscaleError):  # The next tick tries again, and says so.
            self._refresh()
        return work()

    def tick(self, now: float) -> list[BotJob]:
        """Do what is due, and return the jobs for the bots. Raises the store's errors."""
        self.stalled = True
        try:
            self._count(now)
            self._refresh()
            self._count(now)
            jobs = self.sitting.tick(self.presence.everywhere, bool(self.clients), now)
        except core.EscaleError:
            self.stale = True
            raise
        self.stalled, self.wake_at = False, self._next_time(now)
        return jobs

    def tell(self) -> None:
        """Send each client what it lacks."""
        self._herald.tell(self, self.clock())
        answers, self._afterwards = self._afterwards, []
        for answer in answers:
            answer()

    def describe(self) -> Json:
        """The table as anyone may see it."""
        return self.sitting.describe(self.presence.everywhere, self.clock())

    def leave(self, client: Client) -> None:
        """Let a client go. Its seat is kept."""
        self.clients = [other for other in self.clients if other is not client]
        self._recount = True

    def hear(self, server: str, present: Present, seconds: float) -> bool:
        """Count another server's screens, for so long. Returns whether that server is new."""
        new, self._recount = self.presence.hear(server, present, self.clock() + seconds), True
        return new

    def beat(self) -> None:
        """Send each client a heartbeat, and have the next tick look at everything again."""
        for client in self.clients:
            self._beat(client)
        self._recount = self.stale = True

    def owns(self, client: Client) -> bool:
        """Whether a client has the owner's rights. They pass to the first player who is here."""
        heir = min(self.presence.everywhere.seats, default=None)
        return client.made_table or (heir in client.seats and self.clock() >= self._owner_ends)

    @property
    def _owner_ends(self) -> float:
        presence = self.presence
        left = math.inf if presence.everywhere.owner else presence.owner_seen
        return left + self.limits.owner_seconds

    def _change_for(self, client: Client, message: Json) -> Change | None:
        if not client.admitted:
            if message.get("type") != "hello":
                raise Refusal("bad_message", later('the first one must be a "hello"'))
            hello, self.stale = read(message, Hello), True
            client.say = language(hello.language) if hello.language else client.say
            return partial(self._admit, client, hello)
        if not isinstance(kind := message.get("type"), str) or kind not in _TYPES:
            raise not_one_of("type", _TYPES)
        if kind == "shown":
            return self._note_shown(client, read(message, Shown).step)
        if kind == "ping":
            self._beat(client)
            return None
        command, shape = commands.BY_TYPE[kind]
        self.stale |= kind != "act"  # A room finds out by itself that an action is stale.
        return partial(command, self, client, read(message, shape))

    def _note_shown(self, client: Client, step: int | None) -> Change | None:
        """Nothing is due while another screen is as far behind as this one was."""
        before, client.shown = client.shown, step
        steps = [other.shown for other in self.clients if other.has_say]
        if before is not None and step is not None and before <= step and before in steps:
            return None
        self._recount = True
        return lambda: None

    def _carry_out(self, change: Change, client: Client, reply: Json) -> None:
        try:
            self.change(change)
        except core.EscaleError as error:
            self._afterwards.append(partial(self._answer, client, reply, error))
        else:
            self._afterwards.append(partial(self._answer, client, reply))

    def _answer(self, client: Client, reply: Json, error: core.EscaleError | None = None) -> None:
        if error is not None:
            refusal = describe(error, client.say)
            client.send(encode({"type": "refused", **refusal, **reply}))
            if refusal["code"] in PASSING and not client.admitted:
                client.hang_up(TRY_LATER, refusal["code"])
        elif reply:
            client.send(encode({"type": "done", **reply}))

    def _admit(self, client: Client, hello: Hello) -> None:
        """Let a client in, and give it its seats back from any bot."""
        sitting, tokens = (
            self.sitting,
            hello.tokens if hello.token is None else [hello.token, *hello.tokens],
        )
        if not all(isinstance(token, str) for token in tokens):
            raise Refusal("bad_token")
        hashes = frozenset(map(hashed, tokens))
        sitting.check_tokens(hashes)
        check_range("since", hello.since, sitting.step)
        spectators = sum(not other.has_say for other in self.clients)
        if not tokens and spectators >= self.limits.spectators_per_table:
            raise Refusal("too_many")
        with contextlib.suppress(core.SaveError):  # They can watch, and take it back later.
            for seat in sitting.seats_of(hashes) if sitting.room else ():
                sitting.started().give_back(seat)
        twins = [other for other in self.clients if other.tokens & hashes]
        if len(twins) >= self.limits.sockets_per_token:
            self.leave(twins[0])
            reason = "this seat is open in too many places"
            self._afterwards.append(partial(twins[0].hang_up, REPLACED, reason))
        client.tokens, client.seats = hashes, sitting.seats_of(hashes)
        client.made_table = sitting.roster.setup["owner"] in hashes
        client.since, client.shown, client.page = hello.since, hello.shown, hello.page
        client.admitted = self._recount = True
        self.clients = [*self.clients, client]

    def _beat(self, client: Client) -> None:
        client.send(encode({"type": "heartbeat", "step": client.sent or 0}))

    def _refresh(self) -> None:
        if self.stale:
            self.stale = False
            try:
                self.sitting.refresh()
            except core.EscaleError:
                self.stale = True
                raise

    def _count(self, now: float) -> None:
        if self._roster_changes != self.sitting.roster.changes:
            self._roster_changes, self._recount = self.sitting.roster.changes, True
            for client in self.clients:  # One may have lost its seat.
                client.seats = self.sitting.seats_of(client.tokens)
        if self._recount:
            self._recount = False
            self.presence.count(together(client.present for client in self.clients), now)

    def _next_time(self, now: float) -> float | None:
        """When the room is due, a player becomes idle, or the owner's rights pass."""
        sitting = self.sitting
        times = [sitting.moved_at + self.limits.idle_seconds, self._owner_ends]
        times = [time for time in times if self.clients and now < time < math.inf]
        if sitting.room is not None and sitting.running and sitting.room.wake_at is not None:
            times.append(sitting.room.wake_at)
        return min(times, default=None)
